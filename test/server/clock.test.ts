import { UNDO, unwrap } from "knockon";
import { expect, test, vi } from "vitest";
import sealedBids from "../../examples/sealed-bids/game.ts";
import { deadlineOf, firstPosition, nextPosition, timeLeft } from "../../src/server/match/position.ts";
import counter from "./support/counter.ts";
import { add, serve } from "./support/harness.ts";

/** Plays [seat, time, action] from time 0. */
function play(game, rule, moves) {
  const row = { seats: 2, seed: "s", options: "{}", clock: JSON.stringify(rule), started_at: 0 };
  let { position } = unwrap(firstPosition(game, row));
  for (const [seat, at, action = add()] of moves)
    ({ position } = unwrap(nextPosition(game, rule, position, { seat, at, action })));
  return position;
}

const BANK = { bankMs: 10_000, incrementMs: 500 };
const BID = { type: "bid", input: 1 };

test.each([
  ["a bank is charged, and topped up after a turn", counter, BANK, [[0, 3000]], [7500, 10_000], 13_000],
  [
    "a time per move begins afresh",
    counter,
    { moveMs: 5000 },
    [
      [0, 3000],
      [1, 7000],
    ],
    [5000, 5000],
    12_000,
  ],
  [
    "undo gives the other seat its time back, and gains none",
    counter,
    BANK,
    [
      [0, 3000],
      [0, 5000, UNDO],
    ],
    [5000, 10_000],
    10_000,
  ],
  [
    "undo does not renew a time per move",
    counter,
    { moveMs: 5000 },
    [
      [0, 3000],
      [0, 4000, UNDO],
    ],
    [1000, 5000],
    5000,
  ],
  [
    "in a simultaneous turn, one seat's action does not renew another's time",
    sealedBids,
    { moveMs: 5000 },
    [[0, 3000, BID]],
    [5000, 2000],
    5000,
  ],
  ["an empty bank leaves a second for each action", counter, { bankMs: 100 }, [[0, 900]], [1000, 100], 1000],
])("%s", (_, game, rule, moves, left, deadline) => {
  const position = play(game, rule, moves);
  expect([timeLeft(position, moves.at(-1)[1]), deadlineOf(position)]).toEqual([left, deadline]);
});

test("an action after the deadline is refused, even if the timer has yet to fire", async () => {
  const server = await serve();
  const { id, tokens } = await server.table("counter", ["Ann", "Bob"], { clock: { bankMs: 600_000 } });
  expect((await server.state(id)).timeLeft[1]).toBe(600_000);
  const later = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 600_001);
  const { code } = await server.act(id, tokens[0], 0, add());
  later.mockRestore();
  // The second is the answer if the timeout has got in first.
  expect(["time-up", "stale"]).toContain(code);
});
