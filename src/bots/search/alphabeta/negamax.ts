// Alpha-beta search in negamax form (Knuth and Moore, 1975): a position is worth the maximum, over its actions, of the next
// position's value, negated where the other seat acts next. Actions are ordered by the transposition table, then by the
// killer and history heuristics (Schaeffer, 1989).

import { type Action, type Game, KnockonError, type Match, type Seat, type Simulation } from "knockon";
import { chanceUsed } from "../../../core/internal.ts";
import type { SearchBudget } from "../budget.ts";
import { hashAction } from "../hash.ts";
import { AT_LEAST, AT_MOST, COMPLETE, EXACT, keyOf, TranspositionTable } from "./table.ts";

/** The value of an immediate win. One that is n actions away is worth n less. */
export const WIN = 1_000_000;
/** Guesses lie between -GUESS and GUESS, and proven results outside. */
const GUESS = 1000;
/** Deeper than this, the call stack is at risk. */
export const MAX_DEPTH = 1000;

const FIRST_TABLE_BITS = 12;
const HISTORY_MASK = 4095;
/** From this depth up, it pays to try every action once before searching any. */
const SCAN_DEPTH = 3;

/** Alpha-beta search for two seats, which the bot and the exact solver share. A seat may act many times in a row. */
export class Negamax {
  /** Counts the values that stood in for a deeper search. A search that adds none is exact. */
  guesses = 0;
  /** The place, among the root's actions, of the best one found. */
  bestPlace = 0;
  private readonly game: Game;
  private readonly budget: SearchBudget;
  private table = new TranspositionTable(FIRST_TABLE_BITS);
  private readonly maxTableBits: number;
  /** Whether a position at the horizon is worth what `evaluate` says. If not, it is worth 0 and chance is refused. */
  private readonly guessing: boolean;
  /** How often an action has refuted a line, by its hash, and the last to do so at each ply. */
  private readonly history = new Float64Array(HISTORY_MASK + 1);
  private readonly killers = new Int32Array(MAX_DEPTH + 1);

  constructor(game: Game, budget: SearchBudget, maxTableBits: number, guessing: boolean) {
    this.game = game;
    this.budget = budget;
    this.maxTableBits = maxTableBits;
    this.guessing = guessing;
  }

  /**
   * Searches the root's actions in the order given, and sets `bestPlace`. If the budget runs out, that is
   * the best of those that were searched to the end.
   */
  root(world: Simulation, seat: Seat, actions: readonly Action[], depth: number, alpha: number, beta: number): number {
    // Most searches are short, and a large table takes longer to make than they do.
    const { bits, stores } = this.table;
    if (stores > 2 ** (bits - 2) && bits < this.maxTableBits)
      this.table = new TranspositionTable(Math.min(bits + 3, this.maxTableBits));
    let best = -Infinity;
    this.bestPlace = 0;
    for (let place = 0; place < actions.length && best < beta; place++) {
      const value = this.after(world, seat, actions[place], depth, Math.max(alpha, best), beta, 0);
      if (this.budget.spent && depth > 1) break;
      if (value > best) [best, this.bestPlace] = [value, place];
      if (this.budget.spent) break;
    }
    return best;
  }

  /** What an action is worth to the seat that takes it. */
  private after(
    world: Simulation,
    seat: Seat,
    action: Action,
    depth: number,
    alpha: number,
    beta: number,
    ply: number,
  ) {
    const next = this.play(world, seat, action);
    this.budget.position();
    const { match } = next;
    if (match.outcome !== null) return resultFor(match, seat) * (WIN - ply - 1);
    if (depth === 1) {
      this.guesses++;
      return this.guessing ? this.guess(match, seat) : 0;
    }
    return match.active[0] === seat
      ? this.search(next, depth - 1, alpha, beta, ply + 1)
      : -this.search(next, depth - 1, -beta, -alpha, ply + 1);
  }

  private play(world: Simulation, seat: Seat, action: Action): Simulation {
    const next = world.clone();
    next.apply(action, seat);
    if (!this.guessing) checkCertain(this.game, next.match);
    return next;
  }

