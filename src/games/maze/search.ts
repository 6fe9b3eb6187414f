// The search for a shortest plan, by iterative deepening on a bitboard.
import type { Bitboard } from "./bitboard.ts";
import type { Cells } from "./cells.ts";
import { lineOf } from "./insertions.ts";
import type { Push } from "./push.ts";
import { CROSS, TURNS } from "./tiles.ts";

/** Counts the positions looked at, and asks after each batch whether to go on. */
export class Budget {
  static readonly BATCH = 256;
  positions = 0;
  stopped = false;
  private readonly goOn: (positions: number) => boolean;

  constructor(goOn: (positions: number) => boolean) {
    this.goOn = goOn;
  }

  /** Counts one position. False once the budget is spent. */
  tick(): boolean {
    if (!this.stopped && ++this.positions % Budget.BATCH === 0) this.stopped = !this.goOn(this.positions);
    return !this.stopped;
  }
}

/**
 * Depth-first search for a plan of a given length. Three things keep the tree small, and none loses a plan:
 *
 * - The pawn is the set of all the cells where it could be, so moves do not branch.
 * - Each shift inserts a cross, which joins all that any tile would, so turns of the spare do not branch.
 *   Real tiles are tried only along a sequence of shifts that works with crosses.
 * - The last shift must touch both the pawn's region and the objective's, or they stay apart.
 */
class Search {
  private readonly relaxed: Bitboard;
  private readonly real: Bitboard;
  private readonly budget: Budget;
  /** Where the pawn may be before each turn, with crosses and with real tiles. */
  private readonly withCrosses: Cells[];
  private readonly withTiles: Cells[];
  private readonly goal: Cells;
  readonly insertions: number[];
  readonly tiles: number[];

  constructor(board: Bitboard, from: Cells, turns: number, budget: Budget) {
    this.relaxed = board.clone();
    this.real = board;
    this.budget = budget;
    const sets = (): Cells[] => [from, ...Array.from({ length: turns }, () => board.cells())];
    this.withCrosses = sets();
    this.withTiles = sets();
    this.goal = board.cells();
    this.insertions = new Array<number>(turns).fill(0);
    this.tiles = new Array<number>(turns).fill(0);
  }

  descend(turn: number): boolean {
    const { relaxed, withCrosses, insertions } = this;
    const { spare, barred } = relaxed;
    const from = withCrosses[turn];
    const to = withCrosses[turn + 1];
    const isLast = turn === insertions.length - 1;
    let rows = -1;
    let columns = -1;
    // Before the first turn the pawn's cells are not a whole region, and crosses may have joined it to the objective's.
    if (isLast && turn > 0 && !relaxed.hasGoal(from)) {
      rows = relaxed.rowsTouched(from);
      columns = relaxed.columnsTouched(from);
      if (!relaxed.isGoalOnSpare()) {
        relaxed.floodGoal(this.goal);
        rows &= relaxed.rowsTouched(this.goal);
        columns &= relaxed.columnsTouched(this.goal);
      }
    }
    for (let insertion = 0; insertion < relaxed.insertions; insertion++) {
      if (insertion === barred || (((insertion & 2 ? rows : columns) >> lineOf(insertion)) & 1) === 0) continue;
      if (!this.budget.tick()) return false;
      insertions[turn] = insertion;
      relaxed.shift(insertion, CROSS);
      relaxed.carry(insertion, from, to);
      relaxed.flood(to);
      const found = isLast ? relaxed.hasGoal(to) && this.turnTiles(0) : this.descend(turn + 1);
      relaxed.unshift(spare, barred);
      if (found) return true;
    }
    return false;
  }

  /** Whether some way of turning each spare makes the chosen insertions work. */
  private turnTiles(turn: number): boolean {
    const { real, withTiles, insertions } = this;
    if (turn === insertions.length) return real.hasGoal(withTiles[turn]);
    const { spare, barred } = real;
    for (const tile of TURNS[spare]) {
      if (!this.budget.tick()) return false;
      this.tiles[turn] = tile;
      real.shift(insertions[turn], tile);
      real.carry(insertions[turn], withTiles[turn], withTiles[turn + 1]);
      real.flood(withTiles[turn + 1]);
      const found = this.turnTiles(turn + 1);
      real.unshift(spare, barred);
      if (found) return true;
    }
    return false;
  }
}

/** Shifts that take a pawn from one of these cells to the objective in just so many turns. */
export function findPushes(board: Bitboard, from: Cells, turns: number, budget: Budget): Push[] | null {
  const search = new Search(board, from, turns, budget);
  return search.descend(0)
    ? search.insertions.map((insertion, turn) => ({ insertion, tile: search.tiles[turn] }))
    : null;
}

/** The fewest shifts that do so. Null if there are none within `maxTurns`, or if the budget is spent. */
export function shortestPushes(board: Bitboard, from: Cells, maxTurns: number, budget: Budget): Push[] | null {
  for (let turns = 1; turns <= maxTurns && !budget.stopped; turns++) {
    const pushes = findPushes(board, from, turns, budget);
    if (pushes) return pushes;
  }
  return null;
}

/** The cells from which these shifts lead to the objective. */
export function startsOf(board: Bitboard, pushes: readonly Push[]): Cells {
  if (pushes.length === 0) return board.cells([board.goalRow, board.goalColumn]);
  const { spare, barred } = board;
  const [{ insertion, tile }, ...rest] = pushes;
  board.shift(insertion, tile);
  const cells = startsOf(board, rest);
  board.flood(cells);
  board.carry(insertion ^ 1, cells, cells);
  board.unshift(spare, barred);
  return cells;
}
