// The loops that are tuned for V8, each against a plain twin. snapshot.test.ts has those of copies and snapshots.
import fc from "fast-check";
import { expect, test } from "vitest";
import { makeCopier } from "../../src/core/json/copier.ts";
import { distinct, equal, keyOf } from "../../src/core/json/json.ts";
import { createRandom, fixedRandom } from "../../src/core/random/random.ts";
import { hasFired, keysOf, withFiring } from "../../src/core/resolve/pair-guard.ts";

const SEEDED = { seed: 1, numRuns: 200 };

const { tree } = fc.letrec((tie) => ({
  tree: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(0, 1, 0.5, "1", "[]", '"[]', "{}", "", null, true, false),
    fc.array(tie("tree"), { maxLength: 2 }),
    fc.dictionary(fc.constantFrom("a", "b", "__proto__"), tie("tree"), { maxKeys: 3, noNullPrototype: true }),
  ),
}));

const objectsOf = (value): object[] =>
  value && typeof value === "object" ? [value, ...Object.values(value).flatMap(objectsOf)] : [];

test("an event's copy is what JSON would make of it, and shares nothing with it", () => {
  const events = fc.dictionary(fc.constantFrom("type", "a", "b", "__proto__"), tree, { noNullPrototype: true });
  const copiesWhole = (event) => {
    const made = makeCopier()(event);
    expect(JSON.stringify(made)).toBe(JSON.stringify(event));
    expect(objectsOf(made).filter((part) => objectsOf(event).includes(part))).toEqual([]);
  };
  fc.assert(fc.property(events, copiesWhole), SEEDED);
});

test("distinct and keyOf tell values apart exactly as equal does", () => {
  const agree = (values) => {
    const firsts = values.filter((value, place) => values.findIndex((other) => equal(other, value)) === place);
    expect(distinct(values)).toEqual(firsts);
    expect(new Set(values.map(keyOf)).size).toBe(firsts.length);
  };
  fc.assert(fc.property(fc.array(tree, { maxLength: 40, size: "max" }), agree), SEEDED);
});

test("the pair guard's memory acts as a set of keys, however many firings it holds", () => {
  const small = fc.nat(1);
  const firings = fc.record({
    guard: small,
    trigger: small,
    place: small,
    reactor: fc.constantFrom(null, 1, "1", "b"),
  });
  const agree = (pairs) => {
    const plain = new Set();
    let fired: ReturnType<typeof withFiring> = null;
    for (const [firing, source] of pairs) {
      const key = `${firing.guard} ${firing.trigger} ${firing.place} ${firing.reactor}\n${source}`;
      expect(hasFired(fired, firing, source)).toBe(plain.has(key));
      if (!plain.has(key)) fired = withFiring(fired, firing, source);
      plain.add(key);
    }
    expect(keysOf(fired)).toEqual([...plain]);
  };
  const pairs = fc.array(fc.tuple(firings, fc.constantFrom("system", 2, "2")), { maxLength: 80, size: "max" });
  fc.assert(fc.property(pairs, agree), SEEDED);
});

test("the fixed generator starts again each time, however far it had got", () => {
  const draw = (random, count) => Array.from({ length: count }, () => random.int(1000));
  for (const count of [3, 40, 16, 17]) expect(draw(fixedRandom(), count)).toEqual(draw(createRandom(""), count));
});
