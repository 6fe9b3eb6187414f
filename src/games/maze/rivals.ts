// Measures that the pathfinder uses to choose among equally short plans: how well each leaves the rivals and itself placed.

import type { Bitboard } from "./bitboard.ts";
import { type Cells, hasCell, listCells } from "./cells.ts";
import { after, pushesOf } from "./push.ts";
import { type Budget, shortestPushes } from "./search.ts";
import type { MazeCell } from "./state.ts";

/** The union, over all legal shifts, of the sets that `fill` makes after each. */
function overShifts(board: Bitboard, budget: Budget, fill: (cells: Cells, insertion: number) => void): Cells {
  const all = board.cells();
  const cells = board.cells();
  for (const push of pushesOf(board)) {
    budget.tick();
    after(board, push, () => fill(cells, push.insertion));
    for (let row = 0; row < board.size; row++) all[row] |= cells[row];
  }
  return all;
}

/** The share of all cells that a pawn could end its next turn on: its chance at an objective yet to be drawn. */
export function coverage(board: Bitboard, pawn: Cells, budget: Budget): number {
  const covered = overShifts(board, budget, (cells, insertion) => {
    board.carry(insertion, pawn, cells);
    board.flood(cells);
    board.carry(insertion ^ 1, cells, cells);
  });
  return listCells(covered).length / board.size ** 2;
}

/** The cells from which the objective is one turn away. */
function cellsOneTurnAway(board: Bitboard, budget: Budget): Cells {
  return overShifts(board, budget, (cells, insertion) => {
    board.floodGoal(cells);
    board.carry(insertion ^ 1, cells, cells);
  });
}

const FAR = 3;

/** 1 if a rival can score in its next turn, less the longer its plan, and 0 from `FAR` turns on. */
export function threat(board: Bitboard, pawn: Cells, budget: Budget): number {
  const turns = shortestPushes(board, pawn, FAR - 1, budget)?.length;
  return turns === undefined ? 0 : 8 ** (1 - turns);
}

/** Of these cells, the one that is still a turn from the objective after the most replies, and the share of those. */
export function safestCell(board: Bitboard, cells: MazeCell[], budget: Budget): { cell: MazeCell; share: number } {
  const replies = pushesOf(board);
  const counts = cells.map(() => 0);
  for (const reply of replies) {
    if (budget.stopped) break;
    const near = after(board, reply, () => cellsOneTurnAway(board, budget));
    board.carry(reply.insertion ^ 1, near, near);
    for (const [place, cell] of cells.entries()) if (hasCell(near, cell)) counts[place]++;
  }
  const most = Math.max(...counts);
  return { cell: cells[counts.indexOf(most)], share: most / replies.length };
}

/** The cells of a region that are one turn from the objective. */
export function oneTurnAwayIn(board: Bitboard, region: Cells, budget: Budget): MazeCell[] {
  return listCells(cellsOneTurnAway(board, budget)).filter((cell) => hasCell(region, cell));
}
