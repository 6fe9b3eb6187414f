import { act, situationFor } from "knockon";
import { check } from "knockon/lab";
import { scenario } from "knockon/testing";
import { expect, test } from "vitest";
import game, { type State, scoreOf } from "./game.ts";

const office = (state: Partial<State> = {}) =>
  scenario(game, {
    state: {
      shelf: ["umbrella", "kite", "teddy"],
      lost: "kite",
      socks: [["woolly"], ["tartan"], ["tartan"]],
      ...state,
    },
  });

test("a pair scores 4, and an odd sock 1", () => {
  expect(scoreOf(["woolly", "holey", "woolly", "woolly"])).toBe(6);
});

test.each([
  ["two words", "one word"],
  ["Kites", "may not name"],
  ["a".repeat(21), "20"],
])("the clue %j is refused with its reason", (input, reason) => {
  const refused = act(game, office().match, 0, { type: "describe", input });
  expect(refused).toMatchObject({
    ok: false,
    error: { code: "illegal-action", message: expect.stringContaining(reason) },
  });
});

test("all claim at once and in secret, and those who are right share socks with the clerk", () => {
  const after = (input: "kite" | "teddy") =>
    office().play({ type: "describe", input: "Drachenflug" }).play({ type: "claim", input }, 2);
  const match = after("kite");
  expect(situationFor(game, match.match, 1)).toEqual(situationFor(game, after("teddy").match, 1));
  match.play({ type: "claim", input: null }, 1);
  expect(match.events).toContainEqual({ type: "shown", thing: "kite", right: [2] });
  expect(match.state.socks.map((socks) => socks.length)).toEqual([2, 1, 2]);
  expect(match.state.clerk).toBe(1);
});

test("seats swap out of turn, and an offer goes to the first who accepts it", () => {
  const match = office().play({ type: "offer", input: { give: "woolly", want: "tartan" } }, 0);
  const accept = { type: "accept", input: { from: 0, give: "woolly", want: "tartan" } } as const;
  match.play(accept, 2);
  expect(match.state.socks).toEqual([["tartan"], ["tartan"], ["woolly"]]);
  expect(match.match.active).toEqual([0]);
  expect(act(game, match.match, 1, accept).ok).toBe(false);
});

test("an offer is withdrawn when its sock is gone", () => {
  const offers: State["offers"] = [{ give: "woolly", want: "tartan" }, { give: "tartan", want: "holey" }, null];
  const match = office({ offers }).play({ type: "accept", input: { from: 0, give: "woolly", want: "tartan" } }, 1);
  expect(match.state.offers).toEqual([null, null, null]);
});

test("after the last clue there is a lucky dip, and then the best socks win", () => {
  const match = office({ turns: 1, socks: [["woolly"], ["holey", "holey"], ["tartan", "frilly"]] });
  match.play({ type: "describe", input: "wind" });
  for (const seat of [1, 2]) match.play({ type: "claim", input: "teddy" }, seat);
  for (const seat of [0, 1, 2]) match.play({ type: "luckyDip", input: null }, seat);
  expect(match.match.outcome).toEqual({ winners: [1], scores: [1, 4, 2] });
});

test("the lab finds no fault", () => {
  expect(check(game, { matches: 3, seats: 3 }).findings).toEqual([]);
});
