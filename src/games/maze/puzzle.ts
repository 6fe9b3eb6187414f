// The solver's input: one pawn's position as JSON, and its validation.

import type { Result, Seat } from "knockon";
import { insertionAt, NO_INSERTION } from "./insertions.ts";
import { isCell, MAX_SIZE, type MazeCell, type MazeState, MIN_SIZE } from "./state.ts";
import { type MazeTile, TILES } from "./tiles.ts";

/** One pawn's problem, at the start of its turn. */
export interface MazePuzzle {
  /** From the top, a character for each tile. */
  readonly rows: readonly string[];
  readonly spare: string;
  readonly player: MazeCell;
  readonly objective: MazeCell | "spare";
  readonly forbidden?: MazeCell | null;
  /** If given, it must be the number of rows. */
  readonly size?: number;
}

/** The puzzle that a seat would have if it were to shift now. */
export function mazePuzzle({ size, tiles, spare, pawns, objective, forbidden }: MazeState, seat: Seat): MazePuzzle {
  return {
    rows: Array.from({ length: size }, (_, row) => tiles.slice(row * size, (row + 1) * size).join("")),
    spare,
    player: [...pawns[seat]],
    objective: objective === "spare" ? objective : [...objective],
    forbidden: forbidden && [...forbidden],
  };
}

const isTile = (value: unknown): boolean => TILES.includes(value as MazeTile);

function wrong(field: string, value: unknown, wanted: string): string {
  if (value === undefined) return `"${field}" is missing: it must be ${wanted}.`;
  const text = JSON.stringify(value);
  return `"${field}" must be ${wanted}, not ${text.length > 40 ? `${text.slice(0, 39)}…` : text}.`;
}

function faultOfRows(rows: unknown): string | undefined {
  if (!Array.isArray(rows) || rows.some((row) => typeof row !== "string"))
    return wrong("rows", rows, "a list of texts, one for each row");
  const size = rows.length;
  if (size < MIN_SIZE || size > MAX_SIZE || size % 2 === 0)
    return `"rows" has ${size} rows, and the side must be odd, from ${MIN_SIZE} to ${MAX_SIZE}.`;
  for (const [row, text] of (rows as string[]).entries()) {
    const tiles = [...text.slice(0, 2 * MAX_SIZE)];
    const column = tiles.findIndex((tile) => !isTile(tile));
    if (column >= 0)
      return `${JSON.stringify(tiles[column])} at [${row}, ${column}] is not a tile. The tiles are ${TILES.join(" ")}.`;
    if (text.length !== size) return `Row ${row} has ${text.length} tiles, and a square of ${size} rows needs ${size}.`;
  }
  return undefined;
}

function faultOf(puzzle: unknown): string | undefined {
  if (typeof puzzle !== "object" || puzzle === null || Array.isArray(puzzle))
    return "A puzzle is an object with rows, spare, player, objective and forbidden.";
  const { rows, size: stated, spare, player, objective, forbidden = null } = puzzle as Record<string, unknown>;
  const fault = faultOfRows(rows);
  if (fault) return fault;
  const size = (rows as string[]).length;
  const cell = `a cell [row, column] from [0, 0] to [${size - 1}, ${size - 1}]`;
  if (stated !== undefined && stated !== size) return wrong("size", stated, `${size}, the number of rows`);
  if (!isTile(spare)) return wrong("spare", spare, `one of ${TILES.join(" ")}`);
  if (!isCell(player, size)) return wrong("player", player, cell);
  if (objective !== "spare" && !isCell(objective, size)) return wrong("objective", objective, `"spare" or ${cell}`);
  if (forbidden !== null && !(isCell(forbidden, size) && insertionAt(forbidden, size) !== NO_INSERTION))
    return wrong("forbidden", forbidden, "null or the cell at an end of an odd row or column, such as [0, 1]");
  return undefined;
}

/** Checks a puzzle that may have come from anywhere. */
export function checkPuzzle(puzzle: unknown): Result<MazePuzzle> {
  const message = faultOf(puzzle);
  return message ? { ok: false, error: { code: "bad-puzzle", message } } : { ok: true, value: puzzle as MazePuzzle };
}
