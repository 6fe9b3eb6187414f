import type { Bitboard } from "./bitboard.ts";
import { type Cells, listCells } from "./cells.ts";
import { lineOf } from "./insertions.ts";
import type { Meter, Push } from "./search.ts";
import { gapToObjective } from "./state.ts";
import { TURNS } from "./tiles.ts";

/** Shifts that bring a pawn nearer, and the cell where it then stands. */
export interface Approach {
  readonly pushes: Push[];
  readonly end: Cells;
  readonly cost: number;
}

// Progress in each turn counts for a little, or a pawn would always leave it to the last.
const LATER = 4;

/**
 * For a board so large that no whole plan is found in time: the shifts, of those that touch the pawn's
 * region, that take it nearest to the objective in so many turns.
 */
export function approach(board: Bitboard, from: Cells, turns: number, meter: Meter): Approach {
  const objective = board.isGoalOnSpare() ? "spare" : ([board.goalRow, board.goalColumn] as const);
  const cells = listCells(from);
  const gaps = cells.map((cell) => gapToObjective(board.size, objective, cell));
  const gap = Math.min(...gaps);
  if (turns === 0) return { pushes: [], end: board.cells(cells[gaps.indexOf(gap)]), cost: gap };

  const { spare, barred } = board;
  const rows = board.rowsTouched(from);
  const columns = board.columnsTouched(from);
  const to = board.cells();
  let best: Approach = { pushes: [], end: from, cost: Number.POSITIVE_INFINITY };
  for (let insertion = 0; insertion < board.insertions; insertion++) {
    if (insertion === barred || (((insertion & 2 ? rows : columns) >> lineOf(insertion)) & 1) === 0) continue;
    for (const tile of TURNS[spare]) {
      if (!meter.tick()) return best;
      board.shift(insertion, tile);
      board.carry(insertion, from, to);
      board.flood(to);
      const rest = approach(board, to, turns - 1, meter);
      board.unshift(spare, barred);
      const cost = gap + LATER * rest.cost;
      if (cost < best.cost) best = { pushes: [{ insertion, tile }, ...rest.pushes], end: rest.end.slice(), cost };
    }
  }
  return best;
}
