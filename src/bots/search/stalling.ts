// Keeps a bot from taking a free action for ever. A search that stops at a horizon can put off any bad news, such as the
// rival's next draw, with an action that keeps the turn, and a bot has no memory of having done so before.
//
// An action is free if it keeps the turn and its type can be taken again and again. The others are exits. A position is
// worth its best exit, by playouts that draw the same random numbers in every position, so that two positions that
// differ in nothing that matters are worth exactly the same. A search may then choose among the exits, and the first
// step of the shortest way to a position that is worth more.

import { type Action, createRandom, type Match, type Seat, type Simulation } from "knockon";
import { checkLegal, copy } from "../../core/internal.ts";
import type { Turn } from "../bot.ts";
import { DECLINE, type Options, optionsIn, play, wholeActions } from "../moves/options.ts";
import type { SearchContext } from "./context.ts";
import { LOST } from "./evaluator.ts";
import { positionKey } from "./position.ts";
import { QuickRandom } from "./quick-random.ts";
import { shortlist } from "./rank.ts";

/** A type is free if it can be taken this often in one turn, with at most `MAX_DETOUR` other actions between. */
const REPEATS = 48;
const MAX_DETOUR = 3;
const MAX_TRIED = 32;
/** Limits on the search for a better position. */
const MAX_ACTIONS = 200;
const MAX_EXITS = 8;
const MAX_POSITIONS = 200;
const MAX_WORK = 20_000;
const MAX_BUDGET_SHARE = 0.3;
const PLAYOUTS = 2;
const CONFIRMATIONS = 10;

interface Reached {
  readonly world: Simulation;
  readonly path: readonly Action[];
}

/** A turn's options, without the free actions that lead to nothing better. */
export function withoutStalling(context: SearchContext, turn: Turn, options: Options): Options {
  return new StallCheck(context, turn).filter(options);
}

class StallCheck {
  private readonly context: SearchContext;
  private readonly turn: Turn;
  private readonly seat: Seat;
  private free: string[] = [];
  private work = 0;

  constructor(context: SearchContext, turn: Turn) {
    this.context = context;
    this.turn = turn;
    this.seat = turn.seat;
  }

  filter(options: Options): Options {
    const { evaluator } = this.context;
    const start = this.turn.sample();
    const types = new Set([...options.listed.map(({ type }) => type), ...options.forms]);
    types.delete(DECLINE.type);
    this.free = [...types].filter((type) => this.isFree(start, type, only(options, [type])));
    if (this.free.length === 0) return options;

    const { exits, kept } = this.split(start, options);
    const forms = options.forms.filter((type) => !this.free.includes(type));
    if (exits.length + forms.length === 0) return options;
    const { path, exhausted } = this.findBetter(start, options, kept);
    // With nobody waiting, a puzzle is not given up merely because its solution is far away.
    const loses = (exit: Action): boolean => evaluator.reward(this.after(start, exit).match, this.seat) < LOST;
    if (evaluator.together && !exhausted && forms.length === 0 && exits.every(loses)) return options;
    return { listed: path.length > 0 && this.isConfirmed(path) ? [path[0], ...exits] : exits, forms };
  }

  private after(world: Simulation, action: Action): Simulation {
    const next = world.clone();
    play(next, action, this.seat);
    this.work++;
    this.context.budget.action();
    return next;
  }

  private keepsTurn({ outcome, turn, active }: Match): boolean {
    return outcome === null && turn === this.turn.situation.turn && (!!this.turn.decline || active.includes(this.seat));
  }

  private optionsAt({ match }: Simulation, types?: readonly string[]): Options {
    const { listed, forms } = optionsIn(this.context.game, match, this.seat, types);
    return { listed: this.turn.decline && !types ? [DECLINE, ...listed] : listed, forms };
  }

  private some(world: Simulation, options: Options, most: number, random = this.context.random): Action[] {
    const limits = { most, drawn: most, random };
    return shortlist(wholeActions(this.context.game, world.match, this.seat, options, limits).actions, most, random);
  }

  /** The position after one of these options that keeps the turn, if any does. */
  private stay(world: Simulation, options: Options): Simulation | null {
    for (const action of this.context.random.shuffle(this.some(world, options, MAX_TRIED))) {
      if (this.context.budget.spent) break;
      const next = this.after(world, action);
      if (action !== DECLINE && this.keepsTurn(next.match)) return next;
    }
    return null;
  }

