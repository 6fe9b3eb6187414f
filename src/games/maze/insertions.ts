import type { MazeCell } from "./state.ts";

// The places where the spare can go in are numbered. Bit 0 is set at the bottom and right ends, bit 1 is set
// for rows, and the rest counts the odd lines. So `insertion ^ 1` is the other end of the same line.

export const NO_INSERTION = -1;

export function countInsertions(size: number): number {
  return 2 * (size - 1);
}

export function lineOf(insertion: number): number {
  return (insertion >> 1) | 1;
}

export function cellOfInsertion(insertion: number, size: number): MazeCell {
  const end = insertion & 1 ? size - 1 : 0;
  return insertion & 2 ? [lineOf(insertion), end] : [end, lineOf(insertion)];
}

/** The number of the insertion at a cell of the board, or `NO_INSERTION`. */
export function insertionAt(cell: MazeCell | null, size: number): number {
  if (cell === null) return NO_INSERTION;
  const isRow = cell[0] & 1;
  const line = isRow ? cell[0] : cell[1];
  const end = isRow ? cell[1] : cell[0];
  if (!(line & 1) || (end !== 0 && end !== size - 1)) return NO_INSERTION;
  return ((line - 1) << 1) | (isRow << 1) | (end === 0 ? 0 : 1);
}
