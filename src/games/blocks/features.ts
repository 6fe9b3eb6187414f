// What a trained model is told besides the state: what the seat to play could score. From the grid alone, it would learn
// the common patterns, but not the chains that they set off.

import type { Fired } from "knockon/patterns";
import { compiledRulesOf } from "./compiled-rules.ts";
import type { BlocksState } from "./types.ts";

interface Opening {
  readonly points: number;
  readonly first: Fired;
}

/** Every chain that a block from the offer or the grid would set off on an empty cell, the best first. */
function openings(state: BlocksState): Opening[] {
  const { width, height, cells, offer } = state;
  const { matcher } = compiledRulesOf(state);
  const tiles = [...new Set([...offer, ...cells])].filter((tile) => tile !== 0);
  const grid = { width, height, cells: cells.slice() };
  const found: Opening[] = [];
  for (let cell = 0; cell < cells.length; cell++) {
    if (cells[cell] !== 0) continue;
    const changed = [{ x: cell % width, y: Math.floor(cell / width) }];
    for (const tile of tiles) {
      grid.cells[cell] = tile;
      const { fired } = matcher.chain(grid, changed);
      grid.cells[cell] = 0;
      if (fired.length === 0) continue;
      found.push({ points: fired.reduce((sum, { score, wave }) => sum + score * wave, 0), first: fired[0] });
      grid.cells = cells.slice();
    }
  }
  return found.sort((a, b) => b.points - a.points);
}

const overlap = (a: Opening, b: Opening): boolean =>
  a.first.cells.some(({ x, y }) => b.first.cells.some((cell) => cell.x === x && cell.y === y));

/** The points of the best chain, and of the best that needs other blocks, which may be left for the next seat. */
export function features(state: BlocksState): unknown {
  const all = openings(state);
  const next = all.find((other) => !overlap(all[0], other));
  return { best: all[0]?.points ?? 0, next: next?.points ?? 0 };
}
