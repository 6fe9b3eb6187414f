import { rulebook } from "knockon";

interface Vault {
  hands: string[][];
  deck: string[];
  notes: number;
  glimpses: number[];
  blind: boolean;
}

const rules = rulebook<Vault, { type: "drew"; seat: number; card: string } | { type: "noted" } | { type: "lit" }>();

/** Every card is a unique marker. A seat may arm a spy, which then fires unseen whenever a note is taken. */
export const vault = rules.game({
  id: "vault",
  version: 1,
  seats: { min: 2, max: 2 },
  undo: "turn",
  setup({ random }) {
    const cards = (count: number) =>
      Array.from({ length: count }, () => `marker-${random.int(2 ** 32)}-${random.int(2 ** 32)}`);
    return { hands: [cards(2), cards(2)], deck: cards(20), notes: 0, glimpses: [0, 0], blind: false };
  },
  actions: {
    draw: rules.action({
      choices: ({ deck }) => (deck.length > 0 ? [null] : []),
      apply(state, _, ctx) {
        const card = state.deck.pop() as string;
        state.hands[ctx.seat].push(card);
        ctx.emit({ type: "drew", seat: ctx.seat, card });
      },
    }),
    bury: rules.action({
      choices: ({ hands }, seat) => hands[seat],
      apply(state, card, ctx) {
        state.hands[ctx.seat] = state.hands[ctx.seat].filter((other) => other !== card);
        ctx.endTurn();
      },
    }),
    note: rules.action({
      choices: () => [null],
      apply(state, _, ctx) {
        state.notes++;
        ctx.emit({ type: "noted" });
      },
    }),
    // Unlike a note, it wakes no trigger that reads a secret, so it can be taken back.
    jot: rules.action({ apply: (state) => void state.notes++ }),
    arm: rules.action({
      choices: () => [0, 1],
      apply(state, armed, ctx) {
        state.glimpses[ctx.seat] = armed;
        ctx.endTurn();
      },
    }),
    fail: rules.action({
      choices: () => ["action", "trigger", "view"],
      apply(state, where, ctx) {
        state.notes += 100;
        if (where === "action") throw new Error(state.deck[0]);
        if (where === "trigger") ctx.emit({ type: "lit" });
        else state.blind = true;
      },
    }),
  },
  triggers: [
    rules.trigger({
      id: "spy",
      on: "noted",
      when: ({ glimpses }) => glimpses.some((count) => count > 0),
      effect(state) {
        state.glimpses = state.glimpses.map((count) => count * 2);
      },
    }),
    rules.trigger({
      id: "bomb",
      on: "lit",
      effect(state) {
        throw new Error(state.deck[0]);
      },
    }),
  ],
  view({ hands, deck, notes, glimpses, blind }, seat) {
    // Only for a viewer who may well not be connected.
    if (blind && seat === null) throw new Error(deck[0]);
    return {
      hand: seat === null ? [] : hands[seat],
      sizes: hands.map((hand) => hand.length),
      notes,
      glimpses: glimpses[seat ?? 2] ?? 0,
    };
  },
  viewEvent: (event, seat) => (event.type === "drew" && event.seat !== seat ? { type: "drew" } : event),
  sample: ({ hand, sizes, notes }, seat) => ({
    hands: sizes.map((size, other) => (other === seat ? hand : Array(size).fill("guess"))),
    deck: ["guess"],
    notes,
    glimpses: [0, 0],
    blind: false,
  }),
});
