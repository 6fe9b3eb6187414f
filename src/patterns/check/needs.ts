// Reduces any kind of rule to the tiles that it needs, removes and writes, for the checks that ignore geometry.
import { isConsumed } from "../kinds/shape.ts";
import { anchorOf, isOffset, marksOf, writtenMarksOf } from "../orientations.ts";
import type { LegendEntry, Rule } from "../rule-set.ts";
import { type Accepts, acceptsOf, countedTiles, isNot } from "../tiles.ts";
import type { FileRule } from "./instances.ts";

/** What `cells` cells of a rule must hold, and how many of those tiles a firing takes off the grid at least. */
export interface Need {
  readonly accepts: Accepts;
  readonly cells: number;
  readonly removes: number;
}

export function needsOf(rule: FileRule, tiles: readonly string[]): Need[] {
  const at = rule.produce === undefined ? undefined : (rule.produceAt ?? "anchor");
  const landing = at === "anchor" ? [0, 0] : at !== undefined && at !== "changed" && isOffset(at) ? at : [];
  const isLanding = (dx: number, dy: number): boolean => landing[0] === dx && landing[1] === dy;
  const need = (entry: LegendEntry, cells: number, removes: number): Need => ({
    accepts: acceptsOf(entry, tiles),
    cells,
    removes,
  });
  if ("shape" in rule) {
    const marks = marksOf(rule);
    return [...new Set(marks.map(({ letter }) => letter))].map((letter) => {
      const entry = rule.legend?.[letter] ?? { not: tiles };
      const own = marks.filter((mark) => mark.letter === letter);
      const removed = own.filter((mark) => isConsumed(rule, mark) || (!isNot(entry) && isLanding(mark.dx, mark.dy)));
      return need(entry, own.length, removed.length);
    });
  }
  if ("near" in rule) {
    const around = need(rule.around, 1, Number(!rule.keep?.includes("around") || isLanding(0, 0)));
    return [around, need(rule.of, rule.near, rule.keep?.includes("of") ? 0 : rule.near)];
  }
  const size = "run" in rule ? rule.run : rule.group;
  return [need(countedTiles(rule, tiles), size, rule.keep ? Number(isLanding(0, 0)) : size)];
}

/** One cell that a firing writes, apart from those that it empties by consuming them. */
export interface Output {
  /** What it may write there. */
  readonly tiles: Accepts;
  /** The cell may hold a tile that `needsOf` does not count as removed. */
  readonly isBlind: boolean;
}

/** The product, if there is one, and then the cells that `becomes` changes. */
export function outputsOf(rule: Rule, tiles: readonly string[]): Output[] {
  const product = rule.produce === undefined ? [] : [{ tiles: acceptsOf(rule.produce, tiles), isBlind: false }];
  if (!("shape" in rule)) return product;
  const [x, y] = anchorOf(rule);
  const written = writtenMarksOf(rule).flatMap(({ dx, dy, letter }) => {
    const before = rule.shape[y + dy][x + dx];
    if (before === letter) return [];
    const isBlind = before === "." || isNot(rule.legend?.[before]);
    return [{ tiles: acceptsOf(rule.legend?.[letter] ?? { not: tiles }, tiles), isBlind }];
  });
  return [...product, ...written];
}
