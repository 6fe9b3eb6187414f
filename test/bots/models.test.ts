// A model as a bot: from code, from its file, and as the `hard` of the game that it lies beside.
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import fc from "fast-check";
import { createRandom, type Game, makeRecord, rulebook, simulate, unwrap, viewFor } from "knockon";
import { type Bot, easy, hard, mcts, medium, runBot, steered, trained } from "knockon/bots";
import { createClock, loadBot, loadGame } from "knockon/bots/node";
import { connectFour, lanes } from "knockon/games";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { cellCode } from "../../src/bots/model/features/grid.ts";
import { readModel, writeModel } from "../../src/bots/model/format.ts";
import { merge, newModel, practise } from "../../src/bots/model/learn/index.ts";
import { Player } from "../../src/bots/model/player.ts";
import { bestAction, reviewerOf } from "../../src/bots/review/index.ts";
import { readModelFile } from "../../src/node/model-file.ts";
import { serve as serveCommand } from "../client/support.ts";
import { serve } from "../server/support/harness.ts";
import { wire } from "../server/support/wire.ts";
import { knockon, ROOT, scratch } from "../support/cli.ts";
import { begin, choose, decide, dropped, pickGame, question } from "./games.ts";

/**
 * Seat 0 picks a number, and wins a few actions later if it is the lucky one. A model learns that number. It is then
 * tried where no number is lucky, so a bot that picks it has used that model.
 */
const RULES = `(rules, lucky, version) => rules.game({
  id: "lucky", version, seats: { min: 2, max: 3 }, setup: () => ({ picked: null, left: 6 }),
  actions: { pick: rules.action({
    choices: (state) => (state.picked === null ? [...Array(20).keys()] : [-1]),
    apply(state, number, ctx) {
      state.picked ??= number;
      if (--state.left > 0) ctx.endTurn();
      else ctx.endGame({ winners: [state.picked === lucky ? 0 : 1] });
    },
  }) },
})`;
const luckyGame = (lucky: number | null = null, version = 1): Game =>
  new Function(`return ${RULES}`)()(rulebook(), lucky, version);
const gameFile = (version = 1) =>
  `import { rulebook } from "knockon"; export default (${RULES})(rulebook(), null, ${version});`;

function modelFor(lucky: number, version = 1) {
  const game = luckyGame(lucky, version);
  const model = newModel(game, { seats: [2], options: {}, seed: "model" });
  return writeModel(merge(model, [practise(game, model, { seed: "lesson", games: 3000, progress: 0 })]));
}

