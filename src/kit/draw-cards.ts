import type { Random } from "knockon";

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
  for (const card of drawn) to.push(card);
  return drawn;
}
