// Runs the rules of a draft on its test grid, and keeps every wave so that the user can step through them.
import { createRandom } from "knockon";
import {
  type Chain,
  type Counter,
  checkRules,
  compileRules,
  type Grid,
  type Matcher,
  type Problem,
  type RuleSet,
  type Stopped,
  supplyOf,
  type Wave,
} from "knockon/patterns";
import { pointAt, refills, type Scene } from "./draft.ts";

let isTiming = false;

/** Rules are timed only in a chain. Hints and deals try far more matches, and would spend most of their time on the clock. */
function timedChain(matcher: Matcher, ...chain: Parameters<Matcher["chain"]>): Chain {
  isTiming = true;
  try {
    return matcher.chain(...chain);
  } finally {
    isTiming = false;
  }
}

interface Usable {
  readonly matcher: Matcher | null;
  readonly errors: readonly Problem[];
}

let latest: { rules: unknown; key: string; usable: Usable } | undefined;

/**
 * A matcher of the rules that have no error, so that one unfinished rule does not stop the others.
 * Many rules take long to compile, so the last matcher serves again if only the title, a colour or the like has changed.
 */
export function compileUsable(ruleSet: RuleSet): Usable {
  const { rules, tiles, supply, fall, refill } = ruleSet;
  const key = JSON.stringify([tiles, supply, fall, refill]);
  if (latest?.rules !== rules || latest.key !== key || latest.usable.errors.length > 0)
    latest = { rules, key, usable: compile(ruleSet) };
  return latest.usable;
}

function compile(ruleSet: RuleSet): Usable {
  const options = { counters: { now: () => (isTiming ? performance.now() : 0) } };
  const whole = compileRules(ruleSet, options);
  if (whole.ok) return { matcher: whole.value, errors: [] };
  const errors = checkRules(ruleSet);
  const broken = new Set(errors.flatMap(({ path }) => (path[0] === "rules" ? [path[1]] : [])));
  const rest = compileRules({ ...ruleSet, rules: ruleSet.rules.filter((_, place) => !broken.has(place)) }, options);
  return { matcher: rest.ok ? rest.value : null, errors };
}

/** The chain that a scene sets off. */
export interface TestRun {
  readonly waves: readonly Wave[];
  /** The cells before the first wave, and after each. */
  readonly frames: readonly (readonly number[])[];
  readonly stopped: Stopped;
  readonly score: number;
  readonly counters: Record<string, Counter>;
}

export const gridOf = ({ width, height }: Scene, cells: readonly number[]): Grid & { cells: number[] } => ({
  width,
  height,
  cells: [...cells],
});

// With few kinds of tile, refills alone often keep a chain going past the usual 20 waves.
const MAX_REFILLED_WAVES = 100;

export function runTest(matcher: Matcher | null, scene: Scene): TestRun {
  const grid = gridOf(scene, scene.cells);
  const waves: Wave[] = [];
  const frames = [scene.cells];
  function onWave(wave: Wave): void {
    waves.push(wave);
    frames.push([...grid.cells]);
  }
  matcher?.resetCounters();
  // The grid is its own seed, so that the chain stays the same while rules are edited.
  const refill = matcher &&
    refills(matcher.ruleSet) &&
    !scene.isExample && { random: createRandom(String(scene.cells)), maxDepth: MAX_REFILLED_WAVES };
  const chain =
    matcher && scene.changed.length > 0 ? timedChain(matcher, grid, scene.changed, { onWave, ...refill }) : undefined;
  const score = chain?.fired.reduce((sum, match) => sum + match.score, 0) ?? 0;
  return { waves, frames, stopped: chain?.stopped ?? "settled", score, counters: matcher?.counters() ?? {} };
}

/** The grid at rest after some waves of its chain, by default all of them, with their score added. */
export function sceneAfter(
  { width, height, moves = 0, score = 0 }: Scene,
  run: TestRun,
  frame = run.waves.length,
): Scene {
  const gained = run.waves
    .slice(0, frame)
    .flatMap(({ fired }) => fired)
    .reduce((sum, match) => sum + match.score, 0);
  return { width, height, cells: run.frames[frame], changed: [], moves, score: score + gained };
}

/** The empty cells on which a tile would complete a rule. */
export function completingCells(matcher: Matcher, grid: Grid & { cells: number[] }, tile: number): number[] {
  return [...grid.cells.keys()].filter((cell) => {
    if (tile === 0 || grid.cells[cell] !== 0) return false;
    const { x, y } = pointAt(cell, grid.width);
    grid.cells[cell] = tile;
    const completes = matcher.matchesAt(grid, x, y).length > 0;
    grid.cells[cell] = 0;
    return completes;
  });
}

const PLACEMENTS = 2000;
const TIME_LIMIT_MS = 1500;

/** Places tiles of the supply at random on a 10×10 grid, which is cleared whenever it fills. */
export function playAtRandom(matcher: Matcher): { placed: number; counters: Record<string, Counter> } {
  const random = createRandom("studio");
  const bag = supplyOf(matcher.ruleSet).flatMap(({ tile, weight }) => Array<number>(weight).fill(tile));
  const grid = { width: 10, height: 10, cells: Array<number>(100).fill(0) };
  const deadline = performance.now() + TIME_LIMIT_MS;
  matcher.resetCounters();
  let placed = 0;
  for (; placed < PLACEMENTS && performance.now() < deadline; placed++) {
    if (!grid.cells.includes(0)) grid.cells.fill(0);
    const cell = random.pick([...grid.cells.keys()].filter((other) => grid.cells[other] === 0));
    grid.cells[cell] = random.pick(bag);
    timedChain(matcher, grid, [pointAt(cell, grid.width)]);
  }
  return { placed, counters: matcher.counters() };
}
