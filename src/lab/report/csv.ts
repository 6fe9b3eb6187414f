import { printable } from "../../text/printable.ts";
import type { Cell, Report } from "./report.ts";

/** Text that a spreadsheet would take for a formula gets a leading apostrophe. Numbers stay numbers. */
function field(value: string | number | undefined): string {
  if (typeof value !== "string") return String(value ?? "");
  const text = printable(value);
  // Where the separator is ";", a spreadsheet may begin a cell after any of them.
  const safe = text.replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");
  return /[",;]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

function figures(cell: Cell): (string | number | undefined)[] {
  return typeof cell === "object" ? [cell?.value, cell?.low, cell?.high] : [cell, undefined, undefined];
}

/** Every table of a report in one CSV file, a line for each cell: table, row, measure, value, low, high. */
export function formatCsv({ tables }: Report): string {
  const lines = tables.flatMap(({ title, columns, rows }) =>
    rows.flatMap(([name, ...cells]) =>
      cells.map((cell, place) => [title, figures(name)[0], columns[place + 1].title, ...figures(cell)]),
    ),
  );
  // Without the byte order mark, Excel would not read it as UTF-8.
  return `\uFEFF${[["table", "row", "measure", "value", "low", "high"], ...lines].map((line) => `${line.map(field).join(",")}\r\n`).join("")}`;
}
