import { setTimeout as sleep } from "node:timers/promises";
import { KnockonError } from "knockon";
import { Kysely } from "kysely";
import { refuse } from "../errors.ts";
import { shared, type Write } from "./group-commit.ts";
import { migrate, type Queries, type Tables } from "./schema.ts";

/** How long a write waits for another program's lock on a SQLite file. */
const LOCK_WAIT_MS = 2000;

/** SQLite or PostgreSQL. Any failure of a query is an "unavailable" refusal. */
export interface Database {
  /** Set for PostgreSQL, which other nodes may share. */
  readonly url: string | null;
  read<T>(work: (db: Queries) => Promise<T>): Promise<T>;
  /** One transaction, which is durable when the promise resolves. If it rejects, it may have committed or not. */
  write<T>(work: (trx: Queries) => Promise<T>): Promise<T>;
  /** As `write`, for what a request changes. It may share its transaction, and `work` may be run again after a rollback. */
  writeShared<T>(work: (trx: Queries) => Promise<T>): Promise<T>;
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
    // PostgreSQL groups commits itself, and a shared transaction would lock matches in any order and could deadlock.
    writeShared: url ? write : shared(write),
    close: () => db.destroy(),
  };
}

async function connect(name: string, url: string | null, migrates: boolean): Promise<Queries> {
  let db: Queries | undefined;
  try {
    if (name.trim() === "" || (!url && name.includes("://"))) throw new Error("name a file, or a postgres:// URL");
    const dialect = url
      ? (await import("./postgres.ts")).postgresDialect(url)
      : (await import("./sqlite.ts")).sqliteDialect(name);
    db = new Kysely<Tables>({ dialect });
    if (migrates) await transact(db, (trx) => migrate(trx, url ? "postgres" : "sqlite"));
    return db;
  } catch (error) {
    await db?.destroy();
    if (error instanceof KnockonError) throw error;
    // A URL may hold a password before its host, or in its query.
    const shown = name.includes("://") ? name.replace(/\/\/.*@/, "//").replace(/\?.*/, "") : name;
    throw new KnockonError("bad-database", `The database "${shown}" cannot be opened: ${reasonOf(error)}.`);
  }
}

async function transact<T>(db: Queries, work: (trx: Queries) => Promise<T>): Promise<T> {
  const until = performance.now() + LOCK_WAIT_MS;
  for (;;) {
    try {
      return await db.transaction().execute(work);
    } catch (error) {
      const busy = String((error as { code?: unknown }).code).startsWith("SQLITE_BUSY");
      if (!busy || performance.now() > until) throw error;
      await sleep(25);
    }
  }
}

// Only the message: PostgreSQL's other fields may quote a whole row, with its seed.
function reasonOf(error: unknown): string {
  const { message, code } = error as NodeJS.ErrnoException;
  return message || String(code);
}
