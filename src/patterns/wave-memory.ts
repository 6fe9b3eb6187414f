// What a watcher remembers of its grid during one cascade. A match that waits for a choice stores it, so it is JSON and
// its fields keep their names.
import { type GridCopy, takeChanges } from "./changes.ts";
import type { Taken } from "./crossing.ts";
import type { Writes } from "./fire.ts";
import { checkGrid, type Grid } from "./grid.ts";
import type { History } from "./history.ts";
import type { RawMatch } from "./match.ts";

/** A match by its rule's id or, with no cells, a step after a wave. */
export interface Job extends Omit<RawMatch, "rule"> {
  readonly rule: string;
}

export interface Memory extends GridCopy {
  width: number;
  /** The changed cells that started this wave, what it has written, and its beaten matches. */
  changed: number[];
  writes: Writes;
  beaten: Job[];
  /** For each wave of this chain, the rules that fired. */
  waves: string[][];
  history: History | null;
  firings: number;
  /** Only with a crossing rule. */
  taken?: Taken;
  /** Only with `fall`: the cells that this wave's fall touched, and whether more than the rules decided what fell. */
  fallen?: { cells: number[]; isOutside: boolean };
}

/** The memory for a new action. In a simulation it is `spare` again, whose lists have room already. */
export function newMemory(grid: Grid, hasChangedBy: boolean, spare: Memory | undefined): Memory {
  if (spare?.named !== undefined && isSettled(spare) && !isResized(spare, grid)) {
    if (spare.named.length > 0) takeChanges(spare, grid, false, spare.changed);
    empty(spare.waves);
    spare.history = null;
    spare.firings = 0;
    if (spare.taken !== undefined) delete spare.taken;
    return spare;
  }
  checkGrid(grid);
  const { width, cells } = grid;
  const seen = Array.isArray(cells) ? cells.slice() : Array.from(cells);
  if (!hasChangedBy) return { width, seen, changed: [], writes: [], beaten: [], waves: [], history: null, firings: 0 };
  return { width, seen, changed: [], writes: [], beaten: [], waves: [], history: null, firings: 0, named: [] };
}

/** A chain that was halted leaves its last wave behind. */
const isSettled = ({ writes, beaten, fallen }: Memory): boolean =>
  writes.length + beaten.length === 0 && fallen === undefined;

export const isResized = (memory: Memory, grid: Grid): boolean =>
  grid.width !== memory.width || grid.cells.length !== memory.seen.length;

/** On a grid of another size, every cell counts as changed. */
export function resetMemory(memory: Memory, grid: Grid): void {
  checkGrid(grid);
  delete memory.fallen;
  delete memory.named;
  Object.assign(memory, { width: grid.width, seen: Array.from(grid.cells, () => -1), writes: [], beaten: [] });
}

/** Takes the writes from `first` on into the copy of the grid. Each keeps what the copy held, not what the grid did. */
export function noteWrites({ writes, seen }: Memory, { cells }: Grid, first: number): void {
  for (let i = first; i < writes.length; i += 2) {
    const cell = writes[i];
    writes[i + 1] = seen[cell];
    seen[cell] = cells[cell];
  }
}

/** Setting the length to 0 would free the list's storage, which the next wave needs. */
export function empty(list: unknown[]): void {
  while (list.length > 0) list.pop();
}
