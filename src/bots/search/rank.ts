// Orders actions by looking one action ahead. `greedy` plays the first, and `mcts` searches them in this order.

import { type Action, imagine, type Match, type Random, type Seat, type Simulation, situationFor } from "knockon";
import { chanceUsed, copy, listUpTo } from "../../core/internal.ts";
import type { Turn } from "../bot.ts";
import { draftOf } from "../moves/draft.ts";
import { DECLINE, type Options, optionsIn, play, wholeActions } from "../moves/options.ts";
import { FormSampler, someGreed } from "../moves/sampler.ts";
import type { SearchContext } from "./context.ts";

export const MAX_RANKED = 6000;
/** Listing up to this many actions is quicker than finding out which of them have forms. */
const FEW = 100;
const MAX_RETRIED = 128;
const MAX_FOLLOW_UPS = 64;
/** Of a form that is too large to rank: the share of the budget that goes on filling it in, and the inputs kept. */
const SAMPLING_SHARE = 0.6;
const SAMPLES_KEPT = 32;
/** Breaks ties in favour of declining, and of the shorter way to the same reward. */
const TIE = 1e-14;

export interface Ranked {
  readonly action: Action;
  /** null where the budget ran out first. */
  reward: number | null;
  /** Whether chance had a part in it. */
  usedChance: boolean;
}

export function keepsTurn(match: Match, seat: Seat, turn: number): boolean {
  return match.turn === turn && match.active.length === 1 && match.active[0] === seat;
}

/**
 * Tries each action once and sorts them, the best for `seat` first. An action after which the seat acts
 * again is worth its best next action, since `evaluate` often cannot judge half a turn.
 */
export function rank(context: SearchContext, world: Simulation, seat: Seat, actions: Action[]): Ranked[] {
  const ranked = context.random.shuffle(actions).map((action): Ranked => ({ action, reward: null, usedChance: false }));
  for (const entry of ranked) {
    const next = world.clone();
    entry.reward = tryAction(context, next, seat, entry.action);
    entry.usedChance = chanceUsed(next.match) > 0;
    if (context.budget.position()) break;
  }
  return ranked.sort(byReward);
}

/** How many actions a turn has, counted no further than just past `MAX_RANKED`. */
export function countOf(turn: Turn, { listed, forms }: Options): number {
  if (forms.length === 0) return listed.length;
  const { match } = turn.sample();
  const countUpTo = (most: number, type: string): number =>
    listUpTo(turn.game, match, turn.seat, most, [type], false).count;
  // Most forms can count their inputs without making any. The others give 1.
  return forms.reduce((sum, type) => {
    const count = countUpTo(0, type);
    return sum + (count > 1 ? count : countUpTo(MAX_RANKED, type));
  }, listed.length);
}

/** A seat's whole actions in a simulation, of which a form that is too large to rank gives `drawn` at random. */
export function wholeActionsIn(
  { game, traits, random }: SearchContext,
  world: Simulation,
  seat: Seat,
  drawn = MAX_FOLLOW_UPS,
) {
  if (!traits.forms) return world.legalActions(seat);
  const { match } = world;
  const few = listUpTo(game, match, seat, FEW, undefined, false);
  if (few.count <= FEW) return few.actions;
  return wholeActions(game, match, seat, optionsIn(game, match, seat), { most: MAX_RANKED, drawn, random }).actions;
}

/**
 * The whole actions to consider for a turn, and whether those are all. A form with too many inputs is filled in again
 * and again, by a sampler that learns from each result, and gives its best inputs.
 */
export function candidates(context: SearchContext, turn: Turn, options: Options) {
  const { game, random, budget } = context;
  const { seat } = turn;
  let world = turn.sample();
  const { actions, complete } = wholeActions(game, world.match, seat, options, { most: MAX_RANKED, drawn: 1, random });
  const chosen = shortlist(actions, MAX_RANKED, random);
  const sampler = new FormSampler(game, random);
  const drawn = new Map<string, Ranked>();
  for (let n = 0; !complete && n < MAX_RANKED && budget.used < SAMPLING_SHARE && !budget.position(); n++) {
    world = turn.sample();
    const action = sampler.complete(
      world.match,
      seat,
      draftOf(options.forms[n % options.forms.length]),
      someGreed(random),
    );
    if (action === null) continue;
    const ranked: Ranked = { action: copy(action), reward: tryAction(context, world, seat, action), usedChance: false };
    sampler.learn(ranked.reward);
    drawn.set(JSON.stringify(ranked.action), ranked);
  }
  for (const { action } of [...drawn.values()].sort(byReward).slice(0, SAMPLES_KEPT)) chosen.push(action);
  return { actions: chosen, complete: complete && actions.length <= MAX_RANKED };
}

