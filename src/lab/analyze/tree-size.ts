// The size of a game's tree: counted if it is small, and otherwise estimated by tree-estimate.ts.
import { createRandom, type Game, type Simulation, simulate, start, unwrap } from "knockon";
import { positionKey } from "../../bots/search/position.ts";
import { chanceUsed, listUpTo } from "../../core/internal.ts";
import { digest } from "../arena/fingerprint.ts";
import { type Estimate, Tally } from "../stats/tally.ts";
import { type Descent, descend, LEAST_WALKERS, logOfSum } from "./tree-estimate.ts";

export interface TreeSize {
  /** How many different matches can be played and how many positions reached, if they were all counted. */
  readonly exact: { readonly games: number; readonly positions: number } | null;
  /** The number of matches, as a power of ten. */
  readonly log10Games: Estimate;
  /** Whether the rules use chance. The size is then the mean over seeds: a roll of the dice is no branch. */
  readonly chance: boolean;
  /** Whether some matches go on past the limit on actions, which is then where they are counted. */
  readonly cut: boolean;
}

export interface TreeSettings {
  readonly seats: number;
  readonly seed: string;
  /** The options of each variant. */
  readonly options: readonly unknown[];
  readonly maxActions: number;
  /** Counting is given up beyond this many positions. */
  readonly maxPositions?: number;
  /** The share of the full work to spend on an estimate. */
  readonly effort?: number;
}

const MAX_DEPTH = 1000;
/** Beyond this many matches, as a power of ten, counting is not tried. */
const MAX_COUNTED = 15;
const DESCENTS = 10;
const WALKERS = { pilot: 4, most: 200 };
const MAX_COST = 12_000_000;

/** Counts the tree if it is small and has no chance in it, and otherwise estimates it several times over. */
export function treeSize(game: Game, settings: TreeSettings): TreeSize {
  const { seats, seed, options, maxActions, maxPositions = 100_000, effort = 1 } = settings;
  const budget = (effort * MAX_COST) / DESCENTS;
  const random = createRandom(`${seed} tree`);
  let begun = 0;
  const begin = (): Simulation => {
    const setting = { seats, seed: `${seed}/${begun}`, options: options[begun++ % options.length] };
    return simulate(game, unwrap(start(game, setting)).match);
  };
  const estimate = (walkers: number): Descent =>
    descend(game, Array.from({ length: walkers }, begin), { maxActions, maxCost: 2 * budget }, random);

  const pilot = estimate(WALKERS.pilot);
  const countable = !pilot.chance && !pilot.cut && options.length === 1 && pilot.log < MAX_COUNTED;
  const exact = countable ? countTree(game, begin(), maxPositions) : null;
  if (exact) {
    const log = Math.log10(exact.games);
    return { exact, log10Games: { value: log, low: log, high: log }, chance: false, cut: false };
  }

  const walkers = Math.max(LEAST_WALKERS, Math.min(WALKERS.most, Math.floor(budget / pilot.cost)));
  const descents = Array.from({ length: DESCENTS }, () => estimate(walkers));
  const logs = new Tally();
  for (const [place, { log }] of descents.entries()) logs.add(place, log);
  const spread = logs.mean() as Estimate;
  const half = spread.high - spread.value;
  const value = logOfSum(descents.map(({ log }) => log)) - Math.log10(DESCENTS);
  return {
    exact: null,
    // An unbiased estimate is 40 times too high in at most 1 run of 40 (Markov), however its descents scatter.
    log10Games: { value, low: value - Math.min(half, Math.log10(40)), high: value + half },
    chance: descents.some(({ chance }) => chance),
    cut: descents.some(({ cut }) => cut),
  };
}

function countTree(game: Game, root: Simulation, maxPositions: number): TreeSize["exact"] {
  const positions = new Set<string>();
  // Rules can read the turn's number, so a position's future depends on it.
  const matchesFrom = new Map<string, number>();

  /** NaN if the tree is too large after all, or uses chance. */
  function count(simulation: Simulation, depth: number): number {
    const { match } = simulation;
    if (matchesFrom.size > maxPositions || depth > MAX_DEPTH || chanceUsed(match) > 0) return Number.NaN;
    const text = positionKey(game, match);
    const position = text.length > 200 ? digest(text) : text;
    const key = `${match.turn} ${position}`;
    let games = matchesFrom.get(key);
    if (games !== undefined) return games;
    positions.add(position);
    games = match.outcome ? 1 : 0;
    const legal = listUpTo(game, match, match.active[0], maxPositions);
    if (legal.count > legal.actions.length) return Number.NaN;
    for (const action of legal.actions) {
      const next = simulation.clone();
      next.apply(action);
      games += count(next, depth + 1);
      if (Number.isNaN(games)) break;
    }
    matchesFrom.set(key, games);
    return games;
  }

  const games = count(root, 0);
  return Number.isSafeInteger(games) ? { games, positions: positions.size } : null;
}
