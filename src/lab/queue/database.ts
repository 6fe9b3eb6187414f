// The PostgreSQL database through which a command hands games to workers on other machines, and gets their results.
import { Socket } from "node:net";
import { KnockonError } from "knockon";
import { postgresAdvice, reasonOf } from "../../node/database-errors.ts";
import { badSetting } from "../settings.ts";
import { type JobQueue, jobQueue, QUEUE_SCHEMA, removeClosedQueues } from "./jobs.ts";

/** A connection that gives no answer for this long is closed, and the next query opens another. */
const QUERY_MS = 10_000;

/** How long a run that has been told to stop may go on using the database, to hand back its jobs. */
const STOP_MS = 2000;

// A plan and results are text, since jsonb would reorder their keys.
const TABLES = `
  create schema if not exists knockon_lab;
  create table if not exists knockon_lab.runs (
    id text primary key,
    plan text not null,
    open boolean not null,
    opened_at timestamptz not null default now(),
    tended_at timestamptz not null default now()
  );
  create table if not exists knockon_lab.batches (
    run text not null references knockon_lab.runs on delete cascade,
    first integer not null,
    answer text not null,
    primary key (run, first)
  );
  create table if not exists knockon_lab.refusals (
    run text not null references knockon_lab.runs on delete cascade,
    worker text not null,
    reason text not null,
    primary key (run, worker)
  );
  create table if not exists knockon_lab.rounds (
    run text not null references knockon_lab.runs on delete cascade,
    first integer not null,
    settings text not null,
    weights bytea not null,
    ends_at timestamptz,
    primary key (run, first)
  );
  create table if not exists knockon_lab.lessons (
    run text not null,
    round integer not null,
    job integer not null,
    answer text not null,
    weights bytea,
    primary key (run, round, job),
    foreign key (run, round) references knockon_lab.rounds on delete cascade
  )`;

export type Query = <Row>(text: string, values?: readonly unknown[]) => Promise<Row[]>;

export interface Database {
  readonly query: Query;
  jobsOf(run: string): JobQueue;
  /** Deletes the queues of closed runs, as far as that is possible without waiting. */
  removeClosedQueues(): Promise<void>;
  close(): Promise<void>;
}

/** Soon after `signal` aborts, the connection is cut and every query fails, so that nothing waits on a silent one. */
export async function openDatabase(url: string, signal?: AbortSignal): Promise<Database> {
  if (!/^postgres(ql)?:\/\//i.test(url))
    badSetting(
      "The queue needs a PostgreSQL URL, such as postgres://user@host/name. Without one, games run on this machine.",
    );
  const [{ default: pg }, { default: Boss }] = await Promise.all([import("pg"), import("pg-boss")]);
  let socket: Socket | undefined;
  let isCut = false;
  function cut(): void {
    isCut = true;
    socket?.destroy();
  }
  const cutSoon = (): unknown => setTimeout(cut, STOP_MS).unref();
  if (signal?.aborted) cutSoon();
  signal?.addEventListener("abort", cutSoon);
  // One connection, which the threads share: connections are what a database runs out of first.
  const pool = new pg.Pool({
    connectionString: url,
    max: 1,
    connectionTimeoutMillis: 20_000,
    query_timeout: QUERY_MS,
    keepAlive: true,
    stream() {
      socket = new Socket();
      return socket;
    },
  });
  // A lost connection is opened again by the next query, which is also where a lasting failure shows.
  pool.on("error", () => {});
  const executeSql = (text: string, values?: unknown[]) =>
    isCut ? Promise.reject(new Error("the run was stopped")) : pool.query(text, values);
  const boss = new Boss({ db: { executeSql }, schema: QUEUE_SCHEMA, supervise: false, schedule: false });
  boss.on("error", () => {});
  try {
    // Many workers may start at once on a new database. A session's lock would not hold behind PgBouncer.
    await pool.query("begin; select pg_advisory_xact_lock(hashtext('knockon_lab'))");
    await pool.query(TABLES);
    await boss.start();
    await pool.query("commit");
  } catch (error) {
    await pool.end();
    throw new KnockonError("bad-database", `The database cannot be used: ${reasonOf(error)}.${postgresAdvice(error)}`);
  }
  const query: Query = async (text, values = []) => (await executeSql(text, [...values])).rows;
  return {
    query,
    jobsOf: (run) => jobQueue(boss, query, run),
    removeClosedQueues: () => removeClosedQueues(query),
    async close() {
      signal?.removeEventListener("abort", cutSoon);
      cutSoon();
      await boss.stop({ graceful: false });
      await pool.end();
    },
  };
}
