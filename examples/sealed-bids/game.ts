import { rulebook, type Seat } from "knockon";
import { kitFor } from "knockon/kit";

// Each round every seat bids coins in secret. All bids are paid, and the lowest bidders are out,
// unless everybody bid the same. The last seat wins or, after the last round, the richest.

export interface State {
  coins: number[];
  /** This round's bids by seat. A view has "sealed" for those of other seats. */
  bids: (number | "sealed" | null)[];
}

export type Event = { type: "sealed"; seat: Seat } | { type: "revealed"; bids: State["bids"] };

const COINS = 20;
const ROUNDS = 10;

const rules = rulebook<State, Event>();
const kit = kitFor(rules);

const bid = rules.action({
  // The others see that a seat has bid, and not how much.
  public: "type",
  choices: (state, seat) => Array.from({ length: state.coins[seat] + 1 }, (_, amount) => amount),
  apply(state, amount, ctx) {
    state.bids[ctx.seat] = amount;
    ctx.emit({ type: "sealed", seat: ctx.seat });
    ctx.endTurn();
  },
});

// A simultaneous turn ends when every seat that is left has called `endTurn`.
const reveal = rules.trigger({
  id: "reveal",
  on: "turnEnded",
  public: true,
  label: "The bids are opened",
  effect(state, _event, _reactor, ctx) {
    const left = [...state.coins.keys()].filter((seat) => !ctx.eliminated.includes(seat));
    const paid = state.bids.map(Number);
    ctx.emit({ type: "revealed", bids: state.bids });
    state.bids = state.bids.map(() => null);
    for (const seat of left) state.coins[seat] -= paid[seat];

    const lowest = Math.min(...left.map((seat) => paid[seat]));
    const higher = left.filter((seat) => paid[seat] > lowest);
    const staying = higher.length > 0 ? higher : left;
    for (const seat of left) if (!staying.includes(seat)) ctx.eliminate(seat);

    if (ctx.turn < ROUNDS) return;
    const most = Math.max(...staying.map((seat) => state.coins[seat]));
    ctx.endGame({ winners: staying.filter((seat) => state.coins[seat] === most) });
  },
});

export default rules.game({
  id: "sealed-bids",
  title: "Sealed Bids",
  version: 1,
  seats: { min: 2, max: 8 },
  simultaneous: true,
  setup: ({ seats }) => ({ coins: Array(seats).fill(COINS), bids: Array(seats).fill(null) }),
  actions: { bid },
  triggers: [reveal],
  view: ({ coins, bids }, viewer): State => ({
    coins,
    bids: bids.map((amount, seat) => (amount === null || seat === viewer ? amount : "sealed")),
  }),
  viewEvent: kit.eventForms({ sealed: "public", revealed: "public" }),
  // A guess at the sealed bids, for bots.
  sample: ({ coins, bids }, _viewer, random) => ({
    coins,
    bids: bids.map((amount, seat) => (amount === "sealed" ? random.int(coins[seat] + 1) : amount)),
  }),
});
