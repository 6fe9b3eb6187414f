// Divides a training into rounds. In a round, each shard practises on its own copy of the model, and the copies are then
// merged. Short rounds keep the copies close together, and long ones spend less on moving weights.

import type { Model } from "../../bots/model/format.ts";
import type { Lesson } from "../../bots/model/learn/index.ts";

/** A round, as an executor gets it. Shard n has the seed `${seed}/${n}`. */
export interface Round {
  readonly model: Model;
  readonly seed: string;
  /** The share of the run that is done. */
  readonly progress: number;
  /** How long every available thread practises, or else the games of each shard. */
  readonly size: { readonly ms: number } | { readonly games: readonly number[] };
}

/** The sums of a run so far. */
export interface Totals {
  readonly rounds: number;
  readonly games: number;
  readonly unfinished: number;
  readonly decisions: number;
  readonly ms: number;
  /** Of `ms`, the time that went on measuring strength. */
  readonly trialMs: number;
}

export const NO_TOTALS: Totals = { rounds: 0, games: 0, unfinished: 0, decisions: 0, ms: 0, trialMs: 0 };

export function addRound(totals: Totals, lessons: readonly Lesson[], ms: number): Totals {
  const sum = (key: "games" | "unfinished" | "decisions"): number =>
    lessons.reduce((total, lesson) => total + lesson[key], totals[key]);
  return {
    ...totals,
    rounds: totals.rounds + 1,
    games: sum("games"),
    unfinished: sum("unfinished"),
    decisions: sum("decisions"),
    ms,
  };
}

/** A run's limit, in time or in games, and all that follows from it. */
export interface Pace {
  /** From 0 to 1. */
  progress(totals: Totals): number;
  isOver(totals: Totals): boolean;
  nextRound(totals: Totals): Round["size"];
  /** The usual totals between two checkpoints. */
  readonly interval: Totals;
  /** Whether it is time to measure and save the model, which was last done at `last`. */
  checkpointDue(totals: Totals, last: Totals): boolean;
  /** What that measurement may take. null if earlier ones have used up its share. */
  trialSize(totals: Totals, last: Totals): Round["size"] | null;
}

/** A run has about this many checkpoints, or more if it is long. The first few come sooner, at doubling intervals. */
const CHECKPOINTS = 20;
/** The share of a run that goes on measuring strength. */
const TRIAL_SHARE = 0.04;

const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));

const ROUND_MS = { threads: { first: 1000, longest: 3000 }, queue: { first: 3000, longest: 10_000 } };
const LEAST_ROUND_MS = 200;
const CHECKPOINT_MS = { least: 1000, most: 15_000 };

export function paceByTime(limitMs: number, where: keyof typeof ROUND_MS): Pace {
  const { first, longest } = ROUND_MS[where];
  const interval = clamp(limitMs / CHECKPOINTS, CHECKPOINT_MS.least, CHECKPOINT_MS.most);
  const end = limitMs - TRIAL_SHARE * interval;
  return {
    progress: ({ ms }) => (end - ms < LEAST_ROUND_MS ? 1 : ms / limitMs),
    isOver: ({ ms, games }) => games > 0 && end - ms < LEAST_ROUND_MS,
    // The model changes fastest at the start. However short the run is, it plays until a game has ended.
    nextRound: ({ ms, games }) => ({
      ms: clamp(games > 0 ? end - ms : first, LEAST_ROUND_MS, clamp(ms / 20, first, longest)),
    }),
    interval: { ...NO_TOTALS, ms: interval },
    checkpointDue: ({ ms }, last) => ms - last.ms >= clamp(last.ms, first, interval),
    trialSize({ ms, trialMs }) {
      // A trial plays at least one game, and so overruns in a slow game. The next ones make up for it.
      const left = TRIAL_SHARE * ms - trialMs;
      return left > 0 ? { ms: Math.min(left, TRIAL_SHARE * 2 * interval) } : null;
    },
  };
}

/** Fixed, since the result depends on it. */
const SHARDS = 4;
/** The decisions of a shard in a round, which take about a second in a typical game. The first rounds have fewer. */
const SHARD_DECISIONS = 10_000;
const FEWEST_ROUNDS = 40;
const CHECKPOINT_GAMES = 500;
/** The last checkpoint can come just after another, and a measurement of fewer games than this is mostly noise. */
const FEWEST_TRIAL_GAMES = 20;
const CHECKPOINT_DECISIONS = { least: 10_000, most: 500_000 };

const split = (games: number): number[] =>
  Array.from({ length: Math.min(SHARDS, games) }, (_, shard) => Math.ceil((games - shard) / SHARDS));

/** Reads no clock, so that a seed fixes the result. */
export function paceByGames(limit: number): Pace {
  const interval = Math.min(limit, Math.max(CHECKPOINT_GAMES, limit / CHECKPOINTS));
  return {
    progress: ({ games }) => Math.min(1, games / limit),
    isOver: ({ games }) => games >= limit,
    interval: { ...NO_TOTALS, games: interval },
    nextRound({ games, decisions }) {
      const bySize = games === 0 ? 1 : (Math.min(SHARD_DECISIONS, decisions / 2) * games) / Math.max(1, decisions);
      const each = Math.max(1, Math.ceil(Math.min(bySize, limit / FEWEST_ROUNDS / SHARDS)));
      return { games: split(Math.min(limit - games, SHARDS * each)) };
    },
    checkpointDue: ({ games, decisions }, last) =>
      games - last.games >= interval ||
      decisions - last.decisions >= clamp(last.decisions, CHECKPOINT_DECISIONS.least, CHECKPOINT_DECISIONS.most),
    trialSize({ games }, last) {
      const least = Math.min(FEWEST_TRIAL_GAMES, games / 4);
      return { games: split(Math.ceil(Math.max(least, TRIAL_SHARE * (games - last.games)))) };
    },
  };
}
