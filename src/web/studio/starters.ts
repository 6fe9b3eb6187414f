import { blocksRules } from "knockon/games";
import type { RuleSet } from "knockon/patterns";

const BLANK: RuleSet = {
  format: 1,
  tiles: ["Fire", "Water", "Leaf"],
  rules: [{ id: "RULE_1", shape: ["."], symmetry: "rotate", score: 10 }],
};

const STAGES = ["Grass", "Bush", "Tree", "Hut", "Castle"];

const VILLAGE: RuleSet = {
  format: 1,
  title: "Village",
  tiles: STAGES,
  looks: Object.fromEntries(
    ["#a5c94a", "#43a876", "#2b7a68", "#c98a4b", "#8d97a5"].map((color, i) => [STAGES[i], { color }]),
  ),
  supply: { Grass: 6, Bush: 2, Tree: 1 },
  rules: STAGES.slice(1).map((produce, i) => ({
    id: produce.toUpperCase(),
    description: `Three or more ${STAGES[i]} that touch.`,
    group: 3,
    of: STAGES[i],
    produce,
    produceAt: "changed",
    scorePerCell: 3 ** i * 5,
  })),
  examples: [
    {
      name: "grass to tree",
      grid: [".B.", ".B.", "GGG"],
      changed: [[1, 2]],
      fires: ["BUSH", "TREE"],
      after: ["...", "...", ".T."],
    },
  ],
};

/** Rule sets to begin from: a name, a line about it, and the set. */
export const starters = (): readonly (readonly [string, string, RuleSet])[] => [
  ["Blank", "Three tiles and an empty rule.", BLANK],
  ["Village", "Three of a kind merge into the next. Four short rules.", VILLAGE],
  ["Blocks", "The rules of the game, with all four kinds.", blocksRules()],
];
