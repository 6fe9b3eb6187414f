// Tells whether a disc would make four in a line. Following each direction from the disc, as classic.ts does, takes a
// quarter of a search's time, since the processor cannot foresee where each walk stops. This looks the lines up instead.
// test/games/connect-four.test.ts compares the two.
import type { ConnectFourState } from "./classic.ts";

const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
];

/** A cell lies on at most 13 lines that it can complete. Each takes three places, and their total takes one. */
const PER_CELL = 40;

/** For each cell: how many places it uses, then the other three cells of each line that a disc there can complete. */
function linesOf(columns: number, rows: number): Uint8Array {
  const lines = new Uint8Array(columns * rows * PER_CELL);
  for (let first = 0; first < columns * rows; first++) {
    for (const [across, up] of DIRECTIONS) {
      const lastRow = (first % rows) + 3 * up;
      const line = [0, 1, 2, 3].map((i) => first + i * (across * rows + up));
      if (lastRow < 0 || lastRow >= rows || line[3] >= columns * rows) continue;
      // A column fills from the bottom, so only the top disc completes an upright line.
      for (const cell of across === 0 ? [line[3]] : line) {
        const start = cell * PER_CELL;
        for (const other of line) if (other !== cell) lines[start + ++lines[start]] = other;
      }
    }
  }
  return lines;
}

/** By the board's size, whose sides are below 16. */
const tables: Uint8Array[] = [];

export function wouldConnect({ cells, columns, rows }: ConnectFourState, cell: number, disc: number): boolean {
  const size = columns * 16 + rows;
  tables[size] ??= linesOf(columns, rows);
  const lines = tables[size];
  const start = cell * PER_CELL;
  // The two discs, 1 and 2, are a bit each, which is left set only by three of a kind.
  let threes = 0;
  for (let i = start + lines[start]; i > start; i -= 3)
    threes |= cells[lines[i]] & cells[lines[i - 1]] & cells[lines[i - 2]];
  return (threes & disc) !== 0;
}
