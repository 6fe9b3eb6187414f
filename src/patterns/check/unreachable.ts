// Finds rules that need a tile which neither the supply nor any rule that can fire puts on the grid.
import { parseGrid } from "../file/drawing.ts";
import type { Report } from "../file/problem.ts";
import type { RuleSet } from "../rule-set.ts";
import { describeAccepts, supplyOf, valuesOf } from "../tiles.ts";
import { isFileRule, offsetsNear } from "./instances.ts";
import { needsOf, outputsOf } from "./needs.ts";

/** Reports the rules that can never match, and gives their ids. */
export function checkUnreachable(ruleSet: RuleSet, report: Report): Set<string> {
  const { tiles, rules } = ruleSet;
  const causes = new Map<string, string>();
  for (const rule of rules) {
    const room = "near" in rule ? offsetsNear(rule).length : 0;
    if ("near" in rule && rule.near > room) {
      causes.set(rule.id, `only ${room} cells lie within its radius. Lower "near", or raise "radius"`);
    }
  }

  // Without a supply, the game may put any tile on the grid.
  if (ruleSet.supply) {
    const opening = parseGrid(ruleSet, ruleSet.opening ?? []);
    const reached = new Set([
      0,
      ...(opening.ok ? opening.value.cells : []),
      ...supplyOf(ruleSet).map(({ tile }) => tile),
    ]);
    const possible = rules.filter(({ id }) => !causes.has(id));
    const waiting = new Map(possible.map((rule) => [rule, isFileRule(rule) ? needsOf(rule, tiles) : []]));
    const isMissing = ({ accepts }: { accepts: Uint8Array }): boolean =>
      !valuesOf(accepts).some((tile) => reached.has(tile));
    for (let before = 0; before < reached.size; ) {
      before = reached.size;
      for (const [rule, needs] of waiting) {
        if (needs.some(isMissing)) continue;
        waiting.delete(rule);
        // A letter that copies a tile of the match can write only what has been reached already.
        for (const output of outputsOf(rule, tiles)) {
          const values = valuesOf(output.tiles);
          if (values.length === 1) reached.add(values[0]);
        }
      }
    }
    for (const [{ id }, needs] of waiting) {
      const wanted = describeAccepts(needs.filter(isMissing)[0].accepts, tiles);
      causes.set(id, `${wanted} never comes onto the grid. Add it to "supply", or let a rule that can fire produce it`);
    }
  }

  for (const [i, { id }] of rules.entries()) {
    if (causes.has(id)) report("never-fires", ["rules", i], `it can never fire: ${causes.get(id)}.`, "warning");
  }
  return new Set(causes.keys());
}
