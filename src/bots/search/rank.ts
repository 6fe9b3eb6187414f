// Orders actions by looking one action ahead. `greedy` plays the first, and `mcts` searches them in this order.

import type { Action, Match, Random, Seat, Simulation } from "knockon";
import { chanceUsed } from "../../core/internal.ts";
import type { Turn } from "../bot.ts";
import type { SearchBudget } from "./budget.ts";
import type { Evaluator } from "./evaluator.ts";

export const MAX_RANKED = 6000;
const MAX_RETRIED = 128;
const MAX_FOLLOW_UPS = 64;

export interface Ranked {
  readonly action: Action;
  /** null where the budget ran out first. */
  reward: number | null;
  /** Whether chance had a part in it. */
  usedChance: boolean;
}

/** What a search brings to each position that it looks at. */
export interface SearchContext {
  readonly evaluator: Evaluator;
  readonly budget: SearchBudget;
  readonly random: Random;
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

/** Ranks a turn's own actions. Where a lucky sample may have overrated the best, it tries them again on other samples. */
export function rankTurn(context: SearchContext, turn: Turn): Ranked[] {
  const { game, seat, legal } = turn;
  const ranked = rank(context, turn.sample(), seat, shortlist(legal, MAX_RANKED, context.random));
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
  world.apply(action, seat);
  return keepsTurn(world.match, seat, turn)
    ? bestFollowUp(context, world, seat)
    : context.evaluator.reward(world.match, seat);
}

function bestFollowUp({ evaluator, budget, random }: SearchContext, world: Simulation, seat: Seat): number {
  let best = 0;
  for (const action of shortlist(world.legalActions(seat), MAX_FOLLOW_UPS, random)) {
    const next = world.clone();
    next.apply(action, seat);
    best = Math.max(best, evaluator.reward(next.match, seat));
    if (budget.position()) break;
  }
  return best;
}
