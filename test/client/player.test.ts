import { createPlayer, playLocally, replayRecord } from "knockon/client";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { skirmish } from "./fixtures/skirmish.ts";

const ATTACK = { type: "attack", input: null } as const;
const tick = (ms = 0) => vi.advanceTimersByTimeAsync(ms);
const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

beforeEach(() => void vi.useFakeTimers());
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

async function begin(settings = {}) {
  const client = playLocally(skirmish, { seats: [{}, {}] });
  const player = createPlayer(client, settings);
  const shown: any[] = [];
  const unsubscribe = player.subscribe(() => shown.push(player.get()));
  await tick(1000);
  shown.length = 0;
  return { client, player, shown, unsubscribe, label: () => player.get().step?.label };
}

test("a step is its lead-in on the view before, the drawing, what follows, and a pause", async () => {
  const { client, player } = await begin();
  const began = Date.now();
  const calls: string[] = [];
  for (const [moment, ms] of [
    ["leadIn", 100],
    ["render", 10],
    ["follow", 50],
  ] as const) {
    player.on(moment, ({ step }) => {
      calls.push(`${Date.now() - began} ${moment} ${step.label} ${player.get().view?.units.join("")}`);
      return sleep(ms);
    });
  }
  await client.submit(ATTACK);
  await tick(5000);
  expect(calls).toEqual([
    "0 leadIn attack ab",
    "100 render attack ab",
    "110 follow attack ab",
    "560 leadIn destroy ab",
    "660 render destroy b",
    "670 follow destroy b",
    "1120 leadIn blast b",
    "1220 render blast b",
    "1230 follow blast b",
  ]);
});

test("nothing of a later step is visible, the outcome and the active seats included", async () => {
  const { client, player, shown } = await begin();
  player.on("follow", () => sleep(50));
  await client.submit(ATTACK);
  await client.submit(ATTACK);
  expect(client.get().status).toBe("over");
  await tick(10_000);
  const lines = shown.map(({ step, view, situation, caughtUp }) =>
    [step.label, view.health, `[${situation.active}]`, situation.outcome?.winners ?? "-", caughtUp].join(" "),
  );
  expect(lines.filter((line, i) => line !== lines[i - 1])).toEqual([
    "setup 10 [0] - false",
    "attack 10 [] - false",
    "destroy 10 [] - false",
    "blast 5 [] - false",
    "blast 5 [1] - false",
    "attack 5 [] - false",
    "destroy 5 [] - false",
    "blast 0 [] - false",
    "blast 0 [] 1 true",
  ]);
});

test("an animation that throws, rejects or hangs does not stall the player", async () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  const { client, player, label } = await begin({ pauseMs: 0, timeoutMs: 500 });
  const signals: AbortSignal[] = [];
  player.on("leadIn", () => {
    throw new Error("broken");
  });
  player.on("leadIn", () => Promise.reject(new Error("broken")));
  player.on("follow", ({ signal }) => new Promise(() => signals.push(signal)));
  await client.submit(ATTACK);
  await tick(499);
  expect(label()).toBe("attack");
  await tick(1001);
  expect(player.get().caughtUp).toBe(true);
  expect(signals.map(({ aborted }) => aborted)).toEqual([true, true, true]);
  expect(warn).toHaveBeenCalledTimes(6);
});

test("skip cuts an animation short and shows the end", async () => {
  const { client, player } = await begin();
  let signal!: AbortSignal;
  player.on("leadIn", (cue) => new Promise(() => ({ signal } = cue)));
  await client.submit(ATTACK);
  await tick(10);
  player.skip();
  const end = { caughtUp: true, coming: null, view: { health: 5 }, situation: { active: [1] } };
  expect(signal.aborted).toBe(true);
  expect(player.get()).toMatchObject(end);
  await tick(10_000);
  expect(player.get()).toMatchObject(end);
});

test("speed scales the pause and the cue's durations; reduced motion keeps the steps and drops the animations", async () => {
  const { client, player, label } = await begin({ speed: 4 });
  const lengths: number[] = [];
  player.on("follow", ({ duration }) => void lengths.push(duration(200)));
  await client.submit(ATTACK);
  await tick(99);
  expect(label()).toBe("attack");
  player.set({ reducedMotion: true });
  await tick(1);
  expect(label()).toBe("destroy");
  await tick(100);
  expect([label(), lengths]).toEqual(["blast", [50]]);
});

test("pause holds; next and back move by one step, however quickly they are called", async () => {
  const { client, player, label } = await begin();
  player.on("leadIn", () => sleep(100));
  await client.submit(ATTACK);
  await client.submit(ATTACK);
  await tick(150);
  player.set({ paused: true });
  await tick(5000);
  expect(label()).toBe("attack");
  player.next();
  player.next();
  await tick(50);
  player.next();
  await tick(5000);
  expect(player.get().position).toEqual({ version: 2, index: 0 });
  player.back();
  expect(player.get()).toMatchObject({ position: { version: 1, index: 2 }, caughtUp: false });
  player.set({ paused: false });
  await tick(5000);
  expect(player.get().caughtUp).toBe(true);
});

test("with no subscriber it stands still, and with a new one it goes on", async () => {
  const { client, player, unsubscribe, label } = await begin();
  await client.submit(ATTACK);
  await tick(10);
  unsubscribe();
  unsubscribe();
  expect(vi.getTimerCount()).toBe(0);
  await client.submit(ATTACK);
  expect(label()).toBe("attack");
  player.subscribe(() => {});
  await tick(5000);
  expect(player.get().situation?.outcome).toEqual({ winners: [1] });
});

test("a replay opens paused on the setup, seeks anywhere, and keeps its place for another seat", async () => {
  const { client } = await begin();
  await client.submit(ATTACK);
  await client.submit(ATTACK);
  const replay = replayRecord(skirmish, ((await client.record()) as any).value);
  const player = createPlayer(replay);
  player.subscribe(() => {});
  await tick(5000);
  expect(player.get()).toMatchObject({ paused: true, step: { type: "setup" } });
  player.seek(2, 1);
  replay.viewAs(1);
  expect(player.get()).toMatchObject({ view: { units: [], health: 5 }, situation: { seat: 1, outcome: null } });
  for (const [version, index, position] of [
    [99, 99, { version: 2, index: 2 }],
    [-5, -5, { version: 0, index: 0 }],
    [1.5, Number.NaN, { version: 1, index: 0 }],
  ] as const) {
    player.seek(version, index);
    expect(player.get().position).toEqual(position);
  }
});
