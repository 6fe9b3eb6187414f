// Recognises grids in a view: rows of cells, flat lists, records keyed by cell, and lists of pieces with coordinates.
import type { Id, Seat } from "knockon";
import type { Looks, ZoneLook } from "../looks.ts";
import { lookOf, namesOf, type PieceCode, pieceFace } from "./faces.ts";
import { childOf, fieldOf, isIndex, isList, isNothing, isRecord, isScalar, range } from "./values.ts";
import { suggests } from "./vocabulary.ts";
import type { GridZone, Place, Thing } from "./zones.ts";

const MOST_CELLS = 2500;
const BLANKS: readonly unknown[] = [null, undefined, false, "", " ", ".", "_", "-", "empty", "none"];

export const COORDINATES = ["x", "y", "row", "col", "column", "r", "c"];

export interface Cells {
  readonly width: number;
  /** Row by row. */
  readonly cells: readonly unknown[];
  /** Whether the view has them as a list of lists. */
  readonly nested?: boolean;
}

/** A value that reads as coordinates. Its `form` says how much is in doubt: a pair may be either way round. */
export interface Point {
  readonly form: "name" | "pair" | "xy" | "rowColumn";
  readonly row: number;
  readonly column: number;
}

export function pointOf(value: unknown): Point | null {
  if (typeof value === "string") {
    const [, letter, number] = /^([a-z])(\d\d?)$/i.exec(value) ?? [];
    if (letter) return { form: "name", row: Number(number) - 1, column: Number.parseInt(letter, 36) - 10 };
    return /^\d+[,:]\d+$/.test(value) ? pointOf(value.split(/[,:]/).map(Number)) : null;
  }
  if (isList(value)) return value.length === 2 ? point("pair", value[0], value[1]) : null;
  return (
    point("xy", childOf(value, "y"), childOf(value, "x")) ??
    point("rowColumn", fieldOf(value, "row", "r"), fieldOf(value, "column", "col", "c"))
  );
}

const point = (form: Point["form"], row: unknown, column: unknown): Point | null =>
  isIndex(row) && isIndex(column) ? { form, row, column } : null;

/** Where a piece says that it stands. */
export const locationOf = (piece: unknown): Point | null =>
  isRecord(piece) ? (pointOf(piece) ?? pointOf(fieldOf(piece, "at", "pos", "position", "cell", "square"))) : null;

/** The width and height that the fields beside a grid state. */
function statedSize(parent: unknown): { width: number | undefined; height: number | undefined } {
  const [width, height] = [
    fieldOf(parent, "width", "cols", "columns", "size", "side"),
    fieldOf(parent, "height", "rows", "size", "side"),
  ].map((length) => (isIndex(length) && length > 1 ? length : undefined));
  return { width, height };
}

/** The cells of a value, if it is a grid. `steady` says that a list has had the same length in every view so far. */
export function cellsOf(value: unknown, name: string, parent: unknown, look: ZoneLook, steady: boolean): Cells | null {
  const named = look.as === "grid" || look.columns !== undefined || suggests(name, "grid");
  if (isRecord(value)) return named ? keyedCells(value, parent) : null;
  const list = typeof value === "string" && named ? (value.includes("\n") ? value.split("\n") : [...value]) : value;
  if (!isList(list) || list.length < 2 || list.length > MOST_CELLS) return null;
  if (!named && (!steady || suggests(name, "pile") || suggests(name, "hand"))) return null;

  const drawn = named && list.every((row) => typeof row === "string" && row.length > 2) && !suggests(name, "cell");
  const rows = drawn && list.length <= 30 ? list.map((row) => [...(row as string)]) : list;
  const [first] = rows;
  if (isList(first) && rows.every((row) => isList(row) && row.length === first.length) && first.length > 1) {
    const cells = rows.flat();
    const plain = cells.every((cell) => isNothing(cell) || isShort(cell)) && rows.length > 2 && first.length > 2;
    if (cells.length <= MOST_CELLS && (named || plain)) return { width: first.length, cells, nested: true };
  }
  const width = flatWidth(list, parent, look, named);
  return width ? { width, cells: list } : null;
}

const isShort = (cell: unknown): boolean => isScalar(cell) && [...String(cell ?? "")].length <= 2;

function flatWidth(list: readonly unknown[], parent: unknown, { columns }: ZoneLook, named: boolean): number | null {
  if (columns) return typeof columns === "number" ? columns : columns.length;
  const { width, height } = statedSize(parent);
  if (width && (height ? width * height === list.length : named && list.length % width === 0)) return width;
  const side = Math.sqrt(list.length);
  if (Number.isInteger(side) && side >= 3 && (named || list.every(isShort))) return side;
  if (!named || list.length < 20) return null;
  // The nearest to a square, lying on its long side.
  const rows = range(Math.floor(side) + 1).findLast((count) => list.length % count === 0) as number;
  return list.length / rows <= rows * 1.5 ? list.length / rows : null;
}

/** A record such as `{ e2: "pawn" }` or `{ "3,4": 1 }`. */
function keyedCells(record: Readonly<Record<string, unknown>>, parent: unknown): Cells | null {
  const points = Object.keys(record).map(pointOf);
  if (!points.every((at) => at !== null)) return null;
  const blank = blankCells(points, parent);
  if (!blank) return null;
  const cells = [...blank.cells];
  const height = cells.length / blank.width;
  Object.values(record).forEach((piece, order) => {
    const { form, row, column } = points[order];
    cells[(form === "name" ? height - 1 - row : row) * blank.width + column] = piece;
  });
  return { ...blank, cells };
}