const [SEVEN, TWELVE] = [modelFor(7), modelFor(12)];
const DAMAGED = SEVEN.replace(/("weights":\s*".{8})(.)/, (_, head, char) => head + (char === "A" ? "B" : "A"));
const ITERATIONS = 3;
const SEEDS = ["a", "b", "c", "d"];

async function picks(bot: Bot, game: Game, seats = 2) {
  const inputs = [];
  for (const seed of SEEDS) inputs.push((await choose(bot, game, begin(game, seats), ITERATIONS, seed)).input);
  return inputs;
}
const always = (number: number) => SEEDS.map(() => number);
const withModel = (text: string) => ({ ...luckyGame(), model: vi.fn(async () => JSON.parse(text)) });
const warnings = () => vi.spyOn(console, "warn").mockImplementation(() => {}).mock.calls;

afterEach(() => vi.restoreAllMocks());

test("a hint takes its action, and a review its chances, from the game's model", async () => {
  const game = withModel(SEVEN);
  const best = await bestAction({ ...question(game, begin(game, 2)), game, seed: "a", iterations: ITERATIONS });
  expect(best.input).toBe(7);
  const record = makeRecord(game, { seats: 2, seed: "" }, [{ seat: 0, ...best }]);
  const { chances } = await unwrap(reviewerOf(game, record, { iterations: 1 })).judge(0);
  expect(chances[0]).toBeGreaterThan(0.6);
});

test.each([
  [null, 0, 1],
  [0, 1, 2],
  [0, 1, -1],
  [0, 0.5, 1],
  ["", 1, 2],
  ["", "X", "O"],
  [null, true, false],
])("a model tells apart the cells %j, %j and %j", (...cells) => {
  expect(new Set(cells.map(cellCode)).size).toBe(3);
});

test.each<[string, (cells: string[]) => unknown, boolean]>([
  ["one text", (cells) => cells.join(""), true],
  ["lines of one text", (cells) => cells.join("").replace(/.{5}(?=.)/g, "$&\n"), true],
  ["rows of text", (cells) => cells.join("").match(/.{5}/g), true],
  ["codes of cards", (cells) => [0, 5, 10, 15, 20].map((at) => `c${cells.slice(at, at + 4).join("")}`), false],
])("a model finds whether a view that holds %s is a grid", (_kind, write, isGrid) => {
  const game = pickGame(25, (picks, ctx) => (picks.length < 14 ? ctx.endTurn() : ctx.endGame({ winners: [] })), {
    features: ({ picks }) => ({
      board: write(Array.from({ length: 25 }, (_, cell) => ".XO"[(picks.indexOf(cell) % 2) + 1])),
    }),
  });
  const { position } = new Player(game, newModel(game, { seats: [2], options: null, seed: "model" }));
  position.read({ ...begin(game, 2), state: { picks: [7, 8] } }, 0);
  const filled = [...(position.grid?.codes ?? [])].flatMap((code, cell) => (code === cellCode(".") ? [] : cell));
  expect(filled).toEqual(isGrid ? [7, 8] : []);
});

test("after a swap, a model reads the grid as it would with the colours the other way round", () => {
  const model = newModel(connectFour, { seats: [2], options: [{}, { fair: true }], seed: "model" });
  const { position } = new Player(connectFour, model);
  const patterns = (columns: number[]) => {
    const match = dropped(columns, { fair: true });
    position.read(match, match.active[0]);
    return position.features.copy().wide;
  };
  expect(patterns([3, -1, 2, 2, 4])).toEqual(patterns([3, 2, 2, 4]));
  expect(patterns([3, -1, 2, 2, 4])).not.toEqual(patterns([3, 2, 4, 2]));
});

describe("trained", () => {
  test("searches with its model", async () => {
    expect(await picks(trained(JSON.parse(SEVEN)), luckyGame())).toEqual(always(7));
    expect(await picks(mcts, luckyGame())).not.toEqual(always(7));
  });

  test("refuses a damaged model, other rules, other seats, and a game that cannot be searched", async () => {
    expect(() => trained(JSON.parse(DAMAGED))).toThrow(expect.objectContaining({ code: "bad-model" }));
    const bot = trained(JSON.parse(SEVEN), "seven");
    const blind = { ...luckyGame(), view: (state) => state };
    for (const [game, seats, cause] of [
      [luckyGame(null, 2), 2, /"seven".*version/],
      [{ ...luckyGame(), id: "other" }, 2, /"seven".*trained on "lucky", not on "other"/],
      [{ ...luckyGame(), actions: { take: luckyGame().actions.pick } }, 2, /"seven".*without the action "take"/],
      [{ ...luckyGame(), features: () => ({}) }, 2, /"seven".*without features/],
      [luckyGame(), 3, /"seven".*seats/],
      [blind, 2, /"seven".*no sample/],
    ] as const) {
      expect(bot.supports!(game, seats)).toBe(false);
      const decision = await runBot({ ...question(game, begin(game, seats)), game, bot, iterations: 1 });
      expect(decision).toMatchObject({ fallback: "load", detail: expect.stringMatching(cause) });
    }
  });

  test("decides the same in matches that look alike to it, whatever it has decided before", async () => {
    const model = newModel(lanes, { seats: [2], options: {}, seed: "model" });
    const lesson = practise(lanes, model, { seed: "lesson", games: 6, progress: 0 });
    const file = JSON.parse(writeModel(merge(model, [lesson])));
    const [used, random] = [trained(file), createRandom("alike")];
    const world = simulate(lanes, begin(lanes));
    for (let taken = 0; taken < 16 && !world.match.outcome; taken++) {
      const { match } = world.clone();
      const [seat] = match.active;
      const state = lanes.sample!(viewFor(lanes, match, seat), seat, random);
      const alike = { ...match, state, random: begin(lanes, 2, undefined, `other ${taken}`).random };
      expect(alike.state).not.toEqual(match.state);
      const { action } = await decide(used, lanes, match, 20);
      expect((await decide(trained(file), lanes, alike, 20)).action).toEqual(action);
      world.apply(action, seat);
    }
  });
});

describe("a game's model", () => {
  test("is loaded once, by hard alone, and is left out for other seats", async () => {
    const game = withModel(SEVEN);
    for (const bot of [easy, medium, mcts]) await picks(bot, game);
    expect(game.model).not.toHaveBeenCalled();
    expect(await picks(hard, game)).toEqual(always(7));
    expect(await picks(hard, game, 3)).toEqual(await picks(mcts, game, 3));
    expect(game.model).toHaveBeenCalledOnce();
  });

  test("is loaded outside the decision's time", async () => {
    let time = 0;
    const slowly = async () => {
      time += 60_000;
      return JSON.parse(SEVEN);
    };
    const game = { ...luckyGame(), model: slowly };
    const asked = { ...question(game, begin(game, 2)), game, bot: hard, iterations: ITERATIONS, now: () => time };
    expect(await runBot(asked)).toMatchObject({ action: { input: 7 }, ms: 0 });
  });

  test("reaches bots that are built on hard, whose answer is a promise only while it loads", async () => {
    const promised: boolean[] = [];
    const think: Bot["think"] = (turn) => {
      const answer = hard.think(turn);
      promised.push(answer instanceof Promise);
      return answer;
    };
    expect(await picks({ id: "own", think }, withModel(SEVEN))).toEqual(always(7));
    await picks({ id: "own", think }, luckyGame());
    expect(promised).toEqual([true, ...Array(7).fill(false)]);
    expect(await picks(steered(hard), withModel(SEVEN))).toHaveLength(SEEDS.length);
  });

  test.each([
    ["damaged", async () => JSON.parse(DAMAGED)],
    ["out of reach", () => Promise.reject(new Error("offline"))],
  ])("that is %s leaves hard to search plainly, with one warning", async (_, model) => {
    const warned = warnings();
    const game = { ...luckyGame(), model };
    expect(await picks(hard, game)).toEqual(await picks(mcts, game));
    expect(warned).toEqual([[expect.stringMatching(/^The model of lucky.*"hard" plays without a model\.$/)]]);
  });

  test("of a shipped game is not inlined by a bundler", async () => {
    const stdin = { contents: 'export * from "knockon/games";', resolveDir: ROOT };
    const { metafile } = await build({ stdin, bundle: true, format: "esm", write: false, metafile: true });
    const inputs = Object.keys(metafile.inputs);
    expect(inputs.filter((file) => /model[^/]*$/.test(file) && file.includes("games/"))).toEqual([
      "dist/games/model-file.js",
    ]);
  });
});

const withSortedKeys = (_key: string, value) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;

describe("a model's file", () => {
  test.each([
    ["seven.json", "seven", SEVEN],
    ["seven", "seven", `\ufeff${JSON.stringify(JSON.parse(SEVEN), null, 2).replaceAll("\n", "\r\n")}`],
    ["sorted.json", "sorted", JSON.stringify(JSON.parse(SEVEN), withSortedKeys)],
    ["seven.js", "seven.js", SEVEN],
    ["seven.bin", "seven.bin", Buffer.from(`\ufeff${SEVEN}`, "utf16le")],
  ])("is a bot under the name %s", async (name, id, content) => {
    const { bot } = await loadBot(join(scratch({ [name]: content }), name), luckyGame(), 2);
    expect(bot.id).toBe(id);
    expect(await picks(bot, luckyGame())).toEqual(always(7));
  });

  test.each([
    ["cut short", SEVEN.slice(0, -40), "bad-model", /damaged/],
    ["changed", DAMAGED, "bad-model", /damaged/],
    ["of a later format", SEVEN.replace(/"formatVersion": \d+/, '"formatVersion": 99'), "bad-model", /Upgrade/],
    ["other JSON", "[1]", "bad-model", /not a trained model/],
    ["too large", " ".repeat(9 * 2 ** 20), "bad-file", /limit of 8 MB/],
    ["for other rules", modelFor(7, 2), "wrong-model", /version/],
  ])("that is %s is refused by its name", async (_, content, code, cause) => {
    const file = join(scratch({ "m.json": content }), "m.json");
    const error = await loadBot(file, luckyGame(), 2).catch((thrown) => thrown);
    expect(error).toMatchObject({ code, message: expect.stringMatching(cause) });
    expect(error.message.startsWith(file)).toBe(true);
  });

  test("with any bytes changed, added or lost is refused by its name, unless it still holds the same model", async () => {
    const file = join(scratch(), "m.json");
    const whole = Buffer.from(SEVEN);
    const original = readModel(JSON.parse(SEVEN), file);
    // Most of a file is weights, so half of the changes are aimed at what comes before them.
    const at = fc.oneof(fc.nat(SEVEN.indexOf('"steps"')), fc.nat(whole.length));
    const byte = fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from('{}[]",:-.e019 ')));
    const change = fc.tuple(at, fc.oneof(fc.nat(2), fc.nat(whole.length)), fc.array(byte, { maxLength: 2 }));
    const property = fc.asyncProperty(change, async ([from, lost, added]) => {
      writeFileSync(file, Buffer.concat([whole.subarray(0, from), Buffer.from(added), whole.subarray(from + lost)]));
      const { model, code, message } = await readModelFile(file).catch((error) => error);
      if (model) {
        expect(model.header).toEqual(original.header);
        expect(Buffer.from(model.weights.buffer).equals(Buffer.from(original.weights.buffer))).toBe(true);
      } else expect([code, message.slice(0, file.length)]).toEqual([expect.stringMatching(/^bad-(model|file)$/), file]);
    });
    await fc.assert(property, { seed: 1, numRuns: 400 });
  });

  test("plays under the clock, as does the one beside a game", async () => {
    const cwd = scratch({ "game.js": gameFile(), "game.model.json": SEVEN, twelve: TWELVE });
    const clock = createClock({ workers: 1 });
    onTestFinished(clock.close);
    const game = await loadGame(join(cwd, "game.js"));
    const asked = { ...question(game.game, begin(game.game, 2)), game, iterations: ITERATIONS };
    expect((await clock.think({ ...asked, bot: await loadBot("hard") })).action.input).toBe(7);
    expect((await clock.think({ ...asked, bot: await loadBot(join(cwd, "twelve")) })).action.input).toBe(12);
  });

  test("plays in an arena, beside another and a hard whose own model is stale", async () => {
    const cwd = scratch({ "game.js": gameFile(), "game.model.json": modelFor(7, 2), "a.json": SEVEN, b: TWELVE });
    const flags = ["--bots", "a.json,b,hard", "--seats", "2", "--games", "6", "--iterations", "3", "--workers", "1"];
    const { code, stdout, stderr } = await knockon(["arena", "game.js", ...flags, "--json"], { cwd });
    expect(code, stderr).toBe(0);
    expect(stderr).toMatch(/^knockon: game\.model\.json .*version.*"hard" plays without a model\.\n$/);
    expect(
      JSON.parse(stdout)
        .bots.map(({ id }) => id)
        .sort(),
    ).toEqual(["a", "b", "hard"]);
  });

  test("is refused by a server that has no game for it", async () => {
    const cwd = scratch({ "game.js": gameFile(2), "seven.json": SEVEN });
    const serving = serve(":memory:", { games: ["lanes", join(cwd, "game.js")], bots: [join(cwd, "seven.json")] });
    await expect(serving).rejects.toThrow(/seven\.json .*version/);
  });
});

