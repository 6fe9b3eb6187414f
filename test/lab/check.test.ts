import { replay } from "knockon";
import { check } from "knockon/lab";
import { gridPatterns } from "knockon/patterns";
import { describe, expect, test } from "vitest";
import { shippedGames } from "../../src/node/load-game.ts";
import { setOf, shape } from "../patterns/support/scenes.ts";
import { add, bids, cards, DECK, draw, hideDraws, play, race, raceWith, secrets } from "./games.ts";

const QUICK = { matches: 12, maxActions: 200 };
const names = ({ findings }) => findings.map(({ kind, subject }) => `${kind}:${subject}`);

let counter = 0;
let outside = 0;
const captured = Math.random;
const CONSTANT = { hits: 0 };
const loop = (id, on, emits) => ({ id, on, guard: "none", effect: (_s, _e, _r, ctx) => ctx.emit({ type: emits }) });
const holdsFox = (state, seat) => state.hands[1 - seat].includes("fox");
const counterspell = { asked: true, choices: () => [true, false], apply() {} };
const watcher = gridPatterns<any, any>({
  rules: setOf(shape("row", "WWW")),
  grid: () => ({ width: 1, height: 1, cells: [0] }),
});

// The fault, the game, the one finding, and the most actions that its record may need.
const FAULTS: [string, any, string, number][] = [
  ["Math.random", raceWith((s) => s.total > 5 && Math.random()), "hidden-input:Math.random", 4],
  ["Date.now", raceWith(() => Date.now()), "hidden-input:Date.now", 1],
  ["new Date", race({ setup: () => ({ total: 0, day: new Date().getDay() }) }), "hidden-input:new Date", 0],
  ["performance.now", raceWith(() => performance.now()), "hidden-input:performance.now", 1],
  ["a captured Math.random", raceWith((s) => (s.noise = captured())), 'hidden-input:action "add"', 1],
  ["a module's counter", raceWith((s) => (s.id = counter++)), 'hidden-input:action "add"', 1],
  ["a counter in setup", race({ setup: () => ({ total: 0, id: counter++ }) }), "hidden-input:setup", 0],
  [
    "a match's value kept in the module",
    raceWith((s) => (s.seen = outside), {
      setup: ({ random }) => {
        outside = random.int(1e6);
        return { total: 0 };
      },
    }),
    'hidden-input:action "add"',
    12,
  ],
  [
    "a Set in the state",
    raceWith((s) => s.total > 5 && Object.assign(s, { seen: new Set() })),
    "bad-state:state.seen",
    4,
  ],
  ["NaN in the state", raceWith((s) => (s.mean = 0 / s.none)), "bad-state:state.mean", 1],
  [
    "one object in two places",
    raceWith((s) => Object.assign(s, { a: {} }) && Object.assign(s, { b: s.a })),
    "bad-state:state.b",
    1,
  ],
  ["a constant in the state", raceWith((s) => (s.stats = CONSTANT)), "bad-state:state.stats", 2],
  ["a Map in the view", race({ view: (s) => ({ ...s, by: new Map() }) }), "bad-state:view.by", 0],
  ["evaluate that writes", race({ evaluate: (s) => s.total++ }), "bad-state:evaluate", 0],
  ["a label that writes", race({ action: { label: (s) => `${s.total++}` } }), 'bad-state:action "add"', 1],
  ["an action that throws", raceWith((s) => s.total === 9 && s.none.x), 'rule-error:action "add"', 6],
  [
    "a trigger that throws",
    race({ triggers: [{ id: "boom", on: "added", effect: (s, e) => e.amount === 3 && s.none.x }] }),
    'rule-error:trigger "boom"',
    1,
  ],
  ["a view that throws", race({ view: (s) => (s.total > 2 ? s.none.x : s) }), "rule-error:view of race", 2],
  ["evaluate that gives NaN", race({ evaluate: () => Number.NaN }), "rule-error:evaluate", 0],
  ["no legal action", race({ action: { choices: (s) => (s.total === 7 ? [] : [1, 2, 3]) } }), "stuck:match", 5],
  ["no end", race({ action: { apply: (_s, _a, ctx) => ctx.endTurn() } }), "endless:match", 0],
  ["no end after one slip", raceWith((s) => s.total === 4 && Object.assign(s, { total: -1e9 })), "endless:match", 5],
  [
    "two triggers that feed each other",
    race({ triggers: [loop("a", "added", "x"), loop("b", "x", "added")] }),
    "halt:a, b",
    1,
  ],
  [
    "allows that refuses",
    race({ action: { allows: (s, n) => [1, 2, 3].includes(n) && s.total < 28 + 3 - n } }),
    "refused-action:add",
    15,
  ],
  ["an input that is not JSON", race({ action: { choices: () => [1, Number.NaN] } }), "refused-action:add", 1],
  [
    "allows that lets more in",
    race({ action: { allows: (_, n) => n >= 1 && n <= 3 } }),
    "bad-shortcut:allows of add",
    0,
  ],
  [
    "pick of the unlisted",
    race({ action: { pick: (_s, _seat, random) => random.int(4) } }),
    "bad-shortcut:pick of add",
    3,
  ],
  [
    "find that disagrees",
    race({
      triggers: [
        {
          id: "t",
          on: "added",
          reactors: () => [{ id: 1 }],
          find: (s) => (s.total < 3 ? { id: 1 } : undefined),
          effect() {},
        },
      ],
    }),
    "bad-shortcut:find",
    2,
  ],
  [
    "a trigger that is never heard",
    race({ triggers: [{ id: "deaf", on: "never", effect() {} }] }),
    "unused-rule:trigger deaf",
    0,
  ],
  [
    "a rule that throws when a seat resigns",
    race({
      seats: { min: 3, max: 3 },
      triggers: [{ id: "leave", on: "seatEliminated", effect: (state) => state.hands.pop() }],
    }),
    'rule-error:trigger "leave"',
    1,
  ],
  [
    "a replacer that never runs",
    race({ replacers: [{ id: "idle", on: "added", replace: () => null }] }),
    "unused-rule:replacer idle",
    0,
  ],
  [
    "an action that is never legal",
    race({ actions: { add, rest: { choices: () => [], apply() {} } } }),
    "unused-rule:action rest",
    0,
  ],
  ["a pattern that never forms", race({ patterns: [watcher] }), "unused-rule:pattern row", 0],

  [
    "a sample that forgets the seat's hand",
    cards({ sample: (view, _, random) => secrets.sample(secrets.view(view, null), null, random) }),
    "bad-sample:view.hands[][]",
    1,
  ],
  [
    "a sample that drops the pile",
    cards({ sample: (view, seat, random) => ({ ...secrets.sample(view, seat, random), pile: [] }) }),
    "bad-sample:view.pile[]",
    2,
  ],
  ["a sample that throws", cards({ sample: (view) => view.none.x }), "bad-sample:sample", 0],
  [
    "a sample that the rules cannot play",
    cards({
      sample: (view) => view,
      actions: { draw: { apply: (s, i, ctx) => s.deck.at(-1).length && draw.apply(s, i, ctx) } },
    }),
    'bad-sample:action "draw"',
    1,
  ],
  [
    "a sample that forgets what decides the legal actions",
    race({
      setup: () => ({ total: 0, most: 3 }),
      action: { choices: (s) => [1, 2, 3].slice(0, s.most) },
      view: ({ total }) => ({ total }),
      sample: ({ total }) => ({ total, most: 2 }),
    }),
    "bad-sample:choices of add",
    0,
  ],

  ["a public event of a draw", cards({ viewEvent: (event) => event }), "leak:event drew.card", 2],
  ["the same without sample", cards({ viewEvent: (event) => event, sample: undefined }), "leak:event drew.card", 2],
  ["a public event of the deal", cards({ dealt: true }), "leak:event dealt.hands[][]", 0],
  ["a log in the view", cards({ more: { log: [] } }), "leak:view.log[]", 2],
  ["the same without sample", cards({ more: { log: [] }, sample: undefined }), "leak:view.log[]", 2],
  [
    "the deck's top in the view",
    cards({ view: (s, seat) => ({ ...secrets.view(s, seat), next: s.deck.at(-1) }) }),
    "leak:view.next",
    0,
  ],
  [
    "a public label",
    cards({
      actions: { draw: { ...draw, public: true, label: (s) => (s.deck.at(-1) < "d" ? "A good draw" : "A draw") } },
    }),
    "leak:label of draw",
    2,
  ],
  [
    "legal actions that look into another hand",
    cards({ actions: { play: { ...play, choices: (s, seat) => (holdsFox(s, seat) ? [] : play.choices(s, seat)) } } }),
    "leak:choices of play",
    2,
  ],
  [
    "a hidden card's visible step",
    cards({
      triggers: [
        {
          id: "sniff",
          on: "played",
          when: (s, e) => holdsFox(s, e.seat),
          effect: (_s, _e, _r, ctx) => ctx.emit({ type: "stirred" }),
        },
      ],
    }),
    "leak:step of sniff",
    2,
  ],
  [
    "a question that only a card's holder is asked",
    cards({
      actions: { counterspell },
      triggers: [
        {
          id: "offer",
          on: "played",
          when: (s, e) => holdsFox(s, e.seat),
          effect: (_s, e, _r, ctx) => ctx.ask(counterspell, 1 - e.seat),
        },
      ],
    }),
    "leak:question counterspell",
    2,
  ],
  ["a public sealed bid", bids({ action: { public: true } }), "leak:input of bid", 1],
  ["a sealed bid's event", bids({ viewEvent: (event) => event }), "leak:event bid.amount", 1],
];

