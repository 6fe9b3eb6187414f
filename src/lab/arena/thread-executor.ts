// Plays matches and rounds of training on this machine, on a pool of threads.
// A watchdog ends a thread whose heartbeat stops.

import { availableParallelism } from "node:os";
import { basename } from "node:path";
import { KnockonError } from "knockon";
import type { Piscina } from "piscina";
import type { Lesson } from "../../bots/model/learn/index.ts";
import { whole } from "../settings.ts";
import type { Round } from "../train/rounds.ts";
import { type InputOf, type OutputOf, type Stint, sharedNow, type TaskName } from "../train/tasks.ts";
import type { Code, Prepared } from "./plan.ts";
import type { MatchResult } from "./play.ts";
import { makePool } from "./pool.ts";
import type { Batch, Failed, Played } from "./thread.ts";

/** The game that is being trained: where this machine has it, and how others can tell that they have the same. */
export interface Subject {
  readonly source: string;
  readonly plan: Code;
}

/** Something that plays matches: this machine's threads, or a queue's workers. */
export interface Executor {
  /** The matches from `first` up to but not including `end`, in order, in whatever order they were played. */
  play(prepared: Prepared, first: number, end: number, signal: AbortSignal): AsyncIterable<readonly MatchResult[]>;
  /** The lessons of a round's shards, in their order. */
  practise(subject: Subject, round: Round, signal: AbortSignal): Promise<Lesson[]>;
  close(): Promise<void>;
}

const BATCH_MS = 50;
const MAX_BATCH = 250;
/** For each thread, how many batches may be done or under way beyond the one that is awaited. */
const AHEAD = 16;
const WATCH_MS = 250;

export class ThreadExecutor implements Executor {
  readonly size: number;
  private readonly pool: Piscina;

  constructor(size: number = availableParallelism()) {
    this.size = whole("workers", size, 1, 1024);
    this.pool = makePool(size);
  }

  async *play({ plan, sources }: Prepared, first: number, end: number, signal: AbortSignal) {
    const pending: Promise<MatchResult[]>[] = [];
    let next = first;
    let running = 0;
    let size = 1;
    const fill = (): void => {
      while (next < end && running < this.size && pending.length < this.size * AHEAD && !signal.aborted) {
        // Batches shrink towards the end, so that the threads finish together.
        const count = Math.min(size, Math.ceil((end - next) / (2 * this.size)));
        const batch = this.playBatch({ plan, sources, first: next, count }, signal).then(({ results, ms }) => {
          size = Math.max(1, Math.min(MAX_BATCH, 2 * size, Math.floor((BATCH_MS * count) / ms)));
          running--;
          fill();
          return results;
        });
        // Its failure is thrown in its turn, below.
        batch.catch(() => {});
        pending.push(batch);
        next += count;
        running++;
      }
    };
    for (fill(); pending.length > 0; fill()) yield await (pending.shift() as Promise<MatchResult[]>);
    signal.throwIfAborted();
  }

  /** If the thread hangs or dies, the batch is played again with every bot in a worker. If that fails too, a rule is the cause. */
  async playBatch(batch: Batch, signal: AbortSignal): Promise<Played> {
    let answer = await this.attempt<Played>("default", { ...batch, guarded: false }, signal);
    if (typeof answer === "string") answer = await this.attempt<Played>("default", { ...batch, guarded: true }, signal);
    return resultOf(answer, batch.plan.game.id);
  }

  practise({ source }: Subject, round: Round, signal: AbortSignal): Promise<Lesson[]> {
    const { progress } = round;
    return Promise.all(
      this.stints(round).map((stint) => this.learn(source, "practise", { ...stint, progress }, signal)),
    );
  }

  /** A round's shards. By time there is one for each thread, and all end at the same moment. */
  stints({ model, seed, size }: Omit<Round, "progress">): Stint[] {
    const until = "ms" in size ? sharedNow() + size.ms : Number.POSITIVE_INFINITY;
    const counts = "games" in size ? size.games : Array<number>(this.size).fill(Number.POSITIVE_INFINITY);
    return counts.map((games, shard) => ({ model, seed: `${seed}/${shard}`, games, until }));
  }

  /** Runs a part of a training in a thread. */
  async learn<Name extends TaskName>(source: string, name: Name, input: InputOf<Name>, signal: AbortSignal) {
    return resultOf(await this.attempt<OutputOf<Name>>("learn", { source, name, input }, signal), basename(source));
  }

  /** Runs a function of thread.ts. If its thread hangs or dies, the answer is words that say so. */
  private async attempt<T>(name: string, task: object, signal: AbortSignal): Promise<T | Failed | string> {
    signal.throwIfAborted();
    const heartbeat = new Int32Array(new SharedArrayBuffer(8));
    const control = new AbortController();
    const stop = (): void => control.abort();
    let [seen, still] = [0, 0];
    // Counting ticks, not reading a clock, lets a laptop sleep through a run.
    const watch = setInterval(() => {
      const beats = Atomics.load(heartbeat, 0);
      still = beats === seen ? still + WATCH_MS : 0;
      seen = beats;
      if (beats > 0 && still > Atomics.load(heartbeat, 1)) stop();
    }, WATCH_MS);
    signal.addEventListener("abort", stop);
    try {
      return await this.pool.run({ ...task, heartbeat }, { name, signal: control.signal });
    } catch (error) {
      signal.throwIfAborted();
      return control.signal.aborted ? "does not return" : `ended its thread (${(error as Error).message})`;
    } finally {
      clearInterval(watch);
      signal.removeEventListener("abort", stop);
    }
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }
}

function resultOf<T extends object>(answer: T | Failed | string, game: string): T {
  if (typeof answer === "string")
    throw new KnockonError(
      "stalled",
      `A rule of ${game} ${answer}. knockon check finds such faults, with a short record of each.`,
    );
  if ("failure" in answer) throw new KnockonError(answer.failure.code, answer.failure.message);
  return answer;
}
