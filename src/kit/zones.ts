import type { Random, Seat } from "knockon";
import { copy, misuse, type Tree } from "../core/internal.ts";

/** Who sees a zone's cards: nobody, everybody, or, for a list of zones by seat, its own seat. */
export type ZoneKind = "hidden" | "public" | "owner";

/** A state in which each card that the viewer may not see is null. */
export type ZoneView<State, Zones> = {
  [Key in keyof State]: Key extends keyof Zones
    ? Zones[Key] extends "public"
      ? State[Key]
      : Masked<State[Key]>
    : State[Key];
};

type Masked<Zone> = Zone extends readonly (readonly (infer Card)[])[]
  ? (Card | null)[][]
  : Zone extends readonly (infer Card)[]
    ? (Card | null)[]
    : never;

/** The type of the cards in these zones of a state. */
export type CardOf<State, Zones> = {
  [Key in keyof Zones & keyof State]: NonNullable<
    State[Key] extends readonly (infer Item)[] ? (Item extends readonly (infer Card)[] ? Card : Item) : never
  >;
}[keyof Zones & keyof State];

export interface ZoneRules<View = unknown, Zones = Readonly<Record<string, ZoneKind>>, Card = unknown> {
  /** Fields of the state, each a list of cards or a list of such lists. A card is not itself a list. */
  readonly zones: Zones;
  /** Every card that these zones could hold now. Those that the viewer sees in them are taken out for you. */
  cards(view: View, owner: Seat): readonly Card[];
  /** Each seat has its own cards: every zone is a list by seat, and `cards` is asked for each. */
  readonly perSeat?: boolean;
  /** Shows a card in a zone that would hide it. */
  faceUp?(card: Card, viewer: Seat | null): boolean;
}

export interface Secrets<State, View> {
  view(state: State, seat: Seat | null): View;
  sample(view: View, seat: Seat | null, random: Random): State;
}

type Pile = unknown[];

const isByPile = (zone: Pile): zone is Pile[] => Array.isArray(zone[0]);

export function zones({ zones: kinds, cards, perSeat, faceUp }: ZoneRules): Secrets<Tree, Tree> {
  const fields = Object.keys(kinds);
  const secret = fields.filter((field) => kinds[field] !== "public");
  // A search samples one view thousands of times.
  const unseenIn = new WeakMap<Tree, Pile[]>();

  /** The piles of a state that one set of cards is spread over. */
  const pilesOf = (state: Tree, names: string[], owner: Seat): Pile[] =>
    names.flatMap((field) => {
      const zone = state[field] as Pile;
      return perSeat ? [zone[owner] as Pile] : isByPile(zone) ? zone : [zone];
    });

  function unseen(view: Tree, owner: Seat): Pile {
    const seen = new Map<string, number>();
    for (const card of pilesOf(view, fields, owner).flat()) {
      const key = JSON.stringify(card);
      seen.set(key, (seen.get(key) ?? 0) + 1);
    }
    const rest = cards(view, owner).filter((card) => {
      const key = JSON.stringify(card);
      const count = seen.get(key);
      return !(count && seen.set(key, count - 1));
    });
    const hidden = seen.get("null") ?? 0;
    if (rest.length < hidden)
      misuse(`${hidden} cards are hidden, but cards() leaves only ${rest.length} that are not in sight.`);
    return rest;
  }

  return {
    view(state, seat) {
      const view = { ...state };
      const mask = (pile: Pile): Pile => pile.map((card) => (faceUp?.(card, seat) ? card : null));
      for (const field of secret) {
        const zone = state[field] as Pile;
        if (!isByPile(zone)) view[field] = mask(zone);
        else view[field] = zone.map((pile, owner) => (kinds[field] === "owner" && owner === seat ? pile : mask(pile)));
      }
      return view;
    },
    sample(view, _seat, random) {
      const owners: Pile = perSeat ? (view[fields[0]] as Pile) : [0];
      const pools = unseenIn.get(view) ?? owners.map((_, owner) => unseen(view, owner));
      unseenIn.set(view, pools);
      const state = { ...view };
      for (const field of secret) state[field] = copy(view[field]);
      pools.forEach((pool, owner) => {
        const rest = random.shuffle(pool.slice());
        for (const pile of pilesOf(state, secret, owner))
          for (let i = 0; i < pile.length; i++) pile[i] ??= copy(rest.pop());
      });
      return state;
    },
  };
}

/**
 * Moves up to `count` cards from the end of `from` to the end of `to`, and returns them. With
 * `refill`, an empty `from` is first filled by shuffling that pile into it.
 */
export function drawCards<Card>(
  from: Card[],
  to: Card[],
  count: number,
  refill?: { pile: Card[]; random: Random },
): Card[] {
  const drawn: Card[] = [];
  while (drawn.length < count) {
    if (from.length === 0 && refill) from.push(...refill.random.shuffle(refill.pile.splice(0)));
    if (from.length === 0) break;
    drawn.push(from.pop() as Card);
  }
  to.push(...drawn);
  return drawn;
}
