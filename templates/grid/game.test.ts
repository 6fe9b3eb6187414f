import { scenario } from "knockon/testing";
import { expect, test } from "vitest";
import game from "./game.ts";

const garden = (...rows: string[]) => [...rows.join("")].map(Number);

test("three seeds make a sprout, which joins two more to make a tree", () => {
  const match = scenario(game, { state: { cells: garden("11022", "00000", "00000", "00000", "00000") } });
  match.play({ type: "plant", input: 2 });
  expect(match.steps.flatMap((step) => step.rule ?? [])).toEqual(["SPROUT", "TREE"]);
  expect(match.state.cells.slice(0, 5)).toEqual([0, 0, 3, 0, 0]);
  expect(match.state.scores).toEqual([1 + 3 * 2, 0]);
});
