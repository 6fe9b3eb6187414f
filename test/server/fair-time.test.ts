import Libsql from "libsql";
import { expect, onTestFinished, test, vi } from "vitest";
import { add, eventually, serve, sql, sqliteFile } from "./support/harness.ts";

const BANK_MS = 600_000;

/** Sets the time of day, which goes on running from there. */
function setTime(time: number) {
  const offset = time - performance.now();
  const now = vi.spyOn(Date, "now").mockImplementation(() => Math.floor(performance.now() + offset));
  onTestFinished(() => now.mockRestore());
}

async function timedMatch(game = "counter") {
  const db = sqliteFile();
  const server = await serve(db);
  const { id, tokens } = await server.table(game, ["Ann", "Bob"], { clock: { bankMs: BANK_MS } });
  const taps = await Promise.all(tokens.map((token) => server.open(id, { token })));
  const [{ deadline }] = await sql(db, "select deadline from knockon_matches");
  return { db, server, id, taps, deadline };
}

test("an action that waits in its match's queue is timed when it arrived, and the next seat when it is played", async () => {
  const { db, server, id, taps, deadline } = await timedMatch();
  const [ann] = taps;
  const other = new Libsql(db);
  other.exec("begin immediate");
  ann.send({ type: "chat", text: "This holds the queue" });
  ann.send({ type: "act", version: 0, action: add() });
  await ann.ask({ type: "ping" });
  setTime(deadline + BANK_MS);
  other.exec("rollback");
  await eventually(() => expect(ann.all("accepted")).toHaveLength(1));
  const { timeLeft } = ann.all("update")[0];
  expect(timeLeft[0]).toBeGreaterThan(BANK_MS / 2);
  expect(timeLeft[1]).toBe(BANK_MS);
  await server.app.close();
  expect((await (await serve(db)).state(id)).timeLeft[0]).toBe(timeLeft[0]);
});

test("actions that lie unread while the thread is blocked past their deadline are in time", async () => {
  const { server, id, taps, deadline } = await timedMatch("sealed-bids");
  setTime(deadline - 100);
  for (const tap of taps) tap.send({ type: "act", version: 0, action: { type: "bid", input: 1 } });
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 300);
  await eventually(() => expect(taps.map((tap) => tap.all("accepted").length)).toEqual([1, 1]));
  const { updates } = await server.ok(`GET /matches/${id}/history?since=0`);
  expect(updates.slice(0, 2).map(({ fallback }) => fallback)).toEqual([undefined, undefined]);
});
