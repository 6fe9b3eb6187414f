import { advance, createRandom, imagine, RESIGN, situationFor, start, unwrap } from "knockon";
import { check } from "knockon/lab";
import { scenario } from "knockon/testing";
import { expect, test } from "vitest";
import game, { type State } from "./game.ts";

const HANDS = [
  [4, 12, 25],
  [2, 9, 30],
];

const climb = (state: Partial<State> = {}) => scenario(game, { state: { hands: HANDS, deck: [7, 8], ...state } });

test("a climber sees every hand but their own", () => {
  expect(climb().view(0).hands).toEqual([[null, null, null], HANDS[1]]);
});

test("a call narrows what a partner's pitons may be, and a bot's guesses keep to it", () => {
  const match = climb().play({ type: "call", input: { to: 1, height: 3 } });
  expect(match.state.ranges[1]).toEqual([
    { low: 1, high: 3 },
    { low: 4, high: 30 },
    { low: 4, high: 30 },
  ]);
  const random = createRandom("guesses");
  const guesses = Array.from(
    { length: 40 },
    () => imagine(game, situationFor(game, match.match, 1), random).match.state,
  );
  expect(new Set(guesses.map(({ hands }) => hands[1][0]))).toEqual(new Set([1, 2, 3]));
});

test("a call needs a breath, and a rest gives two", () => {
  const match = climb({ breaths: 0 });
  expect(match.legalActions().some(({ type }) => type === "call")).toBe(false);
  expect(match.play({ type: "rest", input: 2 }).state).toMatchObject({ breaths: 2, dropped: [25] });
});

test("the team wins together at its goal", () => {
  const match = climb({ goal: 3, ropes: [[1, 3], [], []] }).play({ type: "fix", input: { slot: 0, rope: 0 } });
  expect(match.match.outcome).toEqual({ winners: [0, 1], scores: [3, 3] });
});

test("the team loses together at its last slip, and keeps its score", () => {
  const match = climb({ slipsLeft: 1, ropes: [[1, 20], [], []] }).play({ type: "fix", input: { slot: 1, rope: 0 } });
  expect(match.events).toEqual([{ type: "slipped", seat: 0, piton: 12, rope: 0 }]);
  expect(match.match.outcome).toEqual({ winners: [], scores: [2, 2] });
});

test("when one climber resigns, nobody wins", () => {
  const opening = unwrap(start(game, { seats: 3, seed: "any" }));
  expect(unwrap(advance(game, opening, 1, RESIGN)).match.outcome?.winners).toEqual([]);
});

test("the lab finds no fault", () => {
  expect(check(game, { matches: 3 }).findings).toEqual([]);
});
