// Alpha-beta search in negamax form (Knuth and Moore, 1975): a position is worth the maximum, over its actions, of the next
// position's value, negated where the other seat acts next. Actions are ordered by the transposition table, then by the
// killer and history heuristics (Schaeffer, 1989).

import { type Action, type Game, KnockonError, type Match, type Outcome, type Seat, type Simulation } from "knockon";
import { chanceUsed, listUpTo, traitsOf } from "../../../core/internal.ts";
import { optionsIn, play, wholeActions } from "../../moves/options.ts";
import type { SearchBudget } from "../budget.ts";
import type { SearchContext } from "../context.ts";
import { hashAction } from "../hash.ts";
import { MAX_RANKED } from "../rank.ts";
import { AT_LEAST, AT_MOST, COMPLETE, EXACT, keyOf, TranspositionTable } from "./table.ts";

/** The value of an immediate win. One that is n actions away is worth n less. */
export const WIN = 2 ** 50;
/** Wins and losses with scores lie about `SCORED` and its negative, and shared wins about `SHARED`. */
const SCORED = WIN / 2;
const SHARED = WIN / 4;
/** The steps into which a lead in scores is cut. Each is worth more than any difference of length. */
const SCORE_STEPS = 2 ** 28;
const SCORE_STEP = 1024;
/** What a draw loses for each action before it, and gains with the scores. Both only break ties. */
const DRAW_HASTE = 1e-15;
const DRAW_SCORE = 1e-5;
/** Guesses lie between -GUESS and GUESS, and proven results outside. */
const GUESS = 1000;
/** Deeper than this, the call stack is at risk. */
export const MAX_DEPTH = 1000;

const FIRST_TABLE_BITS = 12;
const HISTORY_MASK = 4095;
/** From this depth up, it pays to try every action once before searching any. */
const SCAN_DEPTH = 3;
/** Of a form that is too large to search, a bot tries this many inputs. The solver refuses one above `MAX_SOLVED`. */
const DRAWN_INPUTS = 32;
const MAX_SOLVED = 1_000_000;

/** The seat that a bot plays. Results that are not plain wins and losses are valued for it, and negated for its rival. */
export interface Player {
  readonly seat: Seat;
  readonly context: SearchContext;
}

/** Alpha-beta search for two seats, which the bot and the exact solver share. A seat may act many times in a row. */
export class Negamax {
  /** Counts the values that stood in for a deeper search. A search that adds none is exact. */
  guesses = 0;
  /** The place, among the root's actions, of the best one found. */
  bestPlace = 0;
  private readonly game: Game;
  private readonly hasForms: boolean;
  private readonly budget: SearchBudget;
  private table = new TranspositionTable(FIRST_TABLE_BITS);
  private readonly maxTableBits: number;
  /** Null for the solver, which refuses chance, counts a position at the horizon as 0, and ignores scores. */
  private readonly player: Player | null;
  /** How often an action has refuted a line, by its hash, and the last to do so at each ply. */
  private readonly history = new Float64Array(HISTORY_MASK + 1);
  private readonly killers = new Int32Array(MAX_DEPTH + 1);

  constructor(game: Game, budget: SearchBudget, maxTableBits: number, player: Player | null) {
    this.game = game;
    this.hasForms = traitsOf(game).forms;
    this.budget = budget;
    this.maxTableBits = maxTableBits;
    this.player = player;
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
    if (match.outcome !== null) return this.finalValue(match.outcome, seat, ply + 1);
    if (depth === 1) {
      this.guesses++;
      return this.player ? this.guess(match, seat) : 0;
    }
    return match.active[0] === seat
      ? this.search(next, depth - 1, alpha, beta, ply + 1)
      : -this.search(next, depth - 1, -beta, -alpha, ply + 1);
  }

  private play(world: Simulation, seat: Seat, action: Action): Simulation {
    const next = world.clone();
    play(next, action, seat);
    if (!this.player) checkCertain(this.game, next.match);
    return next;
  }

  private actionsIn(world: Simulation, seat: Seat): Action[] {
    const { game, player } = this;
    const { match } = world;
    if (!this.hasForms) return world.legalActions(seat);
    if (player === null) return allActions(game, match, seat);
    const limits = { most: MAX_RANKED, drawn: DRAWN_INPUTS, random: player.context.random };
    const { actions, complete } = wholeActions(game, match, seat, optionsIn(game, match, seat), limits);
    if (!complete) this.guesses++;
    return actions;
  }

  /** A win above a shared win above a draw above a loss, then the lead in scores, then the shorter way to a win. */
  private finalValue({ winners, scores }: Outcome, seat: Seat, plies: number): number {
    const { player } = this;
    const sole = winners.length === 1 ? (winners[0] === seat ? 1 : -1) : 0;
    if (player === null || (sole !== 0 && !scores)) return sole * (WIN - plies);
    const lead = scores ? Math.max(-200, Math.min(200, Math.asinh(scores[seat] - scores[1 - seat] || 0))) : 0;
    const side = seat === player.seat ? 1 : -1;
    if (winners.length === 0) return lead * DRAW_SCORE - side * plies * DRAW_HASTE;
    const result = sole === 0 ? side * (SHARED - plies) : sole * (SCORED - plies);
    return result + Math.round(lead * SCORE_STEPS) * SCORE_STEP;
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

    const guessesBefore = this.guesses;
    const actions = this.actionsIn(world, seat);
    const priorities = this.priorities(world, actions, depth, ply);
    if (priorities === null) return quickest;
    if (known) priorities[table.places[slot] % actions.length] = Number.MAX_VALUE;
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
        else if (this.finalValue(next.match.outcome, seat, 0) === WIN) return null;
      }
      priorities.push(priority);
    }
    return priorities;
  }
}

/** Refuses a match that has met chance since it was sampled, or in which two seats act at once. */
export function checkCertain(game: Game, match: Match): void {
  if (match.active.length <= 1 && chanceUsed(match) === 0) return;
  const cause = match.active.length > 1 ? "simultaneous turns" : "chance";
  throw new KnockonError("unsolvable", `${game.id} has ${cause}, so it cannot be solved exactly.`);
}

/** Every action of a seat, as an exact search needs. */
export function allActions(game: Game, match: Match, seat: Seat): Action[] {
  const { actions, count } = listUpTo(game, match, seat, MAX_SOLVED);
  if (count <= MAX_SOLVED) return actions;
  throw new KnockonError("unsolvable", `${game.id} has over ${MAX_SOLVED} actions at one decision, too many to solve.`);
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
