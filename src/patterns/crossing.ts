// Lets runs that share cells all fire. A wave notes which rule took each cell, and a crossing run skips those cells.
import { fire, type Writes } from "./fire.ts";
import type { Grid } from "./grid.ts";
import type { RawMatch } from "./match.ts";

/** By cell, the id of the first rule that wrote to it in this wave. It is JSON. */
export type Taken = Record<number, string>;

/** A match without the cells that it shares with earlier firings. */
function unshared(found: RawMatch, taken: Taken): RawMatch {
  const { crossing, id } = found.rule;
  if (crossing === false) return found;
  const cells = found.cells.filter((cell) => (crossing === "any" ? !(cell in taken) : taken[cell] !== id));
  return cells.length === found.cells.length ? found : { ...found, cells };
}

export function holdsCrossing(grid: Grid, found: RawMatch, taken: Taken): boolean {
  const rest = unshared(found, taken);
  if (rest === found) return found.rule.holds(grid, found);
  // A run that other rules have taken whole, as when five in a line are also three, has nothing of its own to score.
  if (rest.cells.length === 0) return found.cells.some((cell) => taken[cell] === found.rule.id);
  return !rest.cells.some((cell) => cell in taken) && found.rule.holds(grid, rest);
}

/** Like `fire`, but the shared cells are left as they are, so that the product of an earlier run stays. */
export function fireCrossing(grid: Grid, found: RawMatch, landing: number, writes: Writes, taken: Taken): void {
  const first = writes.length;
  fire(grid, unshared(found, taken), landing, writes);
  for (let i = first; i < writes.length; i += 2) taken[writes[i]] ??= found.rule.id;
  if (landing >= 0) taken[landing] ??= found.rule.id;
}
