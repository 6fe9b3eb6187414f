import { replay, rulebook, unwrap } from "knockon";
import { expect, test } from "vitest";
import sealedBids from "../../examples/sealed-bids/game.ts";
import { fakeClock } from "./support/fake-clock.ts";
import { eventually, inLogOf, onBothDatabases, serve, sql, sqliteFile } from "./support/harness.ts";
import { inProcess, poll } from "./support/in-process.ts";
import market, { openMarket } from "./support/market.ts";

const rules = rulebook<any>();
const MARKET_FILE = new URL("support/market.ts", import.meta.url);
const logOf = async (match) =>
  (await match.updates()).map(({ steps: [{ seat, action }], fallback }) => [seat, action?.type, fallback]);

onBothDatabases((fresh) => {
  test("of twenty seats that accept one offer at once on two nodes, one gets it", async () => {
    const db = await fresh();
    const nodes = [await inProcess([market], db), await inProcess([market], db)];
    const match = await nodes[0].table("market", 20);
    await match.act(0, "offer", 9);
    const codes = await Promise.all(
      match.tokens.map((_, seat) => nodes[seat % 2].at(match).act(seat, "accept", null, 1)),
    );
    expect(codes.filter((code) => code === "ok")).toHaveLength(1);
    expect(new Set(codes.slice(1))).toEqual(new Set(["ok", "stale"]));
    expect(await match.state()).toMatchObject({ version: 2, view: { deals: [[codes.indexOf("ok"), 9]] } });
  });

  test("a deadline outlives its node, and fires once although two others see it", async () => {
    const db = await fresh();
    const first = await inProcess([market], db);
    const made = await first.table("market", 3);
    await made.act(0, "poll");
    await made.act(1, "vote", "yes");
    await first.app.close();
    const clock = fakeClock();
    const [one, two] = [(await inProcess([market], db)).at(made), (await inProcess([market], db)).at(made)];
    expect((await two.state()).deadlines.map(({ seat }) => seat)).toEqual([0, 2]);
    await one.state();
    clock.advance(10_000);
    // Each second of upkeep tells a node what the other has done.
    await poll(async () => (await one.state()).version >= 4 || clock.advance(1000));
    expect((await logOf(two)).slice(2).sort()).toEqual([
      [0, "vote", "deadline"],
      [2, "vote", "deadline"],
    ]);
    expect(await two.state()).toMatchObject({ version: 4, active: [0], view: { votes: ["no", "yes", "no"] } });
  });
});

test("a changed offer is not accepted on its old terms, in turn or out, and trades make no turn stale", async () => {
  const match = await (await inProcess([market])).table("market", 3);
  expect(await match.act(1, "offer", 1, 0)).toBe("ok");
  expect((await match.listed(2)).legalActions).toContainEqual({ type: "accept", input: null });
  expect(await match.act(1, "offer", 9, 1)).toBe("ok");
  expect([await match.act(2, "accept", null, 1), await match.act(0, "accept", null, 1)]).toEqual(["stale", "stale"]);
  expect(await match.act(0, "work", null, 0)).toBe("ok");
});

test.each([{ moveMs: 5000 }, { bankMs: 5000, incrementMs: 700 }])(
  "trades run and refill no clock: %j",
  async (rule) => {
    const clock = fakeClock();
    const match = await (await inProcess([market])).table("market", 2, { clock: rule });
    for (const [seat, type, input] of [
      [0, "offer", 1],
      [1, "accept"],
      [1, "offer", 9],
      [1, "@undo"],
    ] as const) {
      clock.advance(1000);
      expect(await match.act(seat, type, input)).toBe("ok");
    }
    expect((await match.state()).timeLeft).toEqual([1000, 5000]);
  },
);

test("a deadline counts from the question, refuses a late answer, and is not renewed by undo", async () => {
  const clock = fakeClock();
  const match = await (await inProcess([openMarket])).table("open-market", 2);
  await match.act(0, "poll");
  clock.advance(4000);
  expect([await match.act(1, "vote", "yes"), await match.act(1, "@undo")]).toEqual(["ok", "ok"]);
  expect((await match.state()).deadlines).toEqual([0, 1].map((seat) => ({ seat, withinMs: 10_000, leftMs: 6000 })));
  clock.advance(5999);
  expect(await match.act(0, "vote", "yes", 1)).toBe("ok");
  clock.advance(1);
  expect(["time-up", "stale"]).toContain(await match.act(1, "vote", "yes", 4));
  await match.reaches(5);
  expect((await logOf(match)).at(-1)).toEqual([1, "vote", "deadline"]);
  expect(await match.act(1, "@undo")).toBe("no-undo");
});