  private guess({ state }: Match, seat: Seat): number {
    const { game } = this;
    const lead = game.evaluate ? game.evaluate(state, seat) - game.evaluate(state, 1 - seat) : 0;
    // asinh squeezes any scale into the range of guesses, and keeps the order.
    return Math.max(-GUESS + 1, Math.min(GUESS - 1, Math.asinh(lead || 0)));
  }

  private search(world: Simulation, depth: number, alpha: number, beta: number, ply: number): number {
    const { table, budget } = this;
    const { match } = world;
    const seat = match.active[0];
    const quickest = WIN - ply - 1;
    if (alpha >= quickest) return quickest;
    const key = keyOf(this.game, match);
    const turnKey = match.turn * 2 + seat;
    const slot = table.slotFor(key, turnKey);
    const known = table.holds(slot, key, turnKey);
    if (known && table.depths[slot] >= depth) {
      const value = shift(table.values[slot], -ply);
      const bound = table.bounds[slot];
      if (bound === EXACT || (bound === AT_LEAST ? value >= beta : value <= alpha)) {
        if (table.depths[slot] !== COMPLETE) this.guesses++;
        return value;
      }
    }

    const actions = world.legalActions(seat);
    const priorities = this.priorities(world, actions, depth, ply);
    if (priorities === null) return quickest;
    if (known) priorities[table.places[slot] % actions.length] = Number.MAX_VALUE;
    const guessesBefore = this.guesses;
    let best = -Infinity;
    let bestPlace = 0;
    for (let tried = 0; tried < actions.length && best < beta && best < quickest; tried++) {
      const place = takeBest(priorities);
      const value = this.after(world, seat, actions[place], depth, Math.max(alpha, best), beta, ply);
      if (budget.spent) return 0;
      if (value > best) {
        best = value;
        bestPlace = place;
      }
    }
    if (best >= beta) {
      const hash = hashAction(actions[bestPlace], seat);
      this.history[hash & HISTORY_MASK] += depth * depth;
      this.killers[ply] = hash;
    }
    table.store(slot, key, turnKey);
    table.values[slot] = shift(best, ply);
    table.depths[slot] = this.guesses === guessesBefore ? COMPLETE : depth;
    table.bounds[slot] = best >= beta ? AT_LEAST : best <= alpha ? AT_MOST : EXACT;
    table.places[slot] = bestPlace;
    return best;
  }

  /** How promising each action looks, or null if one of them wins at once. */
  private priorities(world: Simulation, actions: Action[], depth: number, ply: number): number[] | null {
    const seat = world.match.active[0];
    const priorities: number[] = [];
    for (const action of actions) {
      const hash = hashAction(action, seat);
      let priority = hash === this.killers[ply] ? 2 * GUESS : Math.log(1 + this.history[hash & HISTORY_MASK]) / 10;
      if (depth >= SCAN_DEPTH && !this.budget.position()) {
        const next = this.play(world, seat, action);
        if (next.match.outcome === null) priority += this.guess(next.match, seat);
        else if (resultFor(next.match, seat) > 0) return null;
      }
      priorities.push(priority);
    }
    return priorities;
  }
}

/** Refuses a match that has met chance since it was sampled, or in which two seats act at once. */
export function checkCertain({ id }: Game, match: Match): void {
  if (match.active.length <= 1 && chanceUsed(match) === 0) return;
  const cause = match.active.length > 1 ? "simultaneous turns" : "chance";
  throw new KnockonError("unsolvable", `${id} has ${cause}, so it cannot be solved exactly.`);
}

/** 1 for a win, -1 for a loss, and 0 where both seats win or neither does. */
function resultFor({ outcome }: Match, seat: Seat): number {
  return outcome?.winners.length === 1 ? (outcome.winners[0] === seat ? 1 : -1) : 0;
}

/** The table counts the way to a win from its own position, and a search from the root. */
function shift(value: number, plies: number): number {
  return value > GUESS ? value + plies : value < -GUESS ? value - plies : value;
}

function takeBest(priorities: number[]): number {
  let best = 0;
  for (let i = 1; i < priorities.length; i++) if (priorities[i] > priorities[best]) best = i;
  priorities[best] = -Infinity;
  return best;
}
