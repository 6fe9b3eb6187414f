import { act, createRandom, legalActions, unwrap } from "knockon";
import { alphabeta, mcts, solve } from "knockon/bots";
import { connectFour, lanes } from "knockon/games";
import { expect, test } from "vitest";
import { begin, choose, dropped, graphGame, minimax, pickGame } from "./games.ts";

const after = (game, match, action) => unwrap(act(game, match, match.active[0], action)).match;

function expectExact(game, match) {
  const [seat] = match.active;
  const known = new Map();
  const value = minimax(game, match, seat, known);
  const { result, plies, action } = unwrap(solve(game, match));
  expect(result).toBe(["loss", "draw", "win"][Math.sign(value) + 1]);
  if (value !== 0) expect(plies).toBe(1000 - Math.abs(value));
  expect(minimax(game, after(game, match, action), seat, known)).toBe(value + Math.sign(value));
  return { result, plies };
}

test("agrees with plain minimax on random games with turns of several actions", () => {
  const results = new Set();
  for (let n = 0; n < 300; n++) {
    const game = graphGame(`graph ${n}`);
    results.add(expectExact(game, begin(game)).result);
  }
  expect(results.size).toBe(3);
});

test("agrees with plain minimax on small Connect Four boards, where a draw lasts until the board is full", () => {
  const random = createRandom("small");
  const results = new Set();
  for (let n = 0; n < 40; n++) {
    let match = dropped([], { columns: 5, rows: 4 });
    while (!match.outcome && match.turn < 12) {
      match = after(connectFour, match, random.pick(legalActions(connectFour, match, match.active[0])));
    }
    if (match.outcome) continue;
    const { result, plies } = expectExact(connectFour, match);
    if (result === "draw") expect(plies).toBe(9);
    results.add(result);
  }
  expect(results.size).toBe(3);
});

test.each([alphabeta, mcts])("$id keeps the best result in games that it can search to the end", async (bot) => {
  for (let n = 0; n < 100; n++) {
    const game = graphGame(`graph ${n}`, 24);
    const match = begin(game);
    const action = await choose(bot, game, match, 20_000);
    expect(Math.sign(minimax(game, after(game, match, action), 0)), `graph ${n}`).toBe(
      Math.sign(minimax(game, match, 0)),
    );
  }
});

test("alphabeta takes the quickest of any forced win within seven plies", async () => {
  const random = createRandom("wins");
  const found = { 1: 0, 3: 0, 5: 0, 7: 0 };
  while (Object.values(found).some((count) => count < 5)) {
    let match = dropped([]);
    for (let left = 8 + random.int(16); left > 0 && !match.outcome; left--) {
      match = after(connectFour, match, random.pick(legalActions(connectFour, match, match.active[0])));
    }
    let looks = 60;
    const solved = solve(connectFour, match, { timeLeft: () => Math.max(0, looks--) * 0.01 });
    if (!solved.ok || solved.value.result !== "win" || !(found[solved.value.plies]++ < 5)) continue;
    const next = after(connectFour, match, await choose(alphabeta, connectFour, match, 3000));
    if (solved.value.plies === 1) expect(next.outcome?.winners).toEqual(match.active);
    else expect(unwrap(solve(connectFour, next))).toMatchObject({ result: "loss", plies: solved.value.plies - 1 });
  }
});

const lottery = pickGame(2, (_, ctx) => ctx.endGame({ winners: [ctx.random.int(2)] }));
const together = pickGame(2, (_, ctx) => ctx.endTurn(), { simultaneous: true });
const endless = pickGame(1, (picks) => picks.pop());

test.each([
  ["secrets", lanes, begin(lanes), "unsolvable", /secrets/],
  ["chance", lottery, begin(lottery, 2), "unsolvable", /chance/],
  ["simultaneous turns", together, begin(together, 2), "unsolvable", /simultaneous/],
  ["three seats", lottery, begin(lottery, 3), "unsolvable", /two seats/],
  ["no end", endless, begin(endless, 2), "unsolved", /may go on/],
  ["a finished match", connectFour, dropped("0101010"), "match-over", /over/],
])("refuses %s", (_, game, match, code, message) => {
  expect(solve(game, match)).toMatchObject({ ok: false, error: { code, message: expect.stringMatching(message) } });
});

test("gives up when the time does", () => {
  let looks = 20;
  expect(solve(connectFour, dropped([]), { timeLeft: () => looks-- })).toMatchObject({ error: { code: "unsolved" } });
});
