// Finds the cells that something other than a pattern has changed, by comparing the grid with a copy of it.
import { misuse } from "../core/internal.ts";
import { type Cells, type Grid, pointOf } from "./grid.ts";

export interface GridCopy {
  /** The grid as the patterns last saw or left it. Any difference is someone else's change. */
  seen: number[];
  /** Only with `changedBy`: the cells that events have named since the last look. No other need be compared. */
  named?: number[];
}

/** Brings the copy up to date, and adds the cells that differed to `changed`. */
export function takeChanges({ seen, named }: GridCopy, grid: Grid, checking: boolean, changed: number[]): void {
  const { cells } = grid;
  while (named !== undefined && named.length > 0) takeChange(seen, cells, named.pop() as number, changed);
  if (named !== undefined && !checking) return;
  const first = changed.length;
  for (let cell = 0; cell < seen.length; cell++) takeChange(seen, cells, cell, changed);
  if (named !== undefined && changed.length > first) refuseUnnamed(changed[first], grid);
}

function takeChange(seen: number[], cells: Cells, cell: number, changed: number[]): void {
  if (seen[cell] === cells[cell]) return;
  seen[cell] = cells[cell];
  changed.push(cell);
}

function refuseUnnamed(cell: number, { width }: Grid): never {
  const { x, y } = pointOf(cell, width);
  return misuse(
    `the cell ${cell}, at (${x}, ${y}), has changed, but changedBy named it for none of the step's events.`,
  );
}
