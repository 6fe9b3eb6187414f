import { misuse } from "../core/internal.ts";
import { changesOf, fire, landingOf, type Writes } from "./fire.ts";
import { type Change, checkGrid, type Grid } from "./grid.ts";
import { Shape } from "./kinds/shape.ts";
import { firedOf, type Match } from "./match.ts";
import { type Matcher, RuleMatcher } from "./matcher.ts";

/** A match of a `manual` rule. To make the move, write each change's `to` to its cell. */
export interface Move extends Match {
  readonly score: number;
  /** In reading order. */
  readonly changes: readonly Change[];
}

/** The moves that a player may make on a grid, rule by rule. It leaves the grid alone. */
export function movesOf(matcher: Matcher, grid: Grid): Move[] {
  if (!(matcher instanceof RuleMatcher)) return misuse("movesOf needs a matcher from compileRules.");
  checkGrid(grid);
  const scratch = { width: grid.width, height: grid.height, cells: Array.from(grid.cells) };
  const manual = [...matcher.finder().rules.values()].filter(
    (rule): rule is Shape => rule instanceof Shape && rule.manual,
  );
  return manual
    .flatMap((rule) => rule.scan(scratch))
    .map((found) => {
      const writes: Writes = [];
      fire(scratch, found, landingOf(scratch, found, []), writes);
      const changes = changesOf(scratch, writes);
      for (let i = 0; i < writes.length; i += 2) scratch.cells[writes[i]] = writes[i + 1];
      // Listing a move is not firing it.
      if (found.rule.counter !== null) found.rule.counter.fired--;
      const { wave: _wave, ...match } = firedOf(found, grid.width, 0);
      return { ...match, changes };
    });
}
