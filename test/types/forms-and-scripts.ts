// Compiled by types.test.ts, never run. Each line that expects an error fails the test if it compiles.
import { type ActionOf, rulebook, type Scripted, type ScriptFlow, type Seat } from "knockon";
import { form } from "knockon/kit";

type Card = "ace" | "king";
interface State {
  hands: Card[][];
  coins: number;
}
type Event = { type: "played"; card: Card };
const rules = rulebook<State, Event>();
const is = <T>(_value: T): undefined => {};

const pickCard = rules.choice({ input: (state, seat) => form.one(state.hands[seat]) });
const maybeCard = rules.choice({ skipIfEmpty: true, choices: (state, seat) => state.hands[seat] });
const vote = rules.choice({
  choices: (_state, _seat, _about: { motion: string }) => ["yes", "no", "abstain"] as const,
  withinMs: 10_000,
  otherwise: (_state, _seat, { motion }) => (motion ? "abstain" : "no"),
  allows: (_state, input, _seat, { motion }) => input === motion,
  pick: (_state, _seat, random, { motion }) => (motion ? "yes" : random.pick(["no"] as const)),
  apply: (_state, answer, _ctx, { motion }) => is<["yes" | "no" | "abstain", string]>([answer, motion]),
});
const amount = rules.choice({
  input: (_state, _seat, { most }: { most: number }) => form.number({ min: 0, max: most }),
  refuse: (_state, count, _seat, { most }) => (count === most - 1 ? "Not that." : undefined),
  apply: (_state, count) => is<number>(count),
});
rules.choice<number, string>({ skipIfEmpty: true, choices: () => [1], apply() {} });
// @ts-expect-error: a choice needs choices or a form
rules.choice({ apply() {} });
// @ts-expect-error: the default is not an answer
rules.choice({ choices: () => [1, 2], withinMs: 1, otherwise: () => "abstain" });
// @ts-expect-error: nor is what pick gives
rules.choice({ choices: () => [1, 2], pick: () => "one" });

function* bonus(flow: ScriptFlow<State, Event>, seat: Seat): Scripted<number> {
  return yield* flow.ask(amount, seat, { most: 3 });
}

const encore = rules.script({
  *run(flow, { seat }: { seat: Seat }) {
    const card = yield* flow.ask(pickCard, seat);
    is<Card>(card);
    is<number>(yield* flow.step("Encore", (state, ctx) => state.coins + ctx.seat));
    if (yield* flow.read((state) => state.coins > 8)) is<number>(yield* bonus(flow, seat));
    is<("yes" | "no" | "abstain")[]>(yield* flow.askAll(vote, [0, 1], { motion: "go" }));
    // @ts-expect-error: the answer is a card
    is<number>(yield* flow.ask(pickCard, seat));
    // @ts-expect-error: the question may be passed over
    is<Card>(yield* flow.ask(maybeCard, seat));
    // @ts-expect-error: the question is about something
    yield* flow.ask(vote, seat);
    // @ts-expect-error: no such event
    yield* flow.step("Wrong", (_state, ctx) => ctx.emit({ type: "plaid", card }));
  },
});
const plain = rules.script({
  *run(flow) {
    yield* flow.step("Coin", (state) => state.coins++);
  },
});

const game = rules.game({
  id: "typed",
  version: 1,
  seats: { min: 2, max: 2 },
  setup: () => ({ hands: [], coins: 0 }),
  scripts: { encore, plain },
  actions: {
    pickCard,
    maybeCard,
    vote,
    amount,
    discard: rules.action({
      input: (state, seat) =>
        state.coins > 0 ? form.some(state.hands[seat], { max: 4, label: (card) => card }) : null,
      apply(_state, cards, ctx) {
        is<Card[]>(cards);
        ctx.run(encore, { seat: ctx.seat });
        ctx.run(plain);
        ctx.askAll(vote, [0, 1], { motion: "stop" });
        // @ts-expect-error: the argument is missing
        ctx.run(encore);
        // @ts-expect-error: misspelt
        ctx.run(encore, { sit: 0 });
        // @ts-expect-error: a seat is a number
        ctx.run(encore, { seat: "me" });
      },
    }),
    clue: rules.action({
      anytime: true,
      input: () => form.text({ maxLength: 24, suggest: ["fruit"] }),
      refuse: (_state, word) => (word.includes(" ") ? "One word." : undefined),
      apply: (_state, word) => is<string>(word),
    }),
    bet: rules.action({
      input: () => form.fields({ pile: form.one([2, 3]), count: ({ pile }) => form.number({ min: 1, max: pile }) }),
      apply(_state, bet) {
        is<{ pile: number; count: number }>(bet);
        // @ts-expect-error: misspelt
        bet.cuont;
        // @ts-expect-error: a count is a number
        is<string>(bet.count);
      },
    }),
    chain: rules.action({
      input: () =>
        form.fields({
          a: form.one(["x", "y"]),
          b: ({ a }) => form.number({ min: 0, max: a.length }),
          c: ({ b }: { b: number }) => (b > 0 ? form.some([b]) : null),
          f: ({ a, b }) => form.number({ min: is<"x" | "y">(a) ?? 0, max: b }),
          d: form.fields({ e: form.text({ maxLength: 3 }) }),
        }),
      apply: (_state, input) => is<{ a: "x" | "y"; b: number; c: number[]; d: { e: string } }>(input),
    }),
  },
  onTimeout: () => ({ type: "discard", input: [] }),
});
// @ts-expect-error: misspelt
form.fields({ pile: form.one([2, 3]), count: ({ pyle }) => form.number({ min: 1, max: pyle }) });
// @ts-expect-error: misspelt
form.some([1], { maks: 2 });
// @ts-expect-error: not a form
form.fields({ pile: [2, 3] });

is<ActionOf<typeof game>>({ type: "bet", input: { pile: 2, count: 1 } });
// @ts-expect-error: a clue is text
is<ActionOf<typeof game>>({ type: "clue", input: 3 });
