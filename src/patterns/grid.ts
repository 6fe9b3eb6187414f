import { KnockonError } from "knockon";
import { quote } from "../core/internal.ts";
import { PATTERN_LIMITS } from "./limits.ts";

/** An array or a typed array. */
export interface Cells {
  readonly length: number;
  [index: number]: number;
}

/** `cells` goes row by row: 0 is empty, and n is the rule set's `tiles[n - 1]`. */
export interface Grid {
  readonly width: number;
  readonly height: number;
  readonly cells: Cells;
}

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** A cell that held the tile `from` and now holds `to`. */
export interface Change extends Point {
  readonly from: number;
  readonly to: number;
}

const MAX_SIDE = PATTERN_LIMITS.gridSide;

export function pointOf(cell: number, width: number): Point {
  const y = (cell / width) | 0;
  return { x: cell - y * width, y };
}

export function isInside({ width, height }: Grid, x: number, y: number): boolean {
  return x >= 0 && x < width && y >= 0 && y < height;
}

const isSide = (side: number): boolean => (side | 0) === side && side > 0 && side <= MAX_SIDE;

/** Checks only the sizes, so that it costs the same on any grid. Tiles are checked as they are read. */
export function checkGrid(grid: Grid): void {
  if (!(isSide(grid?.width) && isSide(grid.height) && grid.cells?.length === grid.width * grid.height))
    refuseGrid(grid);
}

function refuseGrid(grid: Grid | undefined): never {
  const { width = Number.NaN, height = Number.NaN, cells } = grid ?? {};
  const message =
    isSide(width) && isSide(height)
      ? `A grid of ${width}×${height} needs ${width * height} cells, and this has ${cells?.length ?? "none"}.`
      : `A grid's width and height are whole numbers from 1 to ${MAX_SIDE}, not ${quote(grid?.width)} and ${quote(grid?.height)}.`;
  throw new KnockonError("bad-grid", message);
}

/** The place of (x, y) in `cells`. */
export function cellAt(grid: Grid, x: number, y: number): number {
  if ((x | 0) !== x || (y | 0) !== y || !isInside(grid, x, y)) refuseCell(grid, x, y);
  return y * grid.width + x;
}

function refuseCell({ width, height }: Grid, x: number, y: number): never {
  throw new KnockonError("bad-cell", `(${quote(x)}, ${quote(y)}) is not a cell of a ${width}×${height} grid.`);
}

export function refuseTile(grid: Grid, cell: number, tiles: number): never {
  const { x, y } = pointOf(cell, grid.width);
  const held = quote(grid.cells[cell]);
  throw new KnockonError("bad-grid", `The cell (${x}, ${y}) holds ${held}, but tiles go from 0 (empty) to ${tiles}.`);
}

/** Sorts cells in place. On a short list, the built-in sort spends longer on setting up than this does on sorting. */
export function ascending(cells: number[]): number[] {
  if (cells.length > 16) return cells.sort((a, b) => a - b);
  for (let i = 1; i < cells.length; i++) {
    const cell = cells[i];
    let place = i;
    for (; place > 0 && cells[place - 1] > cell; place--) cells[place] = cells[place - 1];
    cells[place] = cell;
  }
  return cells;
}

export function everyCell(grid: Grid): number[] {
  const cells = new Array<number>(grid.cells.length);
  for (let cell = 0; cell < cells.length; cell++) cells[cell] = cell;
  return cells;
}