/** An empty grid of the stated size, or else just large enough for these points. */
export function blankCells(points: readonly Point[], parent: unknown): Cells | null {
  const stated = statedSize(parent);
  const width = Math.max(stated.width ?? 0, ...points.map(({ column }) => column + 1));
  const height = Math.max(stated.height ?? 0, ...points.map(({ row }) => row + 1));
  return width * height > 1 && width * height <= MOST_CELLS ? { width, cells: Array(width * height).fill(null) } : null;
}

export interface GridSetting {
  readonly looks: Looks;
  readonly seats: number;
  readonly viewer: Seat | null;
}

/**
 * Whether pieces that fall would explain a grid only if it were listed by column. Each list has a view's cells, as
 * true where there is a piece. On a square grid, a few pieces along one edge would pass for that too.
 */
function stacksByColumn(
  views: readonly (readonly boolean[])[],
  width: number,
  height: number,
  nested: boolean,
): boolean {
  const rests = (below: (index: number) => number): boolean =>
    views.every((filled) => filled.every((has, index) => !has || (filled[below(index)] ?? true)));
  const column = nested ? width : height;
  return (
    width !== height && rests((index) => (index % column === 0 ? -1 : index - 1)) && !rests((index) => index + width)
  );
}

/** The cell that an index into the view's list stands for. */
export function cellOfIndex({ byColumn, columns, rows }: GridZone, index: number): number {
  return byColumn
    ? (rows.length - 1 - (index % rows.length)) * columns.length + Math.floor(index / rows.length)
    : index;
}

/** `earlier` has its cells in earlier views, so that how they are read does not change from move to move. */
export function gridZone(
  place: Place,
  { cells, nested = false, ...listed }: Cells,
  earlier: readonly (readonly unknown[])[],
  look: ZoneLook,
  { looks, seats, viewer }: GridSetting,
): GridZone {
  const values = [...new Set([...cells, ...earlier.flat()].filter(isScalar))];
  const numbers = values.filter((value) => typeof value === "number");
  const hasBlank = values.some((value) => BLANKS.includes(value));
  const emptyNumber = hasBlank ? null : numbers.includes(-1) && Math.min(...numbers) === -1 ? -1 : 0;
  const firstSeat = emptyNumber === 0 ? 1 : 0;
  const areSeats = numbers.every(
    (number) => number === emptyNumber || (isIndex(number - firstSeat) && number - firstSeat < seats),
  );
  const letters = values.filter((value) => typeof value === "string").join("");
  const code: PieceCode = {
    firstSeat: areSeats && seats > 1 ? firstSeat : null,
    cased: /\p{Lu}/u.test(letters) && /\p{Ll}/u.test(letters),
  };
  const isEmpty = (value: unknown): boolean =>
    (BLANKS.includes(value) || value === emptyNumber || (isList(value) && value.length === 0)) &&
    (typeof looks.pieces === "function" || isNothing(value) || !lookOf(looks.pieces, value));

  const lines = Math.ceil(cells.length / listed.width);
  const filled = [cells, ...earlier].map((view) => view.map((value) => !isEmpty(value)));
  const byColumn = look.byColumn ?? (look.rows === undefined && stacksByColumn(filled, listed.width, lines, nested));
  const [width, height] = byColumn && nested ? [lines, listed.width] : [listed.width, lines];
  const byRow = byColumn
    ? cells.map((_, at) => cells[(at % width) * height + height - 1 - Math.floor(at / width)])
    : cells;
  const things = byRow.map(
    (value, index): Thing => ({
      key: `${place.key}/${index}`,
      value,
      index,
      names: isRecord(value) ? namesOf(value) : [],
      id: childOf(value, "id") as Id | undefined,
      face: isEmpty(value) ? null : pieceFace(value, looks, code),
    }),
  );
  return {
    ...place,
    kind: "grid",
    things,
    columns: isList(look.columns) ? (look.columns as readonly string[]) : range(width).map(columnName),
    rows: range(height).map((row) => look.rows?.[row] ?? String(height - row)),
    named: look.rows !== undefined,
    axes: null,
    byColumn,
    checkered: look.checkered ?? (width === 8 && height === 8),
    flipped: viewer !== null && (look.flipFor?.includes(viewer) ?? false),
  };
}

const columnName = (column: number): string =>
  (column >= 26 ? columnName(Math.floor(column / 26) - 1) : "") + (10 + (column % 26)).toString(36);

export const cellName = ({ columns, rows }: Pick<GridZone, "columns" | "rows">, index: number): string =>
  columns[index % columns.length] + rows[Math.floor(index / columns.length)];

/** The index of the cell at a point, or -1. As in chess, "a1" is at the bottom unless the grid's axes say otherwise. */
export function cellAt({ columns, rows, axes }: GridZone, at: Point): number {
  const { swapped, upwards, first } = axes ?? { swapped: false, upwards: at.form === "name", first: 0 };
  const [row, column] = (swapped ? [at.column, at.row] : [at.row, at.column]).map((place) => place - first);
  if (row < 0 || column < 0 || row >= rows.length || column >= columns.length) return -1;
  return (upwards ? rows.length - 1 - row : row) * columns.length + column;
}
