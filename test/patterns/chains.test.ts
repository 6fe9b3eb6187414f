import { readFileSync } from "node:fs";
import { unwrap } from "knockon";
import { compileRules } from "knockon/patterns";
import { expect, test } from "vitest";

const cases = readFileSync(new URL("fixtures/chains.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

test.each(cases)("$name", ({ ruleSet, grid, changed, fired, stopped, cellsAfter }) => {
  const chain = unwrap(compileRules(ruleSet)).chain(grid, changed);
  expect(chain.fired.map(({ id, anchor, wave }) => ({ id, anchor, wave }))).toEqual(fired);
  expect(chain.stopped).toBe(stopped);
  expect(grid.cells).toEqual(cellsAfter);
});
