import { advance, canUndo, makeRecord, replay, start, UNDO, unwrap } from "knockon";
import { expect, test } from "vitest";
import { does, toy } from "./toy.ts";

const CELLS = 2000;
const mines = (at: number) => Array.from({ length: CELLS }, (_, cell) => cell === at);

/** Seat 0 sees its hand under another name, and its fuel in another form. Nothing else that is hidden is ever likely. */
function game(apply, extra = {}) {
  return toy(
    { it: apply },
    {
      undo: "turn",
      state: {
        steps: 0,
        used: 2,
        hands: [["a"], ["b"]],
        mines: mines(7),
        trap: false,
        snares: {},
        wards: [],
        deck: [{ rank: 1 }],
      },
      view: (state, seat) => ({
        steps: state.steps,
        fuel: 10 - state.used,
        mine: state.hands[seat] ?? null,
        counts: state.hands.map((hand) => hand.length),
        mineCount: state.mines.filter(Boolean).length,
        trap: false,
        wards: state.wards.filter(({ owner }) => owner === seat),
        deck: state.deck.map(() => null),
      }),
      sample: (view, seat, random) => ({
        steps: view.steps,
        used: 10 - view.fuel,
        hands: view.counts.map((count, owner) =>
          owner === seat ? view.mine : Array.from({ length: count }, () => random.pick(["a", "b"])),
        ),
        mines: mines(random.int(CELLS)),
        trap: random.int(1e6) === 0,
        snares: {},
        wards: view.wards,
        deck: view.deck.map(() => ({ rank: random.int(1e6) === 0 ? 2 : 1 })),
      }),
      ...extra,
    },
  );
}
const mayUndo = (rules) =>
  canUndo(rules, unwrap(advance<any>(rules, unwrap(start(rules, { seats: 2, seed: "s" })), 0, does("it"))), 0);
const losesIf = (holds) => (state, ctx) => (holds(state) ? ctx.endGame({ winners: [1] }) : state.steps++);

test.each([
  ["one mine in thousands", (state) => state.mines[3]],
  ["a trap that the view shows as absent", (state) => state.trap],
  ["a key that is missing from a hidden record", (state) => "here" in state.snares],
  ["the keys of a hidden record", (state) => Object.keys(state.snares).length > 0],
  ["an empty list that the view filters", (state) => state.wards.some(({ owner }) => owner === 1)],
  ["the top of the deck", (state) => state.deck.at(-1).rank === 2],
  ["the other hand", (state) => state.hands[1].includes("z")],
])("an action that has looked at %s cannot be taken back", (_, holds) => {
  expect(mayUndo(game(losesIf(holds)))).toBe(false);
});

test.each([
  ["public numbers", (state) => state.steps > 5],
  ["what the view shows in another form", (state) => state.used > 5],
  ["its own hand", (state) => state.hands[0].includes("z")],
  ["how many cards there are", (state) => state.deck.length + state.hands[1].length > 5],
])("an action that has looked only at %s can", (_, holds) => {
  expect(mayUndo(game(losesIf(holds)))).toBe(true);
});

test("an action that shows the seat's own card to the others cannot", () => {
  expect(mayUndo(game((state) => (state.steps += state.hands[0][0] === "a" ? 1 : 2)))).toBe(false);
});

test("a record with an undo that would be refused today still replays", () => {
  const rules = game(losesIf((state) => state.mines[3]));
  const record = makeRecord(rules, { seats: 2, seed: "s" }, [
    { seat: 0, ...does("it") },
    { seat: 0, ...UNDO },
  ]);
  expect(unwrap(replay<any>(rules, record)).match.state.steps).toBe(0);
});
