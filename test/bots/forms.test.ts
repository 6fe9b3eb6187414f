import { act, createRandom, legalActions, unwrap } from "knockon";
import {
  alphabeta,
  anytimeQuota,
  botQuestion,
  botsFor,
  greedy,
  mcts,
  random,
  runBot,
  solve,
  steered,
} from "knockon/bots";
import { form } from "knockon/kit";
import { describe, expect, test } from "vitest";
import { completions, draftOf } from "../../src/bots/moves/draft.ts";
import { perft } from "../../src/cli/perft/count.ts";
import { actionsOf, begin, decide, gameOf, rules } from "./games.ts";

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const CARDS = createRandom("cards").shuffle([...Array(40).keys()]);

/** One form, whose input ends the match with a score for seat 0. */
const scoring = (input, score, action = {}, more = {}) =>
  gameOf({
    actions: {
      go: rules.action({
        input,
        apply: (_state, given, ctx) => ctx.endGame({ winners: [0], scores: [score(given), 0].slice(0, ctx.seats) }),
        ...action,
      }),
    },
    ...more,
  });
const tenCards = () => form.some(CARDS, { min: 10, max: 10 });
const secret = { view: () => ({}), sample: () => ({}) };

describe("forms", () => {
  test.each([
    ["in the open", {}],
    ["where nothing is certain", secret],
  ])("mcts keeps ten of forty cards well, %s", async (_, more) => {
    const game = scoring(tenCards, sum, {}, more);
    expect(sum((await decide(mcts, game, begin(game, 1), 3000)).action.input)).toBeGreaterThanOrEqual(320);
  });

  test("mcts chooses how many to keep, and a number among millions", async () => {
    const some = scoring(() => form.some(CARDS.map((card) => card - 25)), sum);
    expect(sum((await decide(mcts, some, begin(some, 1), 3000)).action.input)).toBeGreaterThanOrEqual(90);
    const number = scoring(
      () => form.number({ min: 0, max: 5_000_000 }),
      (n) => -Math.abs(n - 1_234_567),
    );
    const { input } = (await decide(mcts, number, begin(number, 1), 2000)).action;
    expect(Math.abs((input as number) - 1_234_567)).toBeLessThan(50_000);
  });

  test("every bot takes a legal input of a vast form, and looks at few", async () => {
    let looks = 0;
    const refuse = (_state, cards) => (++looks && sum(cards) % 3 === 0 ? undefined : "No.");
    const game = scoring(tenCards, sum, { refuse }, { evaluate: () => 0 });
    for (const bot of botsFor(game, 2)) {
      looks = 0;
      const { action } = await decide(bot, game, begin(game, 2), 100);
      expect(act(game, begin(game, 2), 0, action).ok, bot.id).toBe(true);
      expect(looks, bot.id).toBeLessThan(100_000);
      if (bot === greedy) expect(sum(action.input)).toBeGreaterThan(300);
    }
  });

  const mixed = scoring(
    () =>
      form.fields({
        pile: form.one([2, 3]),
        count: ({ pile }) => form.number({ min: 0.1, max: pile, step: 0.1 }),
        keep: form.some(["a", "b", "a"], { max: 2 }),
        order: form.some([1, 2, 2], { min: 2, ordered: true }),
        word: form.text({ maxLength: 9, suggest: ["x", "y"] }),
      }),
    () => 0,
    { refuse: (_state, { word, pile }) => (word === "y" && pile === 2 ? "No." : undefined) },
  );

  test("a walk reaches each legal input once, and perft counts them", () => {
    const match = begin(mixed, 1);
    const texts = (actions) => [...actions].map((action) => JSON.stringify(action)).sort();
    const legal = legalActions(mixed, match, 0);
    expect(texts(completions(mixed, match, 0, draftOf("go")))).toEqual(texts(legal));
    expect(perft(mixed, match, 1, false, () => {})).toEqual([1, legal.length]);
    const vast = scoring(tenCards, sum);
    expect(perft(vast, begin(vast, 1), 1, false, () => {})).toEqual([1, 847_660_528]);
  });

  test("a bot that reads `legal` gets the list of legalActions", async () => {
    const lists = [];
    await decide({ id: "old", think: ({ legal }) => lists.push(legal) && legal[0] }, mixed, begin(mixed, 1), 1);
    expect(lists).toEqual([legalActions(mixed, begin(mixed, 1), 0)]);
  });

  test.each([
    ["shows what the view hides", (_view, _seat, random) => ({ deck: [random.int(99), random.int(99)] })],
    ["has no sample to be walked on", undefined],
  ])("a form that %s comes as a list", async (_, sample) => {
    const more = { setup: () => ({ deck: [100, 200] }), view: () => null, sample };
    const game = scoring(({ deck }) => form.some(deck, { min: 1, max: 1 }), sum, {}, more);
    expect(botQuestion(game, begin(game, 1), 0, { seed: "" }).legal).toHaveLength(2);
    if (sample) expect((await decide(mcts, game, begin(game, 1), 50)).action.input).toEqual([200]);
  });

  test("free text with nothing to suggest is not for bots", () => {
    const game = scoring(() => form.text({ maxLength: 9 }), sum);
    expect(botQuestion(game, begin(game, 1), 0, { seed: "" })).toBe(null);
  });

  test("a policy's whole input steers a search", async () => {
    const best = CARDS.filter((card) => card % 4 === 0);
    const game = scoring(tenCards, (cards) => +(String(cards) === String(best)));
    const bot = steered({ id: "knows", think: () => ({ type: "go", input: best }) });
    expect((await decide(bot, game, begin(game, 1), 50)).action.input).toEqual(best);
  });

  test("searches see a rival's form", async () => {
    // Each takes one to three of ten sticks, and the last to take wins.
    const game = gameOf({
      setup: () => ({ left: 10 }),
      actions: {
        take: rules.action({
          input: ({ left }) => form.fields({ count: form.number({ min: 1, max: Math.min(3, left) }) }),
          apply(state, { count }, ctx) {
            state.left -= count;
            if (state.left === 0) ctx.endGame({ winners: [ctx.seat] });
            else ctx.endTurn();
          },
        }),
      },
    });
    const best = { type: "take", input: { count: 2 } };
    expect(unwrap(solve(game, begin(game, 2))).action).toEqual(best);
    for (const bot of [mcts, alphabeta]) expect((await decide(bot, game, begin(game, 2), 2000)).action).toEqual(best);
  });
});

