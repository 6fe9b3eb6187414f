// A game with no looks often has a table of its cards all the same, for its own rules. This reads what is printed on
// them from that table. It goes to every visitor's page, so only these few fields are taken: others may be secrets.
import { isObject } from "../../core/internal.ts";
import type { Exports } from "../../node/import-file.ts";

const AMOUNTS = ["coin", "coins", "points", "attack", "health"];

const printable = (...values: unknown[]): unknown =>
  values.find((value) => typeof value === "string" || typeof value === "number");

function lookOf(card: Readonly<Record<string, unknown>>): Record<string, unknown> {
  const amounts = AMOUNTS.filter((name) => typeof card[name] === "number").map((name) => {
    const noun = name.replace(/s$/, "");
    return `${card[name]} ${noun}${["coin", "point"].includes(noun) && Math.abs(card[name] as number) !== 1 ? "s" : ""}`;
  });
  return {
    cost: printable(card.cost, card.price),
    text: printable(card.text, card.description, amounts.join(", ") || null),
  };
}

/** Looks by name for the cards of an export called `CARDS` or `cards`, or null if there is none. */
export function exportedCards({ CARDS, cards = CARDS }: Exports): Record<string, unknown> | null {
  if (!isObject(cards) || Array.isArray(cards)) return null;
  return Object.fromEntries(
    Object.entries(cards).flatMap(([name, card]) => (isObject(card) ? [[name, lookOf(card)]] : [])),
  );
}
