import { rulebook, type Seat } from "knockon";
import * as z from "zod";

export interface ConnectFourState {
  columns: number;
  rows: number;
  /** Column by column, from the bottom up: 0 is empty, and n is a disc of seat n - 1. */
  cells: number[];
  /** How many discs each column holds. */
  heights: number[];
}

export type ConnectFourEvent =
  { type: "dropped"; seat: Seat; column: number; row: number } | { type: "connected"; cells: number[] };

const rules = rulebook<ConnectFourState, ConnectFourEvent>();

function holds({ cells, columns, rows }: ConnectFourState, x: number, y: number, disc: number): boolean {
  return x >= 0 && x < columns && y >= 0 && y < rows && cells[x * rows + y] === disc;
}

/** The cells of a line of four or more through (column, row) in one direction, if there is one. */
function lineThrough(
  state: ConnectFourState,
  column: number,
  row: number,
  across: number,
  up: number,
): number[] | null {
  const cell = column * state.rows + row;
  const disc = state.cells[cell];
  let behind = 0;
  let ahead = 0;
  for (let x = column - across, y = row - up; holds(state, x, y, disc); x -= across, y -= up) behind++;
  for (let x = column + across, y = row + up; holds(state, x, y, disc); x += across, y += up) ahead++;
  if (behind + ahead < 3) return null;
  const line: number[] = [];
  for (let i = 0; i <= behind + ahead; i++) line.push(cell + (i - behind) * (across * state.rows + up));
  return line;
}

export const connectFour = rules.game({
  id: "connect-four",
  title: "Connect Four",
  version: 1,
  seats: { min: 2, max: 2 },
  options: z.strictObject({
    columns: z.int().min(4).max(12).default(7),
    rows: z.int().min(4).max(12).default(6),
  }),
  setup: ({ options: { columns, rows } }) => ({
    columns,
    rows,
    cells: Array.from({ length: columns * rows }, () => 0),
    heights: Array.from({ length: columns }, () => 0),
  }),
  actions: {
    drop: rules.action({
      choices(state) {
        const open: number[] = [];
        for (let column = 0; column < state.columns; column++)
          if (state.heights[column] < state.rows) open.push(column);
        return open;
      },
      apply(state, column, ctx) {
        const row = state.heights[column]++;
        state.cells[column * state.rows + row] = ctx.seat + 1;
        ctx.emit({ type: "dropped", seat: ctx.seat, column, row });
        const line =
          lineThrough(state, column, row, 1, 0) ??
          lineThrough(state, column, row, 0, 1) ??
          lineThrough(state, column, row, 1, 1) ??
          lineThrough(state, column, row, 1, -1);
        if (line) {
          ctx.emit({ type: "connected", cells: line });
          ctx.endGame({ winners: [ctx.seat] });
        } else if (row === state.rows - 1 && !state.cells.includes(0)) ctx.endGame({ winners: [] });
        else ctx.endTurn();
      },
    }),
  },
  key: (state) => String.fromCharCode(...state.cells),
  // Discs near the middle lie on the most lines.
  evaluate({ cells, columns, rows }, seat) {
    let score = 0;
    for (let cell = 0; cell < cells.length; cell++) {
      if (cells[cell] === 0) continue;
      const column = Math.floor(cell / rows);
      const row = cell % rows;
      const worth = 1 + 2 * Math.min(column, columns - 1 - column) + Math.min(row, rows - 1 - row);
      score += cells[cell] === seat + 1 ? worth : -worth;
    }
    return score;
  },
});
