// Which actions a seat may take: listing them, picking one at random, and checking one that was sent.

import { type CompiledAction, type CompiledGame, compiledOf, phaseOf } from "../define/compile.ts";
import { copy, equal, isObject, quote } from "../json/json.ts";
import { MAY } from "../model/built-in.ts";
import type { LiveMatch } from "../model/engine-state.ts";
import type { Game, GameTypes } from "../model/game.ts";
import type { Action, Match, Seat } from "../model/match.ts";
import { blame, fail, misuse, type Result } from "../model/result.ts";
import { beginCall, endCall } from "../model/running.ts";
import { createRandom, type Random } from "../random/random.ts";
import { isSpent, useKey } from "../resolve/limits.ts";

const NUMBERED = 4096;

/** Every action that `act` would accept from this seat now. Throws if a `choices` does. */
export function legalActions<T extends GameTypes>(game: Game<T>, match: Match<T["state"]>, seat: Seat): T["action"][] {
  return listActions(compiledOf(game), match as LiveMatch, seat, true);
}

/** An input may be a part of the state. With `copied`, the caller cannot change the state through it. */
export function listActions(compiled: CompiledGame, match: LiveMatch, seat: Seat, copied: boolean): Action[] {
  if (!isActive(match, seat)) return [];
  const offered = offeredIn(compiled, match);
  return offered.length === 1 ? actionsOf(offered[0], match, seat, copied) : actionsOfAll(offered, match, seat, copied);
}

function actionsOfAll(offered: readonly CompiledAction[], match: LiveMatch, seat: Seat, copied: boolean): Action[] {
  if (match.choice?.type === MAY) return [true, false].map((input) => ({ type: MAY, input }));
  const actions: Action[] = [];
  for (const rule of offered) for (const action of actionsOf(rule, match, seat, copied)) actions.push(action);
  return actions;
}

function actionsOf(rule: CompiledAction, match: LiveMatch, seat: Seat, copied: boolean): Action[] {
  const inputs = inputsOf(rule, match, seat);
  const actions = new Array<Action>(inputs.length);
  for (let i = 0; i < inputs.length; i++) actions[i] = actionOf(rule, inputs[i], copied);
  return actions;
}

function actionOf(rule: CompiledAction, input: unknown, copied = false): Action {
  if (typeof input === "number" && (input & (NUMBERED - 1)) === input) {
    return input < rule.numbered.length ? rule.numbered[input] : numberUpTo(rule, input);
  }
  return { type: rule.type, input: (copied ? copy(input) : input) ?? null };
}

function numberUpTo({ numbered, type }: CompiledAction, input: number): Action {
  while (numbered.length <= input) numbered.push(Object.freeze({ type, input: numbered.length }));
  return numbered[input];
}

function isActive(match: LiveMatch, seat: Seat): boolean {
  const { active } = match;
  return active.length === 1 ? active[0] === seat : active.includes(seat);
}

function offeredIn(compiled: CompiledGame, match: LiveMatch): readonly CompiledAction[] {
  if (match.choice === null) return phaseOf(compiled, match.phase).actions;
  const rule = compiled.actions.get(match.choice.type);
  return rule ? [rule] : [];
}

function isUsedUp({ limit, type }: CompiledAction, match: LiveMatch, seat: Seat): boolean {
  return limit !== undefined && isSpent(match, limit, useKey("action", type, seat));
}

export function inputsOf(
  rule: CompiledAction,
  match: LiveMatch,
  seat: Seat,
  about = match.choice?.about,
): readonly unknown[] {
  if (isUsedUp(rule, match, seat)) return [];
  try {
    beginCall("choices", rule.name);
    const inputs = endCall(rule.choices(match.state, seat, about));
    return Array.isArray(inputs) ? inputs : misuse("it must return an array.");
  } catch (error) {
    throw blame(`choices of ${rule.name}`, error);
  }
}

/** One input at random, by the rule's own shortcut if it has one. */
function pickInput(rule: CompiledAction, match: LiveMatch, seat: Seat, random: Random): unknown {
  if (rule.pick === undefined) {
    const inputs = inputsOf(rule, match, seat);
    return inputs.length === 0 ? undefined : (inputs[random.int(inputs.length)] ?? null);
  }
  try {
    beginCall("pick", rule.name);
    return endCall(isUsedUp(rule, match, seat) ? undefined : rule.pick(match.state, seat, random));
  } catch (error) {
    throw blame(`pick of ${rule.name}`, error);
  }
}

