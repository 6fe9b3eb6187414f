// `view` and `sample` for cards in zones. `view` puts null in place of each card that the viewer may not see. `sample`
// works out which cards are not in sight, and deals them to those places within the limits of what the viewer knows.

import type { Random, Seat } from "knockon";
import { copy, isObject, keyOf, misuse, quote, type Tree } from "../core/internal.ts";
import { fairDealer } from "./fair-deal.ts";
import type { Secrets, ZoneAccess, ZoneKnowledge } from "./zone-types.ts";

type Cards = unknown[];

interface Pile {
  readonly zone: string;
  readonly owner: Seat | null;
}

interface Place extends Pile {
  readonly index: number;
}

/** Either form of the rules, without a game's types. */
interface Rules extends Omit<ZoneKnowledge<Tree, Tree, unknown, Pile>, "notes"> {
  readonly zones: Readonly<Record<string, ZoneAccess>>;
  readonly cards: "counted" | ((view: Tree, owner: Seat) => readonly unknown[]);
  readonly perSeat?: boolean;
  readonly notes?: readonly string[];
  identity?(card: unknown): unknown;
}

/** The secret piles of one set of cards, and a function that gives a card for each hidden place, from the last. */
interface Deal {
  readonly piles: readonly Pile[];
  draw(random: Random): Cards;
}

/** What has been worked out from one view. */
interface Prepared {
  readonly view: Tree;
  readonly viewer: Seat | null;
  readonly deals: readonly Deal[];
}

const isListOfPiles = (zone: Cards): zone is Cards[] => Array.isArray(zone[0]);

const cardsIn = (state: Tree, { zone, owner }: Pile): Cards =>
  (owner === null ? state[zone] : (state[zone] as Cards[])[owner]) as Cards;

function hiddenPlaces(view: Tree, piles: readonly Pile[]): Place[] {
  const places: Place[] = [];
  for (const pile of piles) {
    const held = cardsIn(view, pile);
    for (let index = 0; index < held.length; index++)
      if (held[index] === null) places.push({ zone: pile.zone, owner: pile.owner, index });
  }
  return places;
}

/** A copy of a pile, whose hidden places take cards off the end of `dealt`. */
function filled(pile: Cards, dealt: Cards): Cards {
  const held = pile.slice();
  for (let index = 0; index < held.length; index++) {
    const card = held[index] === null ? dealt.pop() : held[index];
    held[index] = typeof card === "object" ? copy(card) : card;
  }
  return held;
}

/** Takes one copy of each shown card out. For cards that are plain names or numbers, this is quicker than `crossingOff`. */
function without(cards: readonly unknown[], shown: Cards): Cards {
  const left = cards.slice();
  for (const card of shown) {
    const place = left.indexOf(card);
    if (place >= 0) left.splice(place, 1);
  }
  return left;
}

const withoutUnseen = ({ unseen: _, ...state }: Tree): Tree => state;