  private isFree(start: Simulation, type: string, options: Options): boolean {
    let world = this.stay(start, options);
    for (let repeats = 1, detour = 0; world !== null && detour <= MAX_DETOUR; ) {
      if (repeats === REPEATS) return true;
      const again: Simulation | null = this.stay(world, this.optionsAt(world, [type]));
      [repeats, detour] = again ? [repeats + 1, 0] : [repeats, detour + 1];
      world = again ?? this.stay(world, this.optionsAt(world));
    }
    return false;
  }

  /** The listed exits of a position, and where each of its free actions leads. */
  private split(world: Simulation, options: Options, random = this.context.random) {
    const exits = options.listed.filter(({ type }) => !this.free.includes(type));
    const kept: Reached[] = [];
    for (const action of this.some(world, only(options, this.free), MAX_ACTIONS, random)) {
      const next = this.after(world, action);
      if (this.keepsTurn(next.match)) kept.push({ world: next, path: [copy(action)] });
      else exits.push(action);
    }
    return { exits, kept };
  }

  private worth(world: Simulation, options: Options, seed: string): number {
    const { game, evaluator, budget } = this.context;
    const seeded = (): QuickRandom => new QuickRandom(createRandom(seed));
    const forms = options.forms.filter((type) => !this.free.includes(type));
    const { exits } = this.split(world, options, seeded());
    let best = -Infinity;
    for (const exit of this.some(world, { listed: exits, forms }, MAX_EXITS, seeded())) {
      const random = seeded();
      let total = 0;
      for (let playout = 0; playout < PLAYOUTS; playout++) {
        const next = this.after(world, exit);
        // With `evaluate`, only the rival's reply is played.
        for (
          let left = game.evaluate ? 2 * playout : 200;
          left > 0 && !next.match.outcome && !budget.action();
          left--
        ) {
          next.apply(next.randomAction(random));
          this.work++;
        }
        total += evaluator.reward(next.match, this.seat);
      }
      best = Math.max(best, total);
    }
    return best;
  }

  /** A breadth-first search through free actions, for the nearest of the positions that are worth the most. */
  private findBetter(start: Simulation, options: Options, first: Reached[]) {
    const { game, budget, random } = this.context;
    const seed = String(random.next());
    const seen = new Set([positionKey(game, start.match)]);
    const queue = [...first];
    let best: readonly Action[] = [];
    let most = this.worth(start, options, seed);
    for (const { world, path } of queue) {
      const key = positionKey(game, world.match);
      if (seen.has(key)) continue;
      if (seen.size > MAX_POSITIONS || this.work > MAX_WORK || budget.used > MAX_BUDGET_SHARE)
        return { path: best, exhausted: false };
      seen.add(key);
      const here = this.optionsAt(world);
      const worth = this.worth(world, here, seed);
      if (worth > most) [best, most] = [path, worth];
      if (queue.length > 10 * MAX_POSITIONS) continue;
      for (const next of this.split(world, here).kept) queue.push({ ...next, path: [...path, ...next.path] });
    }
    return { path: best, exhausted: true };
  }

  /** The best of many positions may have been lucky, so it must also gain, by two standard errors, on new samples. */
  private isConfirmed(path: readonly Action[]): boolean {
    const { game, budget, random } = this.context;
    const gains: number[] = [];
    while (gains.length < CONFIRMATIONS && (gains.length < 2 || budget.used < 2 * MAX_BUDGET_SHARE)) {
      const seed = String(random.next());
      const world = this.turn.sample();
      const before = this.worth(world, this.optionsAt(world), seed);
      for (const action of path) {
        if (checkLegal(game, world.match, this.seat, action).ok) world.apply(action, this.seat);
      }
      const worth = this.keepsTurn(world.match) ? this.worth(world, this.optionsAt(world), seed) : before;
      gains.push(worth - before || 0);
    }
    const mean = gains.reduce((sum, gain) => sum + gain) / gains.length;
    const variance = gains.reduce((sum, gain) => sum + (gain - mean) ** 2, 0) / (gains.length - 1);
    return mean > 2 * Math.sqrt(variance / gains.length);
  }
}

function only({ listed, forms }: Options, types: readonly string[]): Options {
  return {
    listed: listed.filter(({ type }) => types.includes(type)),
    forms: forms.filter((type) => types.includes(type)),
  };
}
