import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loadGame } from "knockon/bots/node";
import { connectFour } from "knockon/games";
import { analysisReport, analyze, formatHtml, formatText } from "knockon/lab";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { treeSize } from "../../src/lab/analyze/tree-size.ts";
import { knockon, scratch } from "../support/cli.ts";
import { race, raceWith } from "./games.ts";
import { botFile, fixture, untimed } from "./support.ts";

const TREE = { seats: 2, seed: "s", options: [{}], maxActions: 100 };

test("tic-tac-toe meets its known figures", async () => {
  const analysis = await analyze({ game: fixture("tic-tac-toe.ts"), bot: "random", games: 3000, workers: 1 });
  expect(analysis.tree.exact).toEqual({ games: 255_168, positions: 5478 });
  // In random play the first seat wins 737 of 1,260 games, and 160 are drawn.
  expect(Math.abs(analysis.seats[0].wins / 3000 - 737 / 1260)).toBeLessThan(0.025);
  expect(Math.abs(analysis.drawRate.value - 160 / 1260)).toBeLessThan(0.02);
  expect(analysis.length.actions).toMatchObject({ min: 5, max: 9, mean: expect.closeTo(7.63, 1) });
  expect(analysis.branching).toMatchObject({ min: 1, max: 9 });
  expect(analysis.ladder).toEqual([]);
});

describe("the tree's estimate", () => {
  test("holds tic-tac-toe's true size about as often as it claims", async () => {
    const { game } = await loadGame(fixture("tic-tac-toe.ts"));
    const runs = Array.from(
      { length: 30 },
      (_, seed) => treeSize(game, { ...TREE, seed: `${seed}`, maxPositions: 1 }).log10Games,
    );
    const truth = Math.log10(255_168);
    expect(runs.filter(({ low, high }) => low <= truth && truth <= high).length).toBeGreaterThanOrEqual(26);
    expect(Math.max(...runs.map(({ low, high }) => high - low))).toBeLessThan(0.1);
  });

  test("finds the long games that random play almost never reaches", () => {
    // Eight ways to stop and two to go on, for 60 actions: 9 × 2^60 − 8 games.
    const game = race({
      action: {
        choices: () => [0, 1, 2, 3, 4, 5, 6, 7, 8, 9],
        apply: (_, way, ctx) => (way > 1 || ctx.turn === 60 ? ctx.endGame({ winners: [] }) : ctx.endTurn()),
      },
    });
    expect(Math.abs(treeSize(game, TREE).log10Games.value - Math.log10(9 * 2 ** 60))).toBeLessThan(0.5);
  });

  test("takes bounded work where most matches end soon, and some never do", () => {
    let played = 0;
    const game = race({
      action: {
        choices: () => [1, 2, 3, 4],
        apply(_state, input, ctx) {
          played++;
          if (input > 2) ctx.endGame({ winners: [] });
        },
      },
    });
    const { log10Games } = treeSize(game, { ...TREE, maxActions: 5000, maxPositions: 1, effort: 0.1 });
    expect(log10Games.value).toBeGreaterThan(3);
    expect(played).toBeLessThan(100_000);
  });

  test("is used for a large tree, for chance and for endless games", () => {
    const large = treeSize(connectFour, TREE);
    expect(large).toMatchObject({ exact: null, chance: false, cut: false });
    expect(large.log10Games.high).toBeLessThan(42 * Math.log10(7));
    expect(
      treeSize(
        raceWith((_s, _a, ctx) => ctx.random.next()),
        TREE,
      ),
    ).toMatchObject({ exact: null, chance: true });
    const endless = treeSize(race({ action: { apply: (_s, _a, ctx) => ctx.endTurn() } }), { ...TREE, maxActions: 20 });
    expect(endless).toMatchObject({
      exact: null,
      cut: true,
      log10Games: { value: expect.closeTo(20 * Math.log10(3), 1) },
    });
  });
});

describe("usage", () => {
  const options = { game: fixture("picks.ts"), bot: "random", games: 400, workers: 1 };
  let analysis;
  const use = (kind, name, value: string | null = null) =>
    analysis.usage.find((row) => row.kind === kind && row.name === name && row.value === value);
  beforeAll(async () => {
    analysis = await analyze(options);
  });

  test("tells a good card from a bad one, by input and by event", () => {
    expect(use("input", "play.card", "<b>ace</b>").share.low).toBeGreaterThan(0.6);
    expect(use("field", "played.card", "dud").leaderShare.high).toBeLessThan(0.2);
    expect(use("action", "play")).toMatchObject({ uses: 1600, games: 400, share: { value: 0.5 }, leaderShare: null });
  });

  test("leaves ids and numbers out unless they are tracked", async () => {
    expect(analysis.usage.filter(({ name }) => name === "play.id" || name === "played.worth")).toEqual([]);
    const onWarning = vi.fn();
    const { usage } = await analyze({
      ...options,
      games: 20,
      track: ["played.worth", "play.label", "played.wroth"],
      onWarning,
    });
    expect(usage.flatMap(({ value }) => value ?? []).sort()).toEqual(["0", "3", "6", "play"]);
    expect(onWarning.mock.calls).toEqual([[expect.stringContaining("played.wroth")]]);
  });

  test("credits a trigger to its reactor's owner, and lists one that never fires", () => {
    const envy = use("trigger", "envy");
    expect(envy.uses).toBe(use("input", "play.card", "<b>ace</b>").uses);
    expect(envy.leaderGames).toBe(envy.games);
    expect(use("trigger", "never")).toMatchObject({ uses: 0, share: null });
    expect(analysis.cascades.steps).toMatchObject({ count: 1600, mean: (envy.uses + 400) / 1600, min: 0, max: 2 });
  });

  test("is the same on two threads", async () => {
    expect(untimed(await analyze({ ...options, workers: 2 }))).toEqual(untimed(analysis));
  });
});

