// What `check` makes of forms, scripts, play out of turn, and secrets that are told on purpose.
import { rulebook } from "knockon";
import { form, kitFor } from "knockon/kit";
import { check } from "knockon/lab";
import { expect, test } from "vitest";
import { add, cards, DECK, draw, play, race, raceWith, secrets } from "./games.ts";

const rules = rulebook<any, any>();
const kit = kitFor(rules);
const QUICK = { matches: 4, maxActions: 200 };
const names = ({ findings }) => findings.map(({ kind, subject }) => `${kind}:${subject}`);
const range = (length: number) => Array.from({ length }, (_, i) => i);

const confirm = rules.choice({ choices: () => [true, false] });

/** The race, in which each action also runs this script. */
function scripted(run, question = confirm, parts = {}) {
  const bonus = rules.script({ run });
  const apply = (state, amount, ctx) => {
    ctx.run(bonus, { seat: ctx.seat });
    add.apply(state, amount, ctx);
  };
  return race({ actions: { add: { ...add, apply }, question }, scripts: { bonus }, ...parts });
}

/** The race, in which each action also puts this question to every seat. */
function asking(question, about?) {
  const apply = (state, amount, ctx) => {
    ctx.askAll(question, [0, 1], about);
    add.apply(state, amount, ctx);
  };
  return race({ actions: { add: { ...add, apply }, question } });
}

const withForm = (input, more = {}) =>
  race({ action: { choices: undefined, input, apply: (state, _input, ctx) => add.apply(state, 5, ctx), ...more } });

const again = rules.choice({
  choices: () => [null],
  apply: (_state, _input, ctx) => ctx.emit({ type: "added", amount: 0 }),
});
const echo = (parts = {}) =>
  race({
    actions: { add, again },
    triggers: [
      {
        id: "echo",
        on: "added",
        effect: (_s, { amount }, _r, ctx) => amount > 0 && ctx.ask(again, ctx.seat),
        ...parts,
      },
    ],
  });

/** A sample that deals the hidden places from `pool`, with no regard to what is in sight. */
const dealing = (pool) => (view, _seat, random) => {
  const rest = random.shuffle([...pool]);
  const fill = (pile) => pile.map((card) => card ?? rest.pop());
  return { ...view, deck: fill(view.deck), hands: view.hands.map(fill) };
};

const peek = rules.choice({ public: true, choices: () => [null] });
const publicInput = { ...play, choices: undefined, input: (state, seat) => form.one(state.hands[seat]) };

test.each([
  ["an input that is not JSON", race({ action: { choices: () => [1, Infinity] } }), /^bad-state:input/],
  ["an about that is not JSON", asking(confirm, { by: new Map() }), /^bad-state:about\.by/],
  ["Infinity in the view", race({ view: (state) => ({ ...state, best: Infinity }) }), "bad-state:view.best"],
  ["an event named like a period", raceWith((_s, _a, ctx) => ctx.emit({ type: "match" })), 'rule-error:event "match"'],
  ["a trigger that the guard stops after an answer", echo(), "halt:pair guard of echo"],
  ["a sample that deals the seat's own cards again", cards({ sample: dealing(DECK) }), "bad-sample:duplicate card"],
  [
    "a sample that forgets the pile",
    cards({
      sample: (view, seat, random) => ({ ...secrets.sample({ ...view, pile: [] }, seat, random), pile: view.pile }),
    }),
    "bad-sample:duplicate card",
  ],
  [
    "a repeat from a deck that is not all in the state",
    cards({
      setup({ random }) {
        const deck = random.shuffle(range(40)).slice(0, 18);
        return { hands: [deck.splice(0, 3), deck.splice(0, 3)], deck, pile: [] };
      },
      sample: dealing(range(40)),
    }),
    "bad-sample:duplicate card",
  ],
  [
    "a script that takes a value out of a step through a variable",
    scripted(function* (flow, { seat }) {
      let total = 0;
      yield* flow.step("Look", (state) => {
        total = state.total;
      });
      yield* flow.ask(confirm, seat);
      yield* flow.step("Note", (state) => {
        state.noted = total;
      });
    }),
    'hidden-input:script "bonus"',
  ],
  [
    "a script that keeps the state",
    scripted(function* (flow, { seat }) {
      let kept: any;
      yield* flow.read((state) => {
        kept = state;
      });
      yield* flow.ask(confirm, seat);
      if (kept.total > 3) yield* flow.step("Bonus", (state) => state.total++);
    }),
    'hidden-input:script "bonus"',
  ],
  [
    "an illegal otherwise",
    asking({ ...confirm, withinMs: 10, otherwise: () => "abstain" }),
    "refused-action:otherwise of question",
  ],
  [
    "an illegal onTimeout",
    race({ onTimeout: ({ total }) => ({ type: "add", input: total > 9 ? 4 : 1 }) }),
    "refused-action:onTimeout",
  ],
  [
    "a choice's allows that lets more in",
    asking({ ...confirm, allows: () => true }),
    "bad-shortcut:allows of question",
  ],
  [
    "a pick outside the form",
    withForm(() => form.number({ min: 1, max: 1e9 }), { pick: () => 0 }),
    "bad-shortcut:pick of add",
  ],
  [
    "a rule that fails at the end of a wide range",
    withForm(() => form.number({ min: 1, max: 1e9 }), {
      apply: (s, n, ctx) => (n === 1e9 ? s.none.x : add.apply(s, 5, ctx)),
    }),
    'rule-error:action "add"',
  ],
  [
    "an anytime action that throws out of turn",
    race({ actions: { add, shout: { anytime: true, apply: (s, _i, ctx) => ctx.seat === ctx.turn % 2 && s.none.x } } }),
    'rule-error:action "shout"',
  ],
  [
    "a refuse that looks into another hand",
    cards({
      actions: {
        play: { ...publicInput, refuse: (s, card, seat) => (s.hands[1 - seat].includes(card) ? "No." : undefined) },
      },
    }),
    "leak:choices of play",
  ],
  [
    "a prompt that names the top card",
    cards({
      actions: {
        play: { ...publicInput, input: (s, seat) => form.one(s.hands[seat], { prompt: `Next: ${s.deck.at(-1)}` }) },
      },
    }),
    "leak:prompt of play",
  ],
  [
    "a public question about a secret",
    cards({
      actions: {
        peek,
        draw: {
          apply(state, input, ctx) {
            ctx.ask(peek, ctx.seat, { card: state.deck.at(-1) });
            draw.apply(state, input, ctx);
          },
        },
      },
    }),
    "leak:about of peek",
  ],
])("it finds %s, and finds it again from the record", (_, game, name) => {
  const result = check(game, QUICK);
  expect(names(result)).toEqual([typeof name === "string" ? name : expect.stringMatching(name)]);
  expect(names(check(game, { ...QUICK, record: result.findings[0].record }))).toEqual(names(result));
});

