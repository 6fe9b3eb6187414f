import {
  existsSync,
  lstatSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { analyze, arena, train } from "knockon/lab";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { readModel } from "../../src/bots/model/format.ts";
import { describeResult, warningsOf } from "../../src/cli/train/display.ts";
import { NO_TOTALS, paceByGames, paceByTime } from "../../src/lab/train/rounds.ts";
import { RatingJudge, ScoreJudge } from "../../src/lab/train/strength.ts";
import { knockon, scratch } from "../support/cli.ts";
import { background, fixture, PATIENT } from "./support.ts";

const RULES = readFileSync(fixture("tic-tac-toe.ts"), "utf8");
const SHORT = { games: 600, seed: "s", workers: 1 };

const text = (file: string) => readFileSync(file, "utf8");
const headerOf = (file: string) => readModel(JSON.parse(text(file)), file).header;

function project(files = {}) {
  const folder = scratch({ "game.ts": RULES, ...files });
  return { folder, game: join(folder, "game.ts"), out: join(folder, "game.model.json") };
}

describe("a model of tic-tac-toe", () => {
  let model: string;
  const withModel = () => project({ "game.model.json": model });
  beforeAll(async () => {
    const folder = mkdtempSync(join(tmpdir(), "knockon-"));
    writeFileSync(join(folder, "game.ts"), RULES);
    model = text((await train({ ...SHORT, game: join(folder, "game.ts") })).out);
    rmSync(folder, { recursive: true });
  });

  test("is the same from the command, on other threads and under another name", async () => {
    const { folder: cwd } = project();
    const { stdout, stderr } = await knockon(
      "train game.ts --games 600 --seed s --workers 3 --out b --json".split(" "),
      { cwd },
    );
    expect(text(join(cwd, "b"))).toBe(model);
    expect(readdirSync(cwd).sort()).toEqual(["b", "game.ts"]);
    const result = JSON.parse(stdout);
    expect(result).toMatchObject({ games: 600, seats: [2], measure: "rating", saved: { games: 600, latest: true } });
    expect(result.curve[0].strength).toBeGreaterThan(0);
    expect(stderr).toMatch(/^100% \d+:\d\d, 600 games, Elo above random play \d+$/m);
    expect(describeResult(result)).toMatch(/600 +\d+ +█+\n\nThe model is in b\./);
    expect(headerOf(join(cwd, "b")).training).toEqual({
      games: 600,
      seconds: 0,
      command: "knockon train game.ts --games 600 --seed s",
      curve: result.curve,
    });
  });

  test("is trained further through a link, or afresh", async () => {
    const { folder, game, out } = withModel();
    const link = join(folder, "link");
    symlinkSync(out, link);
    const { resumed, curve } = await train({ game, out: link, games: 40, workers: 1 });
    expect([resumed, curve.at(-1)?.games, lstatSync(link).isSymbolicLink()]).toEqual([true, 640, true]);
    expect(headerOf(out).training).toMatchObject({
      games: 640,
      command: "knockon train game.ts --games 600 --seed s && knockon train game.ts --games 40",
    });
    expect(await train({ game, games: 8, fresh: true, workers: 1 })).toMatchObject({ resumed: false });
    expect(headerOf(out).training.games).toBe(8);
  });

  test("is left alone by a run for other rules or options", async () => {
    const { game, out } = withModel();
    const refusal = { code: "wrong-model", message: expect.stringContaining("--fresh") };
    await expect(train({ game: "connect-four", out })).rejects.toMatchObject(refusal);
    await expect(train({ game, options: { size: 4 } })).rejects.toMatchObject(refusal);
    expect(text(out)).toBe(model);
  });

  test("is the analysis's bot, and a journal notices when it changes", async () => {
    const { folder, game, out } = withModel();
    const resume = join(folder, "run.jsonl");
    const settings = { game, games: 4, iterations: 8, workers: 1 };
    const { bot, trust } = await analyze({ ...settings, ladder: 0, resume });
    expect([bot.id, trust?.model]).toEqual(["hard", { games: 600, options: [{}], sameOptions: true }]);
    const duel = { ...settings, bots: [`${out}@4`, "random"], resume: `${resume}.duel` };
    expect((await arena(duel)).bots[0]).toMatchObject({ name: "game.model@4", fallbacks: 0 });
    await train({ game, games: 8, workers: 1 });
    await expect(analyze({ ...settings, resume })).rejects.toMatchObject({ code: "bad-journal" });
    await expect(arena(duel)).rejects.toMatchObject({ code: "bad-journal" });
  });
});

test("a run by time ends by itself, for every seat count that starts", async () => {
  const picks = text(fixture("picks.ts")).replace("options.rounds ?? 2", "seats === 3 ? options.no.such : 2");
  const { game, out } = project({ "game.ts": picks });
  const onWarning = vi.fn();
  const result = await train({ game, minutes: 0.001, workers: 1, onWarning });
  expect(result).toMatchObject({ seats: [1, 2, 4], stopped: false, saved: { latest: true } });
  expect(onWarning.mock.calls).toEqual([[expect.stringContaining("does not start with 3 seats")]]);
  expect(headerOf(out).training.seconds).toBeGreaterThan(0);
});

test("one team's strength is its mean score", async () => {
  const { game } = project({ "game.ts": text(fixture("picks.ts")) });
  const { measure, curve } = await train({ ...SHORT, game, seats: 1 });
  // Two cards at random are worth 7 on average, and the best two 13.
  expect([measure, curve[0].strength > 12, curve[0].strength < 14]).toEqual(["score", true, true]);
});

test("Ctrl-C saves the model and ends the command", async () => {
  const { game, out } = project();
  const command = background(["train", game, "--games", "100000000", "--workers", "1", "--json"]);
  await vi.waitUntil(() => existsSync(out), PATIENT);
  const { code, stdout } = await command.kill("SIGINT");
  expect([code, JSON.parse(stdout)]).toMatchObject([
    0,
    { stopped: true, saved: { games: headerOf(out).training.games } },
  ]);
});

test("a bad file or setting is refused before any game is played", async () => {
  const { folder, game } = project({ "notes.json": '{ "mine": 1 }', "cut.json": '{ "format": ' });
  const onProgress = vi.fn();
  const refusals = {
    "notes.json": "it is not a model",
    "cut.json": "or is damaged",
    "game.ts": "would be loaded as code",
    "missing/model.json": "its folder does not exist",
    ".": "it is a folder",
  };
  for (const [name, cause] of Object.entries(refusals))
    await expect(train({ game, out: join(folder, name), fresh: true, onProgress })).rejects.toThrow(cause);
  for (const setting of [{ minutes: 0 }, { minutes: Number.NaN }, { games: 1.5 }, { seats: 3 }, { seats: [] }])
    await expect(train({ game, ...setting, onProgress })).rejects.toMatchObject({ code: "bad-setting" });
  expect([onProgress.mock.calls, text(join(folder, "notes.json"))]).toEqual([[], '{ "mine": 1 }']);
});

test.each([
  ["cells[cell].x = 1", /game\.ts:16: The action "mark" threw/],
  ["process.exit(3)", /A rule of game\.ts ended its thread/],
])("a rule that does %s gives a clear error", async (fault, message) => {
  const { game, out } = project({ "game.ts": RULES.replace("cells[cell] = ctx.seat", fault) });
  await expect(train({ ...SHORT, game })).rejects.toThrow(message);
  expect(existsSync(out)).toBe(false);
});

test("many unfinished games are worth a warning", () => {
  expect(warningsOf({ games: 100, unfinished: 10 } as never)).toEqual([]);
  expect(warningsOf({ games: 100, unfinished: 60 } as never)).toEqual([
    expect.stringContaining("60 of 100 games were unfinished"),
  ]);
});

describe("rounds", () => {
  test("by time grow from one second to three, and the last ends with the run", () => {
    const pace = paceByTime(300_000, "threads");
    const at = (ms: number) => ({ ...NO_TOTALS, games: 1, ms });
    expect([0, 40_000, 200_000, 299_000].map((ms) => pace.nextRound(at(ms)))).toEqual(
      [1000, 2000, 3000, 400].map((ms) => ({ ms })),
    );
    expect([pace.isOver(at(299_000)), pace.isOver(at(299_400))]).toEqual([false, true]);
    const trials = [600, 1300].map((trialMs) => pace.trialSize({ ...at(30_000), trialMs }, at(15_000)));
    expect(trials).toEqual([{ ms: 600 }, null]);
  });

  test("by games are smaller in a longer game, and end on the exact number", () => {
    const pace = paceByGames(1_000_003);
    const after = (games: number, length: number) => pace.nextRound({ ...NO_TOTALS, games, decisions: games * length });
    expect([after(9000, 5), after(9000, 500), after(999_997, 10)].map(({ games }: never) => games)).toEqual([
      [2000, 2000, 2000, 2000],
      [20, 20, 20, 20],
      [2, 2, 1, 1],
    ]);
  });

  test("by games measure with enough games, however close the last two checkpoints are", () => {
    const at = (games: number) => ({ ...NO_TOTALS, games });
    const trial = (games: number, last: number) => paceByGames(games).trialSize(at(games), at(last));
    expect([trial(20_000, 19_000), trial(600, 590), trial(8, 0)]).toEqual(
      [
        [10, 10, 10, 10],
        [5, 5, 5, 5],
        [1, 1],
      ].map((games) => ({ games })),
    );
  });
});

describe("a later model is worse only beyond noise", () => {
  const [a, b, c] = ["a", "b", "c"] as never[];

  test("with rivals", () => {
    const judge = new RatingJudge(null, 0);
    const play = (model, points: number) => judge.judge(model, { games: 400, points, score: null });
    expect([play(a, 0.76), judge.rival]).toEqual([{ strength: 200, worse: false }, a]);
    expect([play(b, 0.54), play(b, 0.46), judge.rival]).toMatchObject([{ strength: 227 }, { worse: false }, a]);
    expect([play(c, 0.42), judge.rival]).toMatchObject([{ worse: true }, a]);
  });

  test("in one team, however slowly it declines", () => {
    const judge = new ScoreJudge();
    const verdicts = [0.3, 0.6, 0.57, 0.54, 0.5].map((points) =>
      judge.judge(a, { games: 400, points, score: 25 * points }),
    );
    expect(verdicts.map(({ worse }) => worse)).toEqual([false, false, false, false, true]);
    expect(verdicts[1].strength).toBe(15);
  });
});
