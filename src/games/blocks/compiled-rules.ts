import { type Result, unwrap } from "knockon";
import { compileRules, type Matcher, parseRules, type RuleSet, supplyOf } from "knockon/patterns";
import shipped from "./rules.json" with { type: "json" };
import type { BlocksState } from "./types.ts";

/** A rule set, ready for play. */
export interface CompiledRules {
  readonly matcher: Matcher;
  /** Each tile of the supply, as often as its weight. */
  readonly bag: readonly number[];
}

function compile(ruleSet: object): Result<CompiledRules> {
  const matcher = compileRules(ruleSet);
  if (!matcher.ok) return matcher;
  const bag = supplyOf(matcher.value.ruleSet).flatMap(({ tile, weight }) => Array<number>(weight).fill(tile));
  return { ok: true, value: { matcher: matcher.value, bag } };
}

/** Blocks adds its own tiles, and a refill would end the match by filling the grid. */
const withoutRefill = (ruleSet: RuleSet): RuleSet => (ruleSet.fall ? { ...ruleSet, refill: false } : ruleSet);

const MAX_KEPT = 64;
const custom = new Map<string, CompiledRules>();
let standard: CompiledRules | undefined;

/** Compiling costs as much as many turns, so the latest rule sets are kept, by their text. */
export function compiledRulesOf({ rules }: Pick<BlocksState, "rules">): CompiledRules {
  if (rules === null) {
    standard ??= unwrap(compile(shipped));
    return standard;
  }
  let compiled = custom.get(rules);
  if (compiled === undefined) {
    compiled = unwrap(compile(withoutRefill(unwrap(parseRules(rules)))));
    for (const oldest of custom.keys()) if (custom.size >= MAX_KEPT) custom.delete(oldest);
    custom.set(rules, compiled);
  }
  return compiled;
}

/** The rule set that a match of Blocks is played by or, with no state, the shipped one. */
export function blocksRules(state: Pick<BlocksState, "rules"> = { rules: null }): RuleSet {
  return compiledRulesOf(state).matcher.ruleSet;
}
