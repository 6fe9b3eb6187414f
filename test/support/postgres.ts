import { type ChildProcess, execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import pg from "pg";
import { postgresBin } from "./programs.ts";

export type Postgres = Awaited<ReturnType<typeof startPostgres>>;

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** Runs one statement on a connection of its own, and gives its rows. */
export async function query(url: string, text: string, values: unknown[] = []) {
  const client = new pg.Client(url);
  client.on("error", () => {});
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

// PostgreSQL refuses to run as root.
function unprivileged(): { uid?: number; gid?: number } {
  if (process.getuid?.() !== 0) return {};
  const id = (flag: string) => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  return { uid: id("-u"), gid: id("-g") };
}

/** A real PostgreSQL on a free port of loopback. Start one for a file, and take a `createDatabase()` for each test. */
export async function startPostgres() {
  if (!postgresBin) throw new Error("PostgreSQL is missing. Run npm test, or put initdb on the PATH.");
  const user = unprivileged();
  const folder = mkdtempSync(join(tmpdir(), "knockon-postgres-"));
  if (user.uid !== undefined) chownSync(folder, user.uid, user.gid as number);
  const options = { ...user, cwd: folder };
  const init = ["-D", folder, "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync"];
  await promisify(execFile)(join(postgresBin, "initdb"), init, options);
  const port = await freePort();
  const urlOf = (name: string) => `postgres://postgres@127.0.0.1:${port}/${name}`;
  const settings = ["listen_addresses=127.0.0.1", "unix_socket_directories=", "fsync=off", `port=${port}`];
  let child: ChildProcess;
  let databases = 0;

  const isRunning = () => child.exitCode === null && child.signalCode === null;
  const onExit = () => child.kill("SIGQUIT");

  async function resume() {
    const args = ["-D", folder, ...settings.flatMap((setting) => ["-c", setting])];
    child = spawn(join(postgresBin, "postgres"), args, { ...options, stdio: "ignore" });
    for (let tries = 0; ; tries++) {
      try {
        return void (await query(urlOf("postgres"), "select 1"));
      } catch (error) {
        if (tries === 1200 || !isRunning()) throw error;
        await sleep(50);
      }
    }
  }

  async function crash() {
    if (!isRunning()) return;
    child.kill("SIGQUIT");
    await once(child, "exit");
  }

  process.on("exit", onExit);
  await resume();
  return {
    url: urlOf("postgres"),
    /** The URL of a new, empty database. */
    async createDatabase() {
      const name = `test_${++databases}`;
      await query(urlOf("postgres"), `create database ${name}`);
      return urlOf(name);
    },
    /** Ends the server at once, and keeps its data for `resume`. */
    crash,
    resume,
    /** Ends the server and removes its data. */
    async stop() {
      process.off("exit", onExit);
      await crash();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
