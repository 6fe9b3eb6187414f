import { rulebook, type Seat } from "knockon";

// Kalah. Empty one of your pits and sow its seeds round the board. The fuller store wins.

interface State {
  /** In sowing order: seat 0's six pits, its store, seat 1's six pits, its store. */
  pits: number[];
}

type Event =
  | { type: "sown"; seat: Seat; from: number; last: number }
  | { type: "captured"; seat: Seat; pits: number[] }
  | { type: "swept" };

const rules = rulebook<State, Event>();

export const pitsOf = (seat: Seat): number[] => [0, 1, 2, 3, 4, 5].map((pit) => seat * 7 + pit);
export const storeOf = (seat: Seat): number => seat * 7 + 6;
const opposite = (pit: number): number => 12 - pit;

function bank(state: State, seat: Seat, pits: number[]): void {
  for (const pit of pits) {
    state.pits[storeOf(seat)] += state.pits[pit];
    state.pits[pit] = 0;
  }
}

const sow = rules.action({
  // This one list is what the server accepts, what bots search and what the board offers.
  choices: (state, seat) => pitsOf(seat).filter((pit) => state.pits[pit] > 0),
  apply(state, from, ctx) {
    let seeds = state.pits[from];
    let last = from;
    state.pits[from] = 0;
    while (seeds > 0) {
      last = (last + 1) % state.pits.length;
      if (last === storeOf(1 - ctx.seat)) continue;
      state.pits[last]++;
      seeds--;
    }
    ctx.emit({ type: "sown", seat: ctx.seat, from, last });
    // Ending in your own store earns another action.
    if (last !== storeOf(ctx.seat)) ctx.endTurn();
  },
});

// Each trigger that fires is a step of its own, so the board shows the sowing first and the capture after it.
const capture = rules.trigger({
  id: "capture",
  on: "sown",
  when: (state, { seat, last }) =>
    pitsOf(seat).includes(last) && state.pits[last] === 1 && state.pits[opposite(last)] > 0,
  effect(state, { seat, last }, _reactor, ctx) {
    const pits = [last, opposite(last)];
    bank(state, seat, pits);
    ctx.emit({ type: "captured", seat, pits });
  },
});

const sweep = rules.trigger({
  id: "sweep",
  on: ["sown", "captured"],
  when: (state) => [0, 1].some((seat) => pitsOf(seat).every((pit) => state.pits[pit] === 0)),
  effect(state, _event, _reactor, ctx) {
    for (const seat of [0, 1]) bank(state, seat, pitsOf(seat));
    const scores = [0, 1].map((seat) => state.pits[storeOf(seat)]);
    ctx.emit({ type: "swept" });
    ctx.endGame({ winners: [0, 1].filter((seat) => scores[seat] > scores[1 - seat]), scores });
  },
});

export default rules.game({
  id: "my-game",
  title: "My Game",
  version: 1,
  seats: { min: 2, max: 2 },
  setup: () => ({ pits: [4, 4, 4, 4, 4, 4, 0, 4, 4, 4, 4, 4, 4, 0] }),
  actions: { sow },
  triggers: [capture, sweep],
  evaluate: (state, seat) => state.pits[storeOf(seat)] - state.pits[storeOf(1 - seat)],
});
