// Views as text for the terminal: a drawing for each shipped game, and a list of fields for any other.

import type { BlocksState, ConnectFourState, MazeState } from "knockon/games";
import { printable } from "../../text/printable.ts";

const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

function grid(width: number, height: number, cell: (x: number, y: number) => string): string[] {
  return range(height).map((y) =>
    range(width)
      .map((x) => cell(x, y).padStart(3))
      .join(""),
  );
}

function connectFour({ columns, rows, cells }: ConnectFourState): string[] {
  return grid(columns, rows + 1, (x, y) => (y === rows ? String(x) : ".XO"[cells[x * rows + rows - 1 - y]]));
}

function maze({ size, tiles, pawns, objective, spare, scores }: MazeState): string[] {
  const markAt = (x: number, y: number): string => {
    const pawn = pawns.findIndex(([row, column]) => row === y && column === x);
    return pawn >= 0 ? String(pawn) : objective[0] === y && objective[1] === x ? "*" : " ";
  };
  const rows = grid(size, size, (x, y) => tiles[y * size + x] + markAt(x, y));
  return [...rows, `spare ${spare}${objective === "spare" ? "*" : ""}   scores ${scores.join(", ")}`];
}

function blocks({ width, height, cells, offer, scores, turnsLeft }: BlocksState): string[] {
  const rows = grid(width, height, (x, y) => String(cells[y * width + x] || "."));
  return [
    ...rows.map((row, y) => `${row}   cells from ${y * width}`),
    `offer ${offer.join(", ")}   scores ${scores.join(", ")}   turns left ${turnsLeft}`,
  ];
}

/** JSON, but for a list of several nulls, which is shown as its length and the word `blank`. */
function compactJson(value: unknown, blank: string): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value) ?? "";
  if (!Array.isArray(value)) {
    const parts = Object.entries(value).filter(([, part]) => part !== undefined);
    return `{${parts.map(([key, part]) => `${JSON.stringify(key)}:${compactJson(part, blank)}`)}}`;
  }
  if (value.length > 1 && value.every((item) => item === null)) return `[${value.length} ${blank}]`;
  return `[${value.map((item) => compactJson(item, blank))}]`;
}

/** Any view, a field to a line, and a long field by its own parts. In an unknown game, null need not mean hidden. */
function fields(value: unknown, blank = "× null", indent = ""): string[] {
  if (typeof value !== "object" || value === null) return [JSON.stringify(value)];
  return Object.entries(value).flatMap(([key, field]) => {
    const text = compactJson(field, blank);
    const nested =
      text.length > 100 && typeof field === "object" && Object.values(field).some((part) => part instanceof Object);
    return nested ? [`${indent}${key}:`, ...fields(field, blank, `${indent}  `)] : [`${indent}${key}: ${text}`];
  });
}

const PRINTERS = new Map<string, (view: never) => string[]>([
  ["connect-four", connectFour],
  ["maze", maze],
  ["blocks", blocks],
  ["lanes", (view) => fields(view, "hidden")],
]);

/** A view as text. `source` tells a shipped game from a user's own that has the same id. */
export function printView(source: string, view: unknown): string {
  return (PRINTERS.get(source) ?? fields)(view as never)
    .map(printable)
    .join("\n");
}
