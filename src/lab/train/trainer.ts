// The loop of a training: rounds of practice, each ending in a merge, and now and then a checkpoint, at which the
// model's strength is measured and the model is saved unless it has got worse.

import type { Game } from "knockon";
import type { Model, Training } from "../../bots/model/format.ts";
import { type Comparison, merge } from "../../bots/model/learn/index.ts";
import type { Executor, Subject, ThreadExecutor } from "../arena/thread-executor.ts";
import { addRound, NO_TOTALS, type Pace, type Round, type Totals } from "./rounds.ts";
import { combine, type Judge, measureOf, RatingJudge, ScoreJudge } from "./strength.ts";
import type { TrainProgress, TrainResult } from "./train.ts";

/** A longer curve loses every other point, so that neither the file nor the memory grows with the run. */
const MOST_POINTS = 200;

interface Setup {
  readonly subject: Subject & { readonly game: Game };
  readonly model: Model;
  /** Whether `model` is the one in the file. */
  readonly resumed: boolean;
  readonly pace: Pace;
  /** Where rounds are played. */
  readonly executor: Executor;
  /** Where strength is measured. */
  readonly threads: ThreadExecutor;
  readonly seed: string;
  readonly command: string;
  /** Whether the file records times. Without them it can be the same in every run. */
  readonly timed: boolean;
  readonly signal: AbortSignal;
  readonly onProgress: ((progress: TrainProgress) => void) | undefined;
  elapsedMs(): number;
  save(model: Model): void;
}

type Outcome = Pick<TrainResult, "games" | "seconds" | "unfinished" | "measure" | "curve" | "stopped" | "saved">;

export class Trainer {
  private readonly setup: Setup;
  /** What earlier runs did. */
  private readonly before: Training;
  private readonly judge: Judge;
  private model: Model;
  private totals = NO_TOTALS;
  private checkpoint = NO_TOTALS;
  private curve: Training["curve"];
  private measure: TrainProgress["measure"];
  /** Whether the model was measurably worse than an earlier one when it was last measured. */
  private worse = false;
  private savedGames: number | null;

  constructor(setup: Setup) {
    const { model, subject, resumed } = setup;
    this.setup = setup;
    this.model = model;
    this.before = model.header.training;
    this.curve = this.before.curve;
    this.measure = measureOf(subject.game, model.header.seats);
    this.judge =
      this.measure === "score"
        ? new ScoreJudge()
        : new RatingJudge(resumed ? model : null, this.curve.at(-1)?.strength ?? 0);
    this.savedGames = resumed ? this.before.games : null;
  }

  async run(): Promise<Outcome> {
    const { signal } = this.setup;
    let stopped = false;
    try {
      await this.rounds();
    } catch (error) {
      if (!signal.aborted) throw error;
      stopped = true;
      // There is no time to measure it, so the last measurement stands.
      if (this.totals.games > this.checkpoint.games && !this.worse) this.save();
    }
    const { done, ...progress } = this.progress();
    const games = this.savedGames;
    const saved = games === null ? null : { games, latest: games === this.gamesInAll };
    return { ...progress, unfinished: this.totals.unfinished, stopped, saved };
  }

  private async rounds(): Promise<void> {
    const { pace, executor, subject, signal, resumed, elapsedMs, onProgress } = this.setup;
    const now = (): Totals => ({ ...this.totals, ms: elapsedMs() });
    // A team's score is compared with an earlier score, not in games against the earlier model.
    if (resumed && this.judge instanceof ScoreJudge)
      this.judge.judge(this.model, await this.trial(pace.trialSize(pace.interval, NO_TOTALS)));
    for (;;) {
      const size = pace.nextRound(now());
      const round = { model: this.model, seed: this.seedFor("practice"), progress: pace.progress(now()), size };
      const lessons = await executor.practise(subject, round, signal);
      if (lessons.length > 0) this.model = merge(this.model, lessons);
      this.totals = addRound(this.totals, lessons, elapsedMs());
      const last = pace.isOver(this.totals);
      if (this.totals.games > this.checkpoint.games && (last || pace.checkpointDue(this.totals, this.checkpoint)))
        await this.measureAndSave();
      onProgress?.(this.progress());
      if (last) return;
    }
  }

  private get gamesInAll(): number {
    return this.before.games + this.totals.games;
  }

  private get secondsInAll(): number {
    return this.before.seconds + (this.setup.timed ? Math.round(this.totals.ms / 100) / 10 : 0);
  }

  /** Counts the games of earlier runs too, so that a resumed run plays new ones. */
  private seedFor(purpose: string): string {
    return `${this.setup.seed} ${purpose} ${this.gamesInAll} ${this.totals.rounds}`;
  }

  private async trial(size: Round["size"] | null): Promise<Comparison> {
    const { threads, subject, signal, elapsedMs } = this.setup;
    const { model, judge } = this;
    const began = elapsedMs();
    const stints = size ? threads.stints({ model, seed: this.seedFor("trial"), size }) : [];
    const results = await Promise.all(
      stints.map((stint) => threads.learn(subject.source, "compare", { ...stint, rival: judge.rival }, signal)),
    );
    this.totals = { ...this.totals, trialMs: this.totals.trialMs + elapsedMs() - began };
    return combine(results);
  }

  private async measureAndSave(): Promise<void> {
    const result = await this.trial(this.setup.pace.trialSize(this.totals, this.checkpoint));
    const { strength, worse } = this.judge.judge(this.model, result);
    if (strength !== null) {
      if (this.measure !== "rating") this.measure = result.score === null ? "reward" : "score";
      const kept = this.curve.filter((_, place) => this.curve.length < MOST_POINTS || place % 2 === 0);
      this.curve = [...kept, { games: this.gamesInAll, seconds: this.secondsInAll, strength }];
      this.worse = worse;
    }
    this.checkpoint = this.totals;
    if (!this.worse) this.save();
  }

  private save(): void {
    const { gamesInAll: games, secondsInAll: seconds, curve, model, setup } = this;
    setup.save({ ...model, header: { ...model.header, training: { games, seconds, command: setup.command, curve } } });
    this.savedGames = games;
  }

  private progress(): TrainProgress {
    const { totals, measure, curve, setup } = this;
    return {
      done: setup.pace.progress(totals),
      games: totals.games,
      seconds: setup.elapsedMs() / 1000,
      measure,
      curve,
    };
  }
}
