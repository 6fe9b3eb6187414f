// The public and the internal form of a match, and the order in which matches fire.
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

/** A match that no longer held when its turn came, and the match that had taken its cells. */
export interface Beaten extends Match {
  readonly by: Match;
}

/** A match in the engine's own form, with indexes into `grid.cells`. `turn` is the index of a shape's placement. */
export interface RawMatch {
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

export function matchOf({ rule, anchor, cells }: RawMatch, width: number): Match {
  return { id: rule.id, priority: rule.priority, anchor: pointOf(anchor, width), cells: pointsOf(cells, width) };
}

export function firedOf({ rule, anchor, cells }: RawMatch, width: number, wave: number): Fired {
  const { id, priority } = rule;
  const score = rule.score + rule.scorePerCell * cells.length;
  return { id, priority, anchor: pointOf(anchor, width), cells: pointsOf(cells, width), wave, score };
}

export function compareCells(a: readonly number[], b: readonly number[]): number {
  if (a.length !== b.length) return b.length - a.length;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return a[i] - b[i];
  return 0;
}

/** Negative if `a` fires first. */
export function compare(a: RawMatch, b: RawMatch): number {
  if (a.rule === b.rule)
    return b.cells.length - a.cells.length || a.anchor - b.anchor || compareCells(a.cells, b.cells);
  return b.rule.priority - a.rule.priority || b.cells.length - a.cells.length || (a.rule.id < b.rule.id ? -1 : 1);
}

// Below this, the built-in sort spends longer on setting up than on sorting.
const SHORT = 12;

/** Sorts by rank, in place, and drops duplicates, since one match may be found from several cells. */
export function rank(found: RawMatch[]): RawMatch[] {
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
