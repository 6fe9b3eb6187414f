import fc from "fast-check";
import { expect, test } from "vitest";
import { diff, pathText } from "../../src/web/inspector/diff.ts";

const told = (before, after) =>
  diff(before, after).map((change) => [pathText(change.path), change.before, change.after]);

test.each([
  ["a field", { a: { b: [1, 2] } }, { a: { b: [1, 3] } }, [["a.b[1]", 2, 3]]],
  ["a card from the middle of a hand", ["a", "b", "c", "d"], ["a", "c", "d"], [["[1]", "b", undefined]]],
  ["a card put on top", [{ id: 1 }], [{ id: 2 }, { id: 1 }], [["[0]", undefined, { id: 2 }]]],
  ["a key that objects inherit", {}, { constructor: 1 }, [["constructor", undefined, 1]]],
  ["a list that becomes an object", [], {}, [["view", [], {}]]],
])("the difference of %s", (_, before, after, changes) => {
  expect(told(before, after)).toEqual(changes);
});

test("a difference is empty exactly when the views are equal", () => {
  const view = fc.letrec((tie) => ({
    any: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(0, 1, null),
      fc.array(tie("any"), { maxLength: 3 }),
      fc.record({ a: tie("any"), b: tie("any") }, { requiredKeys: [] }),
    ),
  })).any;
  fc.assert(
    fc.property(view, view, (a, b) => {
      expect(diff(a, structuredClone(a))).toEqual([]);
      expect(diff(a, b).length === 0).toBe(JSON.stringify(a) === JSON.stringify(b));
    }),
    { seed: 1, numRuns: 500 },
  );
});
