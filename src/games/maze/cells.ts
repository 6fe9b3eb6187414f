import type { MazeCell } from "./state.ts";

/** A set of cells: a word for each row, and in it a bit for each column. 31 columns keep a word positive. */
export type Cells = Int32Array;

export function hasCell(cells: Cells, [row, column]: MazeCell): boolean {
  return ((cells[row] >> column) & 1) === 1;
}

/** In reading order. */
export function listCells(cells: Cells): MazeCell[] {
  const list: MazeCell[] = [];
  for (let row = 0; row < cells.length; row++)
    for (let word = cells[row]; word !== 0; word &= word - 1) list.push([row, 31 - Math.clz32(word & -word)]);
  return list;
}

export function countCells(cells: Cells): number {
  let count = 0;
  for (let row = 0; row < cells.length; row++) for (let word = cells[row]; word !== 0; word &= word - 1) count++;
  return count;
}

export function common(a: Cells, b: Cells): Cells {
  return a.map((word, row) => word & b[row]);
}
