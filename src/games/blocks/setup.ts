import { type Random, type SetupContext, unwrap } from "knockon";
import { parseGrid } from "knockon/patterns";
import { pickCell } from "./cells.ts";
import { type CompiledRules, compiledRulesOf } from "./compiled-rules.ts";
import type { BlocksOptions } from "./options.ts";
import type { BlocksEvent, BlocksState } from "./types.ts";

/** The share of the cells that begin with a block. */
const SCATTERED = 0.4;

/**
 * With `fair`, by the number of seats: the percentage that patterns score in each turn of the first round.
 * The scattered blocks make the first turns the richest, and each turn is worth a little less than the one before. Over
 * a match those differences add up to about 1/n of a first turn between each of n seats and the next.
 */
const FIRST_ROUND_PERCENT: Readonly<Record<number, readonly number[]>> = {
  2: [50, 100],
  3: [35, 65, 100],
  4: [25, 50, 75, 100],
};

export function setup({ seats, options, random }: SetupContext<BlocksEvent, BlocksOptions>): BlocksState {
  const { size, turns, rules = null, opening, fair } = options;
  const compiled = compiledRulesOf({ rules });
  const { ruleSet } = compiled.matcher;
  const state: BlocksState = {
    width: size,
    height: size,
    cells: Array.from({ length: size * size }, () => 0),
    offer: [0, 1, 2].map((slot) =>
      opening?.offer ? ruleSet.tiles.indexOf(opening.offer[slot]) + 1 : random.pick(compiled.bag),
    ),
    scores: Array.from({ length: seats }, () => 0),
    turnsLeft: turns * seats,
    rules,
  };
  if (fair && seats > 1) state.firstRound = [...FIRST_ROUND_PERCENT[seats]];
  if (opening?.grid) {
    const { width, cells } = unwrap(parseGrid(ruleSet, opening.grid));
    for (const [i, tile] of cells.entries()) state.cells[Math.floor(i / width) * size + (i % width)] = tile;
  } else scatter(state, compiled, random);
  return state;
}

/** Gives the first turn something to build on, but no finished pattern. */
function scatter(state: BlocksState, { matcher, bag }: CompiledRules, random: Random): void {
  const { cells, width } = state;
  for (let i = 0; i < Math.floor(cells.length * SCATTERED); i++) {
    const cell = pickCell(cells, true, random) ?? 0;
    cells[cell] = random.pick(bag);
    if (matcher.matchesAt(state, cell % width, Math.floor(cell / width)).length > 0) cells[cell] = 0;
  }
}
