// Deals cards to places that each accept only some of them, so that every possible deal is as likely.
//
// Dealing place by place can reach a dead end, and favours some deals even when it does not. So places that accept the
// same cards are grouped, a table counts the deals that are left for each way of partly filling the groups, and each
// card picks its group in proportion to those counts. That is exact. Where the table would be too large, a Markov
// chain with the same distribution starts from one valid deal.

import type { Random } from "knockon";

/** Gives, for each place, the index of its card. */
export type Dealer = (random: Random) => number[];

/** For each place, whether it accepts each card. There are as many places as cards. */
type Accepts = readonly (readonly boolean[])[];

const MAX_TABLE = 50_000;
/** How often the chain frees each card, on average. The first deal's influence shrinks geometrically with it. */
const MOVES_PER_CARD = 4;
/** A move is given up after this many steps for each card. */
const MAX_STEPS = 10;

/** Undefined if no deal is possible. */
export function fairDealer(accepts: Accepts): Dealer | undefined {
  const byCards = new Map<string, number[]>();
  accepts.forEach((cards, place) => {
    const key = cards.map(Number).join("");
    if (!byCards.get(key)?.push(place)) byCards.set(key, [place]);
  });
  const groups = [...byCards.values()];
  const size = groups.reduce((product, places) => product * (places.length + 1), 1);
  return size <= MAX_TABLE ? countingDealer(accepts, groups, size) : chainDealer(accepts);
}

function countingDealer(accepts: Accepts, groups: readonly number[][], size: number): Dealer | undefined {
  // An index of the table has one digit for each group: how many of its places are still empty.
  const strides = groups.map((_, end) => groups.slice(0, end).reduce((stride, { length }) => stride * (length + 1), 1));
  const emptyIn = (group: number, index: number): number =>
    Math.floor(index / strides[group]) % (groups[group].length + 1);
  const deals = new Float64Array(size);
  const dealsAfter = (card: number, group: number, index: number): number =>
    accepts[groups[group][0]][card] && emptyIn(group, index) > 0 ? deals[index - strides[group]] : 0;

  // Cards are dealt from the last to the first, so with n places empty the next card is n - 1.
  deals[0] = 1;
  for (let index = 1; index < size; index++) {
    let card = -1;
    for (let group = 0; group < groups.length; group++) card += emptyIn(group, index);
    for (let group = 0; group < groups.length; group++) deals[index] += dealsAfter(card, group, index);
  }
  if (deals[size - 1] === 0) return undefined;

  return (random) => {
    const empty = groups.map((places) => random.shuffle(places.slice()));
    const cardAt = new Array<number>(accepts.length);
    for (let card = accepts.length - 1, index = size - 1; card >= 0; card--) {
      let chosen = 0;
      for (let group = 0, rest = random.next() * deals[index]; group < groups.length && rest >= 0; group++) {
        const count = dealsAfter(card, group, index);
        if (count > 0) chosen = group;
        rest -= count;
      }
      cardAt[empty[chosen].pop() as number] = card;
      index -= strides[chosen];
    }
    return cardAt;
  };
}

/** For each card its place in one valid deal, found by augmenting paths, or undefined if there is none. */
function anyDeal(options: readonly number[][]): number[] | undefined {
  const placeOf = options.map(() => -1);
  const fill = (place: number, tried: Set<number>): boolean => {
    const card =
      options[place].find((free) => placeOf[free] < 0) ??
      options[place].find((taken) => !tried.has(taken) && fill(placeOf[taken], tried.add(taken)));
    if (card !== undefined) placeOf[card] = place;
    return card !== undefined;
  };
  return options.every((_, place) => fill(place, new Set())) ? placeOf : undefined;
}

/**
 * One move frees a card. Its place takes any card that it accepts, that card's place does the same, and so on until
 * the freed card is taken. A move and its reverse are equally likely, which makes all deals equally likely in the limit.
 */
function chainDealer(accepts: Accepts): Dealer | undefined {
  const options = accepts.map((cards) => cards.flatMap((accepted, card) => (accepted ? card : [])));
  const first = anyDeal(options);
  if (!first) return undefined;
  return (random) => {
    let placeOf = first;
    for (let move = 0; move < MOVES_PER_CARD * first.length; move++) {
      const moved = placeOf.slice();
      const freed = random.int(first.length);
      for (let step = 0, empty = moved[freed]; step < MAX_STEPS * first.length && placeOf !== moved; step++) {
        const card = random.pick(options[empty]);
        const left = moved[card];
        moved[card] = empty;
        empty = left;
        if (card === freed) placeOf = moved;
      }
    }
    const cardAt = new Array<number>(first.length);
    for (const [card, place] of placeOf.entries()) cardAt[place] = card;
    return cardAt;
  };
}
