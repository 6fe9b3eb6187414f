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

const GEMS = {
  Ruby: "#e0566f",
  Amber: "#e9b143",
  Jade: "#43a876",
  Sapphire: "#4a8fe0",
  Violet: "#a06cd5",
  Bomb: "#9c1f3b",
};
const LINE = { crossing: "any", alike: [["Ruby", "Bomb"]] } as const;

const MATCH_THREE: RuleSet = {
  format: 1,
  title: "Match three",
  tiles: Object.keys(GEMS),
  looks: Object.fromEntries(Object.entries(GEMS).map(([name, color]) => [name, { color }])),
  supply: { Ruby: 1, Amber: 1, Jade: 1, Sapphire: 1, Violet: 1 },
  fall: "down",
  refill: true,
  rules: [
    {
      id: "THREE",
      description: "Three or more in a line. A Bomb counts as a Ruby.",
      run: 3,
      ...LINE,
      scorePerCell: 10,
    },
    {
      id: "FOUR",
      description: "Four or more in a line leave a Bomb.",
      run: 4,
      ...LINE,
      priority: 1,
      produce: "Bomb",
      produceAt: "changed",
      scorePerCell: 20,
    },
    {
      id: "BLAST",
      description: "Two Bombs that touch clear all around them.",
      shape: ["....", ".BB.", "...."],
      becomes: ["____", "____", "____"],
      legend: { B: "Bomb" },
      symmetry: "rotate",
      priority: 2,
      score: 200,
    },
  ],
};

const SOLITAIRE: RuleSet = {
  format: 1,
  title: "Peg solitaire",
  tiles: ["Peg", "Wall"],
  looks: { Peg: { letter: "P", color: "#e8833a" }, Wall: { letter: "#", color: "#8d97a5" } },
  supply: { Peg: 1 },
  opening: ["##PPP##", "##PPP##", "PPPPPPP", "PPP.PPP", "PPPPPPP", "##PPP##", "##PPP##"],
  rules: [
    {
      id: "JUMP",
      description: "A peg jumps over its neighbour into a hole, and takes it. Leave only one.",
      shape: ["PP_"],
      becomes: ["__P"],
      legend: { P: "Peg" },
      symmetry: "rotate",
      manual: true,
      score: 1,
    },
  ],
};

/** Rule sets to begin from: a name, a line about it, and the set. */
export const starters = (): readonly (readonly [string, string, RuleSet])[] => [
  ["Blank", "Three tiles and an empty rule.", BLANK],
  ["Match three", "Swap gems into lines. They fall and refill, and four make a bomb.", MATCH_THREE],
  ["Peg solitaire", "Jump pegs over one another until one is left. One rule.", SOLITAIRE],
  ["Village", "Three of a kind merge into the next. Four short rules.", VILLAGE],
  ["Blocks", "The rules of the game, with all four kinds.", blocksRules()],
];
