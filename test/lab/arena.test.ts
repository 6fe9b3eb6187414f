import { appendFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { replay, unwrap } from "knockon";
import { loadGame } from "knockon/bots/node";
import { connectFour } from "knockon/games";
import { arena } from "knockon/lab";
import { describe, expect, test, vi } from "vitest";
import { contest } from "../../src/lab/arena/arena.ts";
import { prepare } from "../../src/lab/arena/plan.ts";
import { withExecutor } from "../../src/lab/arena/run.ts";
import { Schedule } from "../../src/lab/arena/schedule.ts";
import { knockon, scratch } from "../support/cli.ts";
import { background, botFile, fixture, PATIENT, untimed } from "./support.ts";

const DUEL = { game: "connect-four", bots: ["mcts", "random"], iterations: 20, games: 21, workers: 1 };
const PICKS = { game: fixture("picks.ts"), iterations: 1, workers: 1 };

describe("the schedule", () => {
  const schedule = (bots: number, seats: number, more = {}) =>
    new Schedule({ bots: Array(bots).fill({}), seats, seed: "s", ...more } as any);

  test.each([
    [2, 2],
    [3, 2],
    [5, 3],
    [2, 3],
    [2, 4],
    [4, 4],
    [3, 1],
    [1, 2],
    [40, 8],
  ])("gives each of %i bots each of %i seats once in a set, on one seed", (bots, seats) => {
    const made = schedule(bots, seats);
    const seeds = new Set();
    for (let set = 0; set < 20; set++) {
      const fixtures = Array.from({ length: made.size }, (_, i) => made.fixture(set * made.size + i));
      const playing = [...new Set(fixtures.flatMap(({ lineup }) => lineup))].sort();
      for (let seat = 0; seat < seats; seat++)
        expect(fixtures.map(({ lineup }) => lineup[seat]).sort()).toEqual(playing);
      for (const { seed } of fixtures) seeds.add(seed);
      expect(seeds.size).toBe(set + 1);
    }
  });

  test("meets every pair of bots in every variant equally often", () => {
    const made = schedule(4, 2, { vary: { size: [1, 2, 3] } });
    const games = Array.from({ length: 12 * 3 }, (_, game) => made.fixture(game));
    expect(new Set(games.map(({ lineup, variant }) => `${lineup} ${variant}`)).size).toBe(36);
  });
});

test("the command prints the contract's JSON, and nothing else", async () => {
  const args = "arena connect-four --bots random,mcts,random --games 30 --iterations 50 --seed a --workers 1 --json";
  const { code, stdout, stderr } = await knockon(args.split(" "));
  const { games, bots, pairs } = JSON.parse(stdout);
  expect([code, stderr, games, pairs.length]).toEqual([0, "", 30, 3]);
  expect(bots.map(({ id, name }) => `${id}, ${name}`)).toEqual([
    "random, random #1",
    "mcts, mcts",
    "random, random #3",
  ]);
  for (const { wins, draws, losses, fallbacks, longestMs } of bots)
    expect([wins + draws + losses, fallbacks, longestMs > 0]).toEqual([20, 0, true]);
  expect(bots[1].rating.low).toBeGreaterThan(bots[0].rating.value);
});

test("results are the same on one thread and on two, and their records replay to them", async () => {
  const records = scratch();
  const one = await arena({ ...DUEL, records });
  expect(untimed(await arena({ ...DUEL, workers: 2 }))).toEqual(untimed(one));
  const files = readdirSync(records).sort();
  const winners = files.map(
    (file) =>
      unwrap(replay(connectFour, JSON.parse(readFileSync(join(records, file), "utf8")))).match.outcome?.winners[0],
  );
  expect(files).toHaveLength(21);
  expect(winners.filter((seat, game) => seat === game % 2)).toHaveLength(one.bots[0].wins);
  expect(winners.filter((seat) => seat === 0)).toHaveLength(one.seats[0].wins);
});

test("a bot against itself is within its interval of a half about 95% of the time", async () => {
  const game = await loadGame(fixture("tic-tac-toe.ts"));
  const base = await prepare(game, ["random", "random"], { iterations: 1 });
  const held = await withExecutor({ workers: 1 }, async (executor) => {
    let count = 0;
    for (let run = 0; run < 200; run++) {
      const prepared = { ...base, plan: { ...base.plan, seed: `run ${run}` } };
      const { low, high } = (await contest(executor, {}, { prepared, games: 100, stage: "" })).bots[0].share;
      if (low <= 0.5 && 0.5 <= high) count++;
    }
    return count;
  });
  expect(held).toBeGreaterThanOrEqual(183);
  expect(held).toBeLessThanOrEqual(198);
});

test("untilDecided stops at the same game however the work is spread", async () => {
  const options = { ...DUEL, bots: ["random", "mcts@60"], games: 1000, untilDecided: true };
  const result = await arena(options);
  expect(result.verdict).toBe("second");
  expect(result.games).toBeLessThan(60);
  expect(untimed(await arena({ ...options, workers: 2 }))).toEqual(untimed(result));
  expect(await arena({ ...options, bots: ["random", "random"], margin: 0.15 })).toMatchObject({ verdict: "even" });
});

describe("resuming", () => {
  test("after the command is killed, no game is lost or counted twice", async () => {
    const journal = join(scratch({ "run.jsonl": "" }), "run.jsonl");
    const lines = () => readFileSync(journal, "utf8").split("\n").length;
    const args = "arena connect-four --bots mcts,random --iterations 20 --workers 1 --json".split(" ");
    // The first run is too long to finish, however late the kill comes.
    const first = background([...args, "--games", "1000000", "--resume", journal]);
    await vi.waitUntil(() => lines() > 10, PATIENT);
    await first.kill();
    const games = lines() + 100;
    appendFileSync(journal, '{"number":');
    const resumed = JSON.parse((await knockon([...args, "--games", `${games}`, "--resume", journal])).stdout);
    expect(untimed(resumed)).toEqual(untimed(await arena({ ...DUEL, games })));
  });

  test("a journal can be cut short, extended or saved by an editor, but not used for another run", async () => {
    const resume = join(scratch(), "run.jsonl");
    const whole = untimed(await arena(DUEL));
    await arena({ ...DUEL, games: 8, resume });
    const text = readFileSync(resume, "utf8");
    // Every line twice, as two commands at once would leave it.
    writeFileSync(resume, `\uFEFF${text}\n${text}`.replaceAll("\n", "\r\n"));
    const onProgress = vi.fn();
    expect(untimed(await arena({ ...DUEL, resume, onProgress }))).toEqual(whole);
    expect(readFileSync(resume, "utf8").match(/"number":/g)).toHaveLength(8 + 21);
    expect((await arena({ ...DUEL, games: 4, resume })).games).toBe(4);
    await expect(arena({ ...DUEL, seed: "other", resume })).rejects.toThrow("a run with another seed");
    await expect(arena({ ...DUEL, iterations: 21, resume })).rejects.toThrow("other bots or budgets");
  });

  test("a file that is no journal is left alone", async () => {
    const resume = join(scratch({ "notes.txt": "my notes" }), "notes.txt");
    await expect(arena({ ...DUEL, resume })).rejects.toThrow("not a journal");
    expect(readFileSync(resume, "utf8")).toBe("my notes");
  });

  test("a signal stops a run", async () => {
    const control = new AbortController();
    const onProgress = ({ done }) => done > 0 && control.abort(new Error("enough"));
    await expect(arena({ ...DUEL, games: 1e6, signal: control.signal, onProgress })).rejects.toThrow("enough");
  });
});

test.each([
  ["timeout", "for (;;);", { timeMs: 50 }],
  ["timeout", "return new Promise(() => {});", { timeMs: 50, iterations: 5 }],
  ["exit", "process.exit(3);", {}],
  ["error", "throw new Error('oops');", {}],
  ["illegal", "return { type: 'cheat' };", {}],
  ["memory", "const all = []; for (;;) all.push(new Array(1e6).fill(all.length));", { timeMs: 40_000 }],
])("a bot's %s is a counted fallback: %s", async (reason, think, budget) => {
  const folder = scratch({ "bad.js": botFile("bad", think) });
  const games = reason === "memory" ? 1 : 2;
  const { bots } = await arena({
    ...PICKS,
    ...budget,
    bots: [join(folder, "bad.js"), "random"],
    games,
    options: { rounds: 1 },
  });
  expect(bots).toMatchObject([
    { id: "bad", games, fallbacks: games, fallbackReasons: { [reason]: games }, firstFallback: expect.any(String) },
    { id: "random", fallbacks: 0 },
  ]);
});

test("what a bot prints stays out of the JSON, and one that exits as it loads is bad input", async () => {
  const cwd = scratch({
    "loud.js": `console.log("loaded"); setInterval(() => {}, 1000); ${botFile("loud", "console.log('hm'); return turn.legal[0];")}`,
    "quits.js": "process.exit(0);",
  });
  const run = (bot: string) =>
    knockon(["arena", "connect-four", "--bots", `${bot},random`, "--games", "1", "--iterations", "1", "--json"], {
      cwd,
    });
  expect(JSON.parse((await run("loud.js")).stdout).bots[0]).toMatchObject({ id: "loud", fallbacks: 0 });
  expect(await run("quits.js")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("quits.js: it ended while loading"),
  });
});

