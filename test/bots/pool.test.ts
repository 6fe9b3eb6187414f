import { expect, test } from "vitest";
import { WorkerPool } from "../../src/workers/pool.ts";

const connect = () => ({ send() {}, kill: async () => {} });

test("a background turn waits behind the others, and a turn that is given up leaves the queue", async () => {
  const pool = new WorkerPool(connect, 1, 1000);
  const order: string[] = [];
  const stop = new AbortController();
  const use = async (name, background, signal = new AbortController().signal) => {
    const worker = await pool.take(signal, background);
    order.push(name);
    pool.give(worker, null);
  };
  const all = [use("first", true), use("gone", true, stop.signal), use("last", true), use("person", false)];
  stop.abort();
  await Promise.allSettled(all);
  expect(order).toEqual(["first", "person", "last"]);
});
