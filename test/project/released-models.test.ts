// Models of format 1, as a release wrote them. A file holds only weights, so it plays the same only while the features
// and their hashes stay the same. Neither these files nor the snapshot of their values is ever regenerated.
import { readFileSync } from "node:fs";
import { createRandom, type Game, simulate } from "knockon";
import { trained } from "knockon/bots";
import { expect, test } from "vitest";
import { readModel } from "../../src/bots/model/format.ts";
import { Player } from "../../src/bots/model/player.ts";
import { begin, decide } from "../bots/games.ts";
import ticTacToe from "../lab/fixtures/tic-tac-toe.ts";
import basket from "../lab/fixtures/tiny/basket.ts";
import poker from "../lab/fixtures/tiny/poker.ts";

const fileOf = (name: string) =>
  JSON.parse(readFileSync(new URL(`fixtures/models/${name}.json`, import.meta.url), "utf8"));
const rounded = (numbers: readonly number[]) => numbers.map((number) => number.toFixed(4)).join(" ");

test.each<[string, Game]>([
  ["poker", poker],
  ["basket", basket],
  ["tic-tac-toe", ticTacToe],
])("the model of %s gives the values and chances that it gave", async (name, game) => {
  const player = new Player(game, readModel(fileOf(name), name));
  const lines = [];
  for (const seed of "abc") {
    const [world, random] = [simulate(game, begin(game, undefined, undefined, seed)), createRandom(seed)];
    for (const { match } = world; !match.outcome; ) {
      const [seat] = match.active;
      const values = player.judge(match);
      const { action, path } = player.draw(player.ply(player.movesIn(world, seat, random)), match, seat, random)!;
      lines.push(`${rounded(values)} | ${path.map(([{ chances }]) => rounded(chances)).join(" | ")}\n`);
      world.apply(action, seat);
    }
  }
  await expect(lines.join("")).toMatchFileSnapshot(`fixtures/models/${name}.values.txt`);
});

test.each([
  ["king", "call"],
  ["jack", "fold"],
])("the model of poker still answers a bet, holding the %s, with %s", async (card, best) => {
  const world = simulate(poker, { ...begin(poker), state: { cards: ["queen", card], said: "" } });
  world.apply({ type: "say", input: "bet" });
  expect((await decide(trained(fileOf("poker")), poker, world.match, 1)).action.input).toBe(best);
});
