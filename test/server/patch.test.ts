import fc from "fast-check";
import { expect, test } from "vitest";
import { applyPatch, makePatch } from "../../src/protocol/patch.ts";

const wire = (value) => (value === undefined ? value : JSON.parse(JSON.stringify(value)));

// Few keys and leaves, so that two values often have parts in common.
const { tree } = fc.letrec((tie) => ({
  tree: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom(0, 1, null, true, "a", "the same long text, 😀 one", "the same long text, 😁 two"),
    fc.array(tie("tree"), { maxLength: 4 }),
    fc.dictionary(fc.constantFrom("a", "b", "0", "__proto__", "constructor", "length"), tie("tree")),
  ),
}));

test("a patch that has travelled as JSON leads to the new value with its order of keys, and leaves the old one alone", () => {
  fc.assert(
    fc.property(tree, tree, (a, b) => {
      const [before, after] = [wire(a), wire(b)];
      expect(JSON.stringify(applyPatch(before, wire(makePatch(before, after))))).toBe(JSON.stringify(after));
      expect(JSON.stringify(before)).toBe(JSON.stringify(a));
      expect(makePatch(before, wire(before))).toBeUndefined();
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test.each([
  [{ a: 1, b: [1, 2, 3] }, { a: 1, b: [1, 9, 3] }, { b: { 1: 9 } }],
  [{ a: 1 }, { a: undefined, b: {} }, { a: [], b: [{}] }],
  [{ tea: 0, rice: 0 }, { rice: 0, tea: 0 }, [{ rice: 0, tea: 0 }]],
  [{ a: undefined, b: 1 }, { a: 1, b: 1 }, [{ a: 1, b: 1 }]],
  [{ 1: "a", 3: "c" }, { 1: "a", 2: "b", 3: "c" }, { 2: "b" }],
  [[{ a: 1, b: 2 }], [{ b: 2, a: 1 }, 0], [0, 1, [{ b: 2, a: 1 }, 0]]],
  [{ deck: [1, 2, 3, 4] }, { deck: [2, 3, 4] }, { deck: [0, 1, []] }],
  [".".repeat(50), `${".".repeat(20)}x${".".repeat(29)}`, [20, 1, "x"]],
])("the patch from %j to %j is %j", (before, after, patch) => {
  expect(makePatch(before, after)).toEqual(patch);
});

test("unchanged branches keep their identity", () => {
  const before = { board: [[0], [0]], hand: [1] };
  const after = applyPatch(before, { board: { 1: { 0: 5 } } }) as typeof before;
  expect(after.hand).toBe(before.hand);
  expect(after.board[0]).toBe(before.board[0]);
});
