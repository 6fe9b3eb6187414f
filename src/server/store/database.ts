// Opens SQLite or PostgreSQL behind one interface, and retries a transaction that meets a lock.
import { setTimeout as sleep } from "node:timers/promises";
import { KnockonError } from "knockon";
import { Kysely } from "kysely";
import { postgresAdvice, reasonOf } from "../../node/database-errors.ts";
import { refuse } from "../errors.ts";
import type { Write } from "./group-commit.ts";
import { migrate, type Queries, type Tables } from "./schema.ts";

/** How long a write keeps trying while another node or program holds a lock. */
const LOCK_WAIT_MS = 2000;

/** SQLite or PostgreSQL. Any failure of a query is an "unavailable" refusal. */
export interface Database {
  /** Set for PostgreSQL, which other nodes may share. */
  readonly url: string | null;
  read<T>(work: (db: Queries) => Promise<T>): Promise<T>;
  /**
   * One transaction, which is durable when the promise resolves. If it rejects, it may have committed or not.
   * After meeting a lock, `work` is run again.
   */
  write<T>(work: (trx: Queries) => Promise<T>): Promise<T>;
  close(): Promise<void>;
}

export async function openDatabase(
  name: string,
  onError: (reason: string) => void,
  { migrates = true } = {},
): Promise<Database> {
  const url = /^postgres(ql)?:\/\//i.test(name) ? name : null;
  const db = await connect(name, url, migrates);
  const unavailable = (error: unknown): never => {
    onError(reasonOf(error));
    return refuse("unavailable", "The database is not available. Try again.");
  };
  const write: Write = (work) => transact(db, work).catch(unavailable);
  return {
    url,
    read: (work) => work(db).catch(unavailable),
    write,
    close: () => db.destroy(),
  };
}

async function connect(name: string, url: string | null, migrates: boolean): Promise<Queries> {
  let db: Queries | undefined;
  try {
    if (name.trim() === "" || (!url && name.includes("://"))) throw new Error("name a file, or a postgres:// URL");
    const dialect = url
      ? (await import("./postgres.ts")).postgresDialect(url)
      : (await import("./sqlite.ts").catch(noSqlite)).sqliteDialect(name);
    db = new Kysely<Tables>({ dialect });
    if (migrates) await transact(db, (trx) => migrate(trx, url ? "postgres" : "sqlite"));
    return db;
  } catch (error) {
    await db?.destroy();
    if (error instanceof KnockonError) throw error;
    // A URL may hold a password before its host, or in its query.
    const shown = name.includes("://") ? name.replace(/\/\/.*@/, "//").replace(/\?.*/, "") : name;
    throw new KnockonError(
      "bad-database",
      `The database "${shown}" cannot be opened: ${reasonOf(error)}.${postgresAdvice(error)}`,
    );
  }
}

function noSqlite(error: unknown): never {
  const [cause] = reasonOf(error).split("\n");
  throw new Error(
    `SQLite's driver, libsql, has no binary that loads on ${process.platform} ${process.arch} (${cause}). Use PostgreSQL, or an x64 build of Node`,
  );
}

/** Makes a function that waits before the next try at a lock, longer each time. It gives false when time is up. */
export function lockBackoff(): () => Promise<boolean> {
  const began = performance.now();
  return async () => {
    const waited = performance.now() - began;
    return waited < LOCK_WAIT_MS && sleep(Math.min(5 + waited / 2, 250), true);
  };
}

async function transact<T>(db: Queries, work: (trx: Queries) => Promise<T>): Promise<T> {
  for (const again = lockBackoff(); ; ) {
    try {
      return await db.transaction().execute(work);
    } catch (error) {
      // 55P03 is PostgreSQL's lock_not_available.
      const locked = /^(SQLITE_BUSY|55P03)/.test(String((error as { code?: unknown }).code));
      if (!locked || !(await again())) throw error;
    }
  }
}