/** A game in which a seat takes any card from a public supply into its hand, in the open. */
const market = (parts = {}) =>
  cards({
    actions: {
      play: {
        public: true,
        choices: () => ["ant", "gnu", "hen"],
        apply(state, card, ctx) {
          state.hands[ctx.seat].push(card);
          ctx.emit({ type: "bought", card });
          ctx.endTurn();
          if (ctx.turn >= 6) ctx.endGame({ winners: [] });
        },
      },
    },
    ...kit.zones({ zones: { deck: "hidden", hands: "owner" }, cards: "counted" }),
    ...parts,
  });

/** A game in which a seat is dealt a new first card, which it cannot see, and is told what it is. */
const hints = (limits) =>
  cards({
    more: { told: [null, null] },
    actions: {
      draw: { apply: (_state, _input, ctx) => ctx.turn >= 6 && ctx.endGame({ winners: [] }) },
      play: {
        apply(state, _input, ctx) {
          state.deck.unshift(state.hands[ctx.seat][0]);
          state.hands[ctx.seat][0] = state.deck.pop();
          state.told[ctx.seat] = state.hands[ctx.seat][0];
          ctx.endTurn();
        },
      },
    },
    viewEvent: undefined,
    ...kit.zones({ zones: { deck: "hidden", hands: "others" }, cards: () => DECK, ...limits }),
  });

const obeysHints = (card, { zone, owner, index }, { told }) =>
  zone === "deck" || index > 0 || (told[owner] ?? card) === card;

test.each([
  ["a trigger that opts out of the guard", echo({ guard: "none" })],
  ["a card that is bought in the open", market()],
  ["a hint that sample obeys", hints({ mayBeAt: obeysHints })],
  ["a choice of 10 cards in 40", withForm(() => form.some(range(40), { min: 10, max: 10 }))],
  ["text with no suggestion", withForm(() => form.text({ maxLength: 9 }))],
  [
    "a form that mostly refuses",
    withForm(() => form.number({ min: 0, max: 999 }), { refuse: (_s, n) => (n === 500 ? undefined : "No.") }),
  ],
  ["askAll with a deadline", asking({ ...confirm, withinMs: 10, otherwise: () => false })],
  [
    "a script that keeps to flow",
    scripted(function* (flow, { seat }) {
      const total = yield* flow.read((state) => state.total);
      if (yield* flow.ask(confirm, seat)) yield* flow.step("Note", (state) => (state.noted = total));
    }),
  ],
  ["an anytime action that is always open", race({ actions: { add, shout: { anytime: true, apply() {} } } })],
  [
    "a seat with nothing to do in a simultaneous turn",
    race({
      seats: { min: 3, max: 3 },
      simultaneous: true,
      action: { choices: (_s, seat) => (seat === 0 ? [] : [1, 2, 3]) },
    }),
  ],
  [
    "dice in cups, which may repeat",
    race({
      setup: ({ random }) => ({ total: 0, cups: [0, 1].map(() => range(3).map(() => 1 + random.int(6))) }),
      view: (state, seat) => ({
        ...state,
        cups: state.cups.map((cup, owner) => cup.map((die) => (owner === seat ? die : null))),
      }),
      sample: (view, _seat, random) => ({
        ...view,
        cups: view.cups.map((cup) => cup.map((die) => die ?? 1 + random.int(6))),
      }),
    }),
  ],
])("%s is clean", (_, game) => {
  expect(check(game, QUICK).findings).toEqual([]);
});

test("a hint that sample ignores is a leak, and so is a draw beside an open purchase", () => {
  expect(names(check(hints({}), QUICK))).toEqual(["leak:view.told[]"]);
  expect(names(check(market({ viewEvent: (event) => event }), QUICK))).toEqual(["leak:event drew.card"]);
});