describe("trust", () => {
  const settings = { game: fixture("picks.ts"), games: 100, iterations: 8, ladder: 0, workers: 1 };
  const playing = (choice: string) =>
    join(scratch({ "bot.js": botFile("mine", `return turn.legal[${choice}];`) }), "bot.js");

  test("names the cards and rules that were never used, in every form of the report", async () => {
    const analysis = await analyze({ ...settings, games: 20, bot: playing("1") });
    expect(analysis.trust).toMatchObject({ model: null, strength: { verdict: "untested" } });
    expect(analysis.trust?.unused.map(({ name, value }) => `${name} ${value}`).sort()).toEqual([
      "envy null",
      "never null",
      "play.card <b>ace</b>",
      "play.card dud",
      "played.card <b>ace</b>",
      "played.card dud",
    ]);
    const report = analysisReport(analysis);
    expect(formatText(report)).toMatch(/Never used\n.*dud +input play\.card, field played\.card/s);
    expect(formatHtml(report)).toMatch(/<h2>Never used.*ace/s);
    expect(formatText(analysisReport({ ...analysis, trust: undefined }))).not.toContain("Never used");
  });

  test("tells a balance that changes with strength from one that holds", async () => {
    const changing = await analyze({ ...settings, game: fixture("tic-tac-toe.ts"), iterations: 200, games: 60 });
    expect(changing.trust?.strength).toMatchObject({
      weaker: { budget: { iterations: 50 }, games: 60 },
      stronger: { budget: { iterations: 200 } },
      verdict: "changes",
    });
    expect(changing.trust?.strength?.figures.find(({ name }) => name === "Draws")).toMatchObject({
      stronger: changing.drawRate,
      changed: true,
    });
    expect(formatText(analysisReport(changing))).toContain("differ between 50 iterations and 200 iterations");
    expect((await analyze(settings)).trust?.strength?.verdict).toBe("holds");
  });
});

test("halts are counted by their rules", async () => {
  const rules = readFileSync(fixture("picks.ts"), "utf8").replace(
    'on: "nothing", effect() {}',
    'on: "played", guard: "none", effect: (_s, event, _r, ctx) => event.worth === 0 && ctx.emit(event)',
  );
  const game = join(scratch({ "game.ts": rules }), "game.ts");
  const { cascades, usage } = await analyze({ game, bot: "random", games: 30, workers: 1 });
  const duds = usage.find(({ kind, value }) => kind === "input" && value === "dud")!;
  expect(cascades).toMatchObject({
    halts: [{ rules: "never", count: duds.uses }],
    haltRate: { value: duds.games / 30 },
    depth: { max: 20 },
  });
});

test("strength grows along the ladder", async () => {
  const { ladder } = await analyze({
    game: fixture("tic-tac-toe.ts"),
    games: 2,
    iterations: 32,
    ladder: 60,
    workers: 1,
  });
  expect(ladder.map(({ bot, against }) => `${bot} ${against}`)).toEqual([
    "mcts@2 random",
    "mcts@8 mcts@2",
    "mcts@32 mcts@8",
    "mcts@128 mcts@32",
  ]);
  expect(ladder[3].rating.low).toBeGreaterThan(ladder[0].rating.value);
});

test("the command adds the maze's plan lengths, and writes its files", async () => {
  const cwd = scratch();
  const args =
    "analyze maze --bot random --games 2 --max-actions 10 --workers 1 --json --csv a.csv --html a.html".split(" ");
  const { planDepths, unfinished } = JSON.parse((await knockon(args, { cwd })).stdout);
  const { shares } = planDepths.find(({ size }) => size === 7);
  expect(unfinished).toBe(2);
  for (const [turns, known] of [0.47, 0.51, 0.02].entries())
    expect(Math.abs(shares[turns] - known)).toBeLessThan(0.035);
  for (const file of ["a.csv", "a.html"])
    expect(readFileSync(join(cwd, file), "utf8")).toContain("Turns that a best plan takes");
});
