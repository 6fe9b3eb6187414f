// What one firing writes to the grid, and helpers for the list of writes that a wave collects.
import { type Cells, type Change, type Grid, isInside, pointOf } from "./grid.ts";
import type { RawMatch } from "./match.ts";
import { isOffset } from "./orientations.ts";
import type { ProduceAt } from "./rule-set.ts";
import { SmallSet } from "./small-set.ts";

/** Writes that changed a cell, as pairs: the cell, and what it held before. */
export type Writes = number[];

/** Where the product lands, or -1 if it has no place. The consumed cells count as empty. */
export function landingOf(grid: Grid, found: RawMatch, changed: readonly number[]): number {
  const { rule, anchor } = found;
  if (rule.product === 0) return -1;
  const at = rule.produceAt(found);
  if (at === "anchor") return anchor;
  return at === "changed" ? changedLanding(grid, found, changed) : offsetLanding(grid, found, at);
}

// Of several changed cells, the first that holds a tile. `changed` is sorted wherever it is long.
function changedLanding(grid: Grid, { anchor, cells }: RawMatch, changed: readonly number[]): number {
  let first: number | undefined;
  for (const cell of cells) {
    if (!includes(changed, cell)) continue;
    if (grid.cells[cell] !== 0) return cell;
    first ??= cell;
  }
  return first ?? anchor;
}

const SHORT = 32;

/** Sorts a long list of changed cells, so that `includes` can search it by bisection. */
export function sortIfLong(cells: number[]): number[] {
  return cells.length > SHORT ? cells.sort((a, b) => a - b) : cells;
}

function includes(cells: readonly number[], cell: number): boolean {
  if (cells.length <= SHORT) return cells.includes(cell);
  let low = 0;
  for (let high = cells.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (cells[middle] < cell) low = middle + 1;
    else high = middle;
  }
  return cells[low] === cell;
}

function offsetLanding(grid: Grid, found: RawMatch, at: Exclude<ProduceAt, string>): number {
  const { x, y } = pointOf(found.anchor, grid.width);
  const rewrites = found.rule.rewrites(grid, found);
  for (const [dx, dy] of isOffset(at) ? [at] : at) {
    if (!isInside(grid, x + dx, y + dy)) continue;
    const cell = found.anchor + dy * grid.width + dx;
    const part = found.cells.indexOf(cell);
    const isConsumed = rewrites === null && part >= 0 && found.rule.consumes(found, part);
    if (isOffset(at) || isConsumed || (rewrites?.get(cell) ?? grid.cells[cell]) === 0) return cell;
  }
  return -1;
}

/** Empties the consumed cells, or writes `becomes`, and then writes the product. No cell is written twice. */
export function fire(grid: Grid, found: RawMatch, landing: number, writes: Writes): void {
  const { cells } = grid;
  const { rule } = found;
  const rewrites = rule.rewrites(grid, found);
  if (rewrites === null) {
    for (let i = 0; i < found.cells.length; i++) {
      const cell = found.cells[i];
      if (cell === landing || cells[cell] === 0 || !rule.consumes(found, i)) continue;
      writes.push(cell, cells[cell]);
      cells[cell] = 0;
    }
  } else {
    for (const [cell, tile] of rewrites) {
      if (cell === landing || cells[cell] === tile) continue;
      writes.push(cell, cells[cell]);
      cells[cell] = tile;
    }
  }
  if (landing >= 0 && cells[landing] !== rule.product) {
    writes.push(landing, cells[landing]);
    cells[landing] = rule.product;
  }
  if (rule.counter !== null) rule.counter.fired++;
}

/** One pair for each cell that now differs from what it was before its first write. */
export const netWrites = ({ cells }: Pick<Grid, "cells">, writes: Writes): Writes => keepNet(cells, writes.slice());

/** `netWrites`, in place. */
export function keepNet(cells: Cells, writes: Writes): Writes {
  let firsts = 0;
  const seen = writes.length > SHORT ? new SmallSet() : null;
  for (let i = 0; i < writes.length; i += 2) {
    const cell = writes[i];
    if (seen === null ? writesTo(writes, firsts, cell) : seen.has(cell)) continue;
    seen?.add(cell);
    writes[firsts++] = cell;
    writes[firsts++] = writes[i + 1];
  }
  let kept = 0;
  for (let i = 0; i < firsts; i += 2) {
    if (cells[writes[i]] === writes[i + 1]) continue;
    writes[kept++] = writes[i];
    writes[kept++] = writes[i + 1];
  }
  while (writes.length > kept) writes.pop();
  return writes;
}

function writesTo(writes: Writes, end: number, cell: number): boolean {
  for (let i = 0; i < end; i += 2) if (writes[i] === cell) return true;
  return false;
}

export function cellsOf(net: Writes): number[] {
  const cells = new Array<number>(net.length >> 1);
  for (let i = 0; i < cells.length; i++) cells[i] = net[2 * i];
  return cells;
}

/** The writes from `first` on, in reading order. */
export function changesOf(grid: Grid, net: Writes, first = 0): Change[] {
  const changes = new Array<Change>((net.length - first) >> 1);
  const isShort = net.length - first <= SHORT;
  for (let count = 0, i = first; i < net.length; count++, i += 2) {
    const { x, y } = pointOf(net[i], grid.width);
    const change = { x, y, from: net[i + 1], to: grid.cells[net[i]] };
    // A short list is kept in order as it grows, since the built-in sort is slow to start.
    let place = count;
    for (; isShort && place > 0 && inReadingOrder(changes[place - 1], change) > 0; place--)
      changes[place] = changes[place - 1];
    changes[place] = change;
  }
  return isShort ? changes : changes.sort(inReadingOrder);
}

const inReadingOrder = (a: Change, b: Change): number => a.y - b.y || a.x - b.x;
