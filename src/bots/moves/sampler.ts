// Fills forms in at random, and learns which decisions go with a high reward: each decision has one mean, wherever in
// the form it was taken (move-average sampling; Finnsson and Björnsson, 2008). A tree alone would have to learn that a
// card is worth keeping once for every set of other cards.

import type { Action, Game, Match, Random, Seat } from "knockon";
import { type Draft, extend } from "./draft.ts";

/** How often a draft is filled in again after the rules have refused the result. */
const TRIES = 30;
/** How fast the baseline follows the rewards, which rise as the sampler learns. */
const BASELINE_RATE = 0.1;

/**
 * For one input of a search: the share of decisions to take by their mean, and not at random. One input in ten is the
 * best that is known. The rest all explore equally, or a decision that is seldom taken would be judged only among other random ones.
 */
export const someGreed = (random: Random): number => (random.int(10) === 0 ? 1 : 0.75);

export class FormSampler {
  private readonly game: Game;
  private readonly random: Random;
  /** By a draft's key: the sum of its rewards above the baseline, and their number. */
  private readonly records = new Map<number, { total: number; count: number }>();
  /** The recent mean reward, by the number of items chosen, and at -1 for all. Items are compared at one size. */
  private readonly baselines = new Map<number, number>();
  /** The decisions that the next reward is for. */
  private taken: Draft[] = [];

  constructor(game: Game, random: Random) {
    this.game = game;
    this.random = random;
  }

  /**
   * An action that a draft can become, or null if none was found. `greed` is the share of decisions that are taken
   * by their mean. Only an input that mixes both is learnt from.
   */
  complete(match: Match, seat: Seat, draft: Draft, greed = 0): Action | null {
    const known = this.taken.length;
    for (let tries = 0; tries < TRIES; tries++) {
      let next = extend(this.game, match, seat, draft);
      if (Array.isArray(next) && next.length === 0) break;
      while (Array.isArray(next) && next.length > 0) {
        const greedy = this.random.next() < greed * (1 - tries / TRIES) ** 4;
        const chosen: Draft = greedy ? this.best(next) : this.random.pick(next);
        if (greed > 0) this.take(chosen);
        next = extend(this.game, match, seat, chosen);
      }
      if (greed === 1) this.taken = [];
      if (!Array.isArray(next)) return next;
      this.taken.splice(known);
    }
    return null;
  }

  /** Notes a decision that was taken elsewhere. */
  take(draft: Draft): void {
    this.taken.push(draft);
  }

  /** Credits the decisions since the last call with a reward or, given null, forgets them. */
  learn(reward: number | null): void {
    if (this.taken.length === 0) return;
    if (reward !== null) {
      const overall = this.advantage(-1, reward);
      const forSize = this.advantage(this.taken.filter(({ isItem }) => isItem).length, reward);
      for (const { key, isItem } of this.taken) {
        const record = this.records.get(key) ?? { total: 0, count: 0 };
        record.total += isItem ? forSize : overall;
        record.count++;
        this.records.set(key, record);
      }
    }
    this.taken = [];
  }

  /** How far a reward is above a baseline, which then moves towards it. */
  private advantage(group: number, reward: number): number {
    const baseline = this.baselines.get(group) ?? reward;
    this.baselines.set(group, baseline + BASELINE_RATE * (reward - baseline));
    return reward - baseline;
  }

  private best(drafts: readonly Draft[]): Draft {
    // Starting at a random place breaks ties at random.
    const start = this.random.int(drafts.length);
    let best = drafts[start];
    let most = -Infinity;
    for (let i = 0; i < drafts.length; i++) {
      const draft = drafts[(start + i) % drafts.length];
      const record = this.records.get(draft.key);
      const mean = record ? record.total / (record.count + 1) : 0;
      if (mean > most) [best, most] = [draft, mean];
    }
    return best;
  }
}
