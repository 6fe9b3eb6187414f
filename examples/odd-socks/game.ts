// Odd Socks, a party game in a lost property office. The clerk is secretly handed one of the things on the shelf, and
// describes it in one word. The others have 15 seconds to claim it. Each who is right takes a sock from the basket, and
// so does the clerk, unless nobody is. Then the next seat is the clerk.
//
// An odd sock scores 1 and a pair scores 4, so anyone may offer a swap at any time, and anyone may accept it.

import { type Context, rulebook, type Seat } from "knockon";
import { form, kitFor } from "knockon/kit";
import * as z from "zod";
import { CLUES, THINGS, type Thing } from "./things.ts";

export const SOCKS = ["striped", "spotted", "woolly", "tartan", "frilly", "holey"] as const;
export type Sock = (typeof SOCKS)[number];

export interface Offer {
  give: Sock;
  want: Sock;
}

export interface State {
  turns: number;
  clerk: Seat;
  shelf: Thing[];
  /** What the clerk must describe. Null between turns, and in the other seats' views. */
  lost: Thing | null;
  clue: string | null;
  socks: Sock[][];
  /** Each seat's open offer. */
  offers: (Offer | null)[];
}

export type Event =
  | { type: "shown"; thing: Thing; right: Seat[] }
  | { type: "found"; seat: Seat; sock: Sock }
  | { type: "swapped"; seat: Seat; from: Seat; give: Sock; want: Sock };

const rules = rulebook<State, Event>();
const kit = kitFor(rules);

export const scoreOf = (socks: Sock[]): number =>
  SOCKS.reduce((sum, kind) => sum + 2 * Math.floor(socks.filter((sock) => sock === kind).length / 2), socks.length);

const stillIn = ({ socks }: State, { eliminated }: Pick<Context, "eliminated">): Seat[] =>
  [...socks.keys()].filter((seat) => !eliminated.includes(seat));

/** An offer of a sock that its seat no longer has is withdrawn. */
function exchange({ socks, offers }: State, seat: Seat, given: Sock, taken: Sock): void {
  socks[seat][socks[seat].indexOf(given)] = taken;
  if (offers[seat]?.give === given && !socks[seat].includes(given)) offers[seat] = null;
}

const restock = rules.trigger({
  id: "restock",
  on: "turnStarted",
  public: true,
  label: "Something is handed in",
  effect(state, { seat }, _reactor, ctx) {
    state.clerk = seat;
    state.shelf = ctx.random.shuffle([...THINGS]).slice(0, 8);
    state.lost = ctx.random.pick(state.shelf);
    state.clue = null;
  },
});

