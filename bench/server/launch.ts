import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export interface Usage {
  readonly cpuMs: number;
  readonly rss: number;
  readonly peakRss: number;
  readonly heapUsed: number;
}

export interface Launched {
  readonly url: string;
  /** With `collect`, after a full garbage collection. */
  usage(collect?: boolean): Promise<Usage>;
  stop(): Promise<void>;
}

/**
 * Starts a server on loopback. Knockon's has a SQLite file, which it syncs at every commit.
 * "unguarded" has no limit on rules, and "looping" also serves a game whose action never returns.
 */
export async function launch(kind: "knockon" | "unguarded" | "looping" | "peer"): Promise<Launched> {
  const folder = mkdtempSync(join(tmpdir(), "knockon-bench-"));
  const env = { ...process.env, NODE_ENV: "production" };
  const child = fork(new URL("node.js", import.meta.url), [kind, join(folder, "knockon.db")], { env });
  const [{ address, port }] = await once(child, "message");
  if (address !== "127.0.0.1") throw new Error(`The server is listening on ${address}.`);
  return {
    url: `http://${address}:${port}`,
    async usage(collect = false) {
      child.send(collect);
      return (await once(child, "message"))[0];
    },
    async stop() {
      child.disconnect();
      await once(child, "exit");
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export async function post<Answer>(url: string, body: unknown): Promise<Answer> {
  const response = await fetch(url, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`${url}: ${await response.text()}`);
  return (await response.json()) as Answer;
}

/** Makes `count` things, a few at a time. */
export async function makeMany<T>(count: number, make: (place: number) => Promise<T>): Promise<T[]> {
  const made: T[] = [];
  let next = 0;
  const lane = async (): Promise<void> => {
    for (let place = next++; place < count; place = next++) made[place] = await make(place);
  };
  await Promise.all(Array.from({ length: 32 }, lane));
  return made;
}
