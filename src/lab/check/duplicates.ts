// Finds a sample that holds more copies of a card than exist. The engine does not know what a card is, so the deck is
// inferred from setups: it is the items of the lists that vary with the seed, if those are dealt without replacement.

import { isObject } from "../../core/internal.ts";
import { canonical } from "./paths.ts";

/** The cards in a state's lists, by the pattern of each list's path. */
type Lists = Map<string, string[]>;

export interface Deck {
  readonly copies: ReadonlyMap<string, number>;
  /** Whether the lists of a pattern hold cards. */
  holdsCards(pattern: string): boolean;
}

/** Setups that never repeat an item are taken for a deck if independent draws would have repeated one this often. */
const EXPECTED_REPEATS = 15;

/** What names an item as a card, or undefined if it is a container of other things. */
function cardOf(item: unknown): string | undefined {
  if (!isObject(item)) return item === null || typeof item === "boolean" ? undefined : canonical(item);
  if ("card" in item && !("id" in item)) return cardOf(item.card);
  if (Array.isArray(item) || Object.values(item).some(Array.isArray)) return undefined;
  return canonical("id" in item ? { id: item.id } : item);
}

function listsOf(value: unknown, pattern = "", lists: Lists = new Map()): Lists {
  if (!isObject(value)) return lists;
  for (const [key, part] of Object.entries(value)) {
    const card = Array.isArray(value) ? cardOf(part) : undefined;
    if (card === undefined) listsOf(part, pattern + (/^\d+$/.test(key) ? "[]" : `.${key}`), lists);
    else if (!lists.get(pattern)?.push(card)) lists.set(pattern, [card]);
  }
  return lists;
}

function countCards(lists: Lists, holdsCards: Deck["holdsCards"]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const [pattern, cards] of lists)
    if (holdsCards(pattern)) for (const card of cards) counts.set(card, (counts.get(card) ?? 0) + 1);
  return counts;
}

/** Null if the setups do not look like deals from one deck, as with dice. */
export function inferDeck(setups: readonly unknown[]): Deck | null {
  const deals = setups.map((state) => listsOf(state));
  const patterns = new Set(deals.flatMap((lists) => [...lists.keys()]));
  const varying = new Set(
    [...patterns].filter((pattern) => new Set(deals.map((lists) => `${lists.get(pattern)}`)).size > 1),
  );
  const counts = deals.map((lists) => countCards(lists, (pattern) => varying.has(pattern)));
  if (varying.size === 0) return null;
  // Every card is in the state, so lists that begin empty, such as a pile of discards, can be counted too.
  if (new Set(counts.map((count) => `${[...count].sort()}`)).size === 1)
    return { copies: counts[0], holdsCards: (pattern) => varying.has(pattern) || !patterns.has(pattern) };

  const copies = new Map(counts.flatMap((count) => [...count]));
  const pairs = counts.reduce((sum, { size }) => sum + (size * (size - 1)) / 2, 0);
  const neverRepeats = counts.every((count) => [...count.values()].every((times) => times === 1));
  return neverRepeats && pairs / copies.size >= EXPECTED_REPEATS
    ? { copies, holdsCards: (pattern) => varying.has(pattern) }
    : null;
}

/** A card of which a state holds more copies than the deck has. */
export function surplusIn(state: unknown, deck: Deck): { card: string; held: number; copies: number } | undefined {
  for (const [card, held] of countCards(listsOf(state), deck.holdsCards)) {
    const copies = deck.copies.get(card) ?? Infinity;
    if (held > copies) return { card, held, copies };
  }
  return undefined;
}