describe("faulty rules", () => {
  const game = (apply: string) =>
    join(
      scratch({
        "game.js": `export default { id: "g", version: 1, seats: { min: 2, max: 2 }, setup: () => ({}),\nactions: { go: { apply(state, input, ctx) { ${apply} } } } };`,
      }),
      "game.js",
    );
  const options = { bots: ["random", "random"], games: 4, iterations: 1, workers: 1 };

  test("an endless game is stopped, and is a draw", async () => {
    const result = await arena({ ...options, game: game("ctx.endTurn();"), maxActions: 50 });
    expect(result).toMatchObject({
      unfinished: 4,
      bots: [{ draws: 4 }, { draws: 4 }],
      length: { actions: { max: 50 } },
    });
  });

  test("a rule that throws ends the run with its place", async () => {
    await expect(arena({ ...options, game: game("null.x;") })).rejects.toThrow(
      /game\.js:2: In game 0: The action "go" threw/,
    );
  });

  test("a rule that ends its thread ends the run", async () => {
    await expect(arena({ ...options, game: game("process.exit(1);") })).rejects.toMatchObject({ code: "stalled" });
  });
});

test.each([1, 3, 4])("a better bot is found with %i seats", async (seats) => {
  const { bots, verdict, pairs } = await arena({ ...PICKS, bots: ["greedy@20", "random"], seats, games: 80 });
  expect(verdict).toBe("first");
  expect(pairs).toMatchObject([{ games: seats === 1 ? 40 : 80 }]);
  expect(bots[0].score!.low).toBeGreaterThan(bots[1].score!.high);
});