describe("a game with one fault", () => {
  test.each(FAULTS)("%s", (_, game, name, longest) => {
    const result = check(game, QUICK);
    expect(names(result)).toEqual([name]);
    const { record, kind } = result.findings[0];
    expect(record.actions.length).toBeLessThanOrEqual(longest);
    if (kind !== "unused-rule") expect(names(check(game, { ...QUICK, record }))).toContain(name);
  });

  test("a rule that does not return", () => {
    const game = raceWith((state, amount) => {
      while (amount === 3 && state.total > 0);
    });
    const result = check(game, { ...QUICK, timeoutMs: 1000 });
    expect(names(result)).toEqual(["endless:a rule that does not return"]);
    expect(result.findings[0].record.actions.at(-1)?.input).toBe(3);
  });

  test("the record of a rule that throws fails in replay, and the message has the author's line", () => {
    const game = raceWith((state) => state.total === 9 && state.none.x);
    const [{ record, message }] = check(game, QUICK).findings;
    expect(message).toMatch(/^test.lab.check\.test\.ts:\d+: /);
    expect(replay(game, record)).toMatchObject({
      ok: false,
      error: { message: expect.stringContaining("rule-error") },
    });
  });
});

const flip = {
  public: true,
  apply(state, _, ctx) {
    ctx.emit({ type: "flipped", card: state.deck.pop() });
    if (state.deck.length < 3) ctx.endGame({ winners: [] });
    else ctx.endTurn();
  },
};
const refill = {
  ...play,
  apply(state, card, ctx) {
    play.apply(state, card, ctx);
    state.hands[ctx.seat].push(state.deck.pop());
  },
};
const sortedHands = (state, seat) =>
  secrets.view({ ...state, hands: state.hands.map((hand) => hand.toSorted()) }, seat);