export function zones(rules: Rules): Secrets<Tree, Tree> {
  const { zones: kinds, cards, perSeat, faceUp, knownIn, mayBeAt, notes = [], identity = (card) => card } = rules;
  const fields = Object.keys(kinds);
  const secret = fields.filter((field) => kinds[field] !== "public");
  let latest: Prepared | undefined;
  let previous: Prepared | undefined;

  /** One owner for each set of cards. Without `perSeat` there is a single set. */
  const ownersIn = (state: Tree): Seat[] => (perSeat ? (state[fields[0]] as Cards).map((_, seat) => seat) : [0]);

  /** The piles that one set of cards is spread over. */
  function pilesOf(state: Tree, names: string[], owner: Seat): Pile[] {
    const piles: Pile[] = [];
    for (const zone of names) {
      const value = state[zone] as Cards;
      if (perSeat) piles.push({ zone, owner });
      else if (isListOfPiles(value)) for (let seat = 0; seat < value.length; seat++) piles.push({ zone, owner: seat });
      else piles.push({ zone, owner: null });
    }
    return piles;
  }

  /** A test that is true once for each of these cards. */
  function crossingOff(list: readonly unknown[]): (card: unknown) => boolean {
    const left = new Map<unknown, number>();
    for (const card of list) {
      if (card === null) continue;
      const key = keyOf(identity(card));
      left.set(key, (left.get(key) ?? 0) + 1);
    }
    return (card) => {
      const key = keyOf(identity(card));
      const count = left.get(key);
      if (count) left.set(key, count - 1);
      return !!count;
    };
  }

  function unseenIn(view: Tree, owner: Seat): Cards {
    if (cards === "counted") return cardsIn(view, { zone: "unseen", owner: perSeat ? owner : null });
    const shown: Cards = [];
    for (const pile of pilesOf(view, fields, owner))
      for (const card of cardsIn(view, pile)) if (card !== null) shown.push(card);
    if (rules.identity === undefined && !shown.some(isObject)) return without(cards(view, owner), shown);
    const isInSight = crossingOff(shown);
    return cards(view, owner).filter((card) => !isInSight(card));
  }

  /** For each unseen card, the pile that the viewer knows it to be in, if any. */
  function knownPiles(view: Tree, viewer: Seat | null, owner: Seat, unseen: Cards): (Pile | undefined)[] {
    const known = unseen.map((): Pile | undefined => undefined);
    for (const pile of pilesOf(view, secret, owner)) {
      const isInSight = crossingOff(cardsIn(view, pile));
      const isKnown = crossingOff(knownIn?.(pile, view, viewer).filter((card) => !isInSight(card)) ?? []);
      for (const [i, card] of unseen.entries()) if (!known[i] && isKnown(card)) known[i] = pile;
    }
    return known;
  }

  function prepare(view: Tree, viewer: Seat | null, owner: Seat): Deal {
    const piles = pilesOf(view, secret, owner);
    let hidden = 0;
    for (const pile of piles) for (const card of cardsIn(view, pile)) if (card === null) hidden++;
    const unseen = unseenIn(view, owner);
    if (unseen.length < hidden)
      misuse(`${hidden} cards are hidden, but cards() leaves only ${unseen.length} that are not in sight.`);
    if (!knownIn && !mayBeAt) return { piles, draw: (random) => random.shuffle(unseen.slice()) };

    const places = hiddenPlaces(view, piles);
    const known = knownPiles(view, viewer, owner, unseen);
    // Cards may outnumber the hidden places. The extra places stand for being out of play.
    const accepts = unseen.map((_, place) =>
      unseen.map((card, i) => {
        const [at, pile] = [places.at(place), known[i]];
        if (pile && (pile.zone !== at?.zone || pile.owner !== at.owner)) return false;
        return !at || !mayBeAt || mayBeAt(card, at, view, viewer);
      }),
    );
    const dealer = fairDealer(accepts);
    if (dealer)
      return {
        piles,
        draw: (random) =>
          dealer(random)
            .map((card) => unseen[card])
            .reverse(),
      };
    const empty = places.find((_, place) => !accepts[place].includes(true));
    const where = empty
      ? `: none may be at ${empty.zone}${empty.owner === null ? "" : `[${empty.owner}]`}[${empty.index}]`
      : "";
    return misuse(`knownIn and mayBeAt allow no deal of the hidden cards${where}. They must allow the true one.`);
  }

  /** A search samples its own view thousands of times and, in between, others once each. So two are remembered. */
  function dealsFor(view: Tree, viewer: Seat | null): readonly Deal[] {
    if (latest?.view === view && latest.viewer === viewer) return latest.deals;
    const found =
      previous?.view === view && previous.viewer === viewer
        ? previous
        : { view, viewer, deals: ownersIn(view).map((owner) => prepare(view, viewer, owner)) };
    previous = latest;
    latest = found;
    return found.deals;
  }

  function countUnseen(state: Tree, view: Tree): Cards {
    if ("unseen" in state)
      misuse('With cards: "counted" the view gets a field "unseen", so the state may not have one.');
    const lists = ownersIn(state).map((owner) =>
      hiddenPlaces(view, pilesOf(view, secret, owner))
        .map((place) => identity(cardsIn(state, place)[place.index]))
        .map((card) => ({ card, key: `${typeof card} ${keyOf(card)}` }))
        .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
        .map(({ card }) => card),
    );
    return perSeat ? lists : lists[0];
  }

  return {
    view(state, viewer) {
      const view = { ...state };
      for (const zone of secret) {
        const mask = (pile: Cards, owner: Seat | null): Cards =>
          viewer !== null && owner !== null && kinds[zone] === (owner === viewer ? "owner" : "others")
            ? pile
            : pile.map((card, index) => (faceUp?.(card, viewer, { zone, owner, index }, state) ? card : null));
        const value = state[zone];
        if (!Array.isArray(value)) misuse(`the zone "${zone}" must be a list in the state, but is ${quote(value)}.`);
        view[zone] = isListOfPiles(value) ? value.map(mask) : mask(value, null);
      }
      for (const field of notes)
        view[field] &&= (state[field] as Cards[]).map((list, owner) => (owner === viewer ? list : []));
      if (cards === "counted") view.unseen = countUnseen(state, view);
      return view;
    },
    sample(view, viewer, random) {
      const deals = dealsFor(view, viewer);
      const state = cards === "counted" ? withoutUnseen(view) : { ...view };
      for (const zone of secret) state[zone] = (view[zone] as Cards).slice();
      for (const { piles, draw } of deals) {
        const dealt = draw(random);
        for (const { zone, owner } of piles) {
          const value = state[zone] as Cards[];
          if (owner === null) state[zone] = filled(value, dealt);
          else value[owner] = filled(value[owner], dealt);
        }
      }
      return state;
    },
  };
}
