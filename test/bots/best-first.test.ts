// The search that a model gets in a game with no chance and no secrets, under guides whose values are known.
import { act, createRandom, type Game, rulebook, unwrap } from "knockon";
import type { Bot } from "knockon/bots";
import { connectFour } from "knockon/games";
import { expect, test } from "vitest";
import { searchTree } from "../../src/bots/mcts.ts";
import type { Guide } from "../../src/bots/search/mcts/guide.ts";
import dice from "../lab/fixtures/tiny/dice.ts";
import { begin, choose, dropped, graphGame, minimax } from "./games.ts";

/** `first` is seat 0's value. Only tree search asks for priors. */
function guided(first: (state) => number) {
  const calls = { values: 0, priors: 0 };
  const guide: Guide = {
    doubt: 0.1,
    priors(_context, _world, _seat, moves) {
      calls.priors++;
      return moves.map(() => 1 / moves.length);
    },
    value({ evaluator }, { match }) {
      calls.values++;
      const value = first(match.state);
      return match.outcome ? evaluator.rewards(match, []) : [value, 1 - value];
    },
  };
  const bot: Bot = { id: "guided", think: (turn) => searchTree(turn, Infinity, guide) };
  return { bot, calls };
}

test("however wrong its values are, it comes to the result of plain minimax", async () => {
  for (let n = 0; n < 40; n++) {
    const [game, random] = [graphGame(`graph ${n}`), createRandom(`values ${n}`)];
    const { bot, calls } = guided(() => 0.1 + 0.8 * random.next());
    for (let match = begin(game); !match.outcome; ) {
      const [seat] = match.active;
      const best = Math.sign(minimax(game, match, seat));
      match = unwrap(act(game, match, seat, await choose(bot, game, match, 5000))).match;
      expect(Math.sign(minimax(game, match, seat))).toBe(best);
    }
    expect(calls.priors).toBe(0);
  }
});

test("it takes a win at once, and otherwise blocks one", async () => {
  const { bot, calls } = guided(() => 0.5);
  expect((await choose(bot, connectFour, dropped("010101"), 1000)).input).toBe(0);
  expect(calls.values).toBe(1);
  expect((await choose(bot, connectFour, dropped("01010"), 30)).input).toBe(0);
});

/** Seats take turns to switch on one of `lamps`, and it is a draw once all are on. */
function lampGame(lamps: number): Game {
  const rules = rulebook<{ on: number[] }>();
  return rules.game({
    id: "lamps",
    version: 1,
    seats: { min: 2, max: 2 },
    setup: () => ({ on: Array(lamps).fill(0) }),
    actions: {
      light: rules.action({
        choices: ({ on }) => [...on.keys()].filter((lamp) => on[lamp] === 0),
        apply({ on }, lamp, ctx) {
          on[lamp] = 1;
          if (on.includes(0)) ctx.endTurn();
          else ctx.endGame({ winners: [] });
        },
      }),
    },
  });
}

test("it judges a position once, by whatever order of play it comes", async () => {
  const [game, { bot, calls }] = [lampGame(8), guided(() => 0.5)];
  await choose(bot, game, begin(game), 100_000);
  // Every set of lamps but the first, and the end once for each last lamp.
  expect(calls.values).toBe(2 ** 8 - 2 + 8);
});

test("among equal actions it takes different ones", async () => {
  const [game, { bot }] = [lampGame(20), guided(() => 0.5)];
  const inputs = new Set();
  for (const seed of "abcdefgh") inputs.add((await choose(bot, game, begin(game), 50, seed)).input);
  expect(inputs.size).toBeGreaterThan(3);
});

test("it goes on once it has had to forget positions, and keeps what it found", async () => {
  const { bot, calls } = guided(() => 0.5);
  // Seat 1 has two in the bottom row with both ends open, so only these columns do not lose by force.
  expect([1, 2, 5, 6]).toContain((await choose(bot, connectFour, dropped("0304"), 100_000)).input);
  expect(calls.values).toBeGreaterThan(350_000);
});

test.each([
  ["chance", dice],
  ["too many actions", lampGame(60)],
])("it leaves a game with %s to tree search", async (_kind, game) => {
  const { bot, calls } = guided(() => 0.5);
  await choose(bot, game, begin(game), 20);
  expect(calls.priors).toBeGreaterThan(0);
});
