import fc from "fast-check";
import { expect, test } from "vitest";
import { copy, equal } from "../../src/core/json/json.ts";
import { snapshot } from "../../src/core/json/snapshot.ts";

const wide = ([count, first, last]) =>
  Object.fromEntries([
    ["a", first],
    ...Array.from({ length: count }, (_, i) => [`f${i}`, i]),
    ["__proto__", last],
    ["b", [1]],
  ]);

// Few keys and few leaves, so that two trees often have parts in common.
const { tree } = fc.letrec((tie) => ({
  tree: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom(0, 1, "a", null, true),
    fc.array(tie("tree"), { maxLength: 3 }),
    // Lists of numbers and objects with many fields have paths of their own.
    fc.array(fc.constantFrom(0, 1, 0.5), { maxLength: 2 }),
    fc.tuple(fc.integer({ min: 14, max: 17 }), tie("tree"), tie("tree")).map(wide),
    fc.dictionary(fc.constantFrom("a", "b", "__proto__", "1"), tie("tree"), { maxKeys: 3, noNullPrototype: true }),
  ),
}));

const objectsOf = (value): object[] =>
  value && typeof value === "object" ? [value, ...Object.values(value).flatMap(objectsOf)] : [];
const sorted = (value) =>
  JSON.stringify(value, (_, part) =>
    part && typeof part === "object" && !Array.isArray(part)
      ? ["object", Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))]
      : part,
  );

function expectShared(now, before) {
  if (
    !now ||
    typeof now !== "object" ||
    !before ||
    typeof before !== "object" ||
    Array.isArray(now) !== Array.isArray(before)
  )
    return;
  if (JSON.stringify(now) === JSON.stringify(before)) expect(now).toBe(before);
  else for (const key of Object.keys(now)) if (Object.hasOwn(before, key)) expectShared(now[key], before[key]);
}

test("a snapshot is a copy that shares each unchanged branch with the one before, and nothing with the state", () => {
  fc.assert(
    fc.property(tree, tree, (state, before) => {
      const kept = JSON.stringify(before);
      const taken = snapshot(state, before);
      expect(JSON.stringify(taken)).toBe(JSON.stringify(state));
      expect(JSON.stringify(before)).toBe(kept);
      expect(objectsOf(taken).filter((part) => objectsOf(state).includes(part))).toEqual([]);
      expectShared(taken, before);
    }),
    { seed: 4, numRuns: 3000 },
  );
});

test("copy and equal agree with their plain twins", () => {
  fc.assert(
    fc.property(tree, tree, (a, b) => {
      const made = copy(a);
      expect(JSON.stringify(made)).toBe(JSON.stringify(a));
      expect(objectsOf(made).filter((part) => objectsOf(a).includes(part))).toEqual([]);
      expect(equal(a, made)).toBe(true);
      expect(equal(a, b)).toBe(sorted(a) === sorted(b));
    }),
    { seed: 5, numRuns: 3000 },
  );
});

test("a list of numbers may not have a hole", () => {
  const list = [1];
  list[2] = 3;
  for (const before of [undefined, [1, 2, 3], [1]]) expect(() => snapshot(list, before)).toThrow(TypeError);
});

test.each([Number.NaN, Number.POSITIVE_INFINITY, undefined, 1n])("a list of numbers may not hold %s", (value) => {
  for (const before of [undefined, [1, 2], [1]]) {
    expect(() => snapshot([1, value], before)).toThrow(TypeError);
    expect(() => snapshot([value, 2], before)).toThrow(TypeError);
  }
});
