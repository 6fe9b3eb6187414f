// The legal inputs of one rule for one seat, whether the rule lists them with `choices` or describes them with a form.
import type { CompiledAction } from "../define/action.ts";
import { equal, isObject } from "../json/json.ts";
import type { LiveMatch } from "../model/engine-state.ts";
import { type Checked, type FormLogic, type InputTest, RANDOM_TRIES } from "../model/form.ts";
import type { Seat } from "../model/match.ts";
import { blame, blameOnce, misuse } from "../model/result.ts";
import { beginCall, endCall } from "../model/running.ts";
import { fixedRandom, type Random } from "../random/random.ts";
import { isSpent, useKey } from "../resolve/limits.ts";

const NONE: readonly unknown[] = [];

function isUsedUp({ limit, type }: CompiledAction, match: LiveMatch, seat: Seat): boolean {
  return limit !== undefined && isSpent(match, limit, useKey("action", type, seat));
}

/** Runs a function of the author's, and names it in whatever it throws. */
export function calling<T>(field: string, owner: string, work: () => T): T {
  try {
    beginCall(field, owner);
    return endCall(work());
  } catch (error) {
    throw blameOnce(`${field} of ${owner}`, error);
  }
}

/** What `choices` gives, before `refuse`. */
export function choicesOf(rule: CompiledAction, match: LiveMatch, seat: Seat, about: unknown): readonly unknown[] {
  if (rule.limit !== undefined && isUsedUp(rule, match, seat)) return NONE;
  try {
    beginCall("choices", rule.name);
    const inputs = endCall(rule.choices(match.state, seat, about));
    return Array.isArray(inputs) ? inputs : misuse("it must return an array.");
  } catch (error) {
    throw blame(`choices of ${rule.name}`, error);
  }
}

/** Works on a rule's form, or gives `otherwise` if it has none now. A form's fields call the author's code too. */
export function withForm<T>(
  rule: CompiledAction,
  match: LiveMatch,
  seat: Seat,
  about: unknown,
  otherwise: T,
  work: (form: FormLogic) => T,
): T {
  if (isUsedUp(rule, match, seat)) return otherwise;
  return calling("input", rule.name, () => {
    const form = rule.input?.(match.state, seat, about) as FormLogic | null | undefined;
    if (form === null || form === undefined) return otherwise;
    return typeof form.walk === "function" ? work(form) : misuse("it must return a form of knockon/kit, or null.");
  });
}

/** The rule's reason against an input that its list or form allows, if it has one. */
function refusalOf(
  rule: CompiledAction,
  match: LiveMatch,
  seat: Seat,
  about: unknown,
  input: unknown,
): string | undefined {
  return calling("refuse", rule.name, () => {
    const reason = rule.refuse?.(match.state, input ?? null, seat, about) || undefined;
    return reason === undefined || typeof reason === "string" ? reason : misuse("it must return text, or undefined.");
  });
}

function testFor(rule: CompiledAction, match: LiveMatch, seat: Seat, about: unknown): InputTest {
  return rule.refuse ? (input) => !refusalOf(rule, match, seat, about, input) : null;
}

/** The legal inputs. `most` and `onGiveUp` are for a form's `listLegal`. */
export function listInputs(
  rule: CompiledAction,
  match: LiveMatch,
  seat: Seat,
  about: unknown,
  most?: number,
  onGiveUp?: () => void,
): readonly unknown[] {
  return rule.isList === true
    ? choicesOf(rule, match, seat, about)
    : listAllowed(rule, match, seat, about, most, onGiveUp);
}

function listAllowed(
  rule: CompiledAction,
  match: LiveMatch,
  seat: Seat,
  about: unknown,
  most?: number,
  onGiveUp?: () => void,
): readonly unknown[] {
  return rule.input
    ? withForm(rule, match, seat, about, NONE, (form) =>
        form.listLegal(testFor(rule, match, seat, about), most, onGiveUp),
      )
    : choicesOf(rule, match, seat, about).filter((input) => !refusalOf(rule, match, seat, about, input));
}

