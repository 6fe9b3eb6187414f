// SQLite through libsql, adapted to Kysely, with a cache of prepared statements.
import { existsSync, statSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { type SqliteDatabase, SqliteDialect, type SqliteStatement } from "kysely";
import Libsql from "libsql";

const MAX_STATEMENTS = 400;

/** libsql aborts the whole process on a boolean, and cuts a text short at a NUL. */
export function checkParameters(parameters: readonly unknown[]): unknown[] {
  for (const value of parameters) {
    const fits = typeof value === "string" ? !value.includes("\0") : value === null || Number.isFinite(value);
    if (!fits) throw new TypeError(`SQLite cannot store this ${typeof value}.`);
  }
  return parameters as unknown[];
}

export function sqliteDialect(path: string): SqliteDialect {
  // An absolute path is never taken for one of libsql's remote URLs.
  const file = path === ":memory:" ? path : resolve(path);
  if (path !== ":memory:") {
    if (!existsSync(dirname(file))) throw new Error("its folder does not exist");
    // The file holds the seeds of live matches, so it is for its owner alone. SQLite gives its logs the same mode.
    if (!existsSync(file)) writeFileSync(file, "", { flag: "a", mode: 0o600 });
    if (statSync(file).isDirectory()) throw new Error("it is a folder, not a file");
  }
  const db = new Libsql(file);
  // Only while starting may a lock hold up the thread. With `full`, a commit survives a power cut.
  db.exec(
    "pragma busy_timeout = 2000; pragma journal_mode = wal; pragma synchronous = full; pragma temp_store = memory",
  );
  // On macOS a plain sync leaves the data in the drive's cache. Other systems ignore this.
  db.exec("pragma fullfsync = on");
  // The longer the log may grow, the more often a page is rewritten there before it is copied to the file.
  db.exec("pragma busy_timeout = 0; pragma wal_autocheckpoint = 4000");
  return new SqliteDialect({ database: withPreparedStatements(db) });
}

function forSqlite(text: string): string {
  // Every transaction writes. Taking the lock first means that a busy one has done nothing, and can be tried again.
  if (text === "begin") return "begin immediate";
  // Any error rolls back the whole transaction, so a statement need not copy each page that it changes to undo itself.
  return text.replace(/^\s*(insert|update) /, "$1 or fail ");
}

function withPreparedStatements(db: Libsql.Database): SqliteDatabase {
  const statements = new Map<string, SqliteStatement>();

  function prepare(text: string): SqliteStatement {
    const statement = db.prepare(forSqlite(text));
    return {
      reader: statement.reader,
      all: (parameters) => statement.all(checkParameters(parameters)),
      iterate: (parameters) => statement.iterate(checkParameters(parameters)),
      run(parameters) {
        // After a full disk SQLite has rolled back by itself, and a second error would hide the first.
        if (text === "rollback" && !db.inTransaction) return { changes: 0, lastInsertRowid: 0 };
        return statement.run(checkParameters(parameters));
      },
    };
  }

  return {
    prepare(text) {
      const statement = statements.get(text) ?? prepare(text);
      if (statements.size < MAX_STATEMENTS) statements.set(text, statement);
      return statement;
    },
    close() {
      statements.clear();
      try {
        // libsql keeps the file open until its statements are collected, so it would not fold the log in by itself.
        db.exec("pragma wal_checkpoint(truncate)");
      } catch {
        // The next start reads the log instead.
      }
      db.close();
    },
  };
}