test.each([
  [{ decks: ["gold", "tin"] }, "gold"],
  [{ "gift0/gift1": [4, 0] }, 4],
])("a seat's option is told apart from the seat: %j", async (eachSeat, value) => {
  const { seatOptions, variants, seats } = await arena({ ...PICKS, bots: ["random", "random"], games: 800, eachSeat });
  expect(seatOptions[0]).toMatchObject({ value, games: 400 });
  expect(seatOptions[0].share.low).toBeGreaterThan(0.68);
  expect(seatOptions[1].share.value).toBeCloseTo(1 - seatOptions[0].share.value);
  expect(variants.map(({ games }) => games)).toEqual([200, 200, 200, 200]);
  expect(variants[1].seats[0].share.low).toBeGreaterThan(0.6);
  expect(Math.abs(seats[0].share.value - 0.5)).toBeLessThan(0.07);
});

test("games that repeat are counted, and an opening varies them", async () => {
  const options = {
    ...DUEL,
    bots: [join(scratch({ "first.js": botFile("first", "return turn.legal[0];") }), "first.js")],
    games: 6,
  };
  expect((await arena(options)).repeats).toBe(5);
  expect((await arena({ ...options, opening: 4 })).repeats).toBe(0);
});

test.each([
  ["--bots mtcs,random", /There is no bot "mtcs".*Name one of/],
  ["--bots mcts,random --seats 3", /seats must be a whole number from 2 to 2/],
  ["--bots mcts@0,random", /iterations must be/],
  ["--bots mcts --until-decided", /takes two bots/],
  ["--bots mcts,random --vary columns=5,99", /options.columns/],
  ["--bots mcts,random --html nowhere/report.html", /nowhere.report.html: its folder does not exist/],
  ["--bots mcts,random --db games.db", /needs a PostgreSQL URL/],
])("bad input is one line and exit code 2: %s", async (args, message) => {
  const { code, stdout, stderr } = await knockon(["arena", "connect-four", ...args.split(" ")]);
  expect([code, stdout, stderr.trim().split("\n").length]).toEqual([2, "", 1]);
  expect(stderr).toMatch(message);
});
