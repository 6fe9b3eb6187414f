// Viewers and history never stand between a player and their move, and no answer is unbounded.
import { rulebook } from "knockon";
import { createLobby } from "knockon/client";
import { expect, onTestFinished, test } from "vitest";
import { inSpareTime } from "../../src/server/loop.ts";
import counter from "./support/counter.ts";
import { add, eventually, onBothDatabases, serve } from "./support/harness.ts";

const soak = (input) => ({ type: "soak", input });

/** The counter, which reports each amount that it adds and, once `slow` is set, takes longer than a slice over it. */
function watchedCounter() {
  const watch = { added: [] as number[], slow: false, onAdd() {} };
  function apply(state, amount, ctx) {
    watch.added.push(amount);
    watch.onAdd();
    if (watch.slow) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3);
    counter.actions.add.apply(state, amount, ctx);
  }
  return { watch, game: { ...counter, actions: { add: { ...counter.actions.add, apply } } } };
}

onBothDatabases((fresh) => {
  test("a crowd shares one replay, a move overtakes it, and every viewer gets each version once", async () => {
    const { watch, game } = watchedCounter();
    const server = await serve(await fresh(), { games: [game] });
    const { id, tokens } = await server.table("counter", ["Ann"]);
    const ann = await server.open(id, { token: tokens[0] });
    for (let version = 0; version < 60; version++) await ann.ask({ type: "act", version, action: add() });
    const crowd = await Promise.all(Array.from({ length: 20 }, () => server.open(id, null)));
    Object.assign(watch, { added: [], slow: true });
    // The move is sent as the replay begins.
    watch.onAdd = () => watch.added.length === 1 && ann.send({ type: "act", version: 60, action: add(2) });
    for (const tap of crowd) tap.send({ type: "hello", since: -1 });
    const versions = Array.from({ length: 62 }, (_, version) => version);
    await eventually(() => expect(crowd.map((tap) => tap.versions)).toEqual(crowd.map(() => versions)));
    expect(watch.added.indexOf(2)).toBeLessThan(10);
    expect(watch.added.filter((amount) => amount === 1)).toHaveLength(60);
    expect(crowd.map((tap) => tap.heard[0].type)).toEqual(crowd.map(() => "welcome"));
    await eventually(() => expect(crowd[0].heard.findLast((message) => message.presence).presence.spectators).toBe(20));
    expect((await server.open(id, { since: -1 })).situation.view.total).toBe(62);
  });
});

test("history and steps come in pages of bounded size, and a welcome past it begins at the present", async () => {
  const server = await serve(":memory:", { limits: { maxAnswerBytes: 10_000 } });
  const { id, tokens } = await server.table("sponge", ["Ann"], { options: { bulk: 1500 } });
  for (let version = 0; version < 12; version++)
    await server.act(id, tokens[0], version, soak(`${"é".repeat(300)}${version}`));
  for (const route of ["history", "steps"]) {
    const { text, body } = await server.call(`GET /matches/${id}/${route}`);
    expect(body.more).toBe(true);
    expect(Buffer.byteLength(text)).toBeGreaterThan(5000);
    expect(Buffer.byteLength(text)).toBeLessThan(10_100);
  }
  const { value: history } = await createLobby(server.url).history(id);
  expect(history.map(({ version }) => version)).toEqual(Array.from({ length: 13 }, (_, version) => version));
  expect((await server.open(id, { since: -1 })).heard[0]).toMatchObject({ since: 12, updates: [] });
  expect((await server.open(id, { since: 10 })).versions).toEqual([11, 12]);
});

test("one version whose steps are past the limit keeps its first steps and its last", async () => {
  const rules = rulebook();
  const game = rules.game({
    id: "ripple",
    version: 1,
    seats: { min: 1, max: 1 },
    setup: () => ({ count: 0, bulk: "x".repeat(1000) }),
    actions: { go: rules.action({ choices: () => [1], apply: (_state, _input, ctx) => ctx.emit({ type: "wave" }) }) },
    cascade: { maxDepth: 100 },
    triggers: [
      rules.trigger({
        id: "wave",
        on: "wave",
        guard: "none",
        effect(state, _event, _sea, ctx) {
          if (++state.count < 40) ctx.emit({ type: "wave" });
        },
      }),
    ],
  });
  const server = await serve(":memory:", { games: [game], limits: { maxAnswerBytes: 10_000 } });
  const { id, tokens } = await server.table("ripple", ["Ann"]);
  const send = () => server.act(id, tokens[0], 0, { type: "go", input: 1 }, "key");
  const { body, text } = await send();
  expect(text.length).toBeLessThan(10_100);
  expect([body.steps[0].type, body.steps.at(-1).stateAfter.count]).toEqual(["action", 40]);
  expect(body.steps.length + body.omitted).toBe(41);
  expect([(await send()).body, await server.ok(`GET /matches/${id}/steps?since=0`)]).toEqual([body, body]);
});

