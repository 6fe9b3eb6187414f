import fc from "fast-check";
import { act, createRandom, legalActions, openActions, promptFor, simulate, start, unwrap } from "knockon";
import { form } from "knockon/kit";
import { describe, expect, test } from "vitest";
import { listUpTo } from "../../src/core/internal.ts";
import { failure, rules } from "./toy.ts";

/** A game whose one action has these fields, and keeps its input in the state. */
function open(fields: object) {
  const game: any = rules.game({
    id: "forms",
    version: 1,
    seats: { min: 1, max: 1 },
    setup: () => ({}),
    actions: {
      do: rules.action({ apply: (state, got) => Object.assign(state, { got }), ...fields }),
      wait: rules.action({ apply() {} }),
    },
  });
  const { match } = unwrap(start(game, { seed: "s" }));
  const send = (input) => act<any>(game, match, 0, { type: "do", input });
  const inputs = () => legalActions<any>(game, match, 0).flatMap(({ type, input }) => (type === "do" ? [input] : []));
  const walk = (...answers) => promptFor<any>(game, match, 0, "do", answers);
  return { game, match, send, inputs, walk, got: (input) => unwrap(send(input)).match.state.got };
}
const of = (made, refuse?) => open({ input: () => made, refuse });
const range = (count: number) => [...Array(count).keys()];
const BET = form.fields({ pile: form.one([0, 2, 3]), count: ({ pile }) => form.number({ min: 1, max: pile }) });

describe("a wrong input is refused with its reason", () => {
  test.each([
    [form.one(["a", "b"]), "c", '"c" is not one of the options.'],
    [form.one([1]), "1", "not one of the options"],
    [form.some([1, 2]), 1, "A list is needed"],
    [form.some([1, 2, 3], { min: 1, max: 2 }), [], "from 1 to 2, not 0"],
    [form.some([1, 2, 3], { min: 2, max: 2 }), [1, 2, 3], "exactly 2, not 3"],
    [form.some([1, 2, 3]), [1, 1], "more often than it is there"],
    [form.some([1, 2], { label: (rank) => `The ${rank} of cups` }), [1, 1], "The 1 of cups is chosen more often"],
    [form.some([{ a: 1 }, { a: 2 }]), [{ a: 1, b: 1 }], "not one of the options"],
    [form.number({ min: 1, max: 5 }), "3", "A number is needed"],
    [form.number({ min: 1, max: 5 }), 6, "from 1 to 5"],
    [form.number({ min: 1, max: 5 }), Number.NaN, "from 1 to 5"],
    [form.number({ min: 1, max: 5 }), 1.5, "steps of 1"],
    [form.number({ min: 1, max: 6, step: 2 }), 6, "from 1 to 5"],
    [form.text({ maxLength: 3 }), "four", "at most 3"],
    [form.text({ maxLength: 3 }), "a\nb", "one line"],
    [form.text({ maxLength: 9 }), "\u001b[2J", "one line"],
    [form.text({ maxLength: 3 }), "  ", "empty"],
    [form.text({ maxLength: 3 }), ["a"], "Text is needed"],
    [BET, [2, 1], "An object with pile, count"],
    [BET, { pile: 2 }, '"count" is missing'],
    [BET, { pile: 2, count: 1, more: 1 }, 'no field "more"'],
    [BET, JSON.parse('{"pile":2,"count":1,"__proto__":1}'), 'no field "__proto__"'],
    [BET, { pile: 2, count: 3 }, "count: The number must be from 1 to 2"],
    [BET, { pile: 0, count: 1 }, "Nothing can follow"],
  ])("%#", (made, input, reason) => {
    expect(failure(of(made).send(input))).toEqual({ code: "illegal-action", message: expect.stringContaining(reason) });
  });
});

