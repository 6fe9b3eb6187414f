// Builds an action one decision at a time. It is given the engine's functions and does not import them, since the online
// client uses it too: see define/engine-ref.ts.
import type { EngineRef } from "../define/engine-ref.ts";
import { copy, quote } from "../json/json.ts";
import type { LiveMatch } from "../model/engine-state.ts";
import type { Prompt } from "../model/form.ts";
import type { Game } from "../model/game.ts";
import type { Action, Match, Seat } from "../model/match.ts";
import { fail, type Result, refusal } from "../model/result.ts";
import { walkList } from "./walk-list.ts";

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

export function openActionsWith(
  { compiledOf, offeredTo, aboutFor, hasInput }: EngineRef,
  game: Game,
  before: Match,
  seat: Seat,
): OpenAction[] {
  const match = before as LiveMatch;
  return offeredTo(compiledOf(game), match, seat)
    .filter((rule) => hasInput(rule, match, seat, aboutFor(rule, match, seat)))
    .map(({ type, input, anytime }) => ({ type, form: input !== undefined, anytime }));
}

export function promptWith(
  { compiledOf, offeredTo, aboutFor, choicesOf, withForm, checkAction }: EngineRef,
  game: Game,
  before: Match,
  seat: Seat,
  type: string,
  answers: readonly unknown[] = [],
): Result<Prompted> {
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
