import { printable } from "../../text/printable.ts";
import { type Report, showCell, type Table } from "./report.ts";

const NOTE_WIDTH = 100;

/** A report for a terminal. */
export function formatText({ title, subtitle, headlines, warnings, tables }: Report): string {
  const width = Math.max(0, ...headlines.map((headline) => headline.title.length));
  const blocks = [
    [title, subtitle],
    headlines.map(({ title, value, note }) => `  ${title.padEnd(width)}  ${value}${note ? ` (${note})` : ""}`),
    warnings.flatMap((warning) => wrap(`Warning: ${warning}`)),
    ...tables.filter(({ rows }) => rows.length > 0).map(tableLines),
  ];
  return blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map((line) => `${printable(line).trimEnd()}\n`).join(""))
    .join("\n");
}

function wrap(text: string): string[] {
  return text.match(new RegExp(`\\S.{0,${NOTE_WIDTH}}(?=\\s|$)|\\S+`, "gs")) ?? [];
}

function tableLines({ title, note = "", columns, rows }: Table): string[] {
  const cells = columns.map((column, place) => {
    const shown = rows.map((row) => showCell(row[place], column));
    const intervals = shown.map(([, interval]) => interval && ` (${interval})`);
    const tail = Math.max(...intervals.map((interval) => interval.length));
    const texts = [
      printable(column.title),
      ...shown.map(([value], row) => printable(value) + intervals[row].padEnd(tail)),
    ];
    const width = Math.max(...texts.map((text) => text.length));
    return texts.map((text) => (column.format ? text.padStart(width) : text.padEnd(width)));
  });
  const lines = cells[0].map((_, row) => `  ${cells.map((column) => column[row]).join("  ")}`);
  return [title, ...lines, ...wrap(note).map((line) => `  ${line}`)];
}