test.each([mcts, greedy])("$id chooses the card to play twice, in a script, with secrets about", async (bot) => {
  const card = rules.choice({ choices: () => [1, 5, 2] });
  const twice = rules.script({
    *run(flow, seat) {
      const coins = yield* flow.ask(card, seat);
      for (let i = 0; i < 2; i++)
        yield* flow.step("Play", (state) => void state.coins.splice(seat, 1, state.coins[seat] + coins));
      yield* flow.step("End", (state, ctx) =>
        ctx.turn === 2 ? ctx.endGame({ winners: [state.coins[0] < state.coins[1] ? 1 : 0] }) : ctx.endTurn(),
      );
    },
  });
  const game = gameOf({
    setup: () => ({ coins: [0, 0], hidden: 1 }),
    scripts: { twice },
    actions: { card, encore: rules.action({ public: true, apply: (_state, _input, ctx) => ctx.run(twice, ctx.seat) }) },
    view: ({ coins }) => ({ coins }),
    sample: ({ coins }, _seat, random) => ({ coins, hidden: random.int(9) }),
    evaluate: ({ coins }, seat) => coins[seat],
  });
  const { match } = unwrap(act(game, begin(game, 2), 0, { type: "encore", input: null }));
  expect((await actionsOf(bot, game, match, 300)).map(({ input }) => input)).toEqual([5, 5, 5, 5, 5]);
});

describe("out of turn", () => {
  /** Seat 0 passes or lays a pot out. Whoever grabs it gains its worth, and the higher total wins. */
  const grabbing = (pot, laid = 0) =>
    gameOf({
      setup: () => ({ pot, totals: [1, 0] }),
      actions: {
        wait: rules.action({
          choices: () => [0, laid],
          apply(state, worth, ctx) {
            state.pot = worth;
            if (ctx.turn === 2) ctx.endGame({ winners: [state.totals[0] > state.totals[1] ? 0 : 1] });
            else ctx.endTurn(0);
          },
        }),
        grab: rules.action({
          anytime: true,
          choices: ({ pot }, seat) => (pot !== 0 && seat === 1 ? [null] : []),
          apply(state, _input, ctx) {
            state.totals[ctx.seat] += state.pot;
            state.pot = 0;
          },
        }),
      },
      evaluate: ({ totals }, seat) => totals[seat],
    });

  test.each([mcts, greedy, alphabeta])("$id takes what helps it, and declines what does not", async (bot) => {
    const ask = (game) => decide(bot, game, begin(game, 2), 200, "bot", 1);
    expect(await ask(grabbing(5))).toEqual({ action: { type: "grab", input: null }, ms: 0, fallback: null });
    const bad = gameOf({ ...grabbing(0), setup: () => ({ pot: -5, totals: [0, 1] }) });
    expect(await ask(bad)).toMatchObject({ declined: true });
  });

  test("mcts expects a rival to act out of turn", async () => {
    const game = grabbing(0, 5);
    expect((await actionsOf(mcts, game, begin(game, 2), 200)).map(({ input }) => input)).toEqual([0, 0, 0, 0, 0]);
  });

  test("no answer declines, and so does a failure", async () => {
    const game = grabbing(5);
    const ask = (think) =>
      runBot({ ...botQuestion(game, begin(game, 2), 1, { seed: "" }), game, bot: { id: "b", think }, iterations: 1 });
    expect(await ask(() => {})).toMatchObject({ declined: true, fallback: null });
    expect(await ask(() => ({ type: "wait", input: 0 }))).toMatchObject({ declined: true, fallback: "illegal" });
  });

  test("a bot over its quota is offered no anytime action until the match moves on", async () => {
    const shout = rules.action({ anytime: true, apply() {} });
    const game = gameOf({ actions: { shout, go: rules.action({ apply: (_state, _input, ctx) => ctx.endTurn() }) } });
    const match = begin(game, 2);
    const quota = anytimeQuota(game);
    for (const seat of [0, 0, 1, 1]) quota.note(seat, { type: "shout", input: null });
    const question = (seat) => botQuestion(game, match, seat, { seed: "", anytime: quota.allows(seat) });
    expect(question(1)).toBe(null);
    for (const seed of "abcdef") {
      const { action } = await runBot({ ...question(0), game, bot: random, seed, iterations: 1 });
      expect(action.type).toBe("go");
    }
    quota.note(0, { type: "go", input: null });
    expect(question(1)).not.toBe(null);
    quota.declined(1);
    expect(question(1)).toBe(null);
  });
});
