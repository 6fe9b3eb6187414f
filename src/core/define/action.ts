import { type Copier, makeCopier } from "../json/copier.ts";
import { MAY } from "../model/built-in.ts";
import type { Action } from "../model/match.ts";
import type { ActionRule, ChoiceRule } from "../model/rules.ts";

/** An action or a choice with every field present. Having one shape keeps the engine's reads quick across games. */
export interface CompiledAction {
  readonly type: string;
  /** As errors name it. */
  readonly name: string;
  /** The rule as the author wrote it. */
  readonly source: Partial<ChoiceRule>;
  readonly asked: boolean;
  readonly anytime: boolean;
  /** Whether `choices` alone says what is legal: there is no form and no `refuse`. */
  readonly isList: boolean;
  readonly choices: ChoiceRule["choices"];
  readonly input: ChoiceRule["input"];
  readonly refuse: ChoiceRule["refuse"];
  readonly allows: ChoiceRule["allows"];
  readonly pick: ChoiceRule["pick"];
  readonly apply: ChoiceRule["apply"];
  readonly label: NonNullable<ChoiceRule["label"]>;
  readonly limit: ActionRule["limit"];
  /** Actions whose input is a small whole number, made once and shared. */
  readonly numbered: Action[];
  readonly copyInput: Copier;
}

const ONLY_NULL = [null];

export function compileAction(type: string, rule: ActionRule | ChoiceRule): CompiledAction {
  const {
    choices = () => ONLY_NULL,
    label = type,
    input,
    refuse,
    allows,
    pick,
    apply,
    limit,
    anytime,
  } = rule as ActionRule;
  return {
    type,
    name: `action "${type}"`,
    source: rule,
    asked: "asked" in rule,
    anytime: !!anytime,
    isList: !input && !refuse,
    choices,
    input,
    refuse,
    allows,
    pick,
    apply,
    label,
    limit: limit || undefined,
    numbered: [],
    copyInput: makeCopier(),
  };
}

/** The answer to an optional trigger. */
export const MAY_ACTION: CompiledAction = compileAction(MAY, { asked: true, choices: () => [true, false], apply() {} });
