// Drives a run: reads back the journal, has an executor play the remaining matches, and hands each result on in order.

import { setMaxListeners } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openQueueExecutor } from "../queue/executor.ts";
import { Journal, onFile } from "./journal.ts";
import type { Prepared } from "./plan.ts";
import type { MatchResult } from "./play.ts";
import { type Executor, ThreadExecutor } from "./thread-executor.ts";

export interface Progress {
  /** What is being done, in a few words. */
  readonly stage: string;
  readonly done: number;
  readonly total: number;
}

/** Where matches are played and kept. None of it changes a result. */
export interface RunSettings {
  /** How many threads play. By default one for each core. */
  readonly workers?: number | undefined;
  /** A PostgreSQL URL. The matches are queued there for `work` to play, and are resumed from there. */
  readonly db?: string | undefined;
  /** With `db`: how many matches make one job. */
  readonly batch?: number | undefined;
  /** A file that keeps each finished match. If it is there already, the run goes on from it. */
  readonly resume?: string | undefined;
  /** A folder that gets each match's record. */
  readonly records?: string | undefined;
  readonly signal?: AbortSignal | undefined;
  readonly onProgress?: ((progress: Progress) => void) | undefined;
  /** Hears what a person should know while the run goes on, such as that a worker has refused it. */
  readonly onWarning?: ((message: string) => void) | undefined;
}

export async function withExecutor<T>(settings: RunSettings, work: (executor: Executor) => Promise<T>): Promise<T> {
  const { db, workers } = settings;
  const executor = db === undefined ? new ThreadExecutor(workers) : await openQueueExecutor(db, settings);
  try {
    return await work(executor);
  } finally {
    await executor.close();
  }
}

export interface Run {
  readonly prepared: Prepared;
  readonly games: number;
  readonly stage: string;
  /** Gets each match once, in order of number, so that its sums never depend on timing. True stops the run. */
  take(result: MatchResult): boolean;
}

export async function runMatches(executor: Executor, settings: RunSettings, { prepared, games, stage, take }: Run) {
  const { resume, records, onProgress } = settings;
  if (records !== undefined) onFile(records, () => mkdirSync(records, { recursive: true }));
  const journal = resume === undefined ? undefined : new Journal(resume, prepared.plan);
  const control = new AbortController();
  const abort = (): void => control.abort(settings.signal?.reason);
  setMaxListeners(0, control.signal);
  settings.signal?.addEventListener("abort", abort);
  let done = 0;

  /** Whether the run is over. */
  const consume = async (batches: AsyncIterable<readonly MatchResult[]>, fresh: boolean): Promise<boolean> => {
    for await (const results of batches) {
      const before = done;
      const over = results.some((result) => {
        if (fresh && records !== undefined) saveRecord(records, result);
        done++;
        return take(result) || done === games;
      });
      if (fresh) journal?.add(results.slice(0, done - before));
      onProgress?.({ stage, done, total: games });
      if (over) return true;
      settings.signal?.throwIfAborted();
    }
    return false;
  };

  try {
    settings.signal?.throwIfAborted();
    onProgress?.({ stage, done, total: games });
    if (journal && (await consume(journal.read(), false))) return;
    await consume(executor.play(prepared, done, games, control.signal), true);
  } finally {
    control.abort();
    settings.signal?.removeEventListener("abort", abort);
    journal?.close();
  }
}

function saveRecord(folder: string, { number, record }: MatchResult): void {
  const path = join(folder, `${String(number).padStart(6, "0")}.json`);
  onFile(path, () => writeFileSync(path, `${JSON.stringify(record)}\n`));
}
