// `knockon patterns check` at the limit of 1,000 rules, on files that are hard for it in different ways.
import assert from "node:assert/strict";
import { createRandom } from "knockon";
import { checkRules, makeRules, PATTERN_LIMITS, type Rule } from "knockon/patterns";
import { report } from "./support/report.ts";

const random = createRandom("check");
const tiles = Array.from({ length: 12 }, (_, i) => `T${i}`);
const tile = (): string => random.pick(tiles);
const drawing = (side: number, letters: string): string[] =>
  Array.from({ length: side }, () => Array.from({ length: side }, () => random.pick([...letters])).join(""));

const FILES: Record<string, (i: number) => object> = {
  "near rules of radius 10, and groups": (i) =>
    i % 2 ? { near: 2 + (i % 20), of: tile(), around: tile(), radius: 10 } : { group: 2 + (i % 20), of: tile() },
  "large near rules of one tile": (i) => ({ near: 100 - (i % 50), of: "T0", around: "T0", radius: 10 }),
  "large groups of any tile": (i) => ({ group: 100 - (i % 50), diagonal: i % 2 === 0 }),
  "crossing runs with alike tiles": (i) => ({ run: 2 + (i % 99), crossing: true, alike: [["T0", "T1"]] }),
  "small shapes in all orientations": () => ({
    shape: ["AB.", ...drawing(3, "AB.").slice(1)],
    legend: { A: tile(), B: [tile(), tile()] },
    symmetry: "all",
  }),
  "shapes of 64 cells that rewrite": () => ({
    shape: drawing(8, "AB"),
    becomes: drawing(8, "A_."),
    legend: { A: { same: true }, B: { not: tile() } },
  }),
};

console.log(`Checking ${PATTERN_LIMITS.rules} pattern rules`);
for (const [name, fieldsOf] of Object.entries(FILES)) {
  const rules = Array.from(
    { length: PATTERN_LIMITS.rules },
    (_, i) => ({ id: `R${i}`, priority: i % 7, produce: tile(), ...fieldsOf(i) }) as Rule,
  );
  const text = makeRules({ format: 1, tiles, rules });
  const began = performance.now();
  const problems = checkRules(text);
  const seconds = (performance.now() - began) / 1000;
  assert.deepEqual(
    problems.filter(({ severity }) => severity === "error"),
    [],
  );
  report(`${name} (${problems.length} warnings)`, seconds, { unit: " s", atMost: 5 });
}
