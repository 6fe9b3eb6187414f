// Finds the cells that something other than a pattern has changed, by comparing the grid with a copy of it.
import { misuse } from "../core/internal.ts";
import { ascending, type Grid, pointOf } from "./grid.ts";

export interface GridCopy {
  /** The grid as the patterns last saw or left it. Any difference is someone else's change. */
  seen: number[];
  /** Only with `changedBy`: the cells that events have named since the last look. No other need be compared. */
  named?: number[];
}

const NONE: readonly number[] = [];

/** Brings the copy up to date, and gives the cells that differed, in reading order. */
export function takeChanges(copy: GridCopy, grid: Grid, checking: boolean): readonly number[] {
  const { seen, named } = copy;
  if (named === undefined) return compareAll(seen, grid);
  const changed = named.length === 0 ? NONE : compareNamed(seen, grid, named);
  const missed = checking ? compareAll(seen, grid) : NONE;
  return missed.length === 0 ? changed : refuseUnnamed(missed[0], grid);
}

function compareAll(seen: number[], { cells }: Grid): readonly number[] {
  const changed: number[] = [];
  for (let cell = 0; cell < seen.length; cell++) {
    if (seen[cell] === cells[cell]) continue;
    seen[cell] = cells[cell];
    changed.push(cell);
  }
  return changed;
}

/** Empties `named`. */
function compareNamed(seen: number[], { cells }: Grid, named: number[]): readonly number[] {
  let changed: number[] | null = null;
  for (let cell = named.pop(); cell !== undefined; cell = named.pop()) {
    if (seen[cell] === cells[cell]) continue;
    seen[cell] = cells[cell];
    if (changed === null) changed = [cell];
    else changed.push(cell);
  }
  return changed === null ? NONE : ascending(changed);
}

function refuseUnnamed(cell: number, { width }: Grid): never {
  const { x, y } = pointOf(cell, width);
  return misuse(
    `the cell ${cell}, at (${x}, ${y}), has changed, but changedBy named it for none of the step's events.`,
  );
}
