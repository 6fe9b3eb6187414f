// Builds an action one decision at a time, for screens and searches. A form says what its decisions are; a plain list
// of objects is split into one decision for each key.
import { compiledOf } from "../define/compile.ts";
import { copy, distinct, equal, isObject, quote, type Tree } from "../json/json.ts";
import type { LiveMatch } from "../model/engine-state.ts";
import type { Checked, Prompt } from "../model/form.ts";
import type { Game, GameTypes } from "../model/game.ts";
import type { Action, Match, Seat } from "../model/match.ts";
import { fail, type Result, refusal } from "../model/result.ts";
import { choicesOf, hasInput, withForm } from "./inputs.ts";
import { aboutFor, checkAction, offeredTo } from "./legal.ts";

/** A type of action that a seat could take now. */
export interface OpenAction {
  readonly type: string;
  /** Whether its inputs are described by a form, and so may be too many to list. */
  readonly form: boolean;
  readonly anytime: boolean;
}

/** The next decision, or the action once there are no more. */
export type Prompted<A = Action> =
  { readonly prompt: Prompt; readonly action?: undefined } | { readonly action: A; readonly prompt?: undefined };

/** The types of action for which a seat has a legal input now. It lists no form. Throws if a rule does. */
export function openActions(game: Game, before: Match, seat: Seat): OpenAction[] {
  const match = before as LiveMatch;
  return offeredTo(compiledOf(game), match, seat)
    .filter((rule) => hasInput(rule, match, seat, aboutFor(rule, match, seat)))
    .map(({ type, input, anytime }) => ({ type, form: input !== undefined, anytime }));
}

/** Where `answers`, one for each prompt so far, lead in an action of this type. */
export function promptFor<T extends GameTypes>(
  game: Game<T>,
  before: Match<NoInfer<T["state"]>>,
  seat: Seat,
  type: string,
  answers: readonly unknown[] = [],
): Result<Prompted<T["action"]>> {
  try {
    const compiled = compiledOf(game);
    const match = before as LiveMatch;
    const rule = offeredTo(compiled, match, seat).find((offered) => offered.type === type);
    if (rule === undefined) return checkAction(compiled, match, seat, { type }) as Result<never>;
    const about = aboutFor(rule, match, seat);
    const left = answers.slice();
    const walked = rule.input
      ? withForm(rule, match, seat, about, null, (form) => (form.isEmpty() ? null : form.walk(left, [])))
      : walkList(choicesOf(rule, match, seat, about), left);
    if (walked === null) return fail("illegal-action", `Seat ${seat} may not ${type} now.`);
    if ("prompt" in walked) return { ok: true, value: { prompt: copy(walked.prompt) } };
    if (walked.reason !== undefined) return fail("illegal-action", walked.reason);
    if (left.length > 0) return fail("illegal-action", `The action is complete without ${quote(left[0])}.`);
    const action = { type, input: copy(walked.value) };
    const checked = rule.refuse ? checkAction(compiled, match, seat, action) : null;
    return checked?.ok === false ? checked : { ok: true, value: { action } };
  } catch (error) {
    return refusal(error);
  }
}

const isRecord = (value: unknown): value is Tree => isObject(value) && !Array.isArray(value);

function walkList(inputs: readonly unknown[], answers: unknown[]): Checked | { prompt: Prompt } | null {
  let candidates: unknown[] = inputs.map((input) => input ?? null);
  if (candidates.length === 0) return null;
  if (candidates.every((input) => input === null)) return { value: null };
  const areRecords = candidates.every(isRecord);
  const decided: string[] = [];
  const undecided = (input: unknown): [string, unknown][] =>
    Object.entries(input as Tree).filter(([key, value]) => value !== undefined && !decided.includes(key));
  for (;;) {
    const key = areRecords
      ? undecided(candidates[0]).find(([key]) => candidates.every((input) => (input as Tree)[key] !== undefined))?.[0]
      : undefined;
    // With no further key in common, the last decision is among what is left of each candidate.
    const parts = candidates.map((input) =>
      key !== undefined ? (input as Tree)[key] : areRecords ? Object.fromEntries(undecided(input)) : input,
    );
    if (key === undefined && areRecords && parts.every((part) => equal(part, {}))) return { value: candidates[0] };
    if (answers.length === 0) {
      return { prompt: { kind: "one", path: key === undefined ? [] : [key], options: distinct(parts) } };
    }
    const answer = answers.shift();
    candidates = candidates.filter((_, place) => equal(parts[place], answer));
    if (candidates.length === 0) return { reason: `${quote(answer)} is not one of the options.` };
    if (key === undefined) return { value: candidates[0] };
    decided.push(key);
  }
}
