import { type Context, rulebook, type Seat } from "knockon";
import { kitFor } from "knockon/kit";
import * as z from "zod";

// Hearts. Pass three cards, then play thirteen tricks. Each heart taken costs 1 point and the queen of spades 13.
// After the last deal, the lowest score wins.

/** A rank and then a suit, such as "10♥". */
export type Card = string;

export interface State {
  deals: number;
  /** Counted from 1. */
  deal: number;
  hands: Card[][];
  /** The cards that each seat has set aside to pass. */
  passes: Card[][];
  /** The trick on the table, in the order played. */
  trick: Card[];
  leader: Seat;
  /** The cards of the tricks that each seat has won in this deal. */
  taken: Card[][];
  /** Points from finished deals. */
  scores: number[];
  /** What each seat passed in this deal, which only that seat knows. No rule reads it: it is for `sample`. */
  passed?: Card[][];
  /** The suits that each seat has failed to follow in this deal. */
  voids?: string[][];
}

export type Event =
  | { type: "dealt"; deal: number }
  | { type: "received"; seat: Seat; cards: Card[] }
  | { type: "played"; seat: Seat; card: Card }
  | { type: "taken"; seat: Seat; points: number }
  | { type: "scored"; points: number[] };

const rules = rulebook<State, Event, "passing" | "playing">();
const kit = kitFor(rules);

const SEATS = [0, 1, 2, 3];
const RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];
export const DECK: Card[] = ["♣", "♦", "♠", "♥"].flatMap((suit) => RANKS.map((rank) => rank + suit));
const ALL_POINTS = 26;

export const suitOf = (card: Card) => card.slice(-1);
const rankOf = (card: Card) => RANKS.indexOf(card.slice(0, -1));
const costOf = (card: Card) => (card === "Q♠" ? 13 : suitOf(card) === "♥" ? 1 : 0);
export const pointsIn = (cards: Card[]) => cards.reduce((sum, card) => sum + costOf(card), 0);

/** How many seats onwards the cards go: left, right, across, and then a deal with no pass. */
export const passOffset = (deal: number) => [1, 3, 2, 0][(deal - 1) % 4];
const receiverOf = (giver: Seat, deal: number) => (giver + passOffset(deal)) % 4;

const bySeat = (): Card[][] => SEATS.map(() => []);

function move(card: Card, from: Card[], to: Card[]): void {
  from.splice(from.indexOf(card), 1);
  to.push(card);
}

function playable({ hands, trick, taken }: State, seat: Seat): Card[] {
  // Each restriction gives way when the hand has nothing else.
  const prefer = (cards: Card[], test: (card: Card) => boolean) => (cards.some(test) ? cards.filter(test) : cards);
  const hand = hands[seat];
  const isFirstTrick = hand.length === 13;
  if (trick.length > 0) {
    const following = prefer(hand, (card) => suitOf(card) === suitOf(trick[0]));
    return prefer(following, (card) => !isFirstTrick || costOf(card) === 0);
  }
  if (isFirstTrick) return prefer(hand, (card) => card === "2♣");
  const isBroken = taken.some((cards) => cards.some((card) => suitOf(card) === "♥"));
  return prefer(hand, (card) => isBroken || suitOf(card) !== "♥");
}

function beginPlay(state: State, ctx: Context<Event>): void {
  state.leader = state.hands.findIndex((hand) => hand.includes("2♣"));
  ctx.endTurn(state.leader);
}

function finish({ scores }: State, seats: Seat[], ctx: Context<Event>): void {
  const lowest = Math.min(...seats.map((seat) => scores[seat]));
  // Bots take a higher score to be better, so penalties are reported below zero.
  ctx.endGame({ winners: seats.filter((seat) => scores[seat] === lowest), scores: scores.map((points) => 0 - points) });
}

// One card at a time gives a bot 13 actions to weigh, where all three at once would give it 286.
const pass = rules.action({
  public: "type",
  choices: (state, seat) => state.hands[seat],
  apply(state, card, ctx) {
    move(card, state.hands[ctx.seat], state.passes[ctx.seat]);
    if (state.passes[ctx.seat].length === 3) ctx.endTurn();
  },
});

const play = rules.action({
  public: true,
  choices: playable,
  apply(state, card, ctx) {
    move(card, state.hands[ctx.seat], state.trick);
    const led = suitOf(state.trick[0]);
    const voids = state.voids?.[ctx.seat];
    if (suitOf(card) !== led && !voids?.includes(led)) voids?.push(led);
    ctx.emit({ type: "played", seat: ctx.seat, card });
    if (state.trick.length < 4) ctx.endTurn();
  },
});

