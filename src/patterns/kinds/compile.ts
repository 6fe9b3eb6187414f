import type { Rule } from "../rule-set.ts";
import { Custom } from "./custom.ts";
import { Group } from "./group.ts";
import { Near } from "./near.ts";
import type { CompiledRule } from "./rule.ts";
import { Run } from "./run.ts";
import { Shape } from "./shape.ts";

/** The rule must be valid. */
export function compileRule(rule: Rule, tiles: readonly string[]): CompiledRule {
  if ("shape" in rule) return new Shape(rule, tiles);
  if ("run" in rule) return new Run(rule, tiles);
  if ("group" in rule) return new Group(rule, tiles);
  return "near" in rule ? new Near(rule, tiles) : new Custom(rule, tiles);
}
