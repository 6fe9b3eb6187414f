// The types of `kit.zones`: what an author writes, and the view that follows from it.

import type { Random, Seat } from "knockon";

/** Who sees a zone's cards: nobody, everybody, or, for a list of zones by seat, its own seat. */
export type ZoneKind = "hidden" | "public" | "owner";

/** The same, or "others" for a list of zones by seat, each of which every seat but its own sees. A spectator does not. */
export type ZoneAccess = ZoneKind | "others";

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

/** One list of cards that may be hidden. `owner` is its index in a zone that is a list of lists, and otherwise null. */
export type PileOf<State, Zones> = {
  [Key in keyof Zones & keyof State]: Zones[Key] extends "public"
    ? never
    : { readonly zone: Key; readonly owner: State[Key] extends readonly (readonly unknown[])[] ? Seat : null };
}[keyof Zones & keyof State];

/** The fields of a state that hold a list for each seat. */
type ListsBySeat<State> = {
  [Key in keyof State]-?: NonNullable<State[Key]> extends readonly (readonly unknown[])[] ? Key : never;
}[keyof State];

/** What a seat knows of the cards that its zones hide from it. */
export interface ZoneKnowledge<State, View, Card, Pile> {
  /** Shows a card in a zone that would hide it, such as one that the viewer has looked at. */
  faceUp?(card: Card, viewer: Seat | null, place: Pile & { readonly index: number }, state: State): boolean;
  /** Cards that the viewer knows to be somewhere in a pile. Any that are not hidden from it are ignored. */
  knownIn?(pile: Pile, view: View, viewer: Seat | null): readonly Card[];
  /** Whether a hidden card could be at a place, as far as the viewer knows. */
  mayBeAt?(card: Card, place: Pile & { readonly index: number }, view: View, viewer: Seat | null): boolean;
  /** Fields with a list for each seat, for what only that seat knows. In a view or a sample the others' lists are empty. */
  readonly notes?: readonly ListsBySeat<State>[];
}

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

/** Zones whose cards the author lists, with what a seat knows of them. */
export interface ListedZones<State, Zones, View = ZoneView<State, Zones>, Card = CardOf<State, Zones>>
  extends Omit<ZoneRules<View, Zones, Card>, "faceUp">,
    ZoneKnowledge<State, View, Card, PileOf<State, Zones>> {
  /** What stays the same when play changes a card, such as its id. By default the whole card. */
  identity?(card: Card): unknown;
}

/** Zones whose cards every seat could count, since it sees each one enter and leave them. */
export interface CountedZones<State, Zones, PerSeat, Card = CardOf<State, Zones>>
  extends ZoneKnowledge<State, CountedView<State, Zones, PerSeat>, Card, PileOf<State, Zones>> {
  readonly zones: Zones;
  readonly cards: "counted";
  /** Each seat has its own cards, and every zone is a list by seat. */
  readonly perSeat?: PerSeat;
  /** The card without the changes that play has made to it. `unseen` lists cards in this form. */
  identity?(card: Card): Card;
}

/** `unseen` has the cards that are hidden from the viewer, sorted so that it tells nothing of where they are. */
export type CountedView<State, Zones, PerSeat> = ZoneView<State, Zones> & {
  unseen: PerSeat extends true ? CardOf<State, Zones>[][] : CardOf<State, Zones>[];
};

export interface Secrets<State, View> {
  view(state: State, seat: Seat | null): View;
  sample(view: View, seat: Seat | null, random: Random): State;
}
