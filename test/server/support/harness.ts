import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createServer, type ServerOptions } from "knockon/server";
import Libsql from "libsql";
import { afterAll, beforeAll, describe, onTestFinished } from "vitest";
import sealedBids from "../../../examples/sealed-bids/game.ts";
import { BIN, scratch } from "../../support/cli.ts";
import { type Postgres, query, startPostgres } from "../../support/postgres.ts";
import { skipPostgres } from "../../support/programs.ts";
import counter from "./counter.ts";
import { sponge } from "./sponge.ts";
import { vault } from "./vault.ts";
import { wire } from "./wire.ts";

export { add, eventually } from "./wire.ts";

/** The limit on a rule is in wall time, so it is long enough that a slow moment of the machine never reaches it. */
export const TEST_LIMITS = { rateLimit: 0, maxRuleMs: 50_000 };

export const sqliteFile = () => join(scratch(), "knockon.db");

/** Declares tests that need a PostgreSQL. */
export function onPostgres(suite: (postgres: () => Postgres) => void) {
  describe.skipIf(skipPostgres)("on PostgreSQL", () => {
    let postgres: Postgres;
    beforeAll(async () => {
      postgres = await startPostgres();
    });
    afterAll(() => postgres?.stop());
    suite(() => postgres);
  });
}

/** Declares the same tests for each database. `fresh` gives the `db` option of a new, empty one. */
export function onBothDatabases(suite: (fresh: () => Promise<string>) => void) {
  describe("on SQLite", () => suite(async () => sqliteFile()));
  onPostgres((postgres) => suite(() => postgres().createDatabase()));
}

/** Runs a statement on either database, behind the server's back. */
export async function sql(db: string, text: string) {
  if (db.startsWith("postgres")) return query(db, text);
  const file = new Libsql(db, { timeout: 5000 });
  const rows = file.prepare(text).all();
  file.close();
  return rows;
}

/** The SQL that picks a match's rows of the log. */
export const inLogOf = (id: string) => `match_serial = (select serial from knockon_matches where id = '${id}')`;

/** A server in this process, which is closed when the test ends. */
export async function serve(db = ":memory:", options: ServerOptions = {}) {
  const logs: string[] = [];
  const app = await createServer({
    db,
    app: false,
    games: [counter, vault, sponge, sealedBids, "connect-four"],
    logger: { level: "debug", stream: { write: (line) => void logs.push(line) } },
    ...options,
    limits: { ...TEST_LIMITS, ...options.limits },
  });
  onTestFinished(() => app.close());
  return { ...wire(await app.listen({ host: "127.0.0.1", port: 0 })), app, logs };
}

/** The built `knockon serve`, as a process that can be killed. */
export async function spawnServer(args: string[], { env = {}, cwd = scratch(), prefix = [] as string[] } = {}) {
  const [program, ...rest] = [...prefix, process.execPath, BIN, "serve", ...args];
  const child = spawn(program, rest, {
    cwd,
    env: { ...process.env, KNOCKON_PORT: "0", KNOCKON_MAX_RULE_MS: `${TEST_LIMITS.maxRuleMs}`, ...env },
  });
  const exited = once(child, "exit");
  const kill = (signal: NodeJS.Signals = "SIGKILL") => {
    child.kill(signal);
    return exited;
  };
  onTestFinished(async () => void (await kill()));
  const output = { stderr: "" };
  child.stderr.on("data", (data) => {
    output.stderr += data;
  });
  const [said] = await Promise.race([once(child.stdout, "data"), exited]);
  const url = String(said).match(/http\S+/)?.[0];
  if (!url) throw new Error(`The server did not start: ${output.stderr}`);
  return { ...wire(url), kill, output };
}
