// The command's side of the queue: it keeps jobs queued, and reads the results that workers store, in order.
import { setTimeout as sleep } from "node:timers/promises";
import { KnockonError } from "knockon";
import { digest } from "../arena/fingerprint.ts";
import type { Plan } from "../arena/plan.ts";
import type { MatchResult } from "../arena/play.ts";
import type { RunSettings } from "../arena/run.ts";
import type { Answer } from "../arena/thread.ts";
import type { Executor } from "../arena/thread-executor.ts";
import { whole } from "../settings.ts";
import { type Database, openDatabase } from "./database.ts";
import type { Job } from "./jobs.ts";
import { POLL_MS, QueuedRun, REFILL_MS } from "./queued-run.ts";
import { QueuedTraining } from "./training.ts";

/** How many jobs are queued ahead. Each fetch sorts the waiting ones, so more would slow every worker. */
const WINDOW = 1000;

export async function openQueueExecutor(
  url: string,
  { batch, signal: stop, onWarning = () => {} }: RunSettings,
): Promise<Executor> {
  if (batch !== undefined) whole("batch", batch, 1, 10_000);
  const database = await openDatabase(url, stop);
  let training: QueuedTraining | undefined;
  return {
    play: ({ plan }, first, end, signal) => {
      const size = batch ?? Math.max(1, Math.min(20, Math.floor(end / 200)));
      return new QueuedMatches(database, plan, end, size, onWarning).results(first, signal);
    },
    practise({ plan }, round, signal) {
      training ??= new QueuedTraining(database, plan, onWarning);
      return training.practise(round, signal);
    },
    async close() {
      await training?.close().catch(() => {});
      await database.close();
    },
  };
}

/**
 * A run of matches. It is named by its plan, and a job by its first game, so a command that is
 * started again finds its own work, and a batch that is played twice is still stored once.
 */
class QueuedMatches {
  private readonly database: Database;
  private readonly run: QueuedRun;
  private readonly end: number;
  private readonly size: number;

  constructor(database: Database, plan: Plan, end: number, size: number, warn: (message: string) => void) {
    const text = JSON.stringify(plan);
    this.database = database;
    this.run = new QueuedRun(database, digest(`${end} ${size} ${text}`), text, warn);
    this.end = end;
    this.size = size;
  }

  async *results(from: number, signal: AbortSignal): AsyncIterable<readonly MatchResult[]> {
    const { run } = this;
    let next = from - (from % this.size);
    let [refilledAt, refilledFor] = [-REFILL_MS, next];
    const poll = async () => {
      if (performance.now() - refilledAt >= REFILL_MS || next - refilledFor > (WINDOW * this.size) / 2) {
        await this.refill(next);
        [refilledAt, refilledFor] = [performance.now(), next];
      }
      return this.stored(next);
    };
    try {
      while (next < this.end) {
        const rows = (await run.attempt(signal, poll)) ?? [];
        for (const row of rows) {
          const answer = JSON.parse(row.answer) as Answer;
          if ("failure" in answer) {
            // The cause may lie with one machine, so the next attempt plays the batch again.
            await this.database.query("delete from knockon_lab.batches where run = $1 and first = $2", [run.id, next]);
            throw new KnockonError(answer.failure.code, answer.failure.message);
          }
          next += this.size;
          yield answer.results.filter(({ number }) => number >= from);
          run.noteWork();
        }
        if (rows.length === 0) await sleep(POLL_MS);
      }
    } finally {
      await run.close().catch(() => {});
    }
  }

  /** The stored batches that follow on from `next` without a gap. */
  private async stored(next: number): Promise<{ first: number; answer: string }[]> {
    return this.database.query(
      `select first, answer from (
         select first, answer, row_number() over (order by first) - 1 as place
         from knockon_lab.batches where run = $1 and first >= $2 and first < $2::bigint + 50 * $3
       ) as stored where first = $2 + place * $3 order by first`,
      [this.run.id, next, this.size],
    );
  }

  /** Makes sure that each game ahead is stored or queued, whatever has died meanwhile. */
  private async refill(next: number): Promise<void> {
    const { query, jobsOf } = this.database;
    const { run, size, end } = this;
    const queued = await run.tend((first) => `game ${first}`);
    const last = Math.min(end, next + WINDOW * size);
    const stored = await query<{ first: number }>(
      "select first from knockon_lab.batches where run = $1 and first >= $2 and first < $3",
      [run.id, next, last],
    );
    const known = new Set([...queued, ...stored.map(({ first }) => first)]);
    const missing: Job[] = [];
    for (let first = next; first < last; first += size)
      if (!known.has(first)) missing.push({ first, count: Math.min(size, end - first) });
    if (missing.length > 0) await jobsOf(run.id).add(missing);
  }
}
