import type { Result } from "knockon";
import { Bitboard } from "./bitboard.ts";
import { common, hasCell, listCells } from "./cells.ts";
import { cellOfInsertion } from "./insertions.ts";
import type { Push } from "./push.ts";
import { checkPuzzle, type MazePuzzle } from "./puzzle.ts";
import { Budget, findPushes, startsOf } from "./search.ts";
import type { MazeCell, MazeShift } from "./state.ts";
import { type MazeTile, tileOf } from "./tiles.ts";

/** A turn of a plan. `move` is a cell of the board as it is after the shift. */
export interface MazeTurn extends MazeShift {
  move: MazeCell;
}

export interface MazeSolution {
  /** The fewest turns, at least 1. */
  readonly depth: number;
  readonly plan: MazeTurn[];
  /** How many positions the search looked at. */
  readonly positions: number;
}

export interface MazeLimits {
  /** The longest plan to look for, up to 100. 12 by default. */
  readonly maxDepth?: number | undefined;
  /** About how many positions to look at. 10 million by default. */
  readonly maxPositions?: number | undefined;
}

const refuse = (code: string, message: string): Result<never> => ({ ok: false, error: { code, message } });

const turns = (count: number): string => `${count} ${count === 1 ? "turn" : "turns"}`;

/** Finds a plan with the fewest turns for one pawn alone on the board. */
export function solveMaze(puzzle: MazePuzzle, limits: MazeLimits = {}): Result<MazeSolution> {
  const { maxDepth = 12, maxPositions = 10_000_000 } = limits;
  if (!(Number.isInteger(maxDepth) && maxDepth >= 1 && maxDepth <= 100))
    return refuse("bad-setting", `maxDepth must be a whole number from 1 to 100, not ${maxDepth}.`);
  if (!(maxPositions >= 1)) return refuse("bad-setting", `maxPositions must be 1 or more, not ${maxPositions}.`);
  const checked = checkPuzzle(puzzle);
  if (!checked.ok) return checked;

  const { rows, spare, player, objective, forbidden = null } = puzzle;
  const tiles = [...rows.join("")] as MazeTile[];
  const board = Bitboard.of({ size: rows.length, tiles, spare: spare as MazeTile, objective, forbidden });
  const budget = new Budget((positions) => positions < maxPositions);
  for (let depth = 1; depth <= maxDepth; depth++) {
    const pushes = findPushes(board, board.cells(player), depth, budget);
    if (pushes) return { ok: true, value: { depth, plan: planOf(board, player, pushes), positions: budget.positions } };
    if (budget.stopped) {
      const message = `The search stopped at its limit of ${maxPositions} positions. A plan takes at least ${turns(depth)}.`;
      return refuse("search-limit", message);
    }
  }
  return refuse("no-plan", `There is no plan within the limit of ${turns(maxDepth)}.`);
}

/** Plays the shifts, and after each walks to a cell from which the rest still work. The pawn stays if it can. */
function planOf(board: Bitboard, player: MazeCell, pushes: readonly Push[]): MazeTurn[] {
  let move = player;
  return pushes.map(({ insertion, tile }, turn) => {
    const region = board.cells(move);
    board.shift(insertion, tile);
    board.carry(insertion, region, region);
    const [carried] = listCells(region);
    board.flood(region);
    const good = common(region, startsOf(board, pushes.slice(turn + 1)));
    move = hasCell(good, carried) ? carried : listCells(good)[0];
    return { insert: cellOfInsertion(insertion, board.size), tile: tileOf(tile), move };
  });
}