const notes = { ...play, apply: (s, card, ctx) => play.apply(Object.assign(s, { last: card }), card, ctx) };

test.each([
  ["a plain race", race()],
  ["a race with dice", raceWith((state, _, ctx) => (state.total += ctx.random.int(2)))],
  [
    "true shortcuts",
    race({ action: { allows: (_, n) => [1, 2, 3].includes(n), pick: (_s, _seat, random) => 1 + random.int(3) } }),
  ],
  ["hidden hands", cards()],
  ["hidden hands without sample", cards({ sample: undefined })],
  ["no events at all", cards({ viewEvent: undefined })],
  ["a view that sorts the hand", cards({ view: sortedHands })],
  ["a card that is shown and then gone", cards({ actions: { draw: flip } })],
  [
    "a hidden note of a public play",
    cards({ actions: { play: notes }, view: ({ last, ...s }, seat) => secrets.view(s, seat) }),
  ],
  [
    "a hidden card's hidden step",
    cards({ triggers: [{ id: "sniff", on: "played", when: (s, e) => holdsFox(s, e.seat), effect() {} }] }),
  ],
  ["hands of few kinds that refill", cards({ actions: { draw: refill, play: refill } })],
  ["sealed bids", bids()],
  ["sealed bids without sample", bids({ sample: undefined })],
])("%s is clean", (_, game) => {
  expect(check(game, { matches: 20 }).findings).toEqual([]);
});