const describe = rules.action({
  public: true,
  // A bot cannot think of a word, so it takes one of `suggest`.
  input: ({ lost }) =>
    lost && form.text({ maxLength: 20, suggest: CLUES[lost], prompt: `Describe the ${lost} in one word` }),
  refuse({ shelf }, word) {
    if (!/^[\p{L}\p{M}'’-]+$/u.test(word)) return "A clue is one word, with no digits or signs.";
    if (shelf.some((thing) => word.toLowerCase().includes(thing))) return "A clue may not name anything on the shelf.";
    return undefined;
  },
  label: (_state, word) => `“${word}”`,
  apply(state, word, ctx) {
    state.clue = word;
    ctx.run(claims, { clerk: ctx.seat });
  },
});

// It has no `apply`: the script holds the claims, in secret, until all are in.
const claim = rules.choice({
  public: "type",
  input: ({ shelf, clue }) =>
    form.one([...shelf, null], { prompt: `Which is “${clue}”?`, label: (thing) => thing ?? "No idea" }),
  withinMs: 15_000,
  otherwise: () => null,
});

// Swaps go on while this question is open, so it is also everyone's last chance to trade.
const luckyDip = rules.choice({
  public: true,
  input: ({ socks }, seat) =>
    form.one([...socks[seat], null], {
      prompt: "The office is closing. Throw a sock back for a lucky dip?",
      label: (sock) => sock ?? "Keep them all",
    }),
  apply(state, sock, ctx) {
    if (!sock) return;
    const found = ctx.random.pick(SOCKS);
    exchange(state, ctx.seat, sock, found);
    ctx.emit({ type: "found", seat: ctx.seat, sock: found });
  },
  withinMs: 20_000,
  otherwise: () => null,
});

const claims = rules.script({
  public: true,
  *run(flow, { clerk }: { clerk: Seat }) {
    const others = yield* flow.read((state, match) => stillIn(state, match).filter((seat) => seat !== clerk));
    const claimed = yield* flow.askAll(claim, others);
    yield* flow.step("The clerk holds it up", (state, ctx) => {
      const right = others.filter((_, i) => claimed[i] === state.lost);
      if (state.lost) ctx.emit({ type: "shown", thing: state.lost, right });
      state.lost = null;
      for (const seat of right.length > 0 ? [clerk, ...right] : []) {
        const sock = ctx.random.pick(SOCKS);
        state.socks[seat].push(sock);
        ctx.emit({ type: "found", seat, sock });
      }
    });
    if (yield* flow.read(({ turns }, { turn }) => turn < turns)) {
      yield* flow.step("Next clerk", (_state, ctx) => ctx.endTurn());
      return;
    }
    yield* flow.askAll(luckyDip, yield* flow.read(stillIn));
    yield* flow.step("Closing time", (state, ctx) => {
      const scores = state.socks.map(scoreOf);
      const best = Math.max(...stillIn(state, ctx).map((seat) => scores[seat]));
      ctx.endGame({ winners: stillIn(state, ctx).filter((seat) => scores[seat] === best), scores });
    });
  },
});

const offer = rules.action({
  anytime: true,
  public: true,
  input: ({ socks }, seat) =>
    form.fields({
      give: form.one(socks[seat], { prompt: "Offer which sock?" }),
      want: ({ give }) =>
        form.one(
          SOCKS.filter((sock) => sock !== give),
          { prompt: "For which?" },
        ),
    }),
  label: (_state, { give, want }) => `Offer a ${give} sock for a ${want} one`,
  apply(state, { give, want }, ctx) {
    state.offers[ctx.seat] = { give, want };
  },
});

const withdraw = rules.action({
  anytime: true,
  public: true,
  choices: ({ offers }, seat) => (offers[seat] ? [null] : []),
  label: "Withdraw the offer",
  apply(state, _input, ctx) {
    state.offers[ctx.seat] = null;
  },
});

const accept = rules.action({
  anytime: true,
  public: true,
  input: ({ offers, socks }, seat) =>
    form.one(
      offers.flatMap((open, from) =>
        open && from !== seat && socks[seat].includes(open.want) ? { from, ...open } : [],
      ),
      { prompt: "Accept an offer", label: ({ give, want }) => `Your ${want} sock for a ${give} one` },
    ),
  label: (_state, { give, want }) => `Swap a ${want} sock for a ${give} one`,
  apply(state, { from, give, want }, ctx) {
    const { seat } = ctx;
    state.offers[from] = null;
    exchange(state, from, give, want);
    exchange(state, seat, want, give);
    ctx.emit({ type: "swapped", seat, from, give, want });
  },
});

const goHome = rules.trigger({
  id: "go-home",
  on: "seatEliminated",
  public: true,
  effect(state, { seat }) {
    state.offers[seat] = null;
  },
});

export default rules.game({
  id: "odd-socks",
  title: "Odd Socks",
  version: 1,
  seats: { min: 3, max: 8 },
  options: z.strictObject({ rounds: z.int().min(1).max(10).default(2).describe("How often each seat is the clerk.") }),
  setup: ({ seats, options, random }) => ({
    turns: options.rounds * seats,
    clerk: 0,
    shelf: [],
    lost: null,
    clue: null,
    socks: Array.from({ length: seats }, () => random.shuffle([...SOCKS]).slice(0, 3)),
    offers: Array.from({ length: seats }, () => null),
  }),
  actions: { describe, claim, luckyDip, offer, withdraw, accept },
  scripts: { claims },
  triggers: [restock, goHome],
  onTimeout: ({ lost }) => ({ type: "describe", input: lost ? CLUES[lost][0] : "" }),
  view: (state, seat) => ({ ...state, lost: seat === state.clerk ? state.lost : null }),
  viewEvent: kit.eventForms({ shown: "public", found: "public", swapped: "public" }),
  // A bot understands a clue that it could have given itself. Any other leaves it guessing.
  sample(view, seat, random) {
    if (seat === view.clerk) return view;
    const fitting = view.shelf.filter((thing) => CLUES[thing].includes(view.clue?.toLowerCase() ?? ""));
    return { ...view, lost: random.pick(fitting.length > 0 ? fitting : view.shelf) };
  },
  evaluate: ({ socks }, seat) => scoreOf(socks[seat]),
});
