// Tiny games, trained to their known best play.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { act, type Game, legalActions, type Match, unwrap } from "knockon";
import { type Bot, mcts, trained } from "knockon/bots";
import { train } from "knockon/lab";
import { expect, test } from "vitest";
import sealedBids from "../../examples/sealed-bids/game.ts";
import { begin, decide } from "../bots/games.ts";
import { scratch } from "../support/cli.ts";
import basket, { FRUIT } from "./fixtures/tiny/basket.ts";
import dice from "./fixtures/tiny/dice.ts";
import ladder from "./fixtures/tiny/ladder.ts";
import nim from "./fixtures/tiny/nim.ts";
import poker from "./fixtures/tiny/poker.ts";
import signal from "./fixtures/tiny/signal.ts";
import { fixture } from "./support.ts";

async function learn(game: Game, games: number) {
  const out = join(scratch(), "model.json");
  const result = await train({
    game: fixture(`tiny/${game.id}.ts`),
    out,
    games,
    seed: "tiny",
    workers: 1,
  });
  return { ...result, bot: trained(JSON.parse(readFileSync(out, "utf8"))) };
}

/** The match after these inputs, with these fields of its state replaced. */
function after(game: Game, inputs: unknown[], fields = {}): Match {
  let match = begin(game);
  for (const input of inputs) {
    const [seat] = match.active;
    const action = legalActions(game, match, seat).find((legal) => legal.input === input)!;
    match = unwrap(act(game, match, seat, action)).match;
  }
  return { ...match, state: { ...(match.state as object), ...fields } };
}

const inputOf = async (bot: Bot, game: Game, match: Match, iterations: number, seed?: string) =>
  (await decide(bot, game, match, iterations, seed)).action.input;

type Case = [match: Match, best: unknown];

/** The trained bot takes the best action in every case, on a budget with which `mcts` does not. */
async function expectToLearn(game: Game, { games, iterations }: { games: number; iterations: number }, cases: Case[]) {
  async function mistakes(bot: Bot, seeds: string) {
    const found = [];
    for (const [match, best] of cases)
      for (const seed of seeds) {
        const input = await inputOf(bot, game, match, iterations, seed);
        if (String(input) !== String(best)) found.push(`${input} at ${JSON.stringify(match.state)}`);
      }
    return found;
  }
  const result = await learn(game, games);
  expect(await mistakes(result.bot, "a")).toEqual([]);
  // A plain search can be lucky with one seed.
  expect(await mistakes(mcts, "abcd")).not.toEqual([]);
  return result;
}

test("with no secrets, it leaves a multiple of four stones", async () => {
  const lines = [[], [1], [2], [3, 1], [3, 2], [3, 3], [3, 1, 3, 1], [3, 2, 2, 2], [3, 3, 1, 3]];
  const matches = lines.map((line) => after(nim, line) as Match<{ stones: number }>);
  await expectToLearn(
    nim,
    { games: 3000, iterations: 16 },
    matches.map((match) => [match, match.state.stones % 4]),
  );
});

test("with chance, it keeps a good die and rolls a poor one", async () => {
  // For seat 0 a die of n wins (n / 6)² of matches and a new one 42%, so a 4 is too close to call.
  await expectToLearn(dice, { games: 5000, iterations: 1 }, [
    ...[1, 2, 3, 5, 6].map((first): Case => [after(dice, [], { first }), first > 4 ? "keep" : "roll"]),
    ...[1, 2, 6].map((second): Case => [after(dice, ["keep"], { first: 3, second }), second > 3 ? "keep" : "roll"]),
  ]);
});

test("with secrets, it plays the hands of poker that have one best play", async () => {
  await expectToLearn(poker, { games: 6000, iterations: 1 }, [
    [after(poker, ["bet"], { cards: ["queen", "king"] }), "call"],
    [after(poker, ["bet"], { cards: ["queen", "jack"] }), "fold"],
    [after(poker, ["check"], { cards: ["queen", "king"] }), "bet"],
    [after(poker, ["check", "bet"], { cards: ["king", "queen"] }), "call"],
    [after(poker, ["check", "bet"], { cards: ["jack", "queen"] }), "fold"],
  ]);
});

test("in one team, it agrees on a code", async () => {
  const { bot, measure } = await learn(signal, 8000);
  const opened = [];
  for (const prize of ["left", "right"]) {
    const colour = await inputOf(bot, signal, after(signal, [], { prize }), 1);
    opened.push(await inputOf(bot, signal, after(signal, [colour], { prize }), 1));
  }
  expect([opened, measure]).toEqual([["left", "right"], "reward"]);
});

test("where rivals bid at once, it does not spend all that it has to tie with its own copies", async () => {
  const out = join(scratch(), "model.json");
  await train({ game: "examples/sealed-bids/game.ts", seats: [4], out, games: 12_000, seed: "tiny", workers: 1 });
  const bid = await inputOf(trained(JSON.parse(readFileSync(out, "utf8"))), sealedBids, begin(sealedBids, 4), 1);
  expect(bid).toBeGreaterThan(5);
  expect(bid).toBeLessThan(15);
});

test("with a form, it takes all the fruit and nothing else", async () => {
  const matches = [..."abcdef"].map((seed) => begin(basket, 1, undefined, seed) as Match<{ stall: string[] }>);
  await expectToLearn(
    basket,
    { games: 3000, iterations: 16 },
    matches.map((match) => [match, match.state.stall.filter((good) => FRUIT.includes(good))]),
  );
});

test("where random play never ends, it finds the end", async () => {
  // Seat 0 wins by always climbing.
  const line = Array.from({ length: 20 }, (_, rung): Case => [after(ladder, Array(2 * rung).fill("climb")), "climb"]);
  const { games, unfinished } = await expectToLearn(ladder, { games: 600, iterations: 1 }, line);
  expect(unfinished).toBeGreaterThan(0);
  expect(unfinished).toBeLessThan(games / 2);
});