test.each(await shippedGames())("$id is clean", (game) => {
  const result = check(game, { matches: 6 });
  expect(result.findings).toEqual([]);
  expect(result.actions).toBeGreaterThan(50);
});

test("reveals and ignore leave findings out", () => {
  const game = cards({ dealt: true, more: { log: [] } });
  expect(names(check(game, QUICK)).sort()).toEqual(["leak:event dealt.hands[][]", "leak:view.log[]"]);
  expect(names(check(game, { ...QUICK, reveals: ["dealt", "view.log"] }))).toEqual([]);
  expect(names(check(game, { ...QUICK, ignore: ["leak:view.log[]"] }))).toEqual(["leak:event dealt.hands[][]"]);
  expect(names(check(game, { ...QUICK, ignore: ["leak"] }))).toEqual([]);
  expect(() => check(game, { ignore: ["leaks"] })).toThrow('Did you mean "leak"?');
});

test("an invariant is held against states and samples", () => {
  const invariant = ({ deck, hands, pile }) =>
    expect([...deck, ...hands.flat(), ...pile].sort()).toEqual(DECK.toSorted());
  const sample = (view) => ({
    ...view,
    deck: view.deck.map(() => "ant"),
    hands: view.hands.map((hand) => hand.map((card) => card ?? "ant")),
  });
  expect(names(check(cards({ viewEvent: hideDraws }), { ...QUICK, invariant }))).toEqual([]);
  expect(names(check(cards({ sample }), { ...QUICK, invariant }))).toEqual(["bad-sample:invariant"]);
  expect(names(check(race(), { ...QUICK, invariant: ({ total }) => total <= 30 }))).toEqual(["invariant:state"]);
});

test("a fault that needs one option or one number of seats is reached", () => {
  const game = race({
    seats: { min: 2, max: 4 },
    setup: ({ seats, options }) => (seats === 4 && options.size === 9 ? null.x : { total: 0 }),
  });
  expect(check(game, QUICK).findings).toEqual([]);
  const [{ record }] = check(game, { ...QUICK, vary: { size: [5, 9] } }).findings;
  expect(record).toMatchObject({ seats: 4, options: { size: 9 } });
});

test("it repeats exactly, and leaves the globals as they were", () => {
  const before = [Math.random, Date, Date.now, performance.now, process.hrtime, process.hrtime.bigint];
  const game = cards({ viewEvent: (event) => event });
  expect(check(game, QUICK)).toEqual(check(game, QUICK));
  expect([Math.random, Date, Date.now, performance.now, process.hrtime, process.hrtime.bigint]).toEqual(before);
});

test("bad settings and records are refused, not reported as faults", () => {
  const record = {
    format: 1 as const,
    game: "race",
    version: 1,
    seats: 2,
    seed: "s",
    actions: [{ seat: 0, type: "add", input: 7 }],
  };
  expect(() => check(race(), { seats: 5 })).toThrow("seats must be");
  expect(() => check(race(), { record })).toThrow("actions[0] is not legal");
  expect(() => check(cards(), { record })).toThrow('not of "cards"');
});
