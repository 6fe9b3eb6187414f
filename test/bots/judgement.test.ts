import { act, unwrap } from "knockon";
import { alphabeta, greedy, mcts, steered } from "knockon/bots";
import { describe, expect, test } from "vitest";
import { actionsOf, begin, decide, gameOf, pickGame, rules } from "./games.ts";

const chosen = async (bot, game, seats, iterations, key = "type") => [
  ...new Set((await actionsOf(bot, game, begin(game, seats), iterations)).map((action) => action[key])),
];

/** Plays seat 0 with a bot, and the others with their first action, until `done`. Gives seat 0's actions. */
async function playUntil(bot, game, iterations, done, seed = "") {
  let match: any = begin(game, 2);
  const taken = [];
  while (!done(match) && taken.length < 40) {
    const [seat] = match.active;
    const { action } = await decide(bot, game, match, iterations, `${seed} ${taken.length}`);
    if (seat === 0) taken.push(action);
    match = unwrap(act(game, match, seat, action)).match;
  }
  return taken;
}

describe.each([mcts, greedy, alphabeta])("$id", (bot) => {
  // `evaluate` favours the first ending, which is always the worse one.
  const endings = (outcomes, more = {}) =>
    pickGame(2, ([pick], ctx) => ctx.endGame(outcomes[pick]), {
      evaluate: ({ picks }, seat) => (seat === 0 && picks[0] === 0 ? 100 : 0),
      ...more,
    });

  test.each([
    ["a shared win to a draw", { winners: [], scores: [9, 0] }, { winners: [0, 1], scores: [1, 1] }],
    ["a win to a shared win", { winners: [0, 1] }, { winners: [0] }],
    ["a draw to a loss", { winners: [1], scores: [9, 0] }, { winners: [], scores: [0, 9] }],
    ["the wider win", { winners: [0], scores: [1001, 1] }, { winners: [0], scores: [1002, 1] }],
    ["the narrower loss", { winners: [1], scores: [1, 9] }, { winners: [1], scores: [2, 9] }],
    ["the better draw", { winners: [], scores: [1, 1] }, { winners: [], scores: [2, 1] }],
  ])("prefers %s", async (_, ...outcomes) => {
    expect(await chosen(bot, endings(outcomes), 2, 100, "input")).toEqual([1]);
  });

  // alphabeta plays only games of two sides.
  test.each(bot === alphabeta ? [] : [1, 2])(
    "with no rival among %d seats, prefers a win, then scores",
    async (seats) => {
      const ending = (won, score) => ({ winners: won ? [0] : [], scores: Array(seats).fill(score) });
      for (const outcomes of [
        [ending(false, 400), ending(true, 3)],
        [ending(false, 3), ending(false, 4)],
      ])
        expect(await chosen(bot, endings(outcomes, { team: () => 0 }), seats, 100, "input")).toEqual([1]);
    },
  );

  // Ending the turn gives the rival a card, which a search could put off for ever.
  const withFree = (free, bonus = (_state) => 0) =>
    gameOf({
      setup: () => ({ hands: [0, 0], holder: 0, count: 0 }),
      actions: {
        ...free,
        end: rules.action({
          apply(state, _input, ctx) {
            state.hands[1 - ctx.seat] += 1;
            state.hands[ctx.seat] += bonus(state);
            if (ctx.turn >= 60) ctx.endGame({ winners: [] });
            else ctx.endTurn();
          },
        }),
      },
      evaluate: (state, seat) => state.hands[seat],
    });
  const equip = rules.action({
    choices: () => [...Array(20).keys()],
    apply: (state, unit) => void Object.assign(state, { holder: unit }),
  });
  const toggle = (from) =>
    rules.action({
      choices: ({ holder }) => (holder === from ? [null] : []),
      apply: (state) => void Object.assign(state, { holder: 1 - from }),
    });
  const firstTurn = (game) => playUntil(bot, game, 100, (match) => match.turn > 1);

  test.each([
    ["changes nothing that matters", { equip }],
    ["counts", { fidget: rules.action({ apply: (state) => void state.count++ }) }],
    [
      "rolls a die",
      { roll: rules.action({ apply: (state, _, ctx) => void Object.assign(state, { count: ctx.random.int(6) }) }) },
    ],
    ["undoes another", { open: toggle(0), close: toggle(1) }],
  ])("does not take a free action that %s", async (_, free) => {
    expect(await firstTurn(withFree(free))).toEqual([{ type: "end", input: null }]);
  });

  test("takes a free action that matters, once", async () => {
    const taken = await firstTurn(withFree({ equip }, ({ holder }) => (holder === 13 ? 3 : 0)));
    expect(taken.map(({ input }) => input)).toEqual([13, null]);
  });
});