async function firstPick(url: string, bot: string) {
  const server = wire(url);
  const { id } = await server.table("lucky", [{ bot, iterations: ITERATIONS, minMs: 0, timeMs: 10_000 }, "Bob"]);
  await expect.poll(async () => (await server.state(id)).version, { timeout: 30_000 }).toBe(1);
  return (await server.state(id)).view.picked;
}

test("serve offers a model's file, and under --watch picks up a new one beside the game", async () => {
  const cwd = scratch({ "game.js": gameFile(), "game.model.json": SEVEN, "twelve.json": TWELVE });
  const { url } = await serveCommand(["game.js", "--watch", "--bot", "twelve.json", "--workers", "1"], cwd);
  const index = async () => (await fetch(`${url}/screens/index.json`)).json();
  expect([await firstPick(url, "hard"), await firstPick(url, "twelve")]).toEqual([7, 12]);
  const before = await index();

  renameSync(join(cwd, "twelve.json"), join(cwd, "game.model.json"));
  const address = async () => (await index()).screens.lucky.model;
  await expect.poll(address, { timeout: 30_000 }).not.toBe(before.screens.lucky.model);
  expect(await firstPick(url, "hard")).toBe(12);
  expect(await (await fetch(url + (await address()))).json()).toEqual(JSON.parse(TWELVE));
  expect((await index()).watch).toEqual(before.watch);
});

test("build ships each version's own model, takes a new one for the same rules, and refuses a stale one", async () => {
  const cwd = scratch({ "game.js": gameFile(), "game.model.json": SEVEN });
  const built = () => knockon(["build", "game.js", "--from", "1"], { cwd });
  const shipped = (folder: string) => readFileSync(join(cwd, "dist", folder, "game.model.json"), "utf8");
  await built();
  writeFileSync(join(cwd, "game.model.json"), TWELVE);
  expect(await built()).toMatchObject({ code: 0, stdout: expect.stringContaining("with its model"), stderr: "" });
  expect(shipped(".")).toBe(TWELVE);

  writeFileSync(join(cwd, "game.js"), gameFile(2));
  expect(await built()).toMatchObject({ code: 2, stderr: expect.stringMatching(/^knockon: game\.model\.json .*\n$/) });
  rmSync(join(cwd, "game.model.json"));
  expect(await built()).toMatchObject({ code: 0, stdout: expect.not.stringContaining("model") });
  expect(existsSync(join(cwd, "dist/game.model.json"))).toBe(false);
  expect(shipped("versions/lucky/1")).toBe(TWELVE);
});
