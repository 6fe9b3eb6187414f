import { scenario } from "knockon/testing";
import { expect, test } from "vitest";
import game from "./game.ts";

test("ending in your own store earns another action", () => {
  const match = scenario(game).play({ type: "sow", input: 2 });
  expect(match.state.pits).toEqual([4, 4, 0, 5, 5, 5, 1, 4, 4, 4, 4, 4, 4, 0]);
  expect(match.match.active).toEqual([0]);
});

test("a capture that empties a side ends the match", () => {
  const match = scenario(game, { state: { pits: [1, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 5, 0, 0] } });
  match.play({ type: "sow", input: 0 });
  expect(match.steps.map((step) => step.label)).toEqual(["sow", "capture", "sweep"]);
  expect(match.match.outcome).toEqual({ winners: [0], scores: [6, 2] });
});
