import type { Random } from "knockon";
import type { Bitboard } from "./bitboard.ts";
import { type Cells, listCells } from "./cells.ts";
import { lineOf } from "./insertions.ts";
import type { Meter, Push } from "./search.ts";
import { gapToObjective } from "./state.ts";
import { TURNS } from "./tiles.ts";

/** Shifts that bring a pawn nearer, the cell where it then stands, and how far that is from the objective. */
interface Approach {
  readonly pushes: Push[];
  readonly end: Cells;
  readonly gap: number;
  readonly cost: number;
}

const MAX_TURNS = 4;
// Progress in each turn counts for a little, or a pawn would always leave it to the last.
const LATER = 4;

/** Tries the shifts that touch the pawn's region, beginning with insertion `first`, which so wins ties. */
function nearest(board: Bitboard, from: Cells, turns: number, first: number, meter: Meter): Approach {
  const objective = board.isGoalOnSpare() ? "spare" : ([board.goalRow, board.goalColumn] as const);
  const cells = listCells(from);
  const gaps = cells.map((cell) => gapToObjective(board.size, objective, cell));
  const gap = Math.min(...gaps);
  if (turns === 0) return { pushes: [], end: board.cells(cells[gaps.indexOf(gap)]), gap, cost: gap };

  const { spare, barred, insertions } = board;
  const rows = board.rowsTouched(from);
  const columns = board.columnsTouched(from);
  const to = board.cells();
  let best: Approach = { pushes: [], end: from, gap, cost: Number.POSITIVE_INFINITY };
  for (let tried = 0; tried < insertions; tried++) {
    const insertion = (first + tried) % insertions;
    if (insertion === barred || (((insertion & 2 ? rows : columns) >> lineOf(insertion)) & 1) === 0) continue;
    for (const tile of TURNS[spare]) {
      if (!meter.tick()) return best;
      board.shift(insertion, tile);
      board.carry(insertion, from, to);
      board.flood(to);
      const rest = nearest(board, to, turns - 1, first, meter);
      board.unshift(spare, barred);
      const cost = gap + LATER * rest.cost;
      if (cost < best.cost) best = { ...rest, pushes: [{ insertion, tile }, ...rest.pushes], cost };
    }
  }
  return best;
}

/**
 * For a board so large that no whole plan is found in time: a way to get nearer. It looks `turns` ahead, and
 * further in a dead end. Ties are settled at random, or a pawn could push the same line to and fro for ever.
 */
export function approach(board: Bitboard, from: Cells, turns: number, random: Random, meter: Meter): Approach {
  const first = random.int(board.insertions);
  const still = nearest(board, from, 0, first, meter);
  let best = still;
  for (let ahead = 1; ahead <= turns || (ahead <= MAX_TURNS && best.gap >= still.gap); ahead++) {
    const found = nearest(board, from, ahead, first, meter);
    if (meter.stopped) break;
    best = found;
  }
  return best;
}