/** One legal input at random, or undefined. */
export function pickInput(rule: CompiledAction, match: LiveMatch, seat: Seat, about: unknown, random: Random): unknown {
  if (rule.pick !== undefined) return pickByShortcut(rule, match, seat, about, random);
  if (rule.input !== undefined) return pickFromForm(rule, match, seat, about, random);
  return pickFromList(rule, match, seat, about, random);
}

function pickFromList(rule: CompiledAction, match: LiveMatch, seat: Seat, about: unknown, random: Random): unknown {
  const inputs = listInputs(rule, match, seat, about, RANDOM_TRIES);
  return inputs.length === 0 ? undefined : (inputs[random.int(inputs.length)] ?? null);
}

function pickByShortcut(rule: CompiledAction, match: LiveMatch, seat: Seat, about: unknown, random: Random): unknown {
  if (rule.limit !== undefined && isUsedUp(rule, match, seat)) return undefined;
  for (let i = 0; i < RANDOM_TRIES; i++) {
    const input = askPick(rule, match, seat, about, random);
    if (input === undefined || rule.refuse === undefined || !refusalOf(rule, match, seat, about, input)) return input;
  }
  return pickFromList(rule, match, seat, about, random);
}

// As in `choicesOf`, `calling` is spelt out, since a playout has no time to make its closure.
function askPick(rule: CompiledAction, match: LiveMatch, seat: Seat, about: unknown, random: Random): unknown {
  try {
    beginCall("pick", rule.name);
    return endCall(rule.pick?.(match.state, seat, random, about));
  } catch (error) {
    throw blameOnce(`pick of ${rule.name}`, error);
  }
}

function pickFromForm(rule: CompiledAction, match: LiveMatch, seat: Seat, about: unknown, random: Random): unknown {
  return withForm(rule, match, seat, about, undefined, (form) =>
    form.pickLegal(testFor(rule, match, seat, about), random),
  );
}

/** Whether the seat has a legal input. */
export function hasInput(rule: CompiledAction, match: LiveMatch, seat: Seat, about: unknown): boolean {
  if (rule.pick && pickInput(rule, match, seat, about, fixedRandom()) !== undefined) return true;
  return rule.input ? formHasInput(rule, match, seat, about) : listInputs(rule, match, seat, about).length > 0;
}

function formHasInput(rule: CompiledAction, match: LiveMatch, seat: Seat, about: unknown): boolean {
  return withForm(rule, match, seat, about, false, (form) => form.hasLegal(testFor(rule, match, seat, about)));
}

/**
 * Checks an input that a stranger may have sent. Undefined means that it is not legal, and the rules give no reason.
 * The value is the rules' own, not the one sent, so the order of a stranger's keys cannot reach them.
 */
export function checkInput(
  rule: CompiledAction,
  match: LiveMatch,
  seat: Seat,
  about: unknown,
  input: unknown,
): Checked | undefined {
  const checked = rule.input
    ? withForm(rule, match, seat, about, undefined, (form) => form.check(input))
    : findInput(rule, match, seat, about, input);
  if (checked === undefined || checked.reason !== undefined || !rule.refuse) return checked;
  const reason = refusalOf(rule, match, seat, about, checked.value);
  return reason === undefined ? checked : { reason };
}

function findInput(
  rule: CompiledAction,
  match: LiveMatch,
  seat: Seat,
  about: unknown,
  input: unknown,
): Checked | undefined {
  const { allows } = rule;
  if (allows !== undefined) {
    const isAllowed =
      !isUsedUp(rule, match, seat) && calling("allows", rule.name, () => allows(match.state, input, seat, about));
    return isAllowed ? { value: input } : undefined;
  }
  const inputs = choicesOf(rule, match, seat, about);
  const place =
    input === null || isObject(input)
      ? inputs.findIndex((other) => equal(other ?? null, input))
      : inputs.indexOf(input);
  return place < 0 ? undefined : { value: inputs[place] ?? null };
}
