// Reduces any kind of rule to the tiles that it needs and removes, for the checks that ignore geometry.
import { anchorOf, isOffset, marksOf } from "../orientations.ts";
import type { LegendEntry } from "../rule-set.ts";
import { type Accepts, acceptsOf, isNot } from "../tiles.ts";
import type { FileRule } from "./instances.ts";

/** What some cells of a rule must hold, and how many of those tiles a firing takes off the grid at least. */
export interface Need {
  readonly accepts: Accepts;
  readonly removes: number;
}

export function needsOf(rule: FileRule, tiles: readonly string[]): Need[] {
  const at = rule.produce === undefined ? undefined : (rule.produceAt ?? "anchor");
  const landing = at === "anchor" ? [0, 0] : at !== undefined && at !== "changed" && isOffset(at) ? at : [];
  const isLanding = (dx: number, dy: number): boolean => landing[0] === dx && landing[1] === dy;
  const need = (entry: LegendEntry, removes: number): Need => ({ accepts: acceptsOf(entry, tiles), removes });
  if ("shape" in rule) {
    return marksOf({ shape: rule.shape, anchor: anchorOf(rule) }).map(({ dx, dy, letter }) => {
      const entry = rule.legend?.[letter] ?? { not: tiles };
      return need(entry, Number(!isNot(entry) && (!rule.keep?.includes(letter) || isLanding(dx, dy))));
    });
  }
  if ("near" in rule) {
    const around = need(rule.around, Number(!rule.keep?.includes("around") || isLanding(0, 0)));
    return [around, need(rule.of, rule.keep?.includes("of") ? 0 : rule.near)];
  }
  const size = "run" in rule ? rule.run : rule.group;
  return [need(rule.of ?? tiles, rule.keep ? Number(isLanding(0, 0)) : size)];
}
