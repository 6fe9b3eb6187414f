import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { mcts, runBot } from "knockon/bots";
import { createClock, loadBot, loadGame } from "knockon/bots/node";
import { connectFour, lanes, maze } from "knockon/games";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { ROOT, run, scratch } from "../support/cli.ts";
import { begin, dropped, question } from "./games.ts";

const LONG = 50_000;
/** More than the pool adds to a limit. */
const GRACE = 100;
const UNRULY = join(import.meta.dirname, "fixtures/unruly.js");
const game = await loadGame("connect-four");
const bot = await loadBot(UNRULY);
const asked = question(connectFour, dropped([]));
const lines: string[] = [];
function log(line: string) {
  lines.push(line);
  if (line.startsWith("kill ")) process.kill(Number(line.slice(5)), "SIGKILL");
}
const clock = createClock({ workers: 1, memoryMb: 64, log });
afterAll(() => clock.close());

function think(deed: string, more: object = {}, on = clock) {
  return on.think({ ...asked, game, bot, situation: { ...asked.situation, deed } as never, timeMs: LONG, ...more });
}

/** Stops this thread's time, once the worker is idle, and gives the function that moves it on. */
async function stopTime() {
  await think("behave");
  lines.length = 0;
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] });
  onTestFinished(() => void vi.useRealTimers());
  return vi.advanceTimersByTimeAsync;
}

/** Waits for the bot's output. `vi.waitFor` would move the fake time on. */
async function printed(count: number) {
  while (lines.length < count) await sleep(5);
}

function ownClock(options) {
  const own = createClock({ workers: 1, ...options });
  onTestFinished(() => own.close());
  return own;
}

