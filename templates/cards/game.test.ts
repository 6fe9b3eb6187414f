import { scenario } from "knockon/testing";
import { expect, test } from "vitest";
import game from "./game.ts";

test("a strike sets off thorns, and the next draw sets off the scholar", () => {
  const match = scenario(game, { state: { hands: [["strike"], []], tables: [[], ["thorns", "scholar"]] } });
  match.play({ type: "play", input: "strike" });
  expect(match.steps.map((step) => step.label)).toEqual(["play strike", "thorns", "draw", "scholar"]);
  expect(match.state.health).toEqual([13, 12]);
});

test("sift draws, asks for discards, and draws as many", () => {
  const match = scenario(game, { state: { hands: [["sift", "study"], []], deck: Array(5).fill("mend") } });
  match.play({ type: "play", input: "sift" }).play({ type: "discard", input: ["study"] });
  expect(match.state.hands[0]).toEqual(["mend", "mend"]);
  expect(match.state.discards).toEqual(["sift", "study"]);
});

test("a seat sees its own hand only", () => {
  const match = scenario(game);
  expect(match.view(1).hands).toEqual([[null, null, null, null], match.state.hands[1]]);
});
