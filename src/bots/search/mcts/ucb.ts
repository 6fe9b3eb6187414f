// UCB1's score, which a search works out for every child at every level. Roots, logarithms and divisions would be most
// of that cost, so those of small counts are looked up. test/bots/search.test.ts compares this with the formula.

const LISTED = 2048;

const INVERSE_ROOTS = Float64Array.from({ length: LISTED }, (_, count) => 1 / Math.sqrt(count));
const ROOTS_OF_LOGS = Float64Array.from({ length: LISTED }, (_, count) => Math.sqrt(Math.log(count)));

/** c·√(ln N), which is the same for all of a node's children. */
export function bonusFor(exploration: number, chances: number): number {
  return exploration * (chances < LISTED ? ROOTS_OF_LOGS[chances] : Math.sqrt(Math.log(chances)));
}

/** mean + bonus / √n. */
export function upperBound(total: number, visits: number, bonus: number): number {
  const inverseRoot = visits < LISTED ? INVERSE_ROOTS[visits] : 1 / Math.sqrt(visits);
  return (total * inverseRoot + bonus) * inverseRoot;
}
