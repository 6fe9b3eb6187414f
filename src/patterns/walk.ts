// Follows the decision tree of tree.ts from one cell.
import { type Grid, refuseTile } from "./grid.ts";
import type { RawMatch } from "./match.ts";
import type { DecisionTree } from "./tree.ts";

/** Adds the shapes that cover (x, y) to `found`, which is made only if there is one. This is the inner loop. */
export function walk(
  tree: DecisionTree,
  tiles: number,
  grid: Grid,
  x: number,
  y: number,
  found: RawMatch[] | null,
): RawMatch[] | null {
  const { table } = tree;
  const { cells, width, height } = grid;
  let link = tree.root;
  for (;;) {
    while (link > 0) {
      const across = (x + table[link]) | 0;
      const down = (y + table[link + 1]) | 0;
      if (across >>> 0 >= width >>> 0 || down >>> 0 >= height >>> 0) {
        link = table[link + 2];
        continue;
      }
      const tile = cells[down * width + across];
      // Most cells are empty. As a branch of its own, this lets the processor run ahead without waiting for the tile.
      if (tile === 0) {
        link = table[link + 3];
        continue;
      }
      if (tile >>> 0 > tiles >>> 0 || (tile | 0) !== tile) refuseTile(grid, down * width + across, tiles);
      link = table[link + 3 + tile];
    }
    if (link === 0) return found;
    found = tryLeaf(tree, -link, grid, x, y, found);
    link = table[3 - link];
  }
}

function tryLeaf(
  tree: DecisionTree,
  leaf: number,
  grid: Grid,
  x: number,
  y: number,
  found: RawMatch[] | null,
): RawMatch[] | null {
  const { table } = tree;
  const placement = tree.placements[table[leaf]];
  const left = x + table[leaf + 1];
  const top = y + table[leaf + 2];
  const match =
    placement.rule.counter === null ? placement.matchAt(grid, left, top) : counted(placement, grid, left, top);
  if (match === null) return found;
  if (found === null) return [match];
  found.push(match);
  return found;
}

// A separate function, so that its closure costs nothing when the counters are off.
function counted(placement: DecisionTree["placements"][number], grid: Grid, x: number, y: number): RawMatch | null {
  return placement.rule.counter?.measure(() => placement.matchAt(grid, x, y)) ?? null;
}
