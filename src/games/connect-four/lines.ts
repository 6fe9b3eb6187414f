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

/** For each cell, the other three cells of every line that a disc which lands there can complete, end to end. */
type Lines = readonly (readonly number[])[];

function linesOf(columns: number, rows: number): Lines {
  const lines = Array.from({ length: columns * rows }, (): number[] => []);
  for (let first = 0; first < lines.length; first++) {
    for (const [across, up] of DIRECTIONS) {
      const lastRow = (first % rows) + 3 * up;
      const line = [0, 1, 2, 3].map((i) => first + i * (across * rows + up));
      if (lastRow < 0 || lastRow >= rows || line[3] >= lines.length) continue;
      // A column fills from the bottom, so only the top disc completes an upright line.
      for (const cell of across === 0 ? [line[3]] : line) lines[cell].push(...line.filter((other) => other !== cell));
    }
  }
  return lines;
}

/** By the board's size, whose sides are below 16. */
const tables: Lines[] = [];

export function wouldConnect({ cells, columns, rows }: ConnectFourState, cell: number, disc: number): boolean {
  const size = columns * 16 + rows;
  tables[size] ??= linesOf(columns, rows);
  const others = tables[size][cell];
  // The two discs, 1 and 2, are a bit each, which is left set only by three of a kind.
  let threes = 0;
  for (let i = 0; i < others.length; i += 3) threes |= cells[others[i]] & cells[others[i + 1]] & cells[others[i + 2]];
  return (threes & disc) !== 0;
}
