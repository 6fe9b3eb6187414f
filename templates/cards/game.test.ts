import { scenario } from "knockon/testing";
import { expect, test } from "vitest";
import game from "./game.ts";

test("a strike sets off thorns, and the next draw sets off the scholar", () => {
  const match = scenario(game, { state: { hands: [["strike"], []], tables: [[], ["thorns", "scholar"]] } });
  match.play({ type: "play", input: "strike" });
  expect(match.steps.map((step) => step.label)).toEqual(["play strike", "thorns", "draw", "scholar"]);
  expect(match.state.health).toEqual([13, 12]);
});

test("a seat sees its own hand only", () => {
  const match = scenario(game);
  expect(match.view(1).hands).toEqual([[null, null, null, null], match.state.hands[1]]);
});
