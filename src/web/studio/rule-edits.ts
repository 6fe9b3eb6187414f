import type { Rule, RuleBasics, RuleSet } from "knockon/patterns";
import type { Draft } from "./draft.ts";
import { freeName } from "./tile-edits.ts";

export const KINDS = ["shape", "run", "group", "near"] as const;

export type Kind = (typeof KINDS)[number];

export const kindOf = (rule: Rule): Kind => KINDS.find((kind) => kind in rule) ?? "shape";

/** A rule of another kind, with all that the kinds have in common. */
export function asKind(rule: RuleBasics, kind: Kind, tiles: readonly string[]): Rule {
  const { id, description, priority, produce, produceAt, score, scorePerCell } = rule;
  const basics = { id, description, priority, produce, produceAt, score, scorePerCell };
  if (kind === "shape") return { ...basics, shape: ["."], symmetry: "rotate" };
  if (kind === "run") return { ...basics, run: 3 };
  if (kind === "group") return { ...basics, group: 3 };
  return { ...basics, near: 2, of: tiles[0], around: tiles[1] ?? tiles[0], radius: 2 };
}

const idsOf = (ruleSet: RuleSet): string[] => ruleSet.rules.map(({ id }) => id);

/** Adds a blank rule, or a copy of one, and selects it. */
export function addRule(draft: Draft, original?: Rule): Draft {
  const { ruleSet } = draft;
  const id = freeName(original ? `${original.id.slice(0, 58)}_` : "RULE_", idsOf(ruleSet));
  const rule = original ? { ...original, id } : asKind({ id, score: 10 }, "shape", ruleSet.tiles);
  return { ...draft, ruleSet: { ...ruleSet, rules: [...ruleSet.rules, rule] }, selected: ruleSet.rules.length };
}

export function removeRule(draft: Draft): Draft {
  const rules = draft.ruleSet.rules.toSpliced(draft.selected, 1);
  return { ...draft, ruleSet: { ...draft.ruleSet, rules }, selected: Math.max(0, draft.selected - 1) };
}

/** Replaces the selected rule. The examples follow a change of its id. */
export function replaceRule(draft: Draft, rule: Rule): Draft {
  const { ruleSet, selected } = draft;
  const from = ruleSet.rules[selected].id;
  const examples = ruleSet.examples?.map((example) => ({
    ...example,
    fires: example.fires?.map((id) => (id === from ? rule.id : id)),
  }));
  return { ...draft, ruleSet: { ...ruleSet, rules: ruleSet.rules.with(selected, rule), examples } };
}