function isRunning(pid: number) {
  try {
    process.kill(pid, 0);
    // An orphan that has ended may stay listed until it is reaped.
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

const BEHAVED = { action: asked.legal[1], fallback: null };

test.each([
  ["loop", 100, "timeout", /100 ms/],
  ["wait", 100, "timeout", /100 ms/],
  ["flood", 100, "timeout", /100 ms/],
  ["throw", LONG, "error", /unruly\.js:\d+: out of ideas/],
  ["recurse", LONG, "error", /call stack/],
  ["stray", LONG, "error", /out of ideas/],
  ["illegal", LONG, "illegal", /99/],
  ["exit", LONG, "exit", /code 3/],
  ["kill", LONG, "exit", /worker ended/],
  ["objects", LONG, "memory", /64 MB/],
  ["arrays", LONG, "memory", /64 MB/],
  ["buffers", LONG, "memory", /64 MB/],
])("the deed %s ends in a legal action, and the next turn works", async (deed, timeMs, fallback, detail) => {
  const decision = await think(deed, { timeMs });
  expect(decision).toMatchObject({ fallback, detail: expect.stringMatching(detail) });
  expect(asked.legal).toContainEqual(decision.action);
  expect(await think("behave")).toMatchObject(BEHAVED);
});

test("a bot that offers and then hangs plays its last legal offer, however many came before", async () => {
  const advance = await stopTime();
  const decision = think("dither");
  await printed(1);
  await advance(LONG + GRACE);
  expect(await decision).toMatchObject({ action: asked.legal[5], fallback: "timeout" });
});

test("a bot that hangs under a budget in iterations is stopped too", async () => {
  const advance = await stopTime();
  const decision = think("offer", { timeMs: undefined, iterations: 1 });
  await printed(1);
  await advance(5000 + GRACE);
  expect(await decision).toMatchObject({ action: asked.legal[5], fallback: "timeout" });
});

test("what a bot prints reaches the log, up to a limit, though it hangs", async () => {
  const advance = await stopTime();
  const decision = think("chatter");
  await printed(201);
  await advance(LONG + GRACE);
  await decision;
  expect(lines.slice(0, 2)).toEqual(["thinking", "hard"]);
  expect(lines).toHaveLength(201);
});

test("a loop that a bot leaves behind does not cost the next one its turn", async () => {
  lines.length = 0;
  await think("linger");
  await printed(1);
  expect(await think("behave")).toMatchObject(BEHAVED);
});

test("the event loop stays free, and queueing and loading do not count against the limit", async () => {
  const advance = await stopTime();
  const turns = Promise.all([think("pidAndLoop", { timeMs: 1000 }), think("behave", { timeMs: 900 })]);
  // The line can arrive only if this thread is free while the bot loops.
  await printed(1);
  await advance(1000 + GRACE);
  const [first, second] = await turns;
  expect(first.ms).toBeGreaterThanOrEqual(1000);
  expect(second).toMatchObject(BEHAVED);
});

test("an answer in time counts although the host was held up past the limit", async () => {
  await think("behave");
  const decision = think("behave", { timeMs: 300 });
  await new Promise(setImmediate);
  for (const end = performance.now() + 700; performance.now() < end; );
  expect(await decision).toMatchObject(BEHAVED);
});

test("the minimum time holds back the decision, but not the worker", async () => {
  const advance = await stopTime();
  const decided = vi.fn();
  const held = think("behave", { minMs: LONG }).finally(decided);
  expect(await think("illegal")).toMatchObject({ fallback: "illegal" });
  await advance(LONG - 1);
  expect(decided).not.toHaveBeenCalled();
  await advance(1);
  expect((await held).ms).toBeLessThan(LONG);
});

test("a turn can be given up while it thinks, queues or waits out its minimum", async () => {
  const controller = new AbortController();
  const { signal } = controller;
  const turns = [think("behave", { signal, minMs: LONG }), think("pidAndLoop", { signal }), think("loop", { signal })];
  lines.length = 0;
  await vi.waitFor(() => expect(lines).toHaveLength(1), LONG);
  controller.abort("enough");
  for (const turn of await Promise.allSettled(turns)) expect(turn).toEqual({ status: "rejected", reason: "enough" });
  await expect(think("behave", { signal })).rejects.toBe("enough");
  expect(await think("behave")).toMatchObject(BEHAVED);
  expect(isRunning(Number(lines[0]))).toBe(false);
});

test("with iterations, a worker decides as the calling thread does, with or without the list", async () => {
  const searcher = await loadBot("mcts");
  for (const [rules, seats] of [
    [connectFour, 2],
    [maze, 3],
  ] as const) {
    const loaded = await loadGame(rules.id);
    const turn = { ...question(rules, begin(rules, seats)), iterations: 60 };
    const actions = [];
    for (const legal of [turn.legal, undefined]) {
      const { action } = await runBot({ ...turn, legal, game: loaded.game, bot: mcts });
      const decision = await clock.think({ ...turn, legal, game: loaded, bot: searcher });
      expect(decision).toMatchObject({ action, fallback: null });
      actions.push(action);
    }
    // Without a list, the maze's forms are searched a decision at a time, which is another search.
    if (rules === connectFour) expect(actions[0]).toEqual(actions[1]);
  }
});

test("workers think side by side, and closing ends them and their turns", async () => {
  const pids: number[] = [];
  const own = ownClock({ workers: 2, log: (line) => pids.push(Number(line)) });
  const turns = Promise.allSettled([1, 2, 3].map(() => think("pidAndLoop", {}, own)));
  await vi.waitFor(() => expect(pids).toHaveLength(2), LONG);
  await own.close();
  expect(pids.filter(isRunning)).toEqual([]);
  for (const turn of await turns) expect(turn).toMatchObject({ reason: { code: "clock-closed" } });
  await expect(think("behave", {}, own)).rejects.toMatchObject({ code: "clock-closed" });
});

describe("a host's end", () => {
  const host = (deed: string) => [
    "--input-type=module",
    "-e",
    `import { createClock, loadBot, loadGame } from "knockon/bots/node";
     const players = { game: await loadGame("connect-four"), bot: await loadBot(${JSON.stringify(UNRULY)}) };
     const asked = ${JSON.stringify({ ...asked, situation: { ...asked.situation, deed } })};
     console.log((await createClock().think({ ...players, ...asked, timeMs: ${LONG} })).fallback);`,
  ];

  test("an idle clock lets it exit, and a bot's output stays out of its own", async () => {
    expect(await run(process.execPath, host("pid"))).toEqual({
      code: 0,
      stdout: "null\n",
      stderr: expect.stringMatching(/^\d+\n$/),
    });
  });

  test("killing it leaves no bot running", async () => {
    const child = spawn(process.execPath, host("pidAndLoop"), { cwd: ROOT });
    const pid = Number(await once(child.stderr, "data"));
    expect(isRunning(pid)).toBe(true);
    child.kill("SIGKILL");
    await vi.waitFor(() => expect(isRunning(pid)).toBe(false), LONG);
  });
});

describe("a bot's file", () => {
  const source = (place: number) => `import type { Bot } from "knockon/bots";
    export default { id: "mine", think: (turn) => turn.legal[${place}] } satisfies Bot;`;

  test("is loaded afresh when the host has done so, and its loss is a fallback", async () => {
    const file = join(scratch({ "my bot.ts": source(2) }), "my bot.ts");
    expect((await think("", { bot: await loadBot(file) })).action).toEqual(asked.legal[2]);
    writeFileSync(file, source(4));
    expect((await think("", { bot: await loadBot(file) })).action).toEqual(asked.legal[4]);
    const lost = await loadBot(file);
    rmSync(file);
    expect(await think("", { bot: lost })).toMatchObject({
      fallback: "load",
      detail: expect.stringMatching(/no such/),
    });
    await expect(clock.warm({ game, bot: lost })).rejects.toMatchObject({ code: "unloadable" });
  });

  test("may not load for ever", async () => {
    const file = join(scratch({ "slow.js": source(0).replace(/import.*| satisfies Bot/g, "") }), "slow.js");
    const slow = await loadBot(file);
    writeFileSync(file, "for (;;);");
    expect(await think("", { bot: slow }, ownClock({ loadMs: 500 }))).toMatchObject({ fallback: "load" });
  });

  test.each([
    ["export const x = 1;", /exports no bot/],
    ["export default { think() {} };", /exports no bot/],
    ['export const a = { id: "a", think() {} }, b = { id: "b", think() {} };', /2 bots and no default/],
    ["export default {\n  id: ,\n};", /bad\.ts:2/],
  ])("is refused if it is %j", async (text, message) => {
    await expect(loadBot(join(scratch({ "bad.ts": text }), "bad.ts"))).rejects.toThrow(message);
  });
});

test("bots are found by id, and a wrong one gets the list", async () => {
  expect((await loadBot("MCTS")).bot).toBe(mcts);
  expect((await loadBot("pathfinder", maze)).source).toBe("pathfinder");
  await expect(loadBot("mtcs")).rejects.toThrow(/Did you mean "mcts".*random, greedy, mcts, alphabeta, pathfinder/);
  await expect(loadBot("alphabeta", lanes)).rejects.toThrow(/cannot play lanes\. These can: easy/);
  await expect(loadBot("alphabeta", maze, 3)).rejects.toThrow(/with 3 seats/);
});

test.each([{ workers: 0 }, { workers: Number.NaN }, { memoryMb: 1 }, { loadMs: -1 }])("%o is refused", (options) => {
  expect(() => createClock(options)).toThrow(Object.keys(options)[0]);
});
