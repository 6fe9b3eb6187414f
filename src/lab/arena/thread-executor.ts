// Plays matches on this machine, in batches on a pool of threads. A watchdog ends a thread whose heartbeat stops.

import { availableParallelism } from "node:os";
import { KnockonError } from "knockon";
import type { Piscina } from "piscina";
import { whole } from "../settings.ts";
import type { Prepared } from "./plan.ts";
import type { MatchResult } from "./play.ts";
import { makePool } from "./pool.ts";
import type { Answer, Batch } from "./thread.ts";

/** Something that plays matches: this machine's threads, or a queue's workers. */
export interface Executor {
  /** The matches from `first` up to but not including `end`, in order, in whatever order they were played. */
  play(prepared: Prepared, first: number, end: number, signal: AbortSignal): AsyncIterable<readonly MatchResult[]>;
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
  async playBatch(batch: Batch, signal: AbortSignal): Promise<{ results: MatchResult[]; ms: number }> {
    let cause = "";
    for (const guarded of [false, true]) {
      const answer = await this.attempt(batch, guarded, signal);
      signal.throwIfAborted();
      if (typeof answer === "string") cause = answer;
      else if ("failure" in answer) throw new KnockonError(answer.failure.code, answer.failure.message);
      else return answer;
    }
    throw new KnockonError(
      "stalled",
      `A rule of ${batch.plan.game.id} ${cause}. knockon check finds such faults, with a short record of each.`,
    );
  }

  private async attempt(batch: Batch, guarded: boolean, signal: AbortSignal): Promise<Answer | string> {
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
      return await this.pool.run({ ...batch, guarded, heartbeat }, { signal: control.signal });
    } catch (error) {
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
