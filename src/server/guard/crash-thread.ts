// The thread of crash-watch.ts. It talks to the database's driver directly, to stay small and quick to start.

import { type MessagePort, parentPort, receiveMessageOnPort, workerData } from "node:worker_threads";
import { ID_PATTERN } from "../tokens.ts";
import { CALL, type CrashThreadData, EXIT, EXIT_STATES, type Trial, viewsOf } from "./crash-memory.ts";

/** The time between looks at a call that is running. */
const LOOK_MS = 10;

/** The same while none is, which is nearly always. Waking a thread can cost as much as an action. */
const IDLE_LOOK_MS = 30;

/** One call that makes the process grow by this much may be about to end it. */
const GROWTH_BYTES = 16 * 2 ** 20;

/** How long after the time limit a call that is still running counts as one that cannot be stopped. */
const GRACE_MS = 2000;

const { memory, url, file, ms } = workerData as CrashThreadData;
const { numbers, idBytes } = viewsOf(memory);

/** Runs a statement about a match on a connection of its own, which is opened only for that. */
type Execute = (statement: string, id: string) => Promise<void>;

async function postgres(connectionString: string): Promise<Execute> {
  const { default: pg } = await import("pg");
  return async (statement, id) => {
    const client = new pg.Client({ connectionString, connectionTimeoutMillis: 3000, query_timeout: 3000 });
    try {
      await client.on("error", () => {}).connect();
      // The hint, as cluster.ts sends them, makes nodes that have the match in memory read its row again.
      await client.query(`${statement}; notify knockon, 'crash-watch match ${id}'`);
    } finally {
      await client.end();
    }
  };
}

async function sqlite(): Promise<Execute> {
  const { default: Libsql } = await import("libsql");
  return async (statement) => {
    const db = new Libsql(file);
    try {
      db.exec(statement);
    } finally {
      db.close();
    }
  };
}

const execute = await (url ? postgres(url) : sqlite());

/** False if the database did not take it. The next look tries again. */
function attempt(statement: string, id: string): Promise<boolean> {
  return execute(statement, id).then(
    () => true,
    () => false,
  );
}

/** The statements that mark a call, for good from the time `final`, and that take the mark back. */
function marksFor(id: string, trial: Trial | undefined, final: number): [mark: string, clear: string] {
  if (id !== trial?.id) {
    const update = (set: string, where: string): string =>
      `update knockon_matches set ${set} where id = '${id}' and ${where}`;
    return [
      update(`set_aside = 'crash', set_aside_at = ${final}`, "set_aside is null"),
      update("set_aside = null, set_aside_at = null", "set_aside = 'crash'"),
    ];
  }
  // Its status is none of a match's, which keeps it out of every list and count.
  return [
    `insert into knockon_matches (id, game, game_version, seats, seed, options, private, host_hash, status, version,
       revision, created_at, changed_at, set_aside, set_aside_at)
     values ('${trial.standIn}', '${trial.game.replaceAll("'", "''")}', ${trial.version}, 0, '', '{}', 1, '', 'none', 0,
       0, ${final}, ${final}, 'setup', ${final})
     on conflict do nothing`,
    `delete from knockon_matches where id = '${trial.standIn}'`,
  ];
}

const port = parentPort as MessagePort;
port.postMessage("ready");

let trial: Trial | undefined;
let seen = { call: 0, rss: 0, looks: 0, marked: false };
/** The matches that may carry a mark of this thread's, and how to clear it. A write that failed may have gone through. */
const toClear = new Map<string, string>();

let running = false;
for (let exit: number = EXIT_STATES.none; exit !== EXIT_STATES.closing; ) {
  Atomics.wait(numbers, EXIT, EXIT_STATES.none, running ? LOOK_MS : IDLE_LOOK_MS);
  exit = Atomics.load(numbers, EXIT);
  const call = Atomics.load(numbers, CALL);
  const id = idBytes.toString("latin1");
  for (let next = receiveMessageOnPort(port); next; next = receiveMessageOnPort(port)) trial = next.message;
  running = call !== 0 && call === Atomics.load(numbers, CALL) && ID_PATTERN.test(id);
  if (running && call !== seen.call) seen = { call, rss: process.memoryUsage.rss(), looks: 0, marked: false };
  if (running && !seen.marked) {
    const stuck = ++seen.looks * LOOK_MS > ms + GRACE_MS;
    if (stuck || exit === EXIT_STATES.exiting || process.memoryUsage.rss() - seen.rss > GROWTH_BYTES) {
      const [mark, clear] = marksFor(id, trial, Date.now() + ms + GRACE_MS);
      toClear.set(id, clear);
      seen.marked = await attempt(mark, id);
    }
  }
  if (exit === EXIT_STATES.exiting) {
    Atomics.store(numbers, EXIT, EXIT_STATES.marked);
    Atomics.notify(numbers, EXIT);
    break;
  }
  for (const [other, clear] of toClear) {
    if (running && other === id && seen.marked) continue;
    if (await attempt(clear, other)) toClear.delete(other);
  }
}
