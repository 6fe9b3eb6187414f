// Rope Team, a cooperative game. Each climber carries three pitons on their back, so everyone sees them but the climber.
// A piton has a height from 1 to 30. In a turn, do one of these:
//
// - Fix one of your pitons on a rope. If it is higher than the last one there, the team gains a breath. If not, you slip.
// - Spend a breath to call a height to a partner, who learns which of their pitons are higher than that.
// - Drop a piton, and rest for two breaths.
//
// The team wins by fixing enough pitons. It loses at the third slip, or when a climber has no piton left.

import { type Context, rulebook, type Seat } from "knockon";
import { drawCards, form, kitFor } from "knockon/kit";
import * as z from "zod";

/** The heights that a piton may have, as far as the calls have told. */
export interface Range {
  low: number;
  high: number;
}

export interface State {
  goal: number;
  breaths: number;
  slipsLeft: number;
  ropes: number[][];
  dropped: number[];
  deck: number[];
  hands: number[][];
  /** One for each piton in `hands`. */
  ranges: Range[][];
}

export type Event =
  | { type: "fixed" | "slipped"; seat: Seat; piton: number; rope: number }
  | { type: "dropped"; seat: Seat; piton: number }
  | { type: "called"; seat: Seat; to: Seat; height: number };

const rules = rulebook<State, Event>();
const kit = kitFor(rules);

const SUMMIT = 30;
const PITONS = Array.from({ length: SUMMIT }, (_, i) => i + 1);
const MAX_BREATHS = 8;

const anyHeight = (): Range => ({ low: 1, high: SUMMIT });
const topOf = (rope: number[]) => rope.at(-1) ?? 0;
export const fixedIn = ({ ropes }: Pick<State, "ropes">) => ropes.flat().length;

const ownPiton = ({ ranges }: State, seat: Seat) =>
  form.one([...ranges[seat].keys()], {
    prompt: "Which of your pitons?",
    label: (slot) => `Piton ${slot + 1}: from ${ranges[seat][slot].low} to ${ranges[seat][slot].high}`,
  });

/** Takes a piton from a seat's back, and draws another if any is left. */
function takePiton({ deck, hands, ranges }: State, seat: Seat, slot: number): number {
  const [piton] = hands[seat].splice(slot, 1);
  ranges[seat].splice(slot, 1);
  ranges[seat].push(...drawCards(deck, hands[seat], 1).map(anyHeight));
  return piton;
}

function breathe(state: State, breaths: number): void {
  state.breaths = Math.min(MAX_BREATHS, state.breaths + breaths);
}

function finish(state: State, won: boolean, ctx: Context<Event>): void {
  ctx.endGame({ winners: won ? [...state.hands.keys()] : [], scores: state.hands.map(() => fixedIn(state)) });
}

function endTurn(state: State, ctx: Context<Event>): void {
  if (fixedIn(state) === state.goal) finish(state, true, ctx);
  else if (state.slipsLeft === 0 || state.hands[ctx.seat].length === 0) finish(state, false, ctx);
  else ctx.endTurn();
}

const fix = rules.action({
  public: true,
  input: (state, seat) =>
    form.fields({
      slot: ownPiton(state, seat),
      rope: form.one([...state.ropes.keys()], {
        prompt: "On which rope?",
        label: (rope) => `Rope ${rope + 1}, at ${topOf(state.ropes[rope])}`,
      }),
    }),
  label: (_state, { rope }) => `Fix a piton on rope ${rope + 1}`,
  apply(state, { slot, rope }, ctx) {
    const piton = takePiton(state, ctx.seat, slot);
    const holds = piton > topOf(state.ropes[rope]);
    (holds ? state.ropes[rope] : state.dropped).push(piton);
    if (holds) breathe(state, 1);
    else state.slipsLeft--;
    ctx.emit({ type: holds ? "fixed" : "slipped", seat: ctx.seat, piton, rope });
    endTurn(state, ctx);
  },
});

const call = rules.action({
  public: true,
  input: ({ breaths, hands }, seat) =>
    breaths === 0
      ? null
      : form.fields({
          to: form.one([...hands.keys()].toSpliced(seat, 1), { prompt: "Call to whom?", label: (to) => `Seat ${to}` }),
          height: form.number({ min: 1, max: SUMMIT - 1, prompt: "They learn which of their pitons are higher than" }),
        }),
  label: (_state, { height }) => `Call ${height}`,
  apply(state, { to, height }, ctx) {
    state.breaths--;
    for (const [slot, range] of state.ranges[to].entries()) {
      if (state.hands[to][slot] > height) range.low = Math.max(range.low, height + 1);
      else range.high = Math.min(range.high, height);
    }
    ctx.emit({ type: "called", seat: ctx.seat, to, height });
    ctx.endTurn();
  },
});

const rest = rules.action({
  public: true,
  input: ownPiton,
  label: "Drop a piton and rest",
  apply(state, slot, ctx) {
    const piton = takePiton(state, ctx.seat, slot);
    state.dropped.push(piton);
    breathe(state, 2);
    ctx.emit({ type: "dropped", seat: ctx.seat, piton });
    endTurn(state, ctx);
  },
});

// The climbers are roped together: if one resigns, all turn back.
const turnBack = rules.trigger({
  id: "turn-back",
  on: "seatEliminated",
  public: true,
  effect: (state, _event, _reactor, ctx) => finish(state, false, ctx),
});

export default rules.game({
  id: "rope-team",
  title: "Rope Team",
  version: 1,
  seats: { min: 2, max: 4 },
  team: () => 0,
  options: z.strictObject({ goal: z.int().min(6).max(24).default(12).describe("How many pitons the team must fix.") }),
  setup({ seats, options, random }) {
    const deck = random.shuffle([...PITONS]);
    const hands = Array.from({ length: seats }, () => deck.splice(0, 3));
    const ranges = hands.map((hand) => hand.map(anyHeight));
    return {
      goal: options.goal,
      breaths: MAX_BREATHS,
      slipsLeft: 3,
      ropes: [[], [], []],
      dropped: [],
      deck,
      hands,
      ranges,
    };
  },
  actions: { fix, call, rest },
  triggers: [turnBack],
  ...kit.zones({
    zones: { deck: "hidden", hands: "others", ropes: "public", dropped: "public" },
    cards: () => PITONS,
    mayBeAt: (piton, { zone, owner, index }, { ranges }) =>
      zone === "deck" || (piton >= ranges[owner][index].low && piton <= ranges[owner][index].high),
  }),
  viewEvent: kit.eventForms({ fixed: "public", slipped: "public", dropped: "public", called: "public" }),
  // Besides the score: room left on the ropes, slips to spare, and how much the climbers know of their pitons.
  evaluate(state) {
    const room = state.ropes.reduce((sum, rope) => sum + SUMMIT - topOf(rope), 0);
    const doubt = state.ranges.flat().reduce((sum, { low, high }) => sum + high - low, 0);
    return fixedIn(state) + room / 7 + state.slipsLeft + state.breaths / 10 - doubt / 40;
  },
});
