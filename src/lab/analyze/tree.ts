import { createRandom, type Game, type Random, type Simulation, simulate, start, unwrap } from "knockon";
import { digest } from "../arena/fingerprint.ts";
import { nextToAct } from "../next-to-act.ts";
import { drawnIn, positionKey } from "../position.ts";
import type { Estimate } from "../stats/tally.ts";

export interface TreeSize {
  /** How many different games can be played and how many positions reached, if they were all counted. */
  readonly exact: { readonly games: number; readonly positions: number } | null;
  /** The number of games, as a power of ten. */
  readonly log10Games: Estimate;
  /** Whether the rules use chance. The size is then the mean over seeds: a roll of the dice is no branch. */
  readonly chance: boolean;
  /** The random games behind an estimate, and those of them that were stopped, which make it too low. */
  readonly probes: number;
  readonly unfinished: number;
}

export interface TreeSettings {
  readonly seats: number;
  readonly seed: string;
  /** The options of each variant. */
  readonly options: readonly unknown[];
  readonly maxActions: number;
}

const MAX_POSITIONS = 100_000;
const MAX_DEPTH = 1000;
/** Beyond this many games, as a power of ten, counting is not tried. */
const MAX_COUNTED = 15;
const PROBES = { least: 30, most: 5000 };
/** Probing stops once it has listed this many actions, which unlike a time limit is the same on every machine. */
const MAX_LISTED = 5_000_000;
const RESAMPLES = 400;

const legalIn = (simulation: Simulation) => nextToAct(simulation.match.active, (seat) => simulation.legalActions(seat));

/**
 * Knuth's estimate (1975): along a random game, the product of the numbers of legal actions is on
 * average the number of games. If that is small and no chance was met, the tree is counted.
 */
export function treeSize(game: Game, { seats, seed, options, maxActions }: TreeSettings): TreeSize {
  const random = createRandom(`${seed} tree`);
  const begin = (probe: number): Simulation => {
    const setting = { seats, seed: `${seed}/${probe}`, options: options[probe % options.length] };
    return simulate(game, unwrap(start(game, setting)).match);
  };
  const logs: number[] = [];
  let [listed, unfinished, chance] = [0, 0, false];
  while (logs.length < PROBES.least || (logs.length < PROBES.most && listed < MAX_LISTED)) {
    const simulation = begin(logs.length);
    let log = 0;
    for (let actions = 0; simulation.match.outcome === null && actions < maxActions; actions++) {
      const [seat, legal] = legalIn(simulation);
      if (seat === undefined) break;
      log += Math.log10(legal.length);
      // A decision costs about as much as listing a hundred more actions.
      listed += legal.length + 100;
      simulation.apply(random.pick(legal), seat);
    }
    if (simulation.match.outcome === null) unfinished++;
    chance ||= drawnIn(simulation.match) > 0;
    logs.push(log);
  }
  const value = logOfMean(logs);
  const countable = !chance && unfinished === 0 && options.length === 1 && value < MAX_COUNTED;
  const exact = countable ? countTree(game, begin(0)) : null;
  if (exact === null)
    return { exact, log10Games: { value, ...bootstrap(logs, random) }, chance, probes: logs.length, unfinished };
  const log = Math.log10(exact.games);
  return { exact, log10Games: { value: log, low: log, high: log }, chance, probes: 0, unfinished };
}

function logOfMean(logs: readonly number[]): number {
  const top = Math.max(...logs);
  return top + Math.log10(logs.reduce((sum, log) => sum + 10 ** (log - top), 0) / logs.length);
}

/**
 * A few long games carry most of the mean, so resampling shows how far it could fall but never
 * how far it could rise. The interval reaches up at least as far as it reaches down.
 */
function bootstrap(logs: readonly number[], random: Random): Omit<Estimate, "value"> {
  const means = Array.from({ length: RESAMPLES }, () => logOfMean(logs.map(() => random.pick(logs)))).sort(
    (a, b) => a - b,
  );
  const value = logOfMean(logs);
  const low = Math.min(value, means[RESAMPLES * 0.025]);
  return { low, high: Math.max(means[RESAMPLES * 0.975], 2 * value - low) };
}

function countTree(game: Game, root: Simulation): TreeSize["exact"] {
  const positions = new Set<string>();
  // Rules can read the turn's number, so a position's future depends on it.
  const gamesFrom = new Map<string, number>();

  /** NaN if the tree is too large after all, or uses chance. */
  function count(simulation: Simulation, depth: number): number {
    const { match } = simulation;
    if (gamesFrom.size > MAX_POSITIONS || depth > MAX_DEPTH || drawnIn(match) > 0) return Number.NaN;
    const text = positionKey(game, match);
    const position = text.length > 200 ? digest(text) : text;
    const key = `${match.turn} ${position}`;
    let games = gamesFrom.get(key);
    if (games !== undefined) return games;
    positions.add(position);
    games = match.outcome ? 1 : 0;
    const [seat, legal] = legalIn(simulation);
    for (const action of legal) {
      const next = simulation.clone();
      next.apply(action, seat);
      games += count(next, depth + 1);
      if (Number.isNaN(games)) break;
    }
    gamesFrom.set(key, games);
    return games;
  }

  const games = count(root, 0);
  return Number.isSafeInteger(games) ? { games, positions: positions.size } : null;
}
