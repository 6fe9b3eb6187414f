// Reviews, from code and from the command line. models.test.ts has a review with a model, and test/web the app's.
import { join } from "node:path";
import { type Game, legalActions, type MatchRecord, makeRecord, RESIGN, replay, UNDO, unwrap } from "knockon";
import { connectFour, lanes } from "knockon/games";
import { describe, expect, test } from "vitest";
import { reviewerOf } from "../../src/bots/review/index.ts";
import { knockon, scratch } from "../support/cli.ts";
import { gameOf, rules } from "./games.ts";

const drops = (columns: number[]) =>
  makeRecord(
    connectFour,
    { seed: "" },
    columns.map((input, turn) => ({ seat: turn % 2, type: "drop", input })),
  );
/** Seat 0 could win in column 0 with its fourth disc. It plays elsewhere, and seat 1 wins. */
const MISSED_WIN = drops([0, 1, 0, 1, 0, 1, 6, 1]);

const judge = (game: Game, record: MatchRecord, index: number, iterations = 200) =>
  unwrap(reviewerOf(game, record, { iterations })).judge(index);

/** Seat 0 names the card that it cannot see. Three of the four are red. */
const guessing = gameOf({
  seats: { min: 2, max: 2 },
  setup: ({ random }) => ({ card: random.pick(["red", "red", "red", "black"]) }),
  actions: {
    name: rules.action({
      choices: () => ["black", "red"],
      apply: ({ card }, named, ctx) => ctx.endGame({ winners: [named === card ? 0 : 1] }),
    }),
  },
  view: () => ({ card: null }),
  sample: (_view, _viewer, random) => ({ card: random.pick(["red", "red", "red", "black"]) }),
});

describe("a review", () => {
  test("gives a missed win a loss of 1 and the winning column, and finds no fault with a win", async () => {
    expect(await judge(connectFour, MISSED_WIN, 6)).toMatchObject({
      seat: 0,
      action: { type: "drop", input: 6 },
      best: { type: "drop", input: 0 },
      loss: 1,
      grade: "serious mistake",
      chances: [0, 1],
    });
    expect(await judge(connectFour, MISSED_WIN, 7)).toMatchObject({ best: { input: 1 }, loss: 0, grade: null });
  });

  test("does not blame a seat that had lost already", async () => {
    expect(await judge(connectFour, drops([2, 2, 3, 3, 4, 6]), 5)).toMatchObject({ loss: 0, chances: [1, 0] });
  });

  test("judges a guess by its odds, whether or not it came off", async () => {
    const records = [..."abcdefghijkl"].map((seed) =>
      makeRecord(guessing, { seats: 2, seed }, [{ seat: 0, type: "name", input: "black" }]),
    );
    const winners = records.map((record) => unwrap(replay(guessing, record)).history[1].match.outcome.winners[0]);
    expect(new Set(winners)).toEqual(new Set([0, 1]));
    const [first, ...others] = await Promise.all(records.map((record) => judge(guessing, record, 0, 1000)));
    expect(first.best.input).toBe("red");
    expect(first.loss).toBeCloseTo(0.5, 1);
    for (const other of others) expect(other).toEqual(first);
  });

  test("of Lanes gives the same verdicts whatever the other seat holds, and whatever lies deep in the decks", async () => {
    const twin: Game = {
      ...lanes,
      setup(ctx) {
        const state = lanes.setup(ctx);
        const { hands, decks } = state;
        decks[1] = [...hands[1], ...decks[1]].reverse();
        hands[1] = decks[1].splice(0, hands[1].length);
        decks[0].splice(3, 6, ...decks[0].slice(3, 9).reverse());
        return state;
      },
    };
    const setup = { seats: 2, seed: "twins" };
    const opening = unwrap(replay(lanes, makeRecord(lanes, setup, []))).history[0].match;
    const pass = { type: "pass", input: null };
    const actions = [legalActions(lanes, opening, 0)[0], pass, pass].map((one, turn) => ({ seat: turn % 2, ...one }));
    const [real, other] = [lanes, twin].map((game) =>
      unwrap(reviewerOf(game, makeRecord(lanes, setup, actions), { iterations: 40 })),
    );
    expect(other.matches[0].state.hands[1]).not.toEqual(real.matches[0].state.hands[1]);
    for (const index of [0, 2]) {
      const verdict = await real.judge(index);
      expect(verdict.chances[0]).toBeGreaterThan(0);
      expect(await other.judge(index)).toEqual(verdict);
    }
  });

  test("charges a resignation with the chance that was left, and passes over an undo", async () => {
    const game: Game = { ...connectFour, undo: "last" };
    const { actions } = drops([0, 1, 0, 1, 0, 1, 6]);
    const record = makeRecord(game, { seed: "" }, [...actions, { seat: 0, ...UNDO }, { seat: 0, ...RESIGN }]);
    expect(await judge(game, record, 7)).toMatchObject({ loss: 0, unjudged: "It takes an action back." });
    expect(await judge(game, record, 8)).toMatchObject({ best: { type: "drop", input: 0 }, loss: 1, chances: [0, 1] });
  });

  test("is refused for a game with secrets and no sample", () => {
    const blind = { ...guessing, sample: undefined };
    const record = makeRecord(blind, { seats: 2, seed: "" }, []);
    expect(reviewerOf(blind, record)).toMatchObject({ ok: false, error: { code: "no-sample" } });
  });
});

describe("knockon review", () => {
  const review = (record: object, ...flags: string[]) =>
    knockon(["review", join(scratch({ "match.json": JSON.stringify(record) }), "match.json"), ...flags]);

  test("prints each action as JSON, or as a line of text", async () => {
    const flags = ["--iterations", "100"];
    const [json, text] = await Promise.all([review(MISSED_WIN, ...flags, "--json"), review(MISSED_WIN, ...flags)]);
    const { actions } = JSON.parse(json.stdout);
    expect(actions.map(({ seat, action }) => ({ seat, ...action }))).toEqual(MISSED_WIN.actions);
    expect(actions[6]).toMatchObject({ best: { type: "drop", input: 0 }, loss: 1 });
    expect(text.stdout).toMatch(/^7 +0 +drop 6 +0% 100% +serious mistake, gave up 100%. Best was drop 0$/m);
    expect(text.stdout).toMatch(/Seat 1 wins\.\n$/);
  });

  test("names the action at which a record is damaged", async () => {
    const { code, stdout, stderr } = await review(drops([0, 70]), "--json");
    expect([code, stdout]).toEqual([2, ""]);
    expect(stderr).toMatch(/match\.json: .*actions\[1\]/);
  });
});
