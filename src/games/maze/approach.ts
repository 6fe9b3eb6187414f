import type { Bitboard } from "./bitboard.ts";
import { type Cells, common } from "./cells.ts";
import { lineOf } from "./insertions.ts";
import { after, type Push } from "./push.ts";
import type { Budget } from "./search.ts";

/** Adds the neighbours of these cells, walls or no walls, and all that is connected to those. */
function breakThrough(board: Bitboard, cells: Cells): void {
  const inside = 2 ** board.size - 1;
  let above = 0;
  for (let row = 0; row < board.size; row++) {
    const word = cells[row];
    cells[row] = (word | (word << 1) | (word >> 1) | above | (row + 1 < board.size ? cells[row + 1] : 0)) & inside;
    above = word;
  }
  board.flood(cells);
}

/** The fewest walls between a region and the objective, if that is under `most`. */
function countWalls(board: Bitboard, region: Cells, most: number): number {
  const cells = region.slice();
  let walls = 0;
  for (; walls < most && !board.hasGoal(cells); walls++) breakThrough(board, cells);
  return walls;
}

/**
 * For a board so large that no whole plan is found in time: the first of these shifts that leaves the fewest
 * walls between a pawn and the objective, and the cells from which it does. Distance is a worse guide, since
 * the cells nearest to the objective are often a dead end.
 */
export function approach(
  board: Bitboard,
  from: Cells,
  pushes: readonly Push[],
  budget: Budget,
): { push: Push; starts: Cells } {
  const region = from.slice();
  board.flood(region);
  const rows = board.rowsTouched(region);
  const columns = board.columnsTouched(region);
  const touches = ({ insertion }: Push): number => ((insertion & 2 ? rows : columns) >> lineOf(insertion)) & 1;
  let best = { push: pushes[0], starts: from };
  let fewest = 2 * board.size;
  // The lines beside the pawn come first, as they are the likeliest to help before the budget is spent.
  for (const push of pushes.toSorted((a, b) => touches(b) - touches(a))) {
    if (!budget.tick()) break;
    after(board, push, () => {
      board.carry(push.insertion, from, region);
      const carried = region.slice();
      board.flood(region);
      const walls = countWalls(board, region, fewest);
      if (walls === fewest) return;
      fewest = walls;
      const near = board.cells();
      board.floodGoal(near);
      for (let wall = 0; wall < walls; wall++) breakThrough(board, near);
      best = { push, starts: common(carried, near) };
      board.carry(push.insertion ^ 1, best.starts, best.starts);
    });
  }
  return best;
}
