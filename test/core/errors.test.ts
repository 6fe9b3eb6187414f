import fc from "fast-check";
import {
  act,
  advance,
  createRandom,
  legalActions,
  makeRecord,
  RESIGN,
  replay,
  simulate,
  start,
  unwrap,
  viewFor,
} from "knockon";
import { connectFour } from "knockon/games";
import { form } from "knockon/kit";
import { describe, expect, test, vi } from "vitest";
import { does, failure, PASS, rules, table, toy } from "./toy.ts";

const opening = unwrap(start(connectFour, { seed: "errors" })).match;
const drop = (input) => ({ type: "drop", input }) as const;

describe("a refusal has a code and a reason", () => {
  test.each([
    [0, drop(7), "illegal-action", "Seat 0 may not drop 7 now. It may: drop 0, drop 1"],
    [0, drop("3"), "illegal-action", 'may not drop "3"'],
    [1, drop(0), "not-active", "waits for seat 0"],
    [2, drop(0), "bad-seat", "from 0 to 1"],
    ["0", drop(0), "bad-seat", 'no seat "0"'],
    [0, { type: "endGame", input: { winners: [0] } }, "unknown-action", "There are: drop"],
    [0, { type: "constructor" }, "unknown-action", "There are: drop"],
    [0, RESIGN, "unknown-action", "@resign"],
    [0, null, "bad-action", "not null"],
  ])("seat %j, %j", (seat: any, action: any, code, words) => {
    expect(failure(act(connectFour, opening, seat, action))).toEqual({ code, message: expect.stringContaining(words) });
  });

  test("a finished match", () => {
    const { match } = unwrap(advance(connectFour, { match: opening }, 1, RESIGN));
    expect(failure(act(connectFour, match, 0, drop(0))).code).toBe("match-over");
    expect(legalActions(connectFour, match, 0)).toEqual([]);
  });

  test.each([
    [{ seats: 3 }, "bad-seats", "takes 2 seats, not 3"],
    [{ seed: 5 }, "bad-seed", "must be text"],
    [{ options: { rows: 2 } }, "bad-options", "options.rows: "],
    [{ options: { colums: 9 } }, "bad-options", "colums"],
  ])("start with %j", (given: any, code, words) => {
    expect(failure(start(connectFour, { seed: "s", ...given }))).toEqual({
      code,
      message: expect.stringContaining(words),
    });
  });

  test("no value whatever makes act throw", () => {
    const anything = fc.anything({ withBigInt: true, withMap: true, withNullPrototype: true });
    fc.assert(
      fc.property(fc.oneof(anything, fc.record({ type: fc.constant("drop"), input: anything })), (action: any) => {
        const legal = action?.type === "drop" && [0, 1, 2, 3, 4, 5, 6].includes(action.input);
        expect(act(connectFour, opening, 0, action).ok).toBe(legal);
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

describe("a rule that throws is named, and changes nothing", () => {
  const boom = () => {
    throw new Error("boom");
  };
  const go = (state, ctx) => [state.log.push(ctx.random.int(9)), ctx.emit({ type: "ping" })];
  const listener = { id: "ear", on: "ping", effect() {} };

  test.each([
    ['action "do"', { go: (state, ctx) => [go(state, ctx), boom()] }, {}],
    ['trigger "ear"', { go }, { triggers: [{ ...listener, effect: boom }] }],
    ['trigger "ear"', { go }, { triggers: [{ ...listener, reactors: boom }] }],
    ['trigger "ear"', { go }, { triggers: [{ ...listener, label: boom }] }],
    ['tidy "toy"', { go }, { tidy: (state) => state.log.length > 0 && boom() }],
  ])("%s", (name, scripts, more) => {
    const game = toy(scripts, more);
    const { match } = table(game);
    const before = structuredClone(match);
    const error = failure(act(game, match, 0, does("go")));
    expect(error).toEqual({ code: "rule-error", message: `The ${name} threw: boom` });
    expect(error.cause.stack).toContain("errors.test.ts");
    expect(match).toEqual(before);
  });

  test("setup, choices and view", () => {
    expect(failure(start(toy({}, { setup: boom }), { seed: "s" })).message).toBe('The setup "toy" threw: boom');
    const { match } = table(toy({}));
    const broken = toy({}, { actions: { bad: { choices: boom, apply() {} } }, view: boom });
    expect(() => legalActions(broken, match, 0)).toThrow('The choices of action "bad" threw: boom');
    expect(failure(act(broken, match, 0, { type: "bad", input: 1 })).code).toBe("rule-error");
    expect(() => viewFor(broken, match, 0)).toThrow("The view of toy threw: boom");
  });
});

test.each([
  [(ctx) => ctx.endTurn(9), "endTurn needs a seat from 0 to 1, and got 9."],
  [(ctx) => ctx.endPhase("dusk"), "endPhase was called, but the game has no phases."],
  [(ctx) => ctx.endGame({ winner: 0 }), "endGame needs { winners: [...] }."],
  [(ctx) => ctx.endGame({ winners: [0], scores: [1] }), "endGame needs one score for each seat, and got [1]."],
  [(ctx) => ctx.emit("ping"), 'an event needs a type, and "ping" has none.'],
  [(ctx) => ctx.ask({}, 0), "ask needs a rules.choice that is listed in the game's actions."],
  [(ctx) => ctx.random.pick([]), "random.pick needs at least one item."],
  [(ctx) => ctx.random.int(0), "random.int needs a whole number from 1 to 2^32, and got 0."],
])("a misused call names the rule: %s", (call, words) => {
  const error = failure(table(toy({ go: (_, ctx) => call(ctx) })).attempt(does("go")));
  expect(error).toEqual({ code: "misuse", message: `In action "do": ${words}` });
});

test("an unknown phase is named, with the known ones", () => {
  const match = table(toy({ go: (_, ctx) => ctx.endPhase("dusk") }, { phases: { day: {}, night: {} } }));
  expect(failure(match.attempt(does("go"))).message).toBe(
    'In action "do": there is no phase "dusk". There are: day, night.',
  );
});

test.each([
  [{ seats: { min: 3, max: 2 } }, "seats must be"],
  [{ phases: { day: { next: "nigt" } } }, 'phase "day" names the unknown phase "nigt"'],
  [{ phases: { day: { actions: ["og"] } } }, 'phase "day" names the unknown action "og"'],
  [{ triggers: [{ id: "t", on: "x", during: "dusk", effect() {} }] }, 'trigger "t" names the unknown phase "dusk"'],
  [{ triggers: Array(2).fill({ id: "t", on: "x", effect() {} }) }, 'trigger "t" is declared twice'],
  [{ triggers: [{ id: "t", on: "x" }] }, 'trigger "t" needs id, on and effect'],
  [{ actions: { wait: { async apply() {} } } }, 'action "wait" needs an apply function, which may not be async'],
  [{ cascade: { order: "stack" } }, "cascade.order must be"],
  [{ patterns: [{ format: 1, tiles: [], rules: [] }] }, "patterns must come from gridPatterns"],
])("an ill-formed game is refused as it is made: %j", (more, words) => {
  expect(() => toy({}, more)).toThrow(words);
});

test("leaving every seat without an action is an error, in a simulation too", () => {
  const once = rules.action({
    choices: (state) => (state.log.length > 0 ? [] : [null]),
    apply: (state) => state.log.push(1),
  });
  const game = { ...toy({}), actions: { once } };
  const match = table(game);
  expect(failure(match.attempt({ type: "once", input: null })).code).toBe("stuck");
  const simulation = simulate(game, match.match);
  simulation.apply({ type: "once", input: null });
  expect(() => simulation.legalActions()).toThrow("seat 0 has no legal action");
});

describe("a simulation says why it has nothing to pick", () => {
  test.each([
    [{ choices: () => [] }, 'Seat 1 was asked "word", but has no options'],
    [
      { input: () => form.text({ maxLength: 3, suggest: ["too long"] }) },
      'No input of "word" could be found for seat 1',
    ],
  ])("%#", (fields: any, words) => {
    const word = rules.choice(fields);
    const game = toy({ ask: (_state, ctx) => ctx.ask(word, 1) }, { actions: { word } });
    const simulation = simulate(game, table(game).match);
    simulation.apply(does("ask"));
    expect(() => simulation.randomAction(createRandom(""))).toThrow(words);
    expect(() => simulation.legalActions()).toThrow(words);
  });
});

test.each([{ input: form.one([1]) }, { refuse: "No." }, { otherwise: 1 }])(
  "a value in place of a function: %#",
  (fields: any) => {
    const words = `the ${Object.keys(fields)} of action "vote" must be a function`;
    expect(() => toy({}, { actions: { vote: rules.choice(fields) } })).toThrow(words);
  },
);

test("a seat that has left is told so, and not to wait", () => {
  const match = table(toy({}), 3).play(RESIGN, 2);
  expect(failure(match.attempt(PASS, 2)).message).toBe("Seat 2 may not act now: it is out of the match.");
});

describe("state that is not a JSON tree is reported with its path", () => {
  class Unit {
    hp = 1;
  }
  test.each([
    [() => new Unit(), "state.log[0].x is a Unit"],
    [() => new Map(), "state.log[0].x is a Map"],
    [() => Number.NaN, "state.log[0].x is NaN"],
    [() => [undefined], "state.log[0].x[0] is undefined"],
    [() => () => 1, "state.log[0].x is a function"],
  ])("always: %s", (make, words) => {
    const game = toy({ go: (state) => state.log.push({ x: make() }) });
    const error = failure(act(game, table(game).match, 0, does("go")));
    expect(error).toEqual({ code: "bad-state", message: `In action "do": ${words}, which is not JSON.` });
    expect(failure(start(toy({}, { setup: () => ({ log: [{ x: make() }] }) }), { seed: "s" })).message).toContain(
      words,
    );
  });

  const CONSTANT = { hp: 1 };
  test.each([
    [(state) => state.log.push(state.unit), "state.unit is the same object as state.log[0]"],
    [(state) => state.log.push(CONSTANT), "state.log[0] is a constant from outside the match"],
  ])("in strict mode: %s", (go, words) => {
    expect(failure(table(toy({ go }, { state: { unit: {} } })).attempt(does("go"))).message).toContain(words);
  });

  test("and a scenario notices hidden randomness", () => {
    expect(() => table(toy({ go: (state) => state.log.push(Math.random()) })).play(does("go"))).toThrow(
      "gave two results",
    );
  });
});

describe("a damaged record", () => {
  const record = makeRecord(connectFour, { seed: "s" }, [
    { seat: 0, ...drop(3) },
    { seat: 1, ...drop(3) },
  ]);
  test.each([
    [{ format: 2 }, "newer-format", "format 2"],
    [{ format: undefined }, "bad-record", "format must be 1, but is missing"],
    [{ game: "maze" }, "wrong-game", '"maze"'],
    [{ version: 7 }, "wrong-version", "version 7"],
    [{ seed: 4 }, "bad-record", "seed must be text"],
    [{ seats: 5 }, "bad-record", "setup was refused (bad-seats)"],
    [{ actions: [null] }, "bad-record", "actions[0] must be { seat, type, input }"],
    [
      { actions: [record.actions[0], { seat: 1, ...drop(9) }] },
      "bad-record",
      "actions[1] was refused (illegal-action)",
    ],
  ])("%j", (damage: any, code, words) => {
    expect(failure(replay(connectFour, { ...record, ...damage }))).toEqual({
      code,
      message: expect.stringContaining(words),
    });
  });

  test("never throws, whatever is in any field", () => {
    fc.assert(
      fc.property(fc.constantFrom(...Object.keys(record)), fc.jsonValue(), (field, value) => {
        const result = replay(connectFour, { ...record, [field]: value });
        expect(result.ok || result.error.message.startsWith("The record")).toBe(true);
      }),
      { seed: 2, numRuns: 500 },
    );
  });

  test("a whole one replays, resignations and all", () => {
    const game = toy({});
    const { match, history } = unwrap(
      replay(
        game,
        makeRecord(game, { seats: 2, seed: "s" }, [
          { seat: 0, ...PASS },
          { seat: 0, ...RESIGN },
        ]),
      ),
    );
    expect([match.outcome, history.length]).toEqual([{ winners: [1] }, 3]);
  });
});

test("with allows and pick, neither a legal action nor a wrong one builds the list", () => {
  const choices = vi.fn(() => [1]);
  const game = {
    ...toy({}),
    actions: { go: { choices, allows: (_, input) => input === 1, pick: () => 1, apply() {} } },
  };
  const { match } = table(game);
  expect([1, 2].map((input) => act(game, match, 0, { type: "go", input }).ok)).toEqual([true, false]);
  expect(choices).not.toHaveBeenCalled();
});

test("a ctx that a rule has kept is refused once the rule has returned or thrown", () => {
  let kept: { endTurn(): void };
  const game = toy({
    keep: (_state, ctx) => {
      kept = ctx;
    },
    fail: () => {
      throw new Error("on purpose");
    },
  });
  const world = simulate(game, unwrap(start(game, { seats: 2, seed: "kept" })).match);
  world.apply(does("keep"));
  expect(() => kept.endTurn()).toThrow("ctx was used after its rule had returned");
  expect(() => world.apply(does("fail"))).toThrow("on purpose");
  expect(() => kept.endTurn()).toThrow("ctx was used after its rule had returned");
});
