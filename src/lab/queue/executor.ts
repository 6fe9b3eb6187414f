// The command's side of the queue: it keeps jobs queued, and reads the results that workers store, in order.
import { setTimeout as sleep } from "node:timers/promises";
import { KnockonError } from "knockon";
import { reasonOf } from "../../node/database-errors.ts";
import { digest } from "../arena/fingerprint.ts";
import type { Plan } from "../arena/plan.ts";
import type { MatchResult } from "../arena/play.ts";
import type { RunSettings } from "../arena/run.ts";
import type { Answer } from "../arena/thread.ts";
import type { Executor } from "../arena/thread-executor.ts";
import { whole } from "../settings.ts";
import { type Database, openDatabase } from "./database.ts";
import { type Job, RETRIES } from "./jobs.ts";

/** How many jobs are queued ahead. Each fetch sorts the waiting ones, so more would slow every worker. */
const WINDOW = 1000;
const KEEP_DAYS = 7;
const POLL_MS = 50;
const REFILL_MS = 1000;
const NO_WORKER_MS = 10_000;
const OUTAGE_MS = 60_000;

export async function openQueueExecutor(
  url: string,
  { batch, signal: stop, onWarning = () => {} }: RunSettings,
): Promise<Executor> {
  if (batch !== undefined) whole("batch", batch, 1, 10_000);
  const database = await openDatabase(url, stop);
  return {
    play: ({ plan }, first, end, signal) => {
      const size = batch ?? Math.max(1, Math.min(20, Math.floor(end / 200)));
      return new QueuedRun(database, plan, end, size, onWarning).results(first, signal);
    },
    close: () => database.close(),
  };
}

/**
 * One run on the queue. It is named by its plan, and a job by its first game, so a command that is
 * started again finds its own work, and a batch that is played twice is still stored once.
 */
class QueuedRun {
  private readonly database: Database;
  private readonly plan: string;
  private readonly id: string;
  private readonly end: number;
  private readonly size: number;
  private readonly warn: (message: string) => void;
  private readonly warned = new Set<string>();

  constructor(database: Database, plan: Plan, end: number, size: number, warn: (message: string) => void) {
    this.database = database;
    this.plan = JSON.stringify(plan);
    this.id = digest(`${end} ${size} ${this.plan}`);
    this.end = end;
    this.size = size;
    this.warn = warn;
  }

  async *results(from: number, signal: AbortSignal): AsyncIterable<readonly MatchResult[]> {
    let next = from - (from % this.size);
    let [refilledAt, refilledFor, busyAt, reachedAt] = [-REFILL_MS, next, performance.now(), performance.now()];
    try {
      while (next < this.end) {
        signal.throwIfAborted();
        const now = performance.now();
        let rows: { first: number; answer: string }[] = [];
        try {
          if (now - refilledAt >= REFILL_MS || next - refilledFor > (WINDOW * this.size) / 2) {
            if (await this.refill(next)) busyAt = now;
            [refilledAt, refilledFor] = [performance.now(), next];
          }
          rows = await this.stored(next);
          reachedAt = now;
        } catch (error) {
          if (error instanceof KnockonError) throw error;
          signal.throwIfAborted();
          const lostFor = performance.now() - reachedAt;
          if (lostFor > OUTAGE_MS)
            throw new KnockonError(
              "bad-database",
              `The database is lost: ${reasonOf(error)}. Repeat the command to resume.`,
            );
          if (lostFor > 3 * REFILL_MS) this.warnOnce(`Waiting for the database: ${reasonOf(error)}.`);
        }
        for (const row of rows) {
          const answer = JSON.parse(row.answer) as Answer;
          if ("failure" in answer) {
            // The cause may lie with one machine, so the next attempt plays the batch again.
            await this.database.query("delete from knockon_lab.batches where run = $1 and first = $2", [this.id, next]);
            throw new KnockonError(answer.failure.code, answer.failure.message);
          }
          next += this.size;
          yield answer.results.filter(({ number }) => number >= from);
          busyAt = performance.now();
        }
        if (now - busyAt > NO_WORKER_MS)
          this.warnOnce("No worker is playing this run. Start one with: knockon worker --db URL");
        if (rows.length === 0) await sleep(POLL_MS);
      }
    } finally {
      await this.close().catch(() => {});
    }
  }

  /** The stored batches that follow on from `next` without a gap. */
  private async stored(next: number): Promise<{ first: number; answer: string }[]> {
    return this.database.query(
      `select first, answer from (
         select first, answer, row_number() over (order by first) - 1 as place
         from knockon_lab.batches where run = $1 and first >= $2 and first < $2::bigint + 50 * $3
       ) as stored where first = $2 + place * $3 order by first`,
      [this.id, next, this.size],
    );
  }

  /** Makes sure that each game ahead is stored or queued, whatever has died meanwhile. Says if any is being played. */
  private async refill(next: number): Promise<boolean> {
    const { query, jobsOf } = this.database;
    const { id, size, end } = this;
    await query(
      `insert into knockon_lab.runs (id, plan, open) values ($1, $2, true)
       on conflict (id) do update set open = true, tended_at = now()`,
      [id, this.plan],
    );
    const jobs = await jobsOf(id).survey();
    const failed = jobs.find(({ state }) => state === "failed");
    if (failed)
      throw new KnockonError(
        "stalled",
        `${RETRIES + 1} workers in a row were lost while playing game ${failed.first}.`,
      );
    const last = Math.min(end, next + WINDOW * size);
    const stored = await query<{ first: number }>(
      "select first from knockon_lab.batches where run = $1 and first >= $2 and first < $3",
      [id, next, last],
    );
    const known = new Set([...jobs, ...stored].map(({ first }) => first));
    const missing: Job[] = [];
    for (let first = next; first < last; first += size)
      if (!known.has(first)) missing.push({ first, count: Math.min(size, end - first) });
    if (missing.length > 0) await jobsOf(id).add(missing);
    const refusals = await query<{ worker: string; reason: string }>(
      "delete from knockon_lab.refusals where run = $1 returning worker, reason",
      [id],
    );
    for (const { worker, reason } of refusals) this.warnOnce(`The worker ${worker} refuses this run: ${reason}`);
    return jobs.some(({ state }) => state === "active");
  }

  /** Takes the run off the queue. Its games stay for a while, for the same command to find. */
  private async close(): Promise<void> {
    const { query, removeClosedQueues } = this.database;
    await query("update knockon_lab.runs set open = false where id = $1", [this.id]);
    await query(`delete from knockon_lab.runs where tended_at < now() - $1 * interval '1 day'`, [KEEP_DAYS]);
    await removeClosedQueues();
  }

  private warnOnce(message: string): void {
    if (!this.warned.has(message)) this.warn(message);
    this.warned.add(message);
  }
}
