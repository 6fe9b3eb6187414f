// What a trained model is told besides the state. It could not learn from the tiles which cells are connected.

import { Bitboard } from "./bitboard.ts";
import { type Cells, countCells, hasCell } from "./cells.ts";
import { cellOfInsertion } from "./insertions.ts";
import type { MazeState } from "./state.ts";
import { CROSS, TURNS } from "./tiles.ts";

/** Calls `look` on the board as each legal insertion of a tile would leave it. */
function eachInsertion(board: Bitboard, tile: number, look: (insertion: number) => void): void {
  const { spare, barred } = board;
  for (let insertion = 0; insertion < board.insertions; insertion++) {
    if (insertion === barred) continue;
    board.shift(insertion, tile);
    look(insertion);
    board.unshift(spare, barred);
  }
}

/** About how many cells a pawn could end its next turn on: its chance at an objective yet to be drawn. */
function reach(board: Bitboard, from: Cells): number {
  const [all, cells] = [board.cells(), board.cells()];
  eachInsertion(board, CROSS, (insertion) => {
    board.carry(insertion, from, cells);
    board.flood(cells);
    board.carry(insertion ^ 1, cells, cells);
    for (let row = 0; row < board.size; row++) all[row] |= cells[row];
  });
  return countCells(all);
}

/** The cells from which the objective is one turn away. */
function cellsNear(board: Bitboard, cells: Cells): Cells {
  const near = board.cells();
  const { spare, barred, size } = board;
  const add = (insertion: number): void => {
    board.carry(insertion ^ 1, cells, cells);
    for (let row = 0; row < size; row++) near[row] |= cells[row];
  };
  for (let insertion = 0; insertion < board.insertions; insertion++) {
    if (insertion === barred) continue;
    board.shift(insertion, CROSS);
    board.floodGoal(cells);
    board.unshift(spare, barred);
    // How the spare is turned matters only if a way to the objective can lead through it.
    if (!hasCell(cells, cellOfInsertion(insertion, size))) add(insertion);
    else {
      for (const tile of TURNS[spare]) {
        board.shift(insertion, tile);
        board.floodGoal(cells);
        board.unshift(spare, barred);
        add(insertion);
      }
    }
  }
  return near;
}

/** For each insertion that the rival may make: the cells from which the objective is then one turn away. */
function cellsNearAfterReplies(board: Bitboard): Cells[] {
  const replies: Cells[] = [];
  const cells = board.cells();
  // One way of turning the spare stands for all, which is four times as quick and seldom wrong.
  eachInsertion(board, TURNS[board.spare][0], (reply) => {
    const near = cellsNear(board, cells);
    board.carry(reply ^ 1, near, near);
    replies.push(near);
  });
  return replies;
}

/** How many of the rival's insertions keep a pawn from scoring in its next turn, if it stands on the best of these cells. */
function blocks(replies: readonly Cells[], cells: Cells): number {
  let fewest = replies.length;
  for (let row = 0; row < cells.length; row++) {
    for (let word = cells[row]; word !== 0; word &= word - 1) {
      let count = 0;
      for (const near of replies) if ((near[row] & word & -word) === 0) count++;
      fewest = Math.min(fewest, count);
    }
  }
  return fewest;
}

/** The position as the seat to play has it. Each key is one kind of position, so that a model keeps them apart. */
export function features(state: MazeState): unknown {
  const { pawns, mover, shifted, shiftOnly, scores, target } = state;
  const board = Bitboard.of(state);
  const rival = (mover + 1) % pawns.length;
  const [own, theirs] = [board.cells(pawns[mover]), board.cells(pawns[rival])];
  const race = `${Math.min(5, target - scores[mover])} to ${Math.min(5, target - scores[rival])}`;
  if (shiftOnly) return {};
  if (!shifted) {
    if (board.canScore(own)) return { willScore: { race, reach: reach(board, theirs) } };
    const replies = cellsNearAfterReplies(board);
    return { shifting: { race, rivalBlocks: blocks(replies, theirs), reach: reach(board, own) } };
  }
  board.flood(own);
  if (board.hasGoal(own)) return { scoring: { race, reach: reach(board, own), rivalReach: reach(board, theirs) } };
  if (board.canScore(theirs)) return { conceding: { race, reach: reach(board, own) } };
  const replies = cellsNearAfterReplies(board);
  const near = { blocks: blocks(replies, own), rivalBlocks: blocks(replies, theirs) };
  return { walking: { race, ...near, reach: reach(board, own), rivalReach: reach(board, theirs) } };
}
