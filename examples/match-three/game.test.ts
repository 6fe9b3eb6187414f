import { type ActionOf, createRandom, unwrap } from "knockon";
import { check } from "knockon/lab";
import { compileRules, parseGrid } from "knockon/patterns";
import { scenario } from "knockon/testing";
import { expect, test } from "vitest";
import game from "./game.ts";
import ruleFile from "./rules.json" with { type: "json" };

const matcher = unwrap(compileRules(ruleFile));
const gridOf = (...rows: string[]) => [...unwrap(parseGrid(matcher.ruleSet, rows)).cells];
const board = (...rows: string[]) =>
  scenario(game, { seats: 2, options: { size: 5 }, state: { cells: gridOf(...rows) } });
const swap = (a: number, b: number): ActionOf<typeof game> => ({ type: "swap", input: [a, b] });

test("only a swap that clears something is legal", () => {
  const match = board("RAJSV", "JSVPA", "VPAJS", "AJRVP", "RRSAJ");
  expect(match.legalActions()).toEqual([swap(17, 22)]);
});

test("a line clears and scores, and the gems above it fall", () => {
  const match = board("RAJSV", "JSVPA", "VPAJS", "AJRVP", "RRSAJ").play(swap(17, 22));
  expect(match.steps.slice(0, 3).map((step) => step.label)).toEqual(["swap", "three", "fall"]);
  expect(match.steps[1].stateAfter.scores).toEqual([3, 0]);
  expect(match.steps[2].stateAfter.cells.slice(5)).toEqual(gridOf("RAJPA", "JSVJS", "VPAVP", "AJSAJ"));
  expect(match.state.cells).not.toContain(0);
});

test("a line that the fall makes scores double", () => {
  const match = board("RAJSV", "JSVPA", "VPAJS", "ASRVP", "RRSSJ").play(swap(17, 22));
  expect(match.events).toContainEqual({ type: "cleared", cells: [21, 22, 23], points: 6, wave: 2 });
});

test("a corner clears as one shape, not as a line", () => {
  const match = board("RAJSV", "JSVPA", "VPRJS", "AJRVP", "RRSRJ").play(swap(22, 23));
  expect(match.steps[1]).toMatchObject({ label: "corner", stateAfter: { scores: [12, 0] } });
});

test("every gem in a line of three or more clears, however the lines cross", () => {
  const lines = unwrap(compileRules({ ...ruleFile, rules: [{ id: "line", run: 3, alike: [["Ruby", "Crown"]] }] }));
  const random = createRandom("crosses");
  for (let i = 0; i < 200; i++) {
    const grid = { width: 6, height: 6, cells: Array.from({ length: 36 }, () => random.pick([1, 1, 1, 2, 2, 7])) };
    const inLines = lines.scan(grid).flatMap(({ cells }) => cells);
    const { fired } = matcher.chain(grid, inLines, { maxDepth: 1 });
    expect(fired.flatMap(({ id, cells }) => (id === "crowns" ? [] : cells))).toEqual(expect.arrayContaining(inLines));
  }
});

test("two crowns that touch score, and become rubies", () => {
  const match = board("CAJSV", "JCVPA", "VPAJS", "AJRVP", "RRSAJ").play(swap(0, 1));
  expect(match.steps[1]).toMatchObject({ label: "crowns", stateAfter: { scores: [20, 0] } });
  expect(match.state.cells.slice(0, 10)).toEqual(gridOf("ARJSV", "JRVPA"));
});

test("the last swap ends the match", () => {
  const match = scenario(game, { seats: 2, state: { swapsLeft: 1 } });
  match.play(match.legalActions()[0]);
  expect(match.match.outcome).toEqual({ winners: [0], scores: match.state.scores });
});

// Small boards run out of swaps often, so this also shows that a dead board is dealt again.
test("the lab finds no fault", () => {
  expect(check(game, { matches: 6, options: { size: 5 } }).findings).toEqual([]);
});
