import { plural } from "../../text/plural.ts";
import type { Analysis } from "../analyze/analyze.ts";
import type { UsageKind } from "../analyze/match-stats.ts";
import type { TreeSize } from "../analyze/tree-size.ts";
import type { UsageResult } from "../analyze/usage.ts";
import {
  balanceTables,
  balanceWarnings,
  budgetOf,
  figure,
  headline,
  percent,
  plotted,
  resultHeadlines,
  spreadTable,
  withoutEmpty,
} from "./balance-tables.ts";
import { type Report, showNumber, type Table } from "./report.ts";
import { trustPart } from "./trust-tables.ts";

const power = (log: number): string =>
  log < 9 ? showNumber(Number((10 ** log).toPrecision(3))) : `10^${log.toFixed(log < 100 ? 1 : 0)}`;

function treeHeadline({ exact, log10Games: { value, low, high } }: TreeSize): Report["headlines"][number] {
  const title = "Possible games";
  if (exact)
    return { title, value: showNumber(exact.games), note: `exact, through ${plural(exact.positions, "position")}` };
  return {
    title,
    value: power(value),
    note: `estimated, ${power(low)} to ${power(high)}${high - value > 1 ? " or more" : ""}`,
  };
}

function treeTable({ exact, log10Games, chance }: TreeSize): Table {
  const method =
    "Estimated by sampling. Rare long games can hold most of a very large tree, so a wide interval errs low.";
  return {
    title: "Game tree",
    note: exact
      ? "Counted in full."
      : `${method}${chance ? " Chance is fixed by the seed, and adds no branches." : ""}`,
    columns: [{ title: "Measure" }, figure("Size")],
    rows: exact
      ? [
          ["Games", exact.games],
          ["Positions", exact.positions],
        ]
      : [["Games, as a power of ten", log10Games]],
  };
}

function ladderTable({ ladder }: Analysis): Table {
  return {
    title: "Strength by budget",
    note: "Each budget plays the one above it in this table. While the rating keeps rising, more thought still pays.",
    columns: [
      { title: "Bot" },
      { title: "Against" },
      figure("Games"),
      figure("Mean ms"),
      percent("Share"),
      { ...figure("Elo above random"), plot: true, mark: 0 },
    ],
    rows: ladder.map(({ bot, against, games, meanMs, share, rating }) => [bot, against, games, meanMs, share, rating]),
  };
}

function cascadeTables({ cascades: { steps, depth, halts } }: Analysis): Table[] {
  if (steps.max === 0 && halts.length === 0) return [];
  const atLeast = (least: number): number =>
    steps.counts.reduce((sum, [length, times]) => sum + (length >= least ? times : 0), 0) / steps.count;
  return [
    spreadTable("Cascades", { "Steps set off by an action": steps, "Depth of an action's cascade": depth }),
    {
      title: "Long cascades",
      columns: [{ title: "Steps set off" }, { ...percent("Of all actions"), plot: true }],
      rows: [1, 2, 3, 5, 10, 20]
        .filter((least) => least <= steps.max)
        .map((least) => [`${least} or more`, atLeast(least)]),
    },
    {
      title: "Halts",
      columns: [{ title: "Rules in the loop" }, figure("Times")],
      rows: halts.map(({ rules, count }) => [rules, count]),
    },
  ];
}

const TITLES: Readonly<Record<UsageKind, string>> = {
  action: "Actions",
  trigger: "Triggers",
  replacer: "Replacers",
  pattern: "Pattern rules",
  event: "Events",
  input: "Input",
  field: "Event field",
  label: "Label",
};

const USAGE_NOTE =
  "In this table and those below, the shares are of a seat that used it, and of one that used it more than any other seat. They show what goes with winning, not what causes it.";

function usageTables({ usage, games, seats, cooperative }: Analysis): Table[] {
  const groups = new Map<string, UsageResult[]>();
  for (const use of usage) {
    const title = use.value === null ? TITLES[use.kind] : `${TITLES[use.kind]} ${use.name}`;
    if (!groups.get(title)?.push(use)) groups.set(title, [use]);
  }
  const even = cooperative?.winRate.value ?? 1 / seats.length;
  return [...groups]
    .filter(([, uses]) => uses.length > 1 || uses[0].value === null)
    .map(([title, uses], place) => ({
      title,
      ...(place === 0 && { note: USAGE_NOTE }),
      columns: [
        { title: uses[0].value === null ? "Name" : "Value" },
        figure("Per game"),
        percent("Of games"),
        cooperative ? plotted("Share if used", even) : percent("Share if used"),
        plotted("Share if used most", even),
      ],
      rows: uses.map((use) => [use.value ?? use.name, use.uses / games, use.games / games, use.share, use.leaderShare]),
    }));
}

export function analysisReport(analysis: Analysis): Report {
  const { bot, seats, cooperative, length, branching, tree, cascades } = analysis;
  const middle = ({ p10, p90 }: Analysis["branching"]): string => `mostly ${showNumber(p10)} to ${showNumber(p90)}`;
  const trust = trustPart(analysis);
  return {
    title: `Analysis: ${analysis.game}`,
    subtitle: `${plural(analysis.games, "game")} of ${bot.id} at ${budgetOf(bot.budget)} an action, ${plural(seats.length, "seat")}, seed ${JSON.stringify(analysis.seed)}. Intervals are at 95%.`,
    headlines: [
      ...(cooperative ? [] : [headline("Share of seat 0", seats[0].share, "percent")]),
      ...resultHeadlines(analysis),
      { title: "Actions in a game", value: showNumber(length.actions.mean), note: middle(length.actions) },
      { title: "Branching factor", value: showNumber(branching.mean), note: middle(branching) },
      treeHeadline(tree),
      ...(cascades.steps.max > 0 || cascades.halts.length > 0
        ? [headline("Games with a halt", cascades.haltRate, "percent")]
        : []),
      ...trust.headlines,
    ],
    warnings: [
      ...(bot.fallbacks > 0
        ? [`${bot.id} had ${plural(bot.fallbacks, "fallback")}. The first: ${bot.firstFallback}`]
        : []),
      ...balanceWarnings(analysis),
      ...trust.warnings,
      ...(tree.cut ? ["Some games go on past the limit on actions, so the tree is larger than its estimate."] : []),
    ],
    tables: [
      ...balanceTables(analysis),
      ...trust.tables,
      spreadTable("Length and branching", {
        "Actions in a game": length.actions,
        "Turns in a game": length.turns,
        "Legal actions at a decision": branching,
      }),
      treeTable(tree),
      ladderTable(analysis),
      ...cascadeTables(analysis),
      ...usageTables(analysis),
    ]
      .filter(({ rows }) => rows.length > 0)
      .map(withoutEmpty),
  };
}
