// The types of a report, and the formatting of its numbers.
import type { Distribution } from "../stats/histogram.ts";
import type { Estimate } from "../stats/tally.ts";

export type Cell = string | number | Estimate | null;

export interface Column {
  readonly title: string;
  /** "percent" shows 0.5 as 50%. "number" is for other figures. By default it is text. */
  readonly format?: "number" | "percent";
  /** In HTML, draws the column too: as bars from zero or, for estimates, as points with their intervals. */
  readonly plot?: boolean;
  /** Where such a plot gets a line, such as at an even share. */
  readonly mark?: number;
}

/** The first column names the rows. */
export interface Table {
  readonly title: string;
  /** How to read it. */
  readonly note?: string;
  readonly columns: readonly Column[];
  readonly rows: readonly (readonly Cell[])[];
  /** In HTML, drawn above the rows. */
  readonly histograms?: readonly { readonly title: string; readonly counts: Distribution["counts"] }[];
}

/** Results laid out for people. Add tables of your own before you format it. */
export interface Report {
  readonly title: string;
  readonly subtitle: string;
  /** The few figures that matter most. */
  readonly headlines: readonly { readonly title: string; readonly value: string; readonly note?: string }[];
  /** What the reader must know before trusting the figures. */
  readonly warnings: readonly string[];
  readonly tables: readonly Table[];
}

export function showNumber(value: number, format: Column["format"] = "number"): string {
  if (format === "percent") return `${(100 * value).toFixed(1)}%`;
  const size = Math.abs(value);
  const text = value.toLocaleString("en", { maximumFractionDigits: size >= 100 ? 0 : size >= 10 ? 1 : 2 });
  return text === "-0" ? "0" : text;
}

export function showInterval({ low, high }: Estimate, format?: Column["format"]): string {
  const [from, to] = [showNumber(low, format), showNumber(high, format)];
  return low < 0 ? `${from} to ${to}` : `${from.replace("%", "")}–${to}`;
}

/** A cell as text: its value, and its interval or "". */
export function showCell(cell: Cell | undefined, { format }: Column): [value: string, interval: string] {
  if (cell === null || cell === undefined) return ["–", ""];
  if (typeof cell === "string") return [cell, ""];
  return typeof cell === "number"
    ? [showNumber(cell, format), ""]
    : [showNumber(cell.value, format), showInterval(cell, format)];
}