describe("mcts", () => {
  const hidden = (field, values) => ({
    view: (state, seat) => (seat === state.knower ? state : { ...state, [field]: null }),
    sample: (view, _seat, random) => ({ ...view, [field]: view[field] ?? random.int(values) }),
  });

  test("hurries to a win that it cannot prove", async () => {
    const game = gameOf({
      setup: () => ({ at: 0, card: 1, knower: -1 }),
      actions: {
        step: rules.action({
          choices: ({ at }, seat) => (seat === 1 ? [0] : at > 0 ? [-1, 0, 1] : [0, 1]),
          apply(state, by, ctx) {
            state.at += by;
            if (state.at === 5) ctx.endGame({ winners: [0] });
            else ctx.endTurn();
          },
        }),
      },
      ...hidden("card", 2),
    });
    expect((await playUntil(mcts, game, 400, (match) => match.outcome)).length).toBeLessThanOrEqual(8);
  });

  test("passes over a quick win for a wider one", async () => {
    const game = pickGame(3, (picks, ctx) => {
      if (picks[0] === 0) ctx.endGame({ winners: [0], scores: [1, 0] });
      else if (picks.length === 3) ctx.endGame({ winners: [String(picks) === "2,1,0" ? 0 : 1], scores: [5, 0] });
    });
    expect(await chosen(mcts, game, 2, 300, "input")).toEqual([2]);
  });

  /** Seat 0 settles for a draw or dares, and then `guesser` wins if it names the die, which `reveal` may roll. */
  const guessing = (guesser, knower, reveal = (_state, _ctx) => {}, more = hidden("die", 6)) =>
    gameOf({
      setup: () => ({ die: 3, dared: false, knower }),
      actions: {
        settle: rules.action({
          choices: ({ dared }) => (dared ? [] : [null]),
          apply: (_state, _input, ctx) => ctx.endGame({ winners: [] }),
        }),
        dare: rules.action({
          choices: ({ dared }) => (dared ? [] : [null]),
          apply(state, _input, ctx) {
            state.dared = true;
            reveal(state, ctx);
            ctx.endTurn(guesser);
          },
        }),
        name: rules.action({
          choices: ({ dared }) => (dared ? [0, 1, 2, 3, 4, 5] : []),
          apply: ({ die }, face, ctx) => ctx.endGame({ winners: [face === die ? guesser : 1 - guesser] }),
        }),
      },
      ...more,
    });
  const roll = (state, ctx) => Object.assign(state, { die: ctx.random.int(6) });
  const show = (seat) => (state) => Object.assign(state, { knower: seat });

  test.each([
    ["it will see a public roll", guessing(0, -1, roll, {} as never), "dare"],
    ["its rival will see a public roll", guessing(1, -1, roll, {} as never), "settle"],
    ["it will be shown a secret", guessing(0, -1, show(0)), "dare"],
    ["its rival will be shown its secret", guessing(1, 0, show(1)), "settle"],
    ["it will not see a secret", guessing(0, 1), "settle"],
    ["its rival cannot see its secret", guessing(1, 0), "dare"],
  ])("knows that %s", async (_, game, type) => {
    expect(await chosen(mcts, game, 2, 1500)).toEqual([type]);
  });

  test("does not count on knowing where its rival will hide", async () => {
    const game = pickGame(
      4,
      (picks, ctx) => {
        if (picks[0] === 0) ctx.endGame({ winners: [] });
        else if (picks.length === 3) ctx.endGame({ winners: [picks[1] === picks[2] ? 0 : 1] });
        else ctx.endTurn();
      },
      {
        view: ({ picks }) => ({ picks: picks.map((pick, at) => (at === 1 ? null : pick)) }),
        sample: ({ picks }, _seat, random) => ({ picks: picks.map((pick) => pick ?? random.int(4)) }),
      },
    );
    expect(await chosen(mcts, game, 2, 1500, "input")).toEqual([0]);
  });

  test("greedy does not count on a follow-up that needs a secret", async () => {
    const game = pickGame(6, (picks, ctx) => (picks[0] > 0 || picks.length === 2 ? ctx.endTurn() : undefined), {
      setup: () => ({ picks: [], die: 3, knower: -1 }),
      ...hidden("die", 6),
      evaluate: ({ picks, die }, seat) =>
        seat > 0 ? 0 : picks[0] === 1 ? 9 : picks[1] === die ? 10 : -10 * picks.length,
    });
    expect(await chosen(greedy, game, 2, 1, "input")).toEqual([1]);
  });
});

describe("steered", () => {
  // Only a run of twelve 3s scores, which random play never finds. A first pick of 1 doubles it.
  const game = pickGame(
    5,
    (picks, ctx) => {
      if (picks.length < 13) return ctx.endTurn();
      const score = picks.slice(1).every((pick) => pick === 3) ? [0, 20, 0, 10, 0][picks[0]] : 0;
      ctx.endGame({ winners: [], scores: [score, score] });
    },
    {
      team: () => 0,
      setup: () => ({ picks: [], secret: 1 }),
      view: (state, seat) => ({ ...state, secret: seat === 0 ? state.secret : null }),
      sample: (view, _seat, random) => ({ ...view, secret: view.secret ?? random.int(9) }),
    },
  );

  test("improves on its policy, which sees only each seat's view", async () => {
    const seen = new Set();
    const think = ({ seat, view, legal }) => seen.add(`${seat} ${view.secret}`) && legal[3];
    expect(await chosen(steered({ id: "threes", think } as never), game, 2, 200, "input")).toEqual([1]);
    expect([...seen].sort()).toEqual(["0 1", "1 null"]);
  });

  test("follows its policy where it finds nothing better", async () => {
    const bot = steered({ id: "fours", think: ({ legal }) => legal[4] });
    expect(await chosen(bot, game, 2, 50, "input")).toEqual([4]);
  });

  test("replaces an illegal answer, and refuses a promise", async () => {
    await decide(steered({ id: "wrong", think: () => ({ type: "pick", input: 9 }) }), game, begin(game, 2), 5);
    const slow = steered({ id: "slow", think: async ({ legal }) => legal[0] });
    await expect(decide(slow, game, begin(game, 2), 5)).rejects.toThrow("slow cannot steer a search");
  });
});
