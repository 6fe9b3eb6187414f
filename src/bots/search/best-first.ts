// Best-first minimax (Korf and Chickering, 1996), for a guide with good values in a game where nothing is uncertain.
// A position is worth what its best action leads to, where tree search would average in the bad ones, and orders of play
// that meet share a node. Each iteration walks down by value, with UCB1's bonus, and judges every action at the end.

import type { Action, Seat, Simulation } from "knockon";
import { chanceUsed, copy, isObject } from "../../core/internal.ts";
import type { Turn } from "../bot.ts";
import { type Options, optionsIn, wholeActions } from "../moves/options.ts";
import { keyOf } from "./alphabeta/table.ts";
import type { SearchContext } from "./context.ts";
import { WON } from "./evaluator.ts";
import { hashText, mix } from "./hash.ts";
import type { Guide } from "./mcts/guide.ts";
import { MAX_DEPTH } from "./mcts/path.ts";
import { bonusFor } from "./mcts/ucb.ts";

/** With more actions than this, at the root or below it, judging them all costs more than it gains. */
const WIDEST = { root: 48, below: 128 };
/** If it meets chance or too many actions within this share of the budget, the game is not of its kind. */
const EARLY = 0.25;
/** Each ply draws a value this far towards a draw, so that a win is taken soon and a loss put off. */
const HASTE = 1e-5;
/** Each action at the root gains up to this share of the doubt by chance, or every match would be the same one. */
const VARIETY = 0.25;
/** Past this many positions, the least visited are forgotten. */
const MAX_NODES = 300_000;

class Position {
  /** Each seat's reward: the guide's at first, and then that of the best action. */
  readonly values: number[];
  /** Searching further cannot change it. */
  isSettled = false;
  visits = 1;
  seat: Seat = 0;
  actions: readonly Action[] = [];
  next: Position[] | null = null;

  constructor(values: readonly number[]) {
    this.values = values.slice();
  }
}

export class BestFirstSearch {
  /** It has given up, and another search should have the rest of the budget. */
  isUnsuited = false;
  private readonly context: SearchContext;
  private readonly turn: Turn;
  private readonly guide: Guide;
  private readonly doubt: number;
  private readonly root = new Position([]);
  private readonly likings: number[];
  /** By a hash of the position and its depth, so that no line can come back to itself. */
  private readonly known = new Map<number, Position>();

  /** `doubt` is how far the guide's values are typically off. */
  constructor(context: SearchContext, turn: Turn, options: Options, guide: Guide, doubt: number) {
    this.context = context;
    this.turn = turn;
    this.guide = guide;
    this.doubt = doubt;
    this.expand(this.root, turn.sample(), 0, options);
    this.isUnsuited = this.root.next === null;
    this.likings = this.root.actions.map(() => VARIETY * doubt * context.random.next());
  }

  get solved(): boolean {
    // One proven win is not enough, since another may be quicker, or have a better score.
    return this.isUnsuited || (this.root.next as Position[]).every(({ isSettled }) => isSettled);
  }

  /** The action with the best value, less what is still in doubt about it. */
  best(): Action {
    const { seat, actions, next } = this.root;
    const scores = (next as Position[]).map(
      ({ values, isSettled, visits }, place) =>
        values[seat] +
        (isSettled ? 0 : Math.min(this.likings[place], WON - values[seat]) - this.doubt / Math.sqrt(visits)),
    );
    return actions[scores.indexOf(Math.max(...scores))];
  }

  iterate(): void {
    if (this.known.size > MAX_NODES) this.forget();
    this.visit(this.root, this.turn.sample(), 0);
  }

  private visit(position: Position, world: Simulation, depth: number): void {
    position.visits++;
    if (position.next === null) this.expand(position, world, depth, null);
    else {
      const place = this.select(position);
      // Another line may have settled them all since the last visit.
      if (place >= 0) {
        world.apply(own(position.actions[place]), position.seat);
        this.context.budget.action();
        this.visit(position.next[place], world, depth + 1);
      }
    }
    if (position.next !== null) takeBest(position, position.next);
  }

