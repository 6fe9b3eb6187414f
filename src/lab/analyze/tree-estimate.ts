import type { Game, Random, Simulation } from "knockon";
import { chanceUsed } from "../../core/internal.ts";
import { branchesOf } from "./branches.ts";

/** One estimate of a tree's size, and what was met on the way. */
export interface Descent {
  /** The number of matches, as a power of ten. */
  readonly log: number;
  readonly chance: boolean;
  /** Whether some matches were still going at the limit on actions. */
  readonly cut: boolean;
  /** The work done for each walker, in actions listed. Unlike a time, it is the same on every machine. */
  readonly cost: number;
}

interface DescentLimits {
  readonly maxActions: number;
  /** For all walkers together. */
  readonly maxCost: number;
}

export const LEAST_WALKERS = 2;

/** A decision costs about as much as listing this many more actions. */
const DECISION_COST = 100;

export function logOfSum(logs: readonly number[]): number {
  const top = logs.reduce((a, b) => Math.max(a, b));
  return top + Math.log10(logs.reduce((sum, log) => sum + 10 ** (log - top), 0));
}

/**
 * Knuth's estimate multiplies the numbers of legal actions along one random match, and so seldom
 * sees the long matches that make up most of a tree. Here many walkers descend together, and at each
 * level are resampled from all of their children (Rubinstein's stochastic enumeration). The
 * estimate is still unbiased, and walkers gather where the tree is largest.
 *
 * In a game that can go on for ever, that is in the endless matches, which a small trial never meets. So once
 * `maxCost` is spent, only a few walkers go on. Their number may change at any level without bias.
 */
export function descend(game: Game, roots: readonly Simulation[], limits: DescentLimits, random: Random): Descent {
  const { maxActions, maxCost } = limits;
  const size = roots.length;
  const ends: number[] = [];
  let walkers = roots;
  // How many positions each walker stands for, as a power of ten.
  let weight = -Math.log10(size);
  let [chance, cut, cost] = [false, false, 0];
  for (let depth = 0; walkers.length > 0; depth++) {
    chance ||= walkers.some(({ match }) => chanceUsed(match) > 0);
    const open = walkers.filter(({ match }) => match.outcome === null);
    cut ||= depth === maxActions && open.length > 0;
    const lists = cut ? [] : open.map(({ match }) => branchesOf(game, match, match.active[0]));
    if (lists.length < walkers.length) ends.push(weight + Math.log10(walkers.length - lists.length));
    const children = lists.reduce((sum, { count }) => sum + count, 0);
    cost += lists.reduce((sum, { actions }) => sum + actions.length + DECISION_COST, 0) / size;
    const stride = Math.max(1, children / (cost * size > maxCost ? LEAST_WALKERS : size));
    weight += Math.log10(stride);
    // Evenly spaced picks give each walker its due number of children, which are then chosen at random.
    let due = random.next();
    walkers = lists.flatMap(({ actions, count: legal }, place) => {
      const isListed = actions.length === legal;
      due += legal / stride;
      const count = Math.min(legal, Math.floor(due));
      due -= count;
      return Array.from({ length: count }, (_, child) => {
        const action = isListed ? actions.splice(random.int(actions.length), 1)[0] : open[place].randomAction(random);
        // The others are clones of the walker, so it moves last.
        const next = child === count - 1 ? open[place] : open[place].clone();
        next.apply(action);
        return next;
      });
    });
  }
  return { log: ends.length > 0 ? logOfSum(ends) : 0, chance, cut, cost };
}
