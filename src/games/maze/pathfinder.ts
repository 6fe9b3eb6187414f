// The maze's own bot. It searches for a shortest plan on a bitboard, and offers its best action so far as it goes.

import type { ActionOf } from "knockon";
import type { Bot, Turn } from "knockon/bots";
import { approach } from "./approach.ts";
import { Bitboard } from "./bitboard.ts";
import { type Cells, common, listCells } from "./cells.ts";
import type { maze } from "./index.ts";
import { cellOfInsertion } from "./insertions.ts";
import { after, type Push, pushesOf } from "./push.ts";
import { coverage, oneTurnAwayIn, safestCell, threat } from "./rivals.ts";
import { Budget, findPushes, shortestPushes, startsOf } from "./search.ts";
import type { MazeCell } from "./state.ts";
import { tileOf } from "./tiles.ts";

type Maze = typeof maze;

const MAX_TURNS = 8;
/** The weight of each rival relative to the one before it. Later rivals matter less, since the board will have changed. */
const LATER_RIVAL = 0.4;
/** In a turn with no move: the weight of the pawn's own way to the objective, relative to the next rival's. */
const OWN_WAY = 0.6;

/** One decision: the board, the pawns on it, and the best action so far. */
class Decision {
  private readonly turn: Turn<Maze>;
  private readonly board: Bitboard;
  private readonly budget: Budget;
  private readonly own: Cells;
  /** In the order in which they will play. */
  private readonly rivals: Cells[];
  best: ActionOf<Maze>;

  constructor(turn: Turn<Maze>) {
    const { view, seat, situation } = turn;
    this.turn = turn;
    this.board = Bitboard.of(view);
    this.budget = new Budget(() => turn.timeLeft() > 0);
    this.own = this.board.cells(view.pawns[seat]);
    this.rivals = view.pawns
      .map((_, place) => (seat + place) % view.pawns.length)
      .filter((other) => other !== seat && !situation.eliminated.includes(other))
      .map((other) => this.board.cells(view.pawns[other]));
    // Each kind of decision replaces this before it returns.
    this.best = { type: "move", input: view.pawns[seat] };
  }

  private offerShift({ insertion, tile }: Push): void {
    this.best = { type: "shift", input: { insert: cellOfInsertion(insertion, this.board.size), tile: tileOf(tile) } };
    this.turn.offer(this.best);
  }

  private offerMove(cell: MazeCell): void {
    this.best = { type: "move", input: cell };
    this.turn.offer(this.best);
  }

  /** Calls `look` on the board after a shift, with the cells that the pawn could then walk to. */
  private afterShift<T>(push: Push, look: (region: Cells) => T): T {
    const { board } = this;
    return after(board, push, () => {
      const region = board.cells();
      board.carry(push.insertion, this.own, region);
      board.flood(region);
      return look(region);
    });
  }

  /** The sum of some danger over the rivals, as a shift leaves them. */
  private danger({ insertion }: Push, measure: typeof threat): number {
    const { board, budget } = this;
    const pawn = board.cells();
    return this.rivals.reduce((sum, rival, place) => {
      board.carry(insertion, rival, pawn);
      return sum + LATER_RIVAL ** place * measure(board, pawn, budget);
    }, 0);
  }

  /** Offers the shift that costs least, of those that there is time to look at. Returns each with its cost. */
  private offerCheapest(pushes: Push[], cost: (push: Push, region: Cells) => number): Map<Push, number> {
    const costs = new Map<Push, number>();
    let least = Number.POSITIVE_INFINITY;
    for (const push of pushes) {
      const value = this.afterShift(push, (region) => cost(push, region));
      if (this.budget.stopped) break;
      costs.set(push, value);
      if (value < least) this.offerShift(push);
      least = Math.min(least, value);
    }
    return costs;
  }

  /** A turn with no move cannot score, so it spoils the rivals' ways and keeps its own for later. */
  shiftOnly(): void {
    const { board, budget } = this;
    const pushes = this.turn.random.shuffle(pushesOf(board));
    this.offerShift(pushes[0]);
    const pawn = board.cells();
    this.offerCheapest(pushes, (push) => {
      board.carry(push.insertion, this.own, pawn);
      return this.danger(push, threat) - OWN_WAY * threat(board, pawn, budget);
    });
  }

  shift(): void {
    const { board, budget, own } = this;
    const pushes = this.turn.random.shuffle(pushesOf(board));
    const scoring = pushes.filter((push) => this.afterShift(push, (region) => board.hasGoal(region)));
    if (scoring.length > 0) {
      this.offerShift(scoring[0]);
      this.offerCheapest(scoring, (push) => this.danger(push, coverage));
      return;
    }

    this.offerShift(approach(board, own, pushes, budget).push);
    const plan = shortestPushes(board, own, MAX_TURNS, budget);
    if (!plan) return;
    this.offerShift(plan[0]);
    if (this.rivals.length === 0) return;

    const rest = plan.length - 1;
    const threats = this.offerCheapest([plan[0], ...pushes], (push, region) =>
      findPushes(board, region, rest, budget) ? this.danger(push, threat) : Number.POSITIVE_INFINITY,
    );
    if (rest > 1) return;
    const least = Math.min(...threats.values());
    const equals = [...threats.keys()].filter((push) => threats.get(push) === least);
    this.offerCheapest(equals, (_, region) => -safestCell(board, oneTurnAwayIn(board, region, budget), budget).share);
  }

  move(): void {
    const { board, budget } = this;
    const region = this.own.slice();
    board.flood(region);
    if (board.hasGoal(region)) {
      this.offerMove([board.goalRow, board.goalColumn]);
      return;
    }

    const near = oneTurnAwayIn(board, region, budget);
    if (near.length > 0) {
      this.offerMove(near[0]);
      if (this.rivals.length > 0 && near.length > 1) this.offerMove(safestCell(board, near, budget).cell);
      return;
    }
    const offerStart = (starts: Cells): void => this.offerMove(listCells(common(region, starts))[0]);
    offerStart(approach(board, region, this.turn.random.shuffle(pushesOf(board)), budget).starts);
    const plan = shortestPushes(board, region, MAX_TURNS - 1, budget);
    if (plan) offerStart(startsOf(board, plan));
  }
}

/**
 * Follows a shortest plan. Among equals it takes the one that leaves its rivals furthest from the objective,
 * and then the one that the most replies cannot spoil. An iteration is 256 positions.
 */
export const pathfinder: Bot<Maze> = {
  id: "pathfinder",
  title: "Pathfinder",
  supports: (game) => game.id === "maze",
  think(turn) {
    const decision = new Decision(turn);
    if (turn.view.shifted && turn.view.mover === turn.situation.current) decision.move();
    else if (turn.view.shiftOnly) decision.shiftOnly();
    else decision.shift();
    return decision.best;
  },
};
