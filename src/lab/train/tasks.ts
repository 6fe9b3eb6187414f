// The parts of a training that run a game's rules. They run in the lab's threads, where a rule that loops can be stopped.

import { type Game, KnockonError, start, unwrap } from "knockon";
import type { Model } from "../../bots/model/format.ts";
import { type Comparison, compare, type Lesson, newModel, practise } from "../../bots/model/learn/index.ts";

/** Milliseconds on a clock that all threads of this machine share. */
export const sharedNow = (): number => Number(process.hrtime.bigint()) / 1e6;

export interface Survey {
  readonly seats: readonly number[];
  /** Whether the seat counts are only candidates, of which those that the game cannot start with are left out. */
  readonly candidates: boolean;
  /** The sets of options that self-play takes in turn. */
  readonly options: readonly unknown[];
  readonly seed: string;
}

/** Play that ends after a number of games or at a time of `sharedNow`, whichever comes first. */
export interface Stint {
  readonly model: Model;
  readonly seed: string;
  readonly games: number;
  readonly until: number;
}

export interface Practice extends Stint {
  /** The share of the run that is done. */
  readonly progress: number;
}

interface Trial extends Stint {
  /** null is random play. */
  readonly rival: Model | null;
}

function timer(until: number, beat: () => void): () => boolean {
  return () => {
    beat();
    return sharedNow() >= until;
  };
}

function seatsThatStart(game: Game, { seats, candidates, options, seed }: Survey): number[] {
  const failures: KnockonError[] = [];
  const started = seats.filter((count) => {
    try {
      for (const set of options) unwrap(start(game, { seats: count, seed, options: set }));
      return true;
    } catch (error) {
      if (!(candidates && error instanceof KnockonError)) throw error;
      failures.push(error);
      return false;
    }
  });
  if (started.length === 0) throw failures[0];
  return started;
}

/** Each calls `beat` often, to tell the watchdog that no rule is stuck. */
export const TASKS = {
  survey(game: Game, survey: Survey, beat: () => void): Model {
    const watched: Game = {
      ...game,
      setup(ctx) {
        beat();
        return game.setup(ctx);
      },
    };
    return newModel(watched, { seats: seatsThatStart(game, survey), options: survey.options, seed: survey.seed });
  },
  practise: (game: Game, { model, until, ...rest }: Practice, beat: () => void): Lesson =>
    practise(game, model, { ...rest, timeUp: timer(until, beat) }),
  compare: (game: Game, { model, rival, until, ...rest }: Trial, beat: () => void): Comparison =>
    compare(game, model, rival, { ...rest, timeUp: timer(until, beat) }),
};

export type TaskName = keyof typeof TASKS;
export type InputOf<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[1];
export type OutputOf<Name extends TaskName> = ReturnType<(typeof TASKS)[Name]>;
