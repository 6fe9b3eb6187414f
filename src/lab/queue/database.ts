// The PostgreSQL database through which a command hands games to workers on other machines, and gets their results.
import { KnockonError } from "knockon";
import { badSetting } from "../settings.ts";
import { type JobQueue, jobQueue, QUEUE_SCHEMA } from "./jobs.ts";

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
  )`;

export type Query = <Row>(text: string, values?: readonly unknown[]) => Promise<Row[]>;

export interface Database {
  readonly query: Query;
  jobsOf(run: string): JobQueue;
  close(): Promise<void>;
}

export const reasonOf = (error: unknown): string => {
  const { message, code } = error as NodeJS.ErrnoException;
  return message || code || String(error);
};

export async function openDatabase(url: string): Promise<Database> {
  if (!/^postgres(ql)?:\/\//i.test(url))
    badSetting(
      "The queue needs a PostgreSQL URL, such as postgres://user@host/name. Without one, games run on this machine.",
    );
  const [{ default: pg }, { default: Boss }] = await Promise.all([import("pg"), import("pg-boss")]);
  // One connection, which the threads share: connections are what a database runs out of first.
  const pool = new pg.Pool({ connectionString: url, max: 1, connectionTimeoutMillis: 20_000, keepAlive: true });
  // A lost connection is opened again by the next query, which is also where a lasting failure shows.
  pool.on("error", () => {});
  const executeSql = (text: string, values?: unknown[]) => pool.query(text, values);
  const boss = new Boss({ db: { executeSql }, schema: QUEUE_SCHEMA, supervise: false, schedule: false });
  boss.on("error", () => {});
  try {
    // Many workers may start at once on a new database.
    await pool.query("select pg_advisory_lock(hashtext('knockon_lab'))");
    await pool.query(TABLES);
    await boss.start();
    await pool.query("select pg_advisory_unlock_all()");
  } catch (error) {
    await pool.end();
    throw new KnockonError("bad-database", `The database cannot be used: ${reasonOf(error)}.`);
  }
  const query: Query = async (text, values = []) => (await pool.query(text, [...values])).rows;
  return {
    query,
    jobsOf: (run) => jobQueue(boss, query, run),
    async close() {
      await boss.stop({ graceful: false });
      await pool.end();
    },
  };
}
