import type { Action, Match, Random, Seat, Simulation } from "knockon";
import type { Judge } from "./judge.ts";
import type { Meter } from "./meter.ts";

const MAX_FOLLOW_UPS = 64;

export interface Ranked {
  readonly action: Action;
  /** null where the budget ran out first. */
  reward: number | null;
}

/** What a search brings to each position that it looks at. */
export interface Tools {
  readonly judge: Judge;
  readonly meter: Meter;
  readonly random: Random;
}

export function keepsTurn(match: Match, seat: Seat, turn: number): boolean {
  return match.turn === turn && match.active.length === 1 && match.active[0] === seat;
}

/**
 * Tries each action once and sorts them, the best for `seat` first. With `followUp`, an action after
 * which the seat acts again is worth its best next action, since half a turn often shows nothing.
 */
export function rank(tools: Tools, world: Simulation, seat: Seat, actions: Action[], followUp: boolean): Ranked[] {
  const { judge, meter, random } = tools;
  const ranked = random.shuffle(actions.map((action): Ranked => ({ action, reward: null })));
  for (const entry of ranked) {
    const next = world.clone();
    next.apply(entry.action, seat);
    const goesOn = followUp && keepsTurn(next.match, seat, world.match.turn);
    entry.reward = goesOn ? bestFollowUp(tools, next, seat) : judge.reward(next.match, seat);
    if (meter.position()) break;
  }
  return ranked.sort((a, b) => (b.reward ?? -1) - (a.reward ?? -1));
}

function bestFollowUp({ judge, meter, random }: Tools, world: Simulation, seat: Seat): number {
  const actions = world.legalActions(seat);
  if (actions.length > MAX_FOLLOW_UPS) random.shuffle(actions).length = MAX_FOLLOW_UPS;
  let best = 0;
  for (const action of actions) {
    const next = world.clone();
    next.apply(action, seat);
    best = Math.max(best, judge.reward(next.match, seat));
    if (meter.position()) break;
  }
  return best;
}
