import { RESIGN, stepsFor } from "knockon";
import { scenario } from "knockon/testing";
import { expect, test } from "vitest";
import game from "./game.ts";

const bid = (input: number) => ({ type: "bid", input }) as const;

/** Plays rounds of bids, given by seat. A seat that is out has null. */
function played(...rounds: (number | null)[][]) {
  const match = scenario(game, { seats: rounds[0].length });
  for (const bids of rounds)
    for (const [seat, amount] of bids.entries()) if (amount !== null) match.play(bid(amount), seat);
  return match;
}

test("eight seats bid in any order, each once", () => {
  const match = scenario(game, { seats: 8 }).play(bid(3), 5).play(bid(1), 0);
  expect(match.match.active).toEqual([1, 2, 3, 4, 6, 7]);
  expect(match.attempt(bid(4), 5)).toMatchObject({ error: { code: "not-active" } });
  expect(match.attempt(bid(21), 1)).toMatchObject({ error: { code: "illegal-action" } });
});

test("a bid shows to nobody else until all are in", () => {
  const [low, high] = [2, 17].map((amount) => scenario(game, { seats: 8 }).play(bid(amount), 3));
  for (const viewer of [0, null]) {
    expect(low.view(viewer)).toEqual(high.view(viewer));
    expect(stepsFor(game, low.steps, viewer)).toEqual(stepsFor(game, high.steps, viewer));
  }
  expect(high.view(3).bids[3]).toBe(17);
  expect(high.view(0).bids[3]).toBe("sealed");
});

test("all bids are opened and paid, and the lowest bidders go out together", () => {
  const bids = [1, 5, 2, 1, 3, 4, 2, 6];
  const match = played(bids);
  expect(stepsFor(game, match.steps, null)[1].events).toEqual([{ type: "revealed", bids }]);
  expect(match.state.coins).toEqual([19, 15, 18, 19, 17, 16, 18, 14]);
  expect(match.match.active).toEqual([1, 2, 4, 5, 6, 7]);
});

test("the last seat wins", () => {
  const match = played([0, 1, 1, 0, 0, 0, 0, 2], [null, 4, 3, null, null, null, null, 3]);
  expect(match.match.outcome).toEqual({ winners: [1] });
});

test("equal bids put nobody out, and after ten rounds the richest wins", () => {
  const match = played([0, 2, 1], ...Array(9).fill([null, 1, 1]));
  expect(match.match.outcome).toEqual({ winners: [2] });
});

test("the round does not wait for a seat that resigns", () => {
  const match = played([1, 2, 3, null]).play(RESIGN, 3);
  expect(match.match.active).toEqual([1, 2]);
});