test("a deadline fires after a restart with nobody asking for the match", async () => {
  const db = sqliteFile();
  const first = await inProcess([market], db);
  const made = await first.table("market", 2);
  await made.act(0, "poll");
  await first.app.close();
  fakeClock().advance(10_000);
  const { app } = await inProcess([market], db);
  await app.ready();
  await poll(async () => /knockon_actions_total{by="clock"} 2/.test(await app.knockon.metrics()));
});

test('a clock with onTimeout "game" plays what the game says, and needs a game that has one', async () => {
  const clock = fakeClock();
  const server = await inProcess([market, sealedBids]);
  const rule = { moveMs: 1000, onTimeout: "game" };
  const match = await server.table("market", 2, { clock: rule });
  for (let version = 1; version <= 10; version++) {
    clock.advance(1000);
    await match.reaches(version);
  }
  const record = await server.call(`GET /matches/${match.id}/record`);
  expect(record.actions.at(-1)).toEqual({ seat: 1, type: "work", input: null, fallback: "timeout" });
  expect((await server.call("GET /games")).map((game) => game.onTimeout)).toEqual([true, false]);
  const { error } = await server.call("POST /matches", undefined, { game: "sealed-bids", clock: rule });
  expect(error.message).toMatch(/sealed-bids has no onTimeout/);
});

test.each([
  [2, [], []],
  [4, [], []],
  [4, [0], [0]],
])("of %i seats, with %j in time, those that run out together leave together", async (seats, bidders, winners) => {
  const clock = fakeClock();
  const server = await inProcess([sealedBids]);
  const match = await server.table("sealed-bids", seats, { clock: { moveMs: 1000 } });
  for (const seat of bidders) await match.act(seat, "bid", 1);
  clock.advance(1000);
  await match.reaches(bidders.length + 1);
  expect((await match.state()).outcome.winners).toEqual(winners);
  const record = await server.call(`GET /matches/${match.id}/record`);
  expect(unwrap(replay(sealedBids, record)).match.outcome?.winners).toEqual(winners);
});

test("a player cannot resign for others", async () => {
  const match = await (await inProcess([sealedBids])).table("sealed-bids", 3);
  expect(await match.act(0, "@resign", [1])).toBe("ok");
  expect((await match.state()).flow.eliminated).toEqual([0]);
});

test("a question with one answer is answered in the time that the seat's real answers take, and looks like them", async () => {
  const clock = fakeClock();
  const match = await (await inProcess([market])).table("market", 3);
  // Seat 2 takes six seconds over every real answer.
  for (let turn = 0; turn < 3; turn++) {
    await match.act(turn, "poll");
    for (const seat of [0, 1]) await match.act(seat, "vote", "no");
    clock.advance(6000);
    await match.act(2, "vote", "no");
    await match.act(turn, "work");
  }
  await match.act(0, "strike", 2);
  const { version } = await match.state();
  expect((await match.walk(2)).drafts.map(({ type }) => type)).toEqual(["offer"]);
  clock.advance(4400);
  expect(await match.state()).toMatchObject({ version, active: [2] });
  clock.advance(3200);
  await match.reaches(version + 1);
  const automatic = (await match.updates(0)).at(-1);
  expect([await match.act(2, "block", "suffer", version), (await match.state()).version]).toEqual(["ok", version + 1]);

  await match.act(0, "work");
  await match.act(1, "work");
  await match.act(2, "strike", 1);
  clock.advance(60_000);
  expect(await match.act(1, "block", "suffer")).toBe("ok");
  const real = (await match.updates(0)).at(-1);
  expect(Object.keys(automatic)).toEqual(Object.keys(real));
  expect({ ...automatic.steps[0], seat: 1 }).toEqual(real.steps[0]);
});

test("a question that gains a second answer while it is open is left to its seat", async () => {
  const reply = rules.choice({ choices: ({ options }) => options, withinMs: 60_000, otherwise: () => "no" });
  const game = rules.game({
    id: "gift",
    version: 1,
    seats: { min: 2, max: 2 },
    setup: () => ({ options: ["no"] }),
    actions: {
      reply,
      ask: rules.action({ apply: (_state, _input, ctx) => ctx.ask(reply, 1) }),
      give: rules.action({ anytime: true, apply: (state) => void state.options.push("yes") }),
    },
    view: (state) => state,
  });
  const clock = fakeClock();
  const match = await (await inProcess([game])).table("gift", 2);
  await match.act(0, "ask");
  await match.act(0, "give");
  clock.advance(59_999);
  expect((await match.walk(1, { type: "reply" })).drafts[0].prompt.options).toEqual(["no", "yes"]);
  clock.advance(1);
  await match.reaches(3);
  expect((await match.updates()).at(-1).fallback).toBe("deadline");
});