/** Each of its 40 waves changes `bulk` characters of the state, and has an event of `noise` characters. */
function swell(bulk: number, noise: number) {
  const rules = rulebook();
  const wave = { type: "wave", noise: "é".repeat(noise) };
  function effect(state, _event, _sea, ctx) {
    state.bulk = String(++state.count % 10).repeat(bulk);
    ctx.emit(state.count < 40 ? wave : { ...wave, type: "calm" });
  }
  return rules.game({
    id: "swell",
    version: 1,
    seats: { min: 1, max: 1 },
    setup: () => ({ count: 0, bulk: "" }),
    actions: { go: rules.action({ choices: () => [1], apply: (_state, _input, ctx) => ctx.emit(wave) }) },
    cascade: { maxDepth: 100 },
    triggers: [rules.trigger({ id: "wave", on: "wave", guard: "none", effect })],
  });
}

test.each([
  [1000, 0],
  [0, 1000],
  [6000, 1000],
  [1000, 20_000],
])("one version is cut to the limit, and still leads to its view: patches of %i, events of %i", async (bulk, noise) => {
  const server = await serve(":memory:", { games: [swell(bulk, noise)], limits: { maxAnswerBytes: 10_000 } });
  const { id, tokens } = await server.table("swell", ["Ann"]);
  const tap = await server.open(id);
  const answer = await server.act(id, tokens[0], 0, { type: "go", input: 1 });
  await eventually(() => expect(tap.versions).toEqual([1]));
  expect(tap.situation.view).toEqual({ count: 40, bulk: "0".repeat(bulk) });
  const { text, body } = await server.call(`GET /matches/${id}/history?since=0`);
  const live = tap.heard.find(({ type }) => type === "update");
  for (const sent of [text, answer.text, JSON.stringify(live)]) expect(Buffer.byteLength(sent)).toBeLessThan(10_500);
  expect(live).toMatchObject(body.updates[0]);
  expect([live.steps[0].action.type, live.steps.length + live.omitted]).toEqual(["go", 41]);
  expect(live.steps.filter(({ cause }, place) => cause !== null && cause >= place)).toEqual([]);
});

test("a record past the limit comes in pages, and whole up to eight times the limit", async () => {
  const server = await serve(":memory:", { limits: { maxAnswerBytes: 1024 } });
  const play = async (until: number) => {
    const { id, tokens } = await server.table("counter", ["Ann"], { options: { until } });
    const ann = await server.open(id, { token: tokens[0] });
    for (let version = 0; version < until; version++) await ann.ask({ type: "act", version, action: add() });
    return id;
  };
  const [long, tooLong] = [await play(100), await play(260)];
  const page = await server.call(`GET /matches/${long}/record?since=0`);
  expect([page.body.more, page.text.length < 1060]).toEqual([true, true]);
  expect((await createLobby(server.url).record(long)).value).toEqual(await server.ok(`GET /matches/${long}/record`));
  expect((await server.call(`GET /matches/${long}/record?since=101`)).code).toBe("stale");
  expect((await server.call(`GET /matches/${tooLong}/record`)).code).toBe("too-large");
  expect((await createLobby(server.url).record(tooLong)).value.actions).toHaveLength(260);
});

test("a cached history is not served once the rules have been reloaded", async () => {
  const server = await serve();
  const { id, tokens } = await server.table("counter", ["Ann"]);
  await server.act(id, tokens[0], 0, add());
  const tap = await server.open(id, { since: -1 });
  await server.app.knockon.reloadGame({ ...counter, setup: () => ({ total: 100, until: 1000 }) });
  await eventually(() => expect(tap.situation.view.total).toBe(101));
});

test.each([1, 100, 201])("a record of %i actions is whole, however many pages it is read in", async (until) => {
  const server = await serve();
  const { id, tokens } = await server.table("counter", ["Ann"], { options: { until } });
  const ann = await server.open(id, { token: tokens[0] });
  for (let version = 0; version < until; version++) await ann.ask({ type: "act", version, action: add() });
  expect((await server.ok(`GET /matches/${id}/record`)).actions).toEqual(Array(until).fill({ seat: 0, ...add() }));
});

test("a crowd's messages wait for spare time, and a player's do not", async () => {
  const server = await serve();
  const { id, tokens } = await server.table("counter", ["Ann"]);
  const crowd = await Promise.all(Array.from({ length: 20 }, () => server.open(id)));
  const ann = await server.open(id, { token: tokens[0] });
  let release = () => {};
  const taken = new Promise<void>((resolve) => {
    release = resolve;
  });
  void inSpareTime("writes", () => taken);
  onTestFinished(release);
  for (const version of [0, 1]) await ann.ask({ type: "act", version, action: add() });
  expect(crowd.flatMap((tap) => tap.versions)).toEqual([]);
  release();
  await eventually(() => expect(crowd.map((tap) => tap.versions)).toEqual(crowd.map(() => [1, 2])));
});
