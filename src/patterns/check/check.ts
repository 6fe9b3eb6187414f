import { parseGrid } from "../file/drawing.ts";
import { type Problem, reporter } from "../file/problem.ts";
import { readRules } from "../file/text.ts";
import { validateRules } from "../file/validate.ts";
import { RuleMatcher } from "../matcher.ts";
import type { RuleSet } from "../rule-set.ts";
import { checkEndless } from "./endless.ts";
import { exampleProblem } from "./examples.ts";
import { checkShadowed } from "./shadowed.ts";
import { checkUnreachable } from "./unreachable.ts";

function problemsIn(value: unknown): Problem[] {
  const problems = validateRules(value);
  if (problems.length > 0) return problems;
  const ruleSet = value as RuleSet;
  const report = reporter(ruleSet, problems);
  const opening = ruleSet.opening && parseGrid(ruleSet, ruleSet.opening);
  if (opening?.ok === false) report("bad-opening", ["opening"], `in "opening", ${opening.error.message}`);
  const skipped = checkUnreachable(ruleSet, report);
  // A manual rule competes with no other, and fires only as often as a player chooses it.
  for (const rule of ruleSet.rules) if ("manual" in rule && rule.manual) skipped.add(rule.id);
  checkShadowed(ruleSet, skipped, report);
  checkEndless(ruleSet, skipped, report);
  const matcher = new RuleMatcher(ruleSet, {});
  for (const [i, example] of (ruleSet.examples ?? []).entries()) {
    const fault = exampleProblem(matcher, example);
    if (fault) report(fault.code, ["examples", i, fault.field], fault.message);
  }
  return problems;
}

/**
 * All that is wrong with a rule set, or with a rule file's text or bytes. Once it is well formed,
 * this looks for rules that can never fire, always lose or never stop, and runs its examples.
 */
export function checkRules(rules: RuleSet | object | string | Uint8Array): Problem[] {
  return typeof rules === "string" || rules instanceof Uint8Array
    ? readRules(rules, problemsIn).problems
    : problemsIn(rules);
}
