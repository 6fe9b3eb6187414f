import { type Random, rulebook, unwrap } from "knockon";
import { compileRules, gridPatterns, supplyOf } from "knockon/patterns";
import * as z from "zod";
import ruleFile from "./rules.json" with { type: "json" };

// Match three, on a shared board. Swap two neighbours to make a line; it clears, gems fall, and new ones drop in.
// The nth wave of a cascade scores n times over. What clears and how gems fall is in rules.json, which the
// app's studio can open.

export interface State {
  width: number;
  height: number;
  /** Row by row. 0 is empty, and n is the nth of the rule file's tiles. */
  cells: number[];
  scores: number[];
  swapsLeft: number;
}

export type Event =
  | { type: "swapped"; cells: number[] }
  | { type: "cleared"; cells: number[]; points: number; wave: number }
  | { type: "fell"; drops: { cell: number; rows: number }[] }
  | { type: "redealt" };

const rules = rulebook<State, Event>();
const matcher = unwrap(compileRules(ruleFile));

export const GEMS = ruleFile.tiles;
const BAG = supplyOf(matcher.ruleSet).flatMap(({ tile, weight }) => Array<number>(weight).fill(tile));
const randomGem = (random: Random) => random.pick(BAG);

function exchange(cells: number[], [a, b]: number[]): void {
  [cells[a], cells[b]] = [cells[b], cells[a]];
}

/** Every pair of neighbouring cells, the lower number first. */
function neighbours({ width, cells }: State): number[][] {
  const pairs = [];
  for (let cell = 0; cell < cells.length; cell++) {
    if (cell % width < width - 1) pairs.push([cell, cell + 1]);
    if (cell + width < cells.length) pairs.push([cell, cell + width]);
  }
  return pairs;
}

function wouldClear({ width, height, cells }: State, pair: number[]): boolean {
  // `choices` may not write to the state, so the swap is tried on a copy.
  const grid = { width, height, cells: [...cells] };
  exchange(grid.cells, pair);
  return pair.some((cell) => matcher.matchesAt(grid, cell % width, Math.floor(cell / width)).length > 0);
}

const isDead = (state: State) => !neighbours(state).some((pair) => wouldClear(state, pair));

/** Fills the board so that nothing clears yet, and some swap would. */
function deal(state: State, random: Random): void {
  do {
    state.cells = state.cells.map(() => randomGem(random));
    for (let found = matcher.scan(state); found.length > 0; found = matcher.scan(state))
      for (const { anchor } of found) state.cells[anchor.y * state.width + anchor.x] = randomGem(random);
  } while (isDead(state));
}

const swap = rules.action({
  choices: (state) => neighbours(state).filter((pair) => wouldClear(state, pair)),
  // A bot's playout needs only one swap, so it need not try them all.
  pick: (state, _seat, random) => random.shuffle(neighbours(state)).find((pair) => wouldClear(state, pair)),
  apply(state, pair, ctx) {
    // The patterns notice the change by themselves, and the turn ends only once they have settled.
    exchange(state.cells, pair);
    state.swapsLeft--;
    ctx.emit({ type: "swapped", cells: pair });
    ctx.endTurn();
  },
});

const clearing = gridPatterns<State, Event>({
  rules: matcher,
  grid: (state) => state,
  effect(state, { changes, score, wave }, ctx) {
    const points = score * wave;
    state.scores[ctx.seat] += points;
    // `changes` leaves out a gem that a crossing line has cleared already.
    ctx.emit({ type: "cleared", cells: changes.map(({ x, y }) => y * state.width + x), points, wave });
  },
  onFall({ width }, drops, ctx) {
    ctx.emit({ type: "fell", drops: drops.map(({ x, y, from }) => ({ cell: y * width + x, rows: y - from.y })) });
  },
});

const finish = rules.trigger({
  id: "finish",
  on: "turnEnded",
  when: (state) => state.swapsLeft === 0,
  effect({ scores }, _event, _reactor, ctx) {
    const leaders = [...scores.keys()].filter((seat) => scores[seat] === Math.max(...scores));
    ctx.endGame({ winners: leaders.length > 1 ? [] : leaders, scores: [...scores] });
  },
});

const redeal = rules.trigger({
  id: "redeal",
  on: "turnStarted",
  when: isDead,
  effect(state, _event, _reactor, ctx) {
    deal(state, ctx.random);
    ctx.emit({ type: "redealt" });
  },
});

export default rules.game({
  id: "match-three",
  title: "Match Three",
  version: 2,
  seats: { min: 1, max: 2 },
  options: z.strictObject({
    size: z.int().min(5).max(9).default(7),
    swapsEach: z.int().min(1).max(50).default(10),
  }),
  setup({ seats, options: { size, swapsEach }, random }) {
    const state = {
      width: size,
      height: size,
      cells: Array.from({ length: size * size }, () => 0),
      scores: Array.from({ length: seats }, () => 0),
      swapsLeft: swapsEach * seats,
    };
    deal(state, random);
    return state;
  },
  actions: { swap },
  patterns: [clearing],
  triggers: [finish, redeal],
  evaluate: (state, seat) => state.scores[seat],
});
