import { legalActions, situationFor, start, unwrap } from "knockon";
import { canPlay, greedy, random, runBot } from "knockon/bots";
import { connectFour, maze, pathfinder } from "knockon/games";
import { scenario } from "knockon/testing";
import { expect, test } from "vitest";
import { duel, playMatch } from "./duel.ts";
import shortestPlan from "./fixtures/shortest-plan.ts";
import { PUZZLES } from "./puzzles.ts";

const ask = (bot, match, iterations) => {
  const [seat] = match.active;
  const [situation, legal] = [situationFor(maze, match, seat), legalActions(maze, match, seat)];
  return runBot({ game: maze, bot, situation, legal, seed: "ask", iterations });
};

test("pathfinder plays the maze alone", () => {
  expect([canPlay(pathfinder, maze), canPlay(pathfinder, connectFour)]).toEqual([true, false]);
});

test.each([
  ["pathfinder", pathfinder],
  ["its twin that ignores opponents", shortestPlan],
])("with nobody in the way, %s scores in the fewest turns", async (_, bot) => {
  for (const { size, rows, spare, player, objective, forbidden, depth } of PUZZLES.filter((_, i) => i % 3 === 0)) {
    const state = { tiles: [...rows.join("")], spare, pawns: [player], objective, forbidden };
    const game = scenario(maze, { seats: 1, options: { size, target: 1 }, state });
    for (let action = 0; action < 2 * depth; action++) game.play((await ask(bot, game.match, 5000)).action);
    expect(game.match.outcome?.winners).toEqual([0]);
  }
});

test("pathfinder beats a shortest-plan bot that ignores it, beyond the margin of error", async () => {
  const boards = 30;
  const margin = 2.58 * Math.sqrt(0.25 / (2 * boards));
  expect(await duel(pathfinder, shortestPlan, boards, { iterations: 100 })).toBeGreaterThan(0.5 + margin);
});

test("the evaluation alone beats random play every time", async () => {
  expect(await duel(greedy, random, 4)).toBe(1);
});

test("with a seed and an iteration budget, a match repeats exactly", async () => {
  const play = (seed) => playMatch([pathfinder, pathfinder, pathfinder], seed, { iterations: 20 });
  expect(await play("a")).toEqual(await play("a"));
  expect((await play("b")).actions).not.toEqual((await play("a")).actions);
});

test.each([
  { size: 3, iterations: 1 },
  { size: 31, iterations: 1 },
  { size: 31, iterations: 30 },
])("on side $size with $iterations iterations it is never stuck in a dead end", async ({ size, iterations }) => {
  for (let board = 0; board < 8; board++) {
    const { match } = await playMatch([pathfinder], `s${board}`, { iterations, options: { size, target: 2 } });
    expect(match.outcome.winners).toEqual([0]);
  }
});

test("it has offered its answer by the time it gives it", async () => {
  const { match } = unwrap(start(maze, { seats: 2, seed: "offers" }));
  const silent = { id: "silent", think: (turn) => void pathfinder.think(turn) };
  const [answered, offered] = [await ask(pathfinder, match, 500), await ask(silent, match, 500)];
  expect([offered.fallback, offered.action]).toEqual(["no-answer", answered.action]);
});
