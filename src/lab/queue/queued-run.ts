// What the command does for any run on the queue: it keeps the run open, looks after its jobs, and outlasts outages.

import { KnockonError } from "knockon";
import { reasonOf } from "../../node/database-errors.ts";
import type { Database } from "./database.ts";
import { RETRIES } from "./jobs.ts";

export const POLL_MS = 50;
export const REFILL_MS = 1000;
const KEEP_DAYS = 7;
const NO_WORKER_MS = 10_000;
const OUTAGE_MS = 60_000;

export class QueuedRun {
  readonly id: string;
  private readonly database: Database;
  private readonly plan: string;
  private readonly warn: (message: string) => void;
  private readonly warned = new Set<string>();
  private reachedAt = performance.now();
  private busyAt = performance.now();

  constructor(database: Database, id: string, plan: string, warn: (message: string) => void) {
    this.database = database;
    this.id = id;
    this.plan = plan;
    this.warn = warn;
  }

  /** Does some work on the database. While that cannot be reached the result is undefined, and after a minute an error. */
  async attempt<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T | undefined> {
    signal.throwIfAborted();
    try {
      const result = await work();
      this.reachedAt = performance.now();
      if (this.reachedAt - this.busyAt > NO_WORKER_MS)
        this.warnOnce("No worker is playing this run. Start one with: knockon worker --db URL");
      return result;
    } catch (error) {
      if (error instanceof KnockonError) throw error;
      signal.throwIfAborted();
      const lostFor = performance.now() - this.reachedAt;
      if (lostFor > OUTAGE_MS)
        throw new KnockonError(
          "bad-database",
          `The database is lost: ${reasonOf(error)}. Repeat the command to resume.`,
        );
      if (lostFor > 3 * REFILL_MS) this.warnOnce(`Waiting for the database: ${reasonOf(error)}.`);
      return undefined;
    }
  }

  /** Notes that a worker has been heard from. */
  noteWork(): void {
    this.busyAt = performance.now();
  }

  /** Opens the run, frees the jobs of lost workers and passes refusals on. Gives the number of each job in the queue. */
  async tend(describeJob: (first: number) => string): Promise<number[]> {
    const { query, jobsOf } = this.database;
    await query(
      `insert into knockon_lab.runs (id, plan, open) values ($1, $2, true)
       on conflict (id) do update set open = true, tended_at = now()`,
      [this.id, this.plan],
    );
    const jobs = await jobsOf(this.id).survey();
    const failed = jobs.find(({ state }) => state === "failed");
    if (failed)
      throw new KnockonError(
        "stalled",
        `${RETRIES + 1} workers in a row were lost while playing ${describeJob(failed.first)}.`,
      );
    if (jobs.some(({ state }) => state === "active")) this.noteWork();
    const refusals = await query<{ worker: string; reason: string }>(
      "delete from knockon_lab.refusals where run = $1 returning worker, reason",
      [this.id],
    );
    for (const { worker, reason } of refusals) this.warnOnce(`The worker ${worker} refuses this run: ${reason}`);
    return jobs.map(({ first }) => first);
  }

  /** Takes the run off the queue. Its games stay for a while, for the same command to find. */
  async close(): Promise<void> {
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
