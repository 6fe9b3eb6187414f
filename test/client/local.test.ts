import { unwrap } from "knockon";
import { createPlayer, playLocally, replayHistory, replayRecord } from "knockon/client";
import { connectFour } from "knockon/games";
import { expect, test, vi } from "vitest";
import sealedBids from "../../examples/sealed-bids/game.ts";
import { secrets } from "./fixtures/secrets.ts";
import { skirmish } from "./fixtures/skirmish.ts";

const DRAW = { type: "draw", input: null } as const;
const ATTACK = { type: "attack", input: null } as const;
const until = (check: () => unknown) => vi.waitUntil(check, { timeout: 20_000, interval: 2 });
const markers = (value: unknown) => [...new Set(JSON.stringify(value).match(/marker-\d/g))];
const first = async ({ legal }: any) => ({ action: legal[0] });
const codeOf = (work: () => unknown) => {
  try {
    return work();
  } catch (error: any) {
    return error.code;
  }
};

test("with no secrets, the screen passes to whoever is next, and undo is the last person's", async () => {
  const client = playLocally(skirmish, { seats: [{ name: "Ann" }, {}] });
  await client.submit(ATTACK);
  expect(client.get()).toMatchObject({ seat: 1, handover: null, canUndo: true, seats: [{ name: "Ann" }, {}] });
  expect((await client.undo()).ok).toBe(true);
  expect(client.get().seat).toBe(0);
  expect(client.get().history.at(-1)?.situation.view.health).toBe(10);
});

test("people on one screen never see each other's secrets, and each is played what it missed", async () => {
  const client = playLocally(secrets, { seats: [{}, {}] });
  const player = createPlayer(client, { pauseMs: 0 });
  const begun: number[] = [];
  player.on("follow", () => void begun.push(player.get().position!.version));
  const leaks: unknown[] = [];
  player.subscribe(() => {
    const { seat } = client.get();
    leaks.push(...markers([client.get(), player.get()]).filter((marker) => marker !== `marker-${seat}`));
  });
  expect(client.get()).toMatchObject({ seat: null, handover: 0 });
  expect(await client.submit(DRAW)).toMatchObject({ error: { code: "no-seat" } });
  for (const seat of [0, 1, 0]) {
    expect(client.get().handover).toBe(seat);
    expect(client.legalActions()).toEqual([]);
    client.viewAs(null);
    client.viewAs(seat);
    await client.submit(DRAW);
    await until(() => player.get().caughtUp);
    expect(markers(player.get().view)).toEqual([`marker-${seat}`]);
  }
  expect(leaks).toEqual([]);
  expect(begun).toEqual([0, 1, 0, 1, 2, 2, 3]);
});

test("a bot is given its own situation only, and its seat cannot be looked into", async () => {
  const told: unknown[] = [];
  const think = (turn: any) => first(told[told.push(turn) - 1]);
  const client = playLocally(secrets, { seats: [{ bot: "a" }, {}], seed: "the-seed", think });
  await until(() => client.legalActions().length);
  expect(markers(told)).toEqual(["marker-0"]);
  expect(JSON.stringify(told)).not.toContain("the-seed");
  expect(markers(client.get())).toEqual(["marker-1"]);
  expect(client.viewAs(0)).toMatchObject({ error: { code: "bad-seat" } });
});

test.each([
  ["error", () => Promise.reject(new Error("no"))],
  ["illegal", async () => ({ action: { type: "drop", input: 99 } })],
  ["timeout", async (turn: any) => ({ ...(await first(turn)), fallback: "timeout" })],
])("a match of bots ends although they fall back: %s", async (fallback, think) => {
  const client = playLocally(connectFour, { seats: [{ bot: "a" }, { bot: "b" }], think });
  await until(() => client.get().status === "over");
  expect(client.get().seats.map((seat) => seat.fallback)).toEqual([fallback, fallback]);
});

test("a bot thinks once in a simultaneous turn, and is stopped by close", async () => {
  const turns: any[] = [];
  const think = (turn: any) => new Promise<never>(() => turns.push(turn));
  const client = playLocally(sealedBids, { seats: [{}, { bot: "a" }], think });
  await until(() => turns.length);
  unwrap(await client.submit(client.legalActions()[0]));
  expect(turns[0].signal.aborted).toBe(false);
  client.close();
  expect(turns.map(({ signal }) => signal.aborted)).toEqual([true]);
  expect(await client.resign()).toMatchObject({ error: { code: "closed" } });
});

test("a saved record resumes the match without playing it again", async () => {
  let saved = "";
  const seats = [{}, { bot: "a" }];
  const client = playLocally(connectFour, { seats, think: first, save: (record) => (saved = JSON.stringify(record)) });
  await client.submit({ type: "drop", input: 3 });
  client.close();
  const again = playLocally(connectFour, { seats, think: first, record: JSON.parse(saved) });
  expect(again.get().history).toEqual(client.get().history);
  expect(createPlayer(again).get()).toMatchObject({ caughtUp: true, position: { version: 1 } });
  await until(() => again.get().history.length === 3);
  await again.rematch();
  expect(again.get().history).toHaveLength(1);
});

test("a refusal changes nothing, and a failed save loses no action", async () => {
  let full = false;
  const save = () => {
    if (full) throw new Error("quota");
  };
  const client = playLocally(skirmish, { seats: [{}, {}], save });
  const before = client.get();
  expect(await client.submit({ type: "fumble", input: null })).toMatchObject({ error: { code: "rule-error" } });
  expect(await client.submit(null as any)).toMatchObject({ error: { code: "bad-action" } });
  expect(client.get()).toBe(before);
  full = true;
  expect((await client.submit(ATTACK)).ok).toBe(true);
  expect(client.get()).toMatchObject({ error: { code: "not-saved" }, history: { length: 2 } });
});

test("what does not fit the game is refused by name", async () => {
  const record = unwrap(await playLocally(secrets, { seats: [{}, {}] }).record());
  expect([
    codeOf(() => playLocally(skirmish, { seats: [{}] })),
    codeOf(() => playLocally(skirmish, { seats: [{}, { bot: "a" }] })),
    codeOf(() => playLocally(connectFour, { seats: [{}, {}], options: { rows: 1 } })),
    codeOf(() => playLocally(skirmish, { seats: [{}, {}], record })),
    codeOf(() => playLocally(secrets, { seats: [{}, {}, {}], record })),
    codeOf(() => replayRecord(secrets, null as any)),
    codeOf(() => replayRecord(secrets, record, { seat: 2 })),
  ]).toEqual(["bad-seats", "no-think", "bad-options", "wrong-game", "bad-seats", "bad-record", "bad-seat"]);
});

test("a seat's replay equals what it saw, and cannot be played in", async () => {
  const client = playLocally(secrets, { seats: [{}, { bot: "a" }], think: first });
  while (client.get().status !== "over") {
    await client.submit(DRAW);
    await until(() => client.legalActions().length || client.get().status === "over");
  }
  const replay = replayRecord(secrets, unwrap(await client.record()));
  expect(markers(replay.get())).toEqual([]);
  replay.viewAs(0);
  expect(replay.get().history).toEqual(client.get().history);
  expect(await replay.submit(DRAW)).toMatchObject({ error: { code: "unsupported" } });
  expect(replayHistory(client.get().history).viewAs(1)).toMatchObject({ error: { code: "bad-seat" } });
});