/** Ranks a turn's own actions. Where a lucky sample may have overrated the best, it tries them again on other samples. */
export function rankTurn(context: SearchContext, turn: Turn, actions: Action[]): Ranked[] {
  const { game, seat } = turn;
  const ranked = rank(context, turn.sample(), seat, actions);
  if (game.view === undefined && !ranked.some(({ usedChance }) => usedChance)) return ranked;
  // Each round halves the field and doubles the samples.
  for (let samples = 1; samples <= 4; samples *= 2) {
    const field = ranked.slice(0, Math.ceil(Math.min(MAX_RETRIED, ranked.length) / samples));
    const totals = field.map(() => 0);
    for (let sample = 0; sample < samples; sample++) {
      const world = turn.sample();
      for (const [place, { action }] of field.entries()) {
        if (context.budget.position()) return ranked;
        totals[place] += tryAction(context, world.clone(), seat, action);
      }
    }
    for (const [place, entry] of field.entries()) entry.reward = totals[place] / samples;
    ranked.splice(0, field.length, ...field.sort(byReward));
  }
  return ranked;
}

/** A copy of a list of actions or, of a longer one than `most`, a sample in which each type has its share. */
export function shortlist(actions: readonly Action[], most: number, random: Random): Action[] {
  if (actions.length <= most) return actions.slice();
  // The list may hold millions, so the end of each type's run is found by halving.
  const starts = [0];
  for (let from = 0; from < actions.length; starts.push(from)) {
    const { type } = actions[from];
    for (let beyond = actions.length; from < beyond; ) {
      const middle = (from + beyond) >> 1;
      if (actions[middle].type === type) from = middle + 1;
      else beyond = middle;
    }
  }
  const share = most / (starts.length - 1);
  const chosen: Action[] = [];
  for (let run = 1; run < starts.length; run++) {
    const stride = Math.max(1, (starts[run] - starts[run - 1]) / share);
    for (let at = starts[run - 1]; at < starts[run]; at += stride) {
      chosen.push(actions[Math.min(Math.floor(at) + random.int(Math.floor(stride)), starts[run] - 1)]);
    }
  }
  return chosen;
}

function byReward(a: Ranked, b: Ranked): number {
  return (b.reward ?? -1) - (a.reward ?? -1);
}

function tryAction(context: SearchContext, world: Simulation, seat: Seat, action: Action): number {
  const { turn } = world.match;
  play(world, action, seat);
  if (keepsTurn(world.match, seat, turn)) return bestFollowUp(context, world, seat) - TIE;
  return context.evaluator.reward(world.match, seat) + (action === DECLINE ? TIE : 0);
}

/** The seat must choose without knowing this sample's secrets or its chance to come, so it chooses in another sample. */
function bestFollowUp(context: SearchContext, world: Simulation, seat: Seat): number {
  const { game, evaluator, budget, random } = context;
  const actions = shortlist(wholeActionsIn(context, world, seat), MAX_FOLLOW_UPS, random);
  const resample = (): Simulation => imagine(game, situationFor(game, world.match, seat), random);
  const hidden = game.view !== undefined && actions.length > 1 && canResample(context, world.match);
  const guess = hidden ? resample() : world;
  let [best, most, lucky] = [actions[0], -Infinity, false];
  for (const action of actions) {
    const next = guess.clone();
    next.apply(action, seat);
    const reward = evaluator.reward(next.match, seat);
    if (reward > most) [best, most, lucky] = [action, reward, chanceUsed(next.match) > chanceUsed(guess.match)];
    if (budget.position()) break;
  }
  if (best === undefined) return evaluator.reward(world.match, seat);
  if (!hidden && !(lucky && game.view === undefined)) return most;
  const real = hidden ? world : resample();
  real.apply(best, seat);
  // The caller reads from `world` whether chance had a part.
  if (!hidden) world.apply(best, seat);
  return evaluator.reward(real.match, seat);
}

/** A simulation keeps no guess at what a waiting script, or another seat's open question, looks like to a seat. */
export function canResample({ traits }: SearchContext, { choice, active }: Match): boolean {
  return choice === null || (!traits.scripts && active.length === 1);
}
