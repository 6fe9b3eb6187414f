// Edits to a draft's list of rules.
import type { Rule, RuleSet } from "knockon/patterns";
import type { Draft } from "./draft.ts";
import { freeName } from "./tile-edits.ts";

export const KINDS = ["shape", "run", "group", "near"] as const;

export type Kind = (typeof KINDS)[number];

export const kindOf = (rule: Rule): Kind => KINDS.find((kind) => kind in rule) ?? "shape";

function blankOf(kind: Kind, id: string, tiles: readonly string[]): Rule {
  if (kind === "shape") return { id, shape: ["."], symmetry: "rotate" };
  if (kind === "run") return { id, run: 3, crossing: true };
  if (kind === "group") return { id, group: 3 };
  return { id, near: 2, of: tiles[0], around: tiles[1] ?? tiles[0], radius: 2 };
}

/** Keeps all that the kinds have in common. The rest is set aside, and comes back with its kind. */
export function changeKind(draft: Draft, kind: Kind): Draft {
  const { ruleSet, selected, formerKinds = [] } = draft;
  const rule = ruleSet.rules[selected];
  const { id, description, priority, produce, produceAt, score, scorePerCell } = rule;
  const former = formerKinds.find((other) => other.id === id && kindOf(other) === kind);
  const next = {
    ...(former ?? blankOf(kind, id, ruleSet.tiles)),
    description,
    priority,
    produce,
    produceAt,
    score,
    scorePerCell,
  };
  return replaceRule(
    { ...draft, formerKinds: [...formerKinds.filter((other) => other !== former), rule] },
    next as Rule,
  );
}

/** With those of removed rules that examples still name, which a new rule must not take over. */
const idsOf = ({ rules, examples = [] }: RuleSet): string[] => [
  ...rules.map(({ id }) => id),
  ...examples.flatMap(({ fires = [] }) => fires),
];

/** Adds a blank rule, or a copy of one, and selects it. */
export function addRule(draft: Draft, original?: Rule): Draft {
  const { ruleSet } = draft;
  const id = freeName(original ? `${original.id.slice(0, 58)}_` : "RULE_", idsOf(ruleSet));
  const rule = original ? { ...original, id } : { ...blankOf("shape", id, ruleSet.tiles), score: 10 };
  return { ...draft, ruleSet: { ...ruleSet, rules: [...ruleSet.rules, rule] }, selected: ruleSet.rules.length };
}

export function removeRule(draft: Draft): Draft {
  const rules = draft.ruleSet.rules.toSpliced(draft.selected, 1);
  const formerKinds = draft.formerKinds?.filter(({ id }) => id !== draft.ruleSet.rules[draft.selected].id);
  return { ...draft, formerKinds, ruleSet: { ...draft.ruleSet, rules }, selected: Math.max(0, draft.selected - 1) };
}

/** Replaces the selected rule. The examples follow a change of its id. */
export function replaceRule(draft: Draft, rule: Rule): Draft {
  const { ruleSet, selected } = draft;
  const from = ruleSet.rules[selected].id;
  const examples = ruleSet.examples?.map((example) => ({
    ...example,
    fires: example.fires?.map((id) => (id === from ? rule.id : id)),
  }));
  const formerKinds = draft.formerKinds?.map((former) => (former.id === from ? { ...former, id: rule.id } : former));
  return { ...draft, formerKinds, ruleSet: { ...ruleSet, rules: ruleSet.rules.with(selected, rule), examples } };
}