/** Each legal action is as likely; where a rule has `pick`, each type of action is. */
export function pickAction(compiled: CompiledGame, match: LiveMatch, seat: Seat, random: Random): Action | undefined {
  if (!isActive(match, seat)) return undefined;
  if (match.choice?.type === MAY) return { type: MAY, input: random.int(2) === 0 };
  const offered = offeredIn(compiled, match);
  if (offered.length === 1) {
    const input = pickInput(offered[0], match, seat, random);
    return input === undefined ? input : actionOf(offered[0], input);
  }
  const byType = offered.some((rule) => rule.pick !== undefined);
  let total = 0;
  let action: Action | undefined;
  for (const rule of offered) {
    if (byType) {
      const input = pickInput(rule, match, seat, random);
      if (input !== undefined && (total++ === 0 || random.int(total) === 0)) action = actionOf(rule, input);
      continue;
    }
    const inputs = inputsOf(rule, match, seat);
    if (inputs.length === 0) continue;
    total += inputs.length;
    const place = random.int(total);
    if (place < inputs.length) action = actionOf(rule, inputs[place]);
  }
  return action;
}

/** Whether any seat has a legal action. An open choice has been found to have options already. */
export function canAct(compiled: CompiledGame, match: LiveMatch): boolean {
  if (match.choice !== null) return true;
  const offered = offeredIn(compiled, match);
  for (const seat of match.active) {
    for (const rule of offered) {
      if (rule.pick && pickInput(rule, match, seat, createRandom("")) !== undefined) return true;
      if (inputsOf(rule, match, seat).length > 0) return true;
    }
  }
  return false;
}

/** Checks a seat, whether or not it may act. */
export function checkSeat(match: Match, seat: Seat): Result<never> | undefined {
  if (match.outcome) return fail("match-over", "The match is over.");
  if (Number.isInteger(seat) && seat >= 0 && seat < match.seats) return undefined;
  return fail("bad-seat", `There is no seat ${quote(seat)}: they go from 0 to ${match.seats - 1}.`);
}

/** Checks an action that may have come from anywhere, and gives it as the rules list it. */
export function checkAction(compiled: CompiledGame, match: LiveMatch, seat: Seat, action: unknown): Result<Action> {
  const refused = checkSeat(match, seat);
  if (refused) return refused;
  if (!isActive(match, seat)) {
    return fail("not-active", `Seat ${seat} may not act now: the match waits for seat ${match.active.join(", ")}.`);
  }
  if (!isObject(action) || typeof action.type !== "string") {
    return fail("bad-action", `An action is { type, input }, not ${quote(action)}.`);
  }
  const { type } = action;
  const input = action.input ?? null;
  const rule = compiled.actions.get(type);
  if (rule === undefined && type !== MAY) {
    return fail(
      "unknown-action",
      `There is no action ${quote(type)}. There are: ${[...compiled.actions.keys()].join(", ")}.`,
    );
  }
  if (rule === undefined) {
    if (match.choice?.type === MAY && typeof input === "boolean") return { ok: true, value: { type, input } };
  } else if (offeredIn(compiled, match).includes(rule)) {
    const found = findInput(rule, match, seat, input);
    if (found !== undefined) return { ok: true, value: { type, input: found } };
  }
  const instead = alternatives(compiled, match, seat);
  return fail("illegal-action", `Seat ${seat} may not ${type} ${quote(input)} now.${instead}`);
}

function alternatives(compiled: CompiledGame, match: LiveMatch, seat: Seat): string {
  // A list that is long enough to need `allows` must not be built for every wrong guess of a stranger's.
  if (offeredIn(compiled, match).some(({ allows }) => allows)) return "";
  const legal = listActions(compiled, match, seat, false);
  const some = legal.slice(0, 8).map((other) => `${other.type} ${quote(other.input)}`);
  return ` It may: ${some.join(", ")}${legal.length > 8 ? `, and ${legal.length - 8} more` : ""}.`;
}

// The listed input is used, not the one sent, so the order of a stranger's keys cannot reach the rules.
function findInput(rule: CompiledAction, match: LiveMatch, seat: Seat, input: unknown): unknown {
  if (rule.allows === undefined) {
    const inputs = inputsOf(rule, match, seat);
    if (input !== null && !isObject(input)) return inputs[inputs.indexOf(input)];
    for (const other of inputs) if (equal(other ?? null, input)) return other ?? null;
    return undefined;
  }
  try {
    beginCall("allows", rule.name);
    return endCall(!isUsedUp(rule, match, seat) && rule.allows(match.state, input, seat) ? input : undefined);
  } catch (error) {
    throw blame(`allows of ${rule.name}`, error);
  }
}
