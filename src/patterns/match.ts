import { type Point, pointOf } from "./grid.ts";
import type { CompiledRule } from "./kinds/rule.ts";

/** A rule found on the grid. Its cells are in reading order. */
export interface Match {
  readonly id: string;
  readonly priority: number;
  readonly anchor: Point;
  readonly cells: readonly Point[];
}

export interface Fired extends Match {
  /** From 1. */
  readonly wave: number;
  readonly score: number;
}

/** A match that no longer held when its turn came, and the one that had spoilt it. */
export interface Beaten extends Match {
  readonly by: Match;
}

/** A match as the engine keeps it, by places in `grid.cells`. `turn` is which of a shape's placements it is. */
export interface Found {
  readonly rule: CompiledRule;
  readonly anchor: number;
  readonly cells: readonly number[];
  readonly turn: number;
}

function pointsOf(cells: readonly number[], width: number): Point[] {
  const points = new Array<Point>(cells.length);
  for (let i = 0; i < cells.length; i++) points[i] = pointOf(cells[i], width);
  return points;
}

export function matchOf({ rule, anchor, cells }: Found, width: number): Match {
  return { id: rule.id, priority: rule.priority, anchor: pointOf(anchor, width), cells: pointsOf(cells, width) };
}

export function firedOf({ rule, anchor, cells }: Found, width: number, wave: number): Fired {
  const { id, priority } = rule;
  const score = rule.score + rule.scorePerCell * cells.length;
  return { id, priority, anchor: pointOf(anchor, width), cells: pointsOf(cells, width), wave, score };
}

export function compareCells(a: readonly number[], b: readonly number[]): number {
  if (a.length !== b.length) return b.length - a.length;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return a[i] - b[i];
  return 0;
}

function compare(a: Found, b: Found): number {
  if (a.rule === b.rule)
    return b.cells.length - a.cells.length || a.anchor - b.anchor || compareCells(a.cells, b.cells);
  return b.rule.priority - a.rule.priority || b.cells.length - a.cells.length || (a.rule.id < b.rule.id ? -1 : 1);
}

// Below this, the built-in sort spends longer on setting up than on sorting.
const SHORT = 12;

/** Sorts by rank, in place, and drops the repeats that come of finding one match from several cells. */
export function rank(found: Found[]): Found[] {
  if (found.length < 2) return found;
  if (found.length > SHORT) found.sort(compare);
  let kept = 1;
  for (let i = 1; i < found.length; i++) {
    const next = found[i];
    let place = kept;
    let order = compare(found[place - 1], next);
    while (order > 0 && --place > 0) order = compare(found[place - 1], next);
    if (order === 0) continue;
    for (let j = kept++; j > place; j--) found[j] = found[j - 1];
    found[place] = next;
  }
  while (found.length > kept) found.pop();
  return found;
}
