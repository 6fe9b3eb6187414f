// The adapter to pg-boss, and the only file that knows its tables. It uses SQL where the library has no call.
import type PgBoss from "pg-boss";
import type { Query } from "./database.ts";

/** pg-boss's own schema. The lab's tables are in `knockon_lab`. */
export const QUEUE_SCHEMA = "knockon_queue";

/** A job whose worker has been silent for this long goes to another. */
export const LEASE_SECONDS = 10;
export const RETRIES = 10;

/** A batch of games to play or, in a training, one shard of a round: its number and its games. */
export interface Job {
  readonly first: number;
  readonly count: number;
}

/** One run's jobs. Each run has a queue of its own, so that a worker that refuses one run does not block others. */
export function jobQueue(boss: PgBoss, query: Query, run: string): JobQueue {
  const name = `run-${run}`;
  // Jobs of one insert are fetched in order of id.
  const idOf = (first: number): string => `${first.toString(16).padStart(8, "0")}-0000-4000-8000-${run.slice(0, 12)}`;
  return {
    async survey() {
      await boss.createQueue(name, { name, retryLimit: RETRIES, expireInSeconds: LEASE_SECONDS });
      await boss.expire();
      return query(`select (data->>'first')::int as first, state from ${QUEUE_SCHEMA}.job where name = $1`, [name]);
    },
    add: (jobs) => boss.insert(jobs.map((data) => ({ id: idOf(data.first), name, data }))),
    take: (batchSize) => boss.fetch<Job>(name, { batchSize, priority: false }),
    // pg-boss fixes a job's expiry when it is sent, and a game may take any time, so this moves the job's start.
    renew: (ids) =>
      query(
        `update ${QUEUE_SCHEMA}.job set started_on = now() where name = $1 and id = any($2::uuid[]) and state = 'active'`,
        [name, ids],
      ),
    release: (id) => boss.fail(name, id),
    finish: (id) => boss.deleteJob(name, id),
  };
}

/**
 * pg-boss deletes a queue by dropping a table, which waits for every reader, a dump included, while all other runs
 * wait behind it. So this soon gives up, and leaves the empty queue for the next run that ends.
 */
export async function removeClosedQueues(query: Query): Promise<void> {
  const closed = await query<{ name: string }>(
    `select name from ${QUEUE_SCHEMA}.queue
     where name like 'run-%' and name not in (select 'run-' || id from knockon_lab.runs where open)`,
  );
  const names = closed.map(({ name }) => name);
  await query(`delete from ${QUEUE_SCHEMA}.job where name = any($1)`, [names]);
  for (const name of names)
    await query(`select set_config('lock_timeout', '500ms', true), ${QUEUE_SCHEMA}.delete_queue($1)`, [name]);
}

export interface JobQueue {
  /** Creates the queue if it is missing, frees the jobs whose leases have run out, and lists all jobs. */
  survey(): Promise<{ first: number; state: string }[]>;
  add(jobs: readonly Job[]): Promise<unknown>;
  take(most: number): Promise<{ id: string; data: Job }[]>;
  renew(ids: readonly string[]): Promise<unknown>;
  /** Hands a job to another worker at once. */
  release(id: string): Promise<unknown>;
  finish(id: string): Promise<unknown>;
}
