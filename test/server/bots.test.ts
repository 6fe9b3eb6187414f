import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { rulebook } from "knockon";
import { form } from "knockon/kit";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratch } from "../support/cli.ts";
import { add, eventually, inLogOf, onBothDatabases, serve, sql } from "./support/harness.ts";

/** A bot's file. `think` may use `fs` and `folder`. */
function botFile(id: string, think: string) {
  const folder = scratch();
  const file = join(folder, "bot.js");
  const head = `import fs from "node:fs"; const folder = ${JSON.stringify(folder)};`;
  writeFileSync(file, `${head} export default { id: "${id}", think(turn) { ${think} } };`);
  return { folder, file };
}

onBothDatabases((fresh) => {
  test("a bot is given nothing that its seat cannot see", async () => {
    const spy = botFile(
      "spy",
      `fs.writeFileSync(folder + "/seen", JSON.stringify([turn.situation, turn.view, turn.legal, turn.sample().match]));
      return turn.legal.find(({ type }) => type === "arm");`,
    );
    const db = await fresh();
    const server = await serve(db, { games: [new URL("support/vault.ts", import.meta.url)], bots: [spy.file] });
    const { id, tokens } = await server.table("vault", [{ bot: "spy", minMs: 0, timeMs: 10_000 }, "Bob"]);
    await eventually(async () => expect((await server.state(id)).version).toBe(1));
    const seen = readFileSync(join(spy.folder, "seen"), "utf8");
    expect(new Set(seen.match(/marker-\d+-\d+/g)).size).toBe(2);
    const [{ seed }] = await sql(db, "select seed from knockon_matches");
    for (const secret of [seed, ...(await server.state(id, tokens[1])).view.hand]) expect(seen).not.toContain(secret);
  });

  test("a restart keeps 100 live matches with their tokens, a bot's turn, and a timeout that fires once", async () => {
    const db = await fresh();
    const first = await serve(db, { logger: false });
    const tables = await Promise.all(Array.from({ length: 100 }, () => first.table("counter")));
    await Promise.all(tables.map(({ id, tokens }) => first.act(id, tokens[0], 0, add())));
    const withBot = await first.table("counter", [{ bot: "random", minMs: 1000 }, "Bob"]);
    const timed = await first.table("counter", ["Ann", "Bob"], { clock: { moveMs: 1000 } });
    await first.app.close();

    const second = await serve(db, { logger: false });
    // Nobody asks about these two: the database alone says that they are due.
    const logged = (id) => sql(db, `select seat, fallback from knockon_actions where ${inLogOf(id)}`);
    await eventually(async () => expect(await logged(withBot.id)).toEqual([{ seat: 0, fallback: null }]));
    await eventually(async () => expect(await logged(timed.id)).toEqual([{ seat: 0, fallback: "timeout" }]));
    const results = await Promise.all(tables.map(({ id, tokens }) => second.act(id, tokens[1], 1, add())));
    expect(results.map(({ body }) => body.steps[0].stateAfter.total)).toEqual(Array(100).fill(2));
    expect(await second.state(timed.id)).toMatchObject({ version: 1, outcome: { winners: [1] } });
    expect(await logged(withBot.id)).toHaveLength(1);
  });

  test("a timeout can play a random action instead, and the clock then runs for the next seat", async () => {
    const server = await serve(await fresh());
    const { id } = await server.table("counter", ["Ann", "Bob"], {
      options: { until: 5 },
      clock: { moveMs: 100, onTimeout: "random" },
    });
    const tap = await server.open(id, { since: -1 });
    await eventually(() => expect(tap.situation.outcome).not.toBeNull());
    const { updates } = await server.ok(`GET /matches/${id}/history?since=0`);
    expect(updates.slice(0, 3).map(({ fallback, steps }) => `${fallback} ${steps[0].seat} ${steps[0].label}`)).toEqual([
      "timeout 0 add",
      "timeout 1 add",
      "timeout 0 add",
    ]);
  });
});

test("a bot starts after the commit, and one that hangs falls back while the server keeps answering", async () => {
  const stuck = botFile("stuck", `turn.offer(turn.legal[5]); console.log("offered"); for (;;);`);
  const [printed, timers] = [vi.spyOn(console, "error").mockReturnValue(), vi.spyOn(globalThis, "setTimeout")];
  onTestFinished(() => void vi.restoreAllMocks());
  const server = await serve(":memory:", { bots: [stuck.file], limits: { maxBotMs: 600_000 } });
  const { id, tokens } = await server.table("connect-four", ["Ann", { bot: "stuck", timeMs: 600_000 }]);
  const tap = await server.open(id, { token: tokens[0] });
  await tap.ask({ type: "act", version: 0, action: { type: "drop", input: 0 } });
  await eventually(() => expect(printed).toHaveBeenCalledWith("offered"));
  expect(await tap.ask({ type: "ping" })).toEqual({ type: "pong" });
  // The bot's ten minutes end now.
  for (const [expire, ms = 0] of timers.mock.calls) if (ms >= 600_000) expire();
  await eventually(() => expect(tap.versions).toEqual([1, 2]));
  expect(tap.all("update")[1]).toMatchObject({ fallback: "timeout", steps: [{ action: { input: 5 } }] });
});

