// Finds rules that another rule always pre-empts, by running all the rules on random instances of each.
import { createRandom } from "knockon";
import type { Report } from "../file/problem.ts";
import { Finder } from "../finder.ts";
import { fire, landingOf } from "../fire.ts";
import { compileRule } from "../kinds/compile.ts";
import type { RawMatch } from "../match.ts";
import type { LegendEntry, RuleSet } from "../rule-set.ts";
import { isNot, isSame, listOf } from "../tiles.ts";
import { type FileRule, type Instance, instancesOf, isFileRule } from "./instances.ts";

// No tile can have this name. Around an instance, it stands for "anything at all", which no rival may count on.
const UNKNOWN = "";

function refusingUnknown(rule: FileRule, tiles: readonly string[]): FileRule {
  if (!("shape" in rule)) return { ...rule, of: rule.of ?? tiles };
  const narrow = (entry: LegendEntry): LegendEntry => {
    if (isNot(entry)) return { not: [...listOf(entry.not), UNKNOWN] };
    return isSame(entry) && entry.same === true ? { same: tiles } : entry;
  };
  return {
    ...rule,
    legend: Object.fromEntries(Object.entries(rule.legend ?? {}).map(([letter, entry]) => [letter, narrow(entry)])),
  };
}

/** The rule that spoils a match of `id` within one wave, or null if one fires. */
function winnerOver(finder: Finder, id: string, instance: Instance): string | null {
  const grid = { ...instance, cells: instance.cells.slice() };
  const due = finder.covering(grid, instance.own);
  const ours = due.filter(({ rule }) => rule.id === id);
  for (const found of due) {
    if (!found.rule.holds(grid, found)) continue;
    if (found.rule.id === id) return null;
    fire(grid, found, landingOf(grid, found, []), []);
    if (ours.length > 0 && !ours.some((match) => match.rule.holds(grid, match))) return found.rule.id;
  }
  return null;
}

/** The rule that takes a part of an instance whichever cell is left until last, or null if it can be built. */
function firesEarlyOn(finder: Finder, id: string, instance: Instance, unknown: number): string | null {
  let early: RawMatch | undefined;
  for (const last of instance.own) {
    const grid = { ...instance, cells: instance.cells.with(last, unknown) };
    const takes = (found: RawMatch): boolean =>
      found.rule.id !== id && found.cells.some((_, i) => found.rule.consumes(found, i));
    early = finder
      .covering(grid, instance.own)
      .find((found) => takes(found) && found.rule.product !== grid.cells[found.anchor]);
    if (!early) return null;
  }
  return early?.rule.id ?? null;
}

/** Reports the rules that another always gets ahead of, by trying each on instances of itself. */
export function checkShadowed({ tiles, rules }: RuleSet, skipped: ReadonlySet<string>, report: Report): void {
  const all = [...tiles, UNKNOWN];
  const finder = new Finder(
    rules.filter(isFileRule).map((rule) => compileRule(refusingUnknown(rule, tiles), all)),
    all.length,
  );
  const random = createRandom("check");
  nextRule: for (const [i, rule] of rules.entries()) {
    if (!isFileRule(rule) || skipped.has(rule.id)) continue;
    const [winners, earlyRules] = [new Set<string>(), new Set<string>()];
    for (const instance of instancesOf(rule, tiles, random, { filler: all.length, margin: 0 })) {
      const winner = winnerOver(finder, rule.id, instance);
      const rival = winner ?? firesEarlyOn(finder, rule.id, instance, all.length);
      if (rival === null) continue nextRule;
      (winner === null ? earlyRules : winners).add(JSON.stringify(rival));
    }
    if (earlyRules.size === 0) {
      const message = `it always loses: wherever it matches, ${[...winners].join(" or ")} does too, and takes its cells first. Raise its priority, or make the two differ.`;
      report("always-loses", ["rules", i], message, "warning");
    } else {
      const message = `it can never fire if tiles come one at a time: ${[...earlyRules].join(" or ")} takes a part of it before it is whole. Make the two differ.`;
      report("never-fires", ["rules", i], message, "warning");
    }
  }
}