const deal = rules.trigger({
  id: "deal",
  on: ["matchStarted", "scored"],
  public: true,
  effect(state, _event, _reactor, ctx) {
    const deck = ctx.random.shuffle([...DECK]);
    state.hands = SEATS.map(() => deck.splice(0, 13));
    state.taken = bySeat();
    state.passed = bySeat();
    state.voids = bySeat();
    state.deal++;
    ctx.emit({ type: "dealt", deal: state.deal });
    if (passOffset(state.deal) === 0) beginPlay(state, ctx);
    else if (state.deal > 1) {
      ctx.endPhase("passing");
      ctx.endTurn();
    }
  },
});

// A simultaneous turn ends once, when the last seat is done.
const exchange = rules.trigger({
  id: "exchange",
  on: "turnEnded",
  during: "passing",
  public: true,
  effect(state, _event, _reactor, ctx) {
    state.passed = state.passes.map((cards) => [...cards]);
    for (const giver of SEATS) {
      const seat = receiverOf(giver, state.deal);
      const cards = state.passes[giver].splice(0);
      state.hands[seat].push(...cards);
      ctx.emit({ type: "received", seat, cards });
    }
    ctx.endPhase("playing");
    beginPlay(state, ctx);
  },
});

// As a step of its own, this leaves the fourth card on the screen for a moment.
const take = rules.trigger({
  id: "take",
  on: "played",
  public: true,
  when: (state) => state.trick.length === 4,
  effect(state, _event, _reactor, ctx) {
    const trick = state.trick.splice(0);
    const ranks = trick.map((card) => (suitOf(card) === suitOf(trick[0]) ? rankOf(card) : -1));
    const seat = (state.leader + ranks.indexOf(Math.max(...ranks))) % 4;
    state.taken[seat].push(...trick);
    state.leader = seat;
    ctx.emit({ type: "taken", seat, points: pointsIn(trick) });
    if (state.hands[seat].length > 0) ctx.endTurn(seat);
  },
});

const score = rules.trigger({
  id: "score",
  on: "taken",
  public: true,
  when: (state, { seat }) => state.hands[seat].length === 0,
  effect(state, _event, _reactor, ctx) {
    const taken = state.taken.map(pointsIn);
    const points = taken.includes(ALL_POINTS) ? taken.map((own) => ALL_POINTS - own) : taken;
    for (const seat of SEATS) state.scores[seat] += points[seat];
    state.taken = bySeat();
    ctx.emit({ type: "scored", points });
    if (state.deal === state.deals) finish(state, SEATS, ctx);
  },
});

// Any seat may resign, and three cannot play on.
const abandon = rules.trigger({
  id: "abandon",
  on: "seatEliminated",
  public: true,
  effect(state, { seat }, _reactor, ctx) {
    finish(state, SEATS.toSpliced(seat, 1), ctx);
  },
});

export default rules.game({
  id: "hearts",
  title: "Hearts",
  version: 1,
  seats: { min: 4, max: 4 },
  options: z.strictObject({ deals: z.int().min(1).max(16).default(4) }),
  setup: ({ options: { deals } }) => ({
    deals,
    deal: 0,
    hands: bySeat(),
    passes: bySeat(),
    trick: [],
    leader: 0,
    taken: bySeat(),
    scores: [0, 0, 0, 0],
  }),
  phases: {
    passing: { actions: ["pass"], simultaneous: true },
    playing: { actions: ["play"] },
  },
  actions: { pass, play },
  triggers: [deal, exchange, take, score, abandon],
  ...kit.zones({
    zones: { hands: "owner", passes: "owner", trick: "public", taken: "public" },
    cards: () => DECK,
    // When a bot guesses at the hidden hands, it remembers what it passed and who has run out of a suit.
    notes: ["passed"],
    knownIn: ({ zone, owner }, { passed, deal }, viewer) =>
      zone === "hands" && viewer !== null && owner === receiverOf(viewer, deal) ? (passed?.[viewer] ?? []) : [],
    mayBeAt: (card, { owner }, { voids }) => !voids?.[owner].includes(suitOf(card)),
  }),
  viewEvent: kit.eventForms({
    dealt: "public",
    received: { seenBy: (event) => event.seat },
    played: "public",
    taken: "public",
    scored: "public",
  }),
  // High cards that are still in hand tend to take tricks later.
  evaluate({ scores, taken, hands }, seat) {
    const risk = hands[seat].reduce((sum, card) => sum + (rankOf(card) - 6) * (1 + costOf(card) / 4), 0);
    return -(scores[seat] + pointsIn(taken[seat]) + risk / 10);
  },
});