  private select(position: Position): number {
    const next = position.next as Position[];
    const bonus = bonusFor(this.doubt, position.visits);
    let best = -1;
    let most = -Infinity;
    for (let place = 0; place < next.length; place++) {
      const { values, visits, isSettled } = next[place];
      const liking = position === this.root ? this.likings[place] : 0;
      const score = values[position.seat] + liking + bonus / Math.sqrt(visits);
      if (isSettled || score <= most) continue;
      best = place;
      most = score;
    }
    return best;
  }

  private expand(position: Position, world: Simulation, depth: number, options: Options | null): void {
    const { budget, evaluator } = this.context;
    const [seat] = world.match.active;
    let actions = depth < MAX_DEPTH ? this.actionsIn(world, seat, options) : [];
    let worlds = actions.map((action) => {
      const after = world.clone();
      after.apply(own(action), seat);
      budget.action();
      return after;
    });
    if (worlds.length === 0 || worlds.some(({ match }) => chanceUsed(match) > 0)) {
      position.isSettled = true;
      this.isUnsuited ||= depth < MAX_DEPTH && budget.used < EARLY;
      return;
    }
    // Playing is far quicker than judging, and beside an outright win nothing needs to be judged.
    const win = worlds.findIndex(({ match }) => match.outcome !== null && evaluator.reward(match, seat) === 1);
    if (win >= 0) [actions, worlds] = [[actions[win]], [worlds[win]]];
    const next: Position[] = [];
    for (const after of worlds) {
      // A few judgements of a slow game can use up the time. The root's actions are then left to the other search.
      if (budget.spent && this.turn.iterations === null) return;
      next.push(this.positionOf(after, depth + 1));
    }
    position.seat = seat;
    position.actions = actions;
    position.next = next;
  }

  /** Empty if there are too many, or if several seats act at once. */
  private actionsIn(world: Simulation, seat: Seat, options: Options | null): Action[] {
    const { game, traits, random } = this.context;
    const { match } = world;
    if (match.active.length > 1) return [];
    const most = options ? WIDEST.root : WIDEST.below;
    const open =
      options ?? (traits.forms ? optionsIn(game, match, seat) : { listed: world.legalActions(seat), forms: [] });
    const { actions, complete } = wholeActions(game, match, seat, open, { most, drawn: 0, random });
    return complete && actions.length <= most ? actions.map(own) : [];
  }

  private positionOf(world: Simulation, depth: number): Position {
    const { context, known } = this;
    const { match } = world;
    const judge = (): Position => new Position(this.guide.value(context, world) as readonly number[]);
    if (match.outcome !== null) return Object.assign(judge(), { isSettled: true });
    const key = keyOf(context.game, match);
    const salt = mix(mix(depth, match.turn), match.active[0]);
    const hash = hashText(salt, key) * 2 ** 20 + (hashText(~salt, key) >>> 12);
    let position = known.get(hash);
    if (position === undefined) {
      position = judge();
      known.set(hash, position);
    }
    return position;
  }

  /** Keeps the values of the seldom visited positions, and drops what follows them. */
  private forget(): void {
    const { known, root } = this;
    for (let least = 4; known.size > MAX_NODES / 2; least *= 2) {
      const kept = new Set([root]);
      for (const position of kept) {
        if (position !== root && position.visits < least) position.next = null;
        for (const next of position.next ?? []) kept.add(next);
      }
      for (const [hash, position] of known) if (!kept.has(position)) known.delete(hash);
    }
  }
}

/** An input may be a part of a state that is about to change, or become one. */
const own = (action: Action): Action => (isObject(action.input) ? copy(action) : action);

function takeBest(position: Position, next: readonly Position[]): void {
  const { seat, values } = position;
  let best = next[0];
  let areAllSettled = true;
  for (const each of next) {
    if (each.values[seat] > best.values[seat]) best = each;
    areAllSettled &&= each.isSettled;
  }
  for (let other = 0; other < best.values.length; other++)
    values[other] = best.values[other] + HASTE * (0.5 - best.values[other]);
  position.isSettled = areAllSettled || (best.isSettled && best.values[seat] > WON);
}