test("a bot waits for its least time", async () => {
  const server = await serve();
  const { id, tokens } = await server.table("counter", ["Ann", { bot: "random", minMs: 300 }]);
  const tap = await server.open(id, { token: tokens[0] });
  const began = performance.now();
  tap.send({ type: "act", version: 0, action: add() });
  await eventually(() => expect(tap.versions).toEqual([1, 2]));
  expect(performance.now() - began).toBeGreaterThanOrEqual(300);
});

test("matches of bots alone cannot keep a person waiting", async () => {
  const hog = botFile("hog", `fs.appendFileSync(folder + "/turns", "x"); return new Promise(() => {});`);
  const server = await serve(":memory:", { bots: [hog.file], workers: 2, limits: { maxBotMs: 600_000 } });
  const slow = { bot: "hog", timeMs: 600_000 };
  for (let i = 0; i < 5; i++) await server.table("connect-four", [slow, slow]);
  await eventually(() => expect(existsSync(join(hog.folder, "turns"))).toBe(true));
  const { id } = await server.table("connect-four", [{ bot: "mcts", iterations: 50, minMs: 0 }, "Bob"]);
  await eventually(async () => expect((await server.state(id)).version).toBe(1));
  expect(await server.metric("bots_queued")).toBe(4);
});

test.each([{ bot: "patient" }, { bot: "mcts", iterations: 2 ** 31 - 1 }])(
  "the bot $bot cuts its thinking short for those that wait",
  async (settings) => {
    const patient = botFile("patient", "while (turn.timeLeft() > 0); return turn.legal[0];");
    const server = await serve(":memory:", { bots: [patient.file], workers: 1, limits: { maxBotMs: 600_000 } });
    const seats = [{ ...settings, timeMs: 600_000, minMs: 0 }, "Bob"];
    const tables = [];
    for (let i = 0; i < 6; i++) tables.push(await server.table("connect-four", seats));
    // The last has nobody behind it, and takes its ten minutes.
    await eventually(async () => expect(await server.metric('actions_total{by="bot"}')).toBe(5));
    const { updates } = await server.ok(`GET /matches/${tables[0].id}/history?since=0`);
    expect(updates.map(({ fallback }) => fallback)).toEqual([undefined]);
  },
);

test.each([{ moveMs: 100 }, { bankMs: 100 }])("a bot that gets no worker does not lose on %o", async (clock) => {
  const hog = botFile("hog", "return new Promise(() => {});");
  const server = await serve(":memory:", { bots: [hog.file], workers: 1, limits: { maxBotMs: 600_000 } });
  await server.table("connect-four", [{ bot: "hog", timeMs: 600_000 }, "Bob"]);
  const { id } = await server.table("connect-four", [{ bot: "mcts" }, "Bob"], { clock });
  await eventually(async () => expect((await server.state(id)).outcome).toEqual({ winners: [0] }));
  const { updates } = await server.ok(`GET /matches/${id}/history?since=0`);
  expect(updates.map(({ steps }) => steps[0].action.type)).toEqual(["drop", "@resign"]);
});

test("a bot that must write free text with no suggestion resigns, and the people are told why", async () => {
  const rules = rulebook<object>();
  const say = rules.action({ input: () => form.text({ maxLength: 9 }), apply: (_state, _word, ctx) => ctx.endTurn() });
  const game = rules.game({ id: "words", version: 1, seats: { min: 2, max: 2 }, setup: () => ({}), actions: { say } });
  const server = await serve(":memory:", { games: [game] });
  const { id } = await server.table("words", [{ bot: "random", minMs: 0 }, "Bob"]);
  await eventually(async () => expect((await server.state(id)).outcome).toEqual({ winners: [1] }));
  const { updates } = await server.ok(`GET /matches/${id}/history?since=0`);
  expect(updates).toMatchObject([{ fallback: "no-input", steps: [{ action: { type: "@resign" } }] }]);
  expect(server.logs.join()).toContain("Free text needs a legal suggest");
});
