// The tables, headlines and warnings that the arena's report and the analysis's report share.
import { plural } from "../../text/plural.ts";
import type { BalanceResult } from "../arena/balance.ts";
import type { BotResult } from "../arena/standings.ts";
import type { Distribution } from "../stats/histogram.ts";
import type { Estimate } from "../stats/tally.ts";
import { showValue, showVariant } from "../variants.ts";
import { type Column, type Report, showInterval, showNumber, type Table } from "./report.ts";

export const figure = (title: string): Column => ({ title, format: "number" });
export const percent = (title: string): Column => ({ title, format: "percent" });
export const plotted = (title: string, mark: number): Column => ({ title, format: "percent", plot: true, mark });

export function budgetOf(budget: BotResult["budget"]): string {
  return "iterations" in budget ? plural(budget.iterations, "iteration") : `${budget.timeMs} ms`;
}

export function headline(title: string, estimate: Estimate, format?: Column["format"]): Report["headlines"][number] {
  return { title, value: showNumber(estimate.value, format), note: showInterval(estimate, format) };
}

/** How the matches ended: wins and scores without rivals, and otherwise draws. */
export function resultHeadlines({ cooperative, drawRate }: BalanceResult): Report["headlines"] {
  if (!cooperative) return [headline("Draws", drawRate, "percent")];
  const { winRate, score } = cooperative;
  return [headline("Wins", winRate, "percent"), ...(score ? [headline("Mean score", score)] : [])];
}

/** Leaves out the columns that have nothing in them. */
export function withoutEmpty(table: Table): Table {
  const kept = (_: unknown, place: number): boolean => table.rows.some((row) => row[place] !== null);
  return { ...table, columns: table.columns.filter(kept), rows: table.rows.map((row) => row.filter(kept)) };
}

export function spreadTable(title: string, spreads: Readonly<Record<string, Distribution>>): Table {
  const entries = Object.entries(spreads);
  return {
    title,
    columns: [{ title: "Measure" }, ...["Mean", "Deviation", "Least", "10%", "Median", "90%", "Most"].map(figure)],
    rows: entries.map(([name, of]) => [name, of.mean, of.deviation, of.min, of.p10, of.median, of.p90, of.max]),
    histograms: entries.map(([name, { counts }]) => ({ title: name, counts })),
  };
}

export function balanceTables({ seats, seatOptions, variants, cooperative }: BalanceResult): Table[] {
  const even = cooperative?.winRate.value ?? 1 / seats.length;
  const scored = seats.some(({ score }) => score);
  return [
    {
      title: "Seats",
      columns: [
        { title: "Seat" },
        figure("Wins"),
        plotted(cooperative ? "Win rate" : "Share", even),
        figure("Mean score"),
      ],
      rows: seats.map(({ wins, share, score }, seat) => [`Seat ${seat}`, wins, share, score]),
    },
    {
      title: "Options by seat",
      note: "The share of a seat that has this value, in the games in which some seat has another.",
      columns: [{ title: "Option" }, figure("Games"), plotted("Share", even)],
      rows: seatOptions.map(({ option, value, games, share }) => [`${option}: ${showValue(value)}`, games, share]),
    },
    {
      title: "Variants",
      columns: [
        { title: "Options" },
        figure("Games"),
        plotted(cooperative ? "Win rate" : "Share of seat 0", even),
        percent("Draws"),
        figure("Mean actions"),
        figure("Mean score of seat 0"),
      ],
      rows: variants.map(({ options, games, seats: [first], drawRate, meanActions }) => [
        showVariant(options),
        games,
        first.share,
        cooperative ? null : drawRate.value,
        meanActions,
        scored ? first.score : null,
      ]),
    },
  ]
    .filter(({ rows }) => rows.length > 0)
    .map(withoutEmpty);
}

export function balanceWarnings({ games, unfinished, repeats, length }: BalanceResult): string[] {
  const warnings: string[] = [];
  if (unfinished > 0)
    warnings.push(
      `${plural(unfinished, "game")} reached the limit of ${plural(length.actions.max, "action")}, and counted as drawn.`,
    );
  if (repeats > 0.25 * Math.min(games, 1000)) {
    warnings.push(
      `${plural(repeats, "game")} went exactly as an earlier one, so these figures rest on few lines of play. A few random actions at the start (--opening) would vary them.`,
    );
  }
  return warnings;
}