test("apply gets the form's own value, whatever was sent", () => {
  expect(of(form.some(["a", "b", "a"])).got(["b", "a"])).toEqual(["a", "b"]);
  expect(of(form.some(["a", "b", "a"], { ordered: true })).got(["b", "a"])).toEqual(["b", "a"]);
  expect(Object.keys(of(BET).got({ count: 1, pile: 2 }))).toEqual(["pile", "count"]);
  expect(of(form.number({ min: 0, max: 1, step: 0.1 })).got(0.1 + 0.2)).toBe(0.3);
  expect(of(form.number({ min: -1, max: 1 })).got(-0)).toBe(0);
  expect(of(form.text({ maxLength: 2 })).got("🂡🂢")).toBe("🂡🂢");
});

test("the list, the count, the check, the random pick and the walk of any form agree", () => {
  const items = fc.array(fc.constantFrom(1, 2, "1", null, { a: 1 }, [1]), { maxLength: 4 });
  const small = fc.integer({ min: 0, max: 3 });
  const simple = fc.oneof(
    items.map((list) => form.one(list)),
    fc
      .tuple(items, small, small, fc.boolean())
      .map(([list, min, max, ordered]) => form.some(list, { min, max, ordered })),
    fc.tuple(small, small, fc.constantFrom(1, 0.5, 2)).map(([min, max, step]) => form.number({ min, max, step })),
  );
  const dependent = fc
    .tuple(simple, simple, simple)
    .map(([a, b, c]) =>
      form.fields({ a, b: ({ a }) => (JSON.stringify(a).length % 2 ? b : null), c: form.fields({ c }) }),
    );
  const refuse = (_, input) => (JSON.stringify(input).length % 3 === 0 ? "No." : undefined);
  fc.assert(
    fc.property(fc.oneof(simple, dependent), fc.boolean(), (made, refuses) => {
      const { game, match, inputs, got, walk } = of(made, refuses ? refuse : undefined);
      const all = inputs().map((input) => JSON.stringify(input));
      expect(new Set(all).size).toBe(all.length);
      expect(openActions(game, match, 0).length).toBe(all.length > 0 ? 2 : 1);
      if (!refuses) expect(listUpTo(game, match, 0, 1, ["do"]).count).toBe(all.length);
      for (const text of all.slice(0, 10)) expect(JSON.stringify(got(JSON.parse(text)))).toBe(text);
      const random = createRandom("pick");
      for (let i = 0; i < 10; i++) {
        const { type, input } = simulate(game, match).randomAction(random);
        if (type === "do") expect(all).toContain(JSON.stringify(input));
      }
      const answers = [];
      for (let next = walk(); all.length > 0; next = walk(...answers)) {
        if (!next.ok) return void expect(next.error.message).toMatch(/^No\.|^Nothing can follow/);
        const { prompt, action } = next.value;
        if (action) return void expect(all).toContain(JSON.stringify(action.input));
        if (prompt.kind === "one") answers.push(random.pick(prompt.options));
        if (prompt.kind === "some") answers.push(random.shuffle([...prompt.options]).slice(0, prompt.max));
        if (prompt.kind === "number") answers.push(prompt.max);
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("some lists every subset once", () => {
  expect(
    of(form.some(["a", "b", "a"], { min: 1 }))
      .inputs()
      .map((list) => list.join("")),
  ).toEqual(["a", "b", "aa", "ab", "aba"]);
  expect(of(form.some([1, 2, 2], { min: 2, max: 2, ordered: true })).inputs()).toEqual([
    [1, 2],
    [2, 1],
    [2, 2],
  ]);
});

test("a form with a billion inputs is checked, picked from and counted without being listed", () => {
  const { game, match, got, inputs } = of(form.some(range(40), { min: 10, max: 10 }));
  expect(got(range(40).slice(30).reverse())).toEqual(range(40).slice(30));
  expect(listUpTo(game, match, 0, 5, ["do"]).count).toBe(847_660_528);
  expect(inputs()).toHaveLength(10_000);
  expect(
    of(form.fields({ n: form.number({ min: 0, max: 1e12 }), text: form.text({ maxLength: 3 }) })).inputs(),
  ).toEqual([]);
});

test("refuse is the last word, for a form and for a list", () => {
  const refuse = (_, word) => (word === "fig" ? "That word is on the board." : undefined);
  for (const fields of [
    { input: () => form.text({ maxLength: 5, suggest: ["fig", "plum", "too long"] }) },
    { choices: () => ["fig", "plum"] },
  ]) {
    const { inputs, send, walk } = open({ ...fields, refuse });
    expect(inputs()).toEqual(["plum"]);
    expect(failure(send("fig"))).toEqual({ code: "illegal-action", message: "That word is on the board." });
    expect(failure(walk("fig")).message).toBe("That word is on the board.");
  }
});

test("a prompt has the author's words, and leaves out options that lead nowhere", () => {
  expect(unwrap(of(form.one([1, 1, 2], { prompt: "Which?", label: (n) => `Pile ${n}` })).walk()).prompt).toEqual({
    kind: "one",
    path: [],
    options: [1, 2],
    text: "Which?",
    labels: ["Pile 1", "Pile 2"],
  });
  expect(unwrap(of(BET).walk()).prompt).toMatchObject({ path: ["pile"], options: [2, 3] });
  expect(unwrap(of(BET).walk(3)).prompt).toEqual({ kind: "number", path: ["count"], min: 1, max: 3, step: 1 });
  expect(failure(of(BET).walk(3, 1, 1)).code).toBe("illegal-action");
});

test("a plain list of objects is split into a decision for each key", () => {
  const { walk } = open({
    choices: () => [
      { to: 1, colour: "red" },
      { to: 1, rank: 2 },
      { to: 2, rank: 2 },
    ],
  });
  expect(unwrap(walk()).prompt).toEqual({ kind: "one", path: ["to"], options: [1, 2] });
  expect(unwrap(walk(1)).prompt).toEqual({ kind: "one", path: [], options: [{ colour: "red" }, { rank: 2 }] });
  expect(unwrap(walk(1, { rank: 2 })).action).toEqual({ type: "do", input: { to: 1, rank: 2 } });
  expect(unwrap(walk(2, 2)).action).toEqual({ type: "do", input: { to: 2, rank: 2 } });
});

test("a mistake in a form names its rule", () => {
  expect(() => open({ input: () => [1, 2] })).toThrow(/input of action "do".*must return a form/);
  expect(() => open({ input: () => form.number({ min: 0, max: Infinity }) })).toThrow(/action "do".*finite/);
  expect(() => open({ input: () => BET, choices: () => [1] })).toThrow(/takes the place of choices/);
});

describe("a value that JSON would change", () => {
  test("is refused by name as an input, or as what a question is about", () => {
    expect(failure(open({ choices: () => [Infinity], apply() {} }).send(Infinity)).message).toContain(
      "input is Infinity",
    );
    const asked = rules.choice({ choices: () => [1] });
    const go = rules.action({ apply: (_s, _i, ctx) => ctx.ask(asked, 0, { cards: new Set() } as any) });
    const game: any = rules.game({
      id: "about",
      version: 1,
      seats: { min: 1, max: 1 },
      setup: () => ({}),
      actions: { asked, go },
    });
    const refused = failure(act<any>(game, unwrap(start(game, { seed: "s" })).match, 0, { type: "go", input: null }));
    expect(refused).toMatchObject({ code: "bad-state", message: expect.stringContaining("about.cards is a Set") });
  });

  test("is 0 in the match if it was -0", () => {
    const apply = (state) => Object.assign(state, { a: -0, b: [1, -0], c: ["x", -0], d: { e: -0 } });
    expect(unwrap(open({ apply }).send(null)).match.state).toEqual({ a: 0, b: [1, 0], c: ["x", 0], d: { e: 0 } });
  });
});