test("a form is walked over HTTP and a socket, and no update lists it", async () => {
  const server = await serve(":memory:", { games: [market] });
  const { id, tokens } = await server.table("market");
  const walk = (body, token = tokens[0]) => server.call(`POST /matches/${id}/drafts`, { token, body });
  const { drafts } = (await walk({})).body;
  expect(drafts.map(({ type }) => type)).toEqual(["work", "poll", "strike", "pack", "offer"]);
  expect((await walk({ type: "pack", answers: [2] })).body.drafts).toMatchObject([
    { answers: [2], prompt: { kind: "some", path: ["cards"], min: 2, max: 2 } },
  ]);
  expect((await walk({ type: "pack", answers: [1, [13]] })).body.error.message).toMatch(/unlucky/);
  const codes = [{ type: "pack", answers: [11] }, { type: "fly" }, { answers: 1 }].map(
    async (body) => (await walk(body)).code,
  );
  expect(await Promise.all(codes)).toEqual(["illegal-action", expect.stringMatching(/-action/), "bad-request"]);

  const [mine, theirs] = [await server.open(id, { token: tokens[0] }), await server.open(id, { token: tokens[1] })];
  expect([mine.heard[0].inputs, theirs.heard[0].inputs]).toEqual([null, [["offer", [1, 9]]]]);
  expect(await mine.ask({ type: "walk", key: "k", walk: { type: "pack", answers: [2, [7, 3]] } })).toMatchObject({
    type: "drafts",
    key: "k",
    drafts: [{ action: { type: "pack", input: { count: 2, cards: [3, 7] } } }],
  });
  const refused = await (await server.open(id)).ask({ type: "walk", key: "k" });
  expect(refused).toMatchObject({ type: "refused", key: "k", error: { code: "no-token" } });
});

test.each([
  ["view", { view: (state) => ({ odds: state.n && 1 / 0 }) }, /view\.odds is Infinity/],
  ["list in a view", { view: (state) => [0, 0, state.n ? undefined : 0] }, /undefined/],
  ["event", { viewEvent: (event) => ({ ...event, seen: new Set() }) }, /is a Set/],
])("an action whose %s JSON would change is refused by name", async (_, fields, reason) => {
  const apply = (state, _input, ctx) => ctx.emit({ type: "went", n: ++state.n });
  const basics = { id: "odd", version: 1, seats: { min: 1, max: 1 }, setup: () => ({ n: 0 }) };
  const server = await inProcess([
    rules.game({ ...basics, actions: { go: rules.action({ public: true, apply }) }, ...fields }),
  ]);
  const match = await server.table("odd", 1);
  expect([await match.act(0, "go"), await match.act(0, "@resign")]).toEqual(["rule-error", "ok"]);
  expect(server.errors).toEqual([expect.stringMatching(reason)]);
});

test("four bots that may trade at any time finish their match, within their quota and with no fallback", async () => {
  const server = await serve(":memory:", { games: [MARKET_FILE] });
  const { id } = await server.table("market", Array(4).fill({ bot: "random", minMs: 0, timeMs: 10_000 }));
  await eventually(async () => expect((await server.state(id)).status).toBe("over"));
  const { actions } = await server.ok(`GET /matches/${id}/record`);
  expect(actions.filter(({ fallback }) => fallback && fallback !== "timeout")).toEqual([]);
  const trades = actions.map(({ type }) => (["offer", "accept"].includes(type) ? "t" : " ")).join("");
  expect(trades).toContain("t");
  expect(trades).not.toContain("t".repeat(9));
});

test("a stored match opens whole although its log has an undo that would be refused today", async () => {
  const dig = rules.action({
    public: true,
    choices: () => [0, 1],
    apply(state, cell, ctx) {
      state.dug.push(cell);
      if (cell === state.treasure) ctx.endGame({ winners: [ctx.seat] });
    },
  });
  const game = rules.game({
    id: "dig",
    version: 1,
    seats: { min: 1, max: 1 },
    undo: "last",
    setup: () => ({ treasure: 1, dug: [] }),
    actions: { dig },
    view: ({ dug }) => ({ dug }),
    sample: ({ dug }, _seat, random) => ({ dug, treasure: dug.length > 0 ? 1 : random.int(2) }),
  });
  const db = sqliteFile();
  const first = await inProcess([game], db);
  const made = await first.table("dig", 1);
  expect([await made.act(0, "dig", 0), await made.act(0, "@undo")]).toEqual(["ok", "no-undo"]);
  await first.app.close();
  const undo = '{"type":"@undo","input":null}';
  await sql(
    db,
    `insert into knockon_actions (match_serial, version, seat, action, at) select match_serial, 2, 0, '${undo}', at from knockon_actions where ${inLogOf(made.id)}`,
  );
  await sql(db, "update knockon_matches set version = 2");
  const match = (await inProcess([game], db)).at(made);
  expect(await match.state(0)).toMatchObject({ version: 2, view: { dug: [] } });
  expect(await match.act(0, "dig", 1)).toBe("ok");
});
