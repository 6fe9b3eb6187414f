// The state, and the ways in which cards move.

import { type Context, rulebook, type Seat } from "knockon";
import { drawCards } from "knockon/kit";
import { CARDS, type Card, NAMES } from "./cards.ts";

export interface State {
  roundsLeft: number;
  /** What the seat whose turn it is has left to spend. */
  acts: number;
  coins: number;
  supply: Record<Card, number>;
  trash: Card[];
  /** The top of a deck is the end of its list. */
  decks: Card[][];
  hands: Card[][];
  /** The cards played in this turn. */
  rings: Card[][];
  /** Cards that a seat is looking at. */
  aside: Card[][];
  discards: Card[][];
  /** How many cards on top of its deck each seat has seen. */
  foreseen: number[];
}

export type Event =
  | { type: "drew"; seat: Seat; count: number; cards: Card[] }
  | { type: "discarded"; seat: Seat; cards: Card[] }
  | { type: "gained" | "trashed"; seat: Seat; card: Card }
  | { type: "spared"; seat: Seat };

export type Phase = "show" | "market";
type Ctx = Context<Event, Phase>;

export const rules = rulebook<State, Event, Phase>();

export function move(cards: readonly Card[], from: Card[], to: Card[]): void {
  for (const card of [...cards]) to.push(...from.splice(from.indexOf(card), 1));
}

/** Draws into the hand, or into `to`. An empty deck is first refilled with the shuffled discards. */
export function draw(state: State, seat: Seat, wanted: number, ctx: Ctx, to = state.hands[seat]): Card[] {
  const cards = drawCards(state.decks[seat], to, wanted, { pile: state.discards[seat], random: ctx.random });
  state.foreseen[seat] = Math.max(0, state.foreseen[seat] - cards.length);
  if (cards.length > 0) ctx.emit({ type: "drew", seat, count: cards.length, cards });
  return cards;
}

export function discard(state: State, seat: Seat, cards: readonly Card[], ctx: Ctx, from = state.hands[seat]): void {
  if (cards.length > 0) ctx.emit({ type: "discarded", seat, cards: [...cards] });
  move(cards, from, state.discards[seat]);
}

export function gain(state: State, seat: Seat, card: Card, ctx: Ctx): void {
  if (state.supply[card] === 0) return;
  state.supply[card]--;
  state.discards[seat].push(card);
  ctx.emit({ type: "gained", seat, card });
}

export const forSale = ({ supply }: State, most: number): Card[] =>
  NAMES.filter((card) => card !== "Rumour" && supply[card] > 0 && CARDS[card].cost <= most);

export const ownedBy = ({ decks, hands, rings, aside, discards }: State, seat: Seat): Card[] =>
  [decks, hands, rings, aside, discards].flatMap((zone) => zone[seat]);
