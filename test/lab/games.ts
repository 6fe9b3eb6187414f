import { rulebook } from "knockon";
import { kitFor } from "knockon/kit";

const rules = rulebook<any, any>();
const kit = kitFor(rules);

export const add = {
  choices: () => [1, 2, 3],
  apply(state, amount, ctx) {
    state.total += amount;
    ctx.emit({ type: "added", amount });
    if (state.total >= 30) ctx.endGame({ winners: [ctx.seat] });
    else ctx.endTurn();
  },
};

/** A race to 30 without faults, with any of its parts swapped. */
export const race = ({ action = {}, ...parts }: any = {}) =>
  rules.game({
    id: "race",
    version: 1,
    seats: { min: 2, max: 2 },
    setup: () => ({ total: 0 }),
    actions: { add: { ...add, ...action } },
    ...parts,
  });

/** The race, with something more done in each action. */
export const raceWith = (extra, parts = {}) =>
  race({
    ...parts,
    action: {
      apply(state, amount, ctx) {
        extra(state, amount, ctx);
        add.apply(state, amount, ctx);
      },
    },
  });

const NAMES = ["ant", "bee", "cat", "dog", "eel", "fox"];
export const DECK = [...NAMES, ...NAMES, ...NAMES];

function finish(state, ctx) {
  if (ctx.turn >= 10) ctx.endGame({ winners: [state.pile.length % 2] });
  else ctx.endTurn();
}

export const draw = {
  apply(state, _, ctx) {
    const card = state.deck.pop();
    state.hands[ctx.seat].push(card);
    if ("log" in state) state.log.push(`Seat ${ctx.seat} drew a ${card}.`);
    ctx.emit({ type: "drew", seat: ctx.seat, card });
    finish(state, ctx);
  },
};

export const play = {
  public: true,
  label: (_, card) => `Play ${card}`,
  choices: (state, seat) => [...new Set(state.hands[seat])],
  apply(state, card, ctx) {
    state.hands[ctx.seat].splice(state.hands[ctx.seat].indexOf(card), 1);
    state.pile.push(card);
    ctx.emit({ type: "played", seat: ctx.seat, card });
    finish(state, ctx);
  },
};

export const secrets = kit.zones({ zones: { deck: "hidden", hands: "owner", pile: "public" }, cards: () => DECK });

export const hideDraws = (event, seat) =>
  event.type === "drew" && event.seat !== seat ? { type: "drew", seat: event.seat } : event;

/** A card game that keeps its secrets, with any of its parts swapped. */
export const cards = ({ actions = {}, more = {}, dealt, ...parts }: any = {}) =>
  rules.game({
    id: "cards",
    version: 1,
    seats: { min: 2, max: 2 },
    setup({ random, emit }) {
      const deck = random.shuffle([...DECK]);
      const hands = [deck.splice(0, 3), deck.splice(0, 3)];
      if (dealt) emit({ type: "dealt", hands });
      return { deck, hands, pile: [], ...more };
    },
    actions: { draw, play, ...actions },
    ...secrets,
    viewEvent: hideDraws,
    ...parts,
  });

/** One round of sealed bids, with any of its parts swapped. */
export const bids = ({ action = {}, ...parts }: any = {}) =>
  rules.game({
    id: "bids",
    version: 1,
    seats: { min: 2, max: 3 },
    simultaneous: true,
    setup: ({ seats }) => ({ bids: Array(seats).fill(null), shown: [] }),
    actions: {
      bid: {
        choices: () => [1, 2, 3, 4, 5],
        apply(state, amount, ctx) {
          state.bids[ctx.seat] = amount;
          ctx.emit({ type: "bid", seat: ctx.seat, amount });
          ctx.endTurn();
          if (state.bids.includes(null)) return;
          state.shown.push(state.bids);
          ctx.emit({ type: "opened", bids: state.bids });
          state.bids = state.bids.map(() => null);
          if (state.shown.length === 3) ctx.endGame({ winners: [] });
        },
        ...action,
      },
    },
    view: (state, seat) => ({ ...state, bids: state.bids.map((bid, of) => (of === seat ? bid : bid && "sealed")) }),
    viewEvent: (event) => (event.type === "bid" ? { type: "bid", seat: event.seat } : event),
    sample: (view, _, random) => ({
      ...view,
      bids: view.bids.map((bid) => (bid === "sealed" ? 1 + random.int(5) : bid)),
    }),
    ...parts,
  });
