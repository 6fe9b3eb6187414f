import { plural } from "../../text/plural.ts";
import type { ArenaResult } from "../arena/arena.ts";
import {
  balanceTables,
  balanceWarnings,
  budgetOf,
  figure,
  percent,
  plotted,
  resultHeadlines,
  spreadTable,
  withoutEmpty,
} from "./balance-tables.ts";
import { type Report, showNumber, type Table } from "./report.ts";

function verdictOf({ verdict, bots }: ArenaResult): Report["headlines"] {
  if (verdict === null) {
    const best = bots.reduce((a, b) => (b.rating.value > a.rating.value ? b : a));
    return bots.length > 2 ? [{ title: "Highest rated", value: best.name }] : [];
  }
  if (verdict === "undecided") {
    const note = "play more games: a verdict needs more evidence than an interval that clears 50%";
    return [{ title: "Stronger", value: "undecided", note }];
  }
  if (verdict === "even") return [{ title: "Stronger", value: "neither", note: "they are even, within the margin" }];
  return [{ title: "Stronger", value: bots[verdict === "first" ? 0 : 1].name, note: "by a sequential test at 95%" }];
}

export function arenaReport(result: ArenaResult): Report {
  const { bots, pairs, seats, cooperative, length } = result;
  const rated = pairs.length > 0;
  const tables: Table[] = [
    {
      title: "Bots",
      note: `${cooperative ? "Each bot plays every seat of its own games, on the same seeds as the others." : "A share counts a draw as a split point."} Ratings are on the Elo scale, about a mean of 0.`,
      columns: [
        { title: "Bot" },
        ...["Wins", "Draws", "Losses"].map(figure),
        percent("Win rate"),
        plotted("Share", 1 / Math.min(bots.length, seats.length)),
        figure("Rating"),
        figure("Mean score"),
      ],
      rows: bots.map((bot) => [
        bot.name,
        bot.wins,
        cooperative && result.unfinished === 0 ? null : bot.draws,
        bot.losses,
        bot.winRate,
        cooperative ? null : bot.share,
        rated ? bot.rating : null,
        bot.score,
      ]),
    },
    {
      title: "Head to head",
      note: `How often the first finished ahead of the second${cooperative ? " on one seed, by a win or else by score" : ""}, a tie counting half.`,
      columns: [{ title: "Pair" }, figure("Games"), plotted("Ahead", 0.5)],
      rows:
        bots.length > 2 || cooperative
          ? pairs.map(({ bot, against, games, share }) => [
              `${bots[bot].name} against ${bots[against].name}`,
              games,
              share,
            ])
          : [],
    },
    {
      title: "Thinking",
      columns: [
        { title: "Bot" },
        { title: "Budget" },
        ...["Actions", "Mean ms", "Longest ms", "Fallbacks"].map(figure),
        { title: "Reasons" },
      ],
      rows: bots.map(({ name, budget, actions, meanMs, longestMs, fallbacks, fallbackReasons }) => {
        const reasons = Object.entries(fallbackReasons).map(([reason, times]) => `${reason} ${times}`);
        return [name, budgetOf(budget), actions, meanMs, longestMs, fallbacks, reasons.join(", ") || null];
      }),
    },
  ];
  return {
    title: `Arena: ${result.game}`,
    subtitle: `${plural(result.games, "game")}, ${plural(seats.length, "seat")}, seed ${JSON.stringify(result.seed)}. Intervals are at 95%.`,
    headlines: [
      ...verdictOf(result),
      ...resultHeadlines(result),
      { title: "Mean length", value: `${showNumber(length.actions.mean)} actions` },
    ],
    warnings: [
      ...bots
        .filter(({ fallbacks }) => fallbacks > 0)
        .map(
          ({ name, fallbacks, firstFallback }) =>
            `${name} had ${plural(fallbacks, "fallback")}. The first: ${firstFallback}`,
        ),
      ...balanceWarnings(result),
    ],
    tables: [
      ...tables.filter(({ rows }) => rows.length > 0).map(withoutEmpty),
      ...balanceTables(result),
      spreadTable("Length", { "Actions in a game": length.actions }),
    ],
  };
}
