// The loops that are tuned for V8, each against a plain twin. snapshot.test.ts has those of copies and snapshots.
import fc from "fast-check";
import { rulebook, simulate, start, unwrap } from "knockon";
import { expect, test } from "vitest";
import { audienceOf, compiledOf } from "../../src/core/define/compile.ts";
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

const rules = rulebook();
const gameOf = (more) => rules.game({ id: "g", version: 1, seats: { min: 1, max: 1 }, setup: () => ({}), ...more });

test("an event's audience is the triggers on its type, whatever other types are as long", () => {
  const type = fc.constantFrom("a", "b", "c", "ab", "ba", "a".repeat(17), "b".repeat(33));
  const agree = (types, asked) => {
    const triggers = types.map((on, i) => ({ id: `t${i}`, on, effect() {} }));
    const { audiences } = compiledOf(gameOf({ actions: { go: { apply() {} } }, triggers })).always;
    const found = audienceOf(audiences, asked)?.triggers ?? [];
    expect(found.map(({ id }) => id)).toEqual(triggers.filter(({ on }) => on === asked).map(({ id }) => id));
  };
  fc.assert(fc.property(fc.array(type), type, agree), SEEDED);
});

test("where an action has pick, each type that has an input is as likely", () => {
  const listing = (length) => ({ choices: () => [...Array(length).keys()], apply() {} });
  const actions = { none: listing(0), long: listing(9), short: listing(1), own: { ...listing(1), pick: () => 0 } };
  const game = gameOf({ actions });
  const world = simulate(game, unwrap(start(game, { seed: "s" })).match);
  const random = createRandom("types");
  const counts = { none: 0, long: 0, short: 0, own: 0 };
  for (let i = 0; i < 6000; i++) counts[world.randomAction(random).type]++;
  expect(counts.none).toBe(0);
  for (const count of [counts.long, counts.short, counts.own]) expect(Math.abs(count - 2000)).toBeLessThan(120);
});

test("the fixed generator starts again each time, however far it had got", () => {
  const draw = (random, count) => Array.from({ length: count }, () => random.int(1000));
  for (const count of [3, 40, 16, 17]) expect(draw(fixedRandom(), count)).toEqual(draw(createRandom(""), count));
});
