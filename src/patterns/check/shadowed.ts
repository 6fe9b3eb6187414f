// Finds rules that another rule always pre-empts, by trying the other rules on random instances of each.
import { createRandom } from "knockon";
import { fireCrossing, holdsCrossing, type Taken } from "../crossing.ts";
import type { Report } from "../file/problem.ts";
import { landingOf } from "../fire.ts";
import { compare, type RawMatch } from "../match.ts";
import type { RuleSet } from "../rule-set.ts";
import { type Instance, instancesOf, isFileRule, MAX_TRIES } from "./instances.ts";
import { type Rival, RivalSearch, rivalOf } from "./rivals.ts";

// Both are shared equally among the rules of a file, so that a large one takes seconds. A small one never reaches them.
const WORK = 400_000_000;
const DRAWN_CELLS = 600_000;
/** A rule that has lost on fewer instances when its budget runs out is given the benefit of the doubt. */
const MIN_TRIES = 8;

/** In one wave: the match of theirs that spoils the last of ours, if none of ours has fired by then. */
function winnerAmong(ours: readonly RawMatch[], theirs: readonly RawMatch[], instance: Instance): RawMatch | undefined {
  const grid = { ...instance, cells: instance.cells.slice() };
  const taken: Taken = {};
  const holds = (found: RawMatch): boolean => holdsCrossing(grid, found, taken);
  for (const found of [...ours, ...theirs].sort(compare)) {
    if (!holds(found)) continue;
    if (found.rule === ours[0].rule) return undefined;
    fireCrossing(grid, found, landingOf(grid, found, []), [], taken);
    if (!ours.some(holds)) return found;
  }
  return undefined;
}

const FEW_RIVALS = 20;

/** Many rivals are tried one at a time, which overlooks only that one of them may spoil another and spare ours. */
function winnerOver(
  search: RivalSearch,
  own: Rival,
  rivals: readonly Rival[],
  instance: Instance,
): RawMatch | undefined {
  const matchesOf = (rival: Rival): RawMatch[] => search.matchesOn(rival, instance, instance.own);
  const ours = search.budget < 0 ? [] : matchesOf(own);
  if (ours.length === 0) return undefined;
  const among = (theirs: RawMatch[]): RawMatch | undefined => winnerAmong(ours, theirs, instance);
  return rivals.length <= FEW_RIVALS ? among(rivals.flatMap(matchesOf)) : search.find(rivals, instance, among);
}

/** A match that takes a part of an instance whichever cell is left until last. Undefined if it can be built. */
function firesEarlyOn(
  search: RivalSearch,
  rivals: readonly Rival[],
  instance: Instance,
  unknown: number,
): RawMatch | undefined {
  let early: RawMatch | undefined;
  for (let untried = instance.own; untried.length > 0; ) {
    const partial = { ...instance, cells: instance.cells.with(untried[0], unknown) };
    const takes = (found: RawMatch): boolean =>
      found.cells.some((_, i) => found.rule.consumes(found, i)) && found.rule.product !== partial.cells[found.anchor];
    search.budget -= instance.cells.length;
    early = search.find(rivals, partial, (found) => found.find(takes));
    if (!early) return undefined;
    // The same match is there whichever cell outside it comes last.
    const covered = new Set(early.cells);
    untried = untried.filter((cell) => covered.has(cell));
  }
  return early;
}

/** Reports the rules that another always gets ahead of. */
export function checkShadowed({ tiles, rules, fall }: RuleSet, skipped: ReadonlySet<string>, report: Report): void {
  const unknown = tiles.length + 1;
  const compiled = new Map(rules.filter(isFileRule).map((rule) => [rule.id, rivalOf(rule, tiles)]));
  // The likeliest winners come first.
  const ranked = [...compiled.values()]
    .filter(({ rule, writes }) => writes && !rule.manual)
    .sort((a, b) => b.rule.priority - a.rule.priority || b.size - a.size || (a.rule.id < b.rule.id ? -1 : 1));
  const random = createRandom("check");
  nextRule: for (const [i, rule] of rules.entries()) {
    const own = compiled.get(rule.id);
    if (!own || !isFileRule(rule) || skipped.has(rule.id)) continue;
    const others = ranked.filter((other) => other !== own);
    const stronger = others.filter((other) => other.rule.priority >= own.rule.priority);
    const search = new RivalSearch(WORK / rules.length);
    const tries = Math.min(MAX_TRIES, Math.max(MIN_TRIES, DRAWN_CELLS / rules.length / own.size));
    const [winners, earlyRules] = [new Set<string>(), new Set<string>()];
    let losses = 0;
    for (const instance of instancesOf(rule, tiles, random, { filler: unknown, margin: 0, tries })) {
      const winner = winnerOver(search, own, stronger, instance);
      // Tiles that fall arrive several at a time.
      const rival = winner ?? (fall ? undefined : firesEarlyOn(search, others, instance, unknown));
      if (!rival && search.budget < 0 && losses >= MIN_TRIES) break;
      if (!rival) continue nextRule;
      (winner ? winners : earlyRules).add(JSON.stringify(rival.rule.id));
      losses++;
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
