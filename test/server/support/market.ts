import { rulebook } from "knockon";
import { form } from "knockon/kit";

interface State {
  offer: { by: number; price: number } | null;
  deals: number[][];
  votes: (string | null)[];
  shields: (boolean | null)[];
  turns: number;
}
const rules = rulebook<State>();

const vote = rules.choice({
  public: true,
  choices: () => ["yes", "no"],
  withinMs: 10_000,
  otherwise: () => "no",
  apply(state, answer, ctx) {
    state.votes[ctx.seat] = answer;
  },
});

// Asked of a seat with no shield too, so that the question does not show who has one.
const block = rules.choice({
  choices: (state, seat) => (state.shields[seat] ? ["block", "suffer"] : ["suffer"]),
  apply() {},
});

/** Seats take turns to work, poll, strike or pack, and trade at any time. Odd seats hold a secret shield. */
const market = rules.game({
  id: "market",
  version: 1,
  seats: { min: 2, max: 20 },
  undo: "turn",
  setup: ({ seats }) => ({
    offer: null,
    deals: [],
    votes: Array(seats).fill(null),
    shields: Array.from({ length: seats }, (_, seat) => seat % 2 === 1),
    turns: 0,
  }),
  actions: {
    work: rules.action({
      public: true,
      apply(state, _input, ctx) {
        if (++state.turns === 10) ctx.endGame({ winners: [ctx.seat] });
        else ctx.endTurn();
      },
    }),
    poll: rules.action({
      public: true,
      limit: { per: "turn" },
      apply: (state, _input, ctx) => ctx.askAll(vote, [...state.votes.keys()]),
    }),
    strike: rules.action({
      public: true,
      limit: { per: "turn" },
      choices: (state, seat) => [...state.votes.keys()].filter((other) => other !== seat),
      apply: (_state, target, ctx) => ctx.ask(block, target),
    }),
    pack: rules.action({
      public: true,
      limit: { per: "turn" },
      input: () =>
        form.fields({
          count: form.number({ min: 1, max: 10 }),
          cards: ({ count }) => form.some([...Array(40).keys()], { min: count, max: count }),
        }),
      refuse: (_state, { cards }) => (cards.includes(13) ? "Thirteen is unlucky." : undefined),
      apply() {},
    }),
    offer: rules.action({
      public: true,
      anytime: true,
      choices: () => [1, 9],
      apply(state, price, ctx) {
        state.offer = { by: ctx.seat, price };
      },
    }),
    accept: rules.action({
      public: true,
      anytime: true,
      choices: ({ offer }, seat) => (offer && offer.by !== seat ? [null] : []),
      apply(state, _input, ctx) {
        state.deals.push([ctx.seat, state.offer!.price]);
        state.offer = null;
      },
    }),
    vote,
    block,
  },
  onTimeout: () => ({ type: "work", input: null }),
  view: (state, seat) => ({ ...state, shields: state.shields.map((has, other) => (other === seat ? has : null)) }),
  sample: (view, _seat, random) => ({ ...view, shields: view.shields.map((has) => has ?? random.int(2) === 0) }),
});
export default market;

/** The same with no secrets. */
export const openMarket: any = { ...market, id: "open-market", view: undefined, sample: undefined };
