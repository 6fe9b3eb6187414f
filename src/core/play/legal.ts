// Which actions a seat may take: listing them, picking one at random, and checking one that was sent.
import { type CompiledAction, MAY_ACTION } from "../define/action.ts";
import { type CompiledGame, type CompiledPhase, compiledOf, phaseOf } from "../define/compile.ts";
import { copy, isObject, quote } from "../json/json.ts";
import { MAY } from "../model/built-in.ts";
import { cascadeAsking, type LiveMatch } from "../model/engine-state.ts";
import type { Game, GameTypes } from "../model/game.ts";
import type { Action, Match, Seat } from "../model/match.ts";
import { fail, KnockonError, nameSeats, type Result, stuck } from "../model/result.ts";
import type { Random } from "../random/random.ts";
import { checkInput, hasInput, listInputs, pickInput, withForm } from "./inputs.ts";

/** Whole numbers below this are the inputs of shared actions, which spares a search most of its allocation. */
const NUMBERED = 4096;

const NONE: readonly CompiledAction[] = [];

/** Every action that `act` would accept from this seat now. Throws if a `choices` does. */
export function legalActions<T extends GameTypes>(game: Game<T>, match: Match<T["state"]>, seat: Seat): T["action"][] {
  return listActions(compiledOf(game), match as LiveMatch, seat, true);
}

/** The rules that a seat may use now, if it has an input for them. */
export function offeredTo(compiled: CompiledGame, match: LiveMatch, seat: Seat): readonly CompiledAction[] {
  const phase = phaseOf(compiled, match.phase);
  return match.choice === null && isActive(match, seat)
    ? phase.actions
    : offeredOtherwise(compiled, phase, match, seat);
}

function offeredOtherwise(
  compiled: CompiledGame,
  { actions, anytime }: CompiledPhase,
  match: LiveMatch,
  seat: Seat,
): readonly CompiledAction[] {
  const type = cascadeAsking(match, seat)?.choice.type;
  if (type !== undefined) return [compiled.actions.get(type) ?? MAY_ACTION, ...anytime];
  if (isActive(match, seat)) return actions;
  return checkSeat(match, seat) || match.eliminated.includes(seat) ? NONE : anytime;
}

function isActive({ active }: Match, seat: Seat): boolean {
  return active.length === 1 ? active[0] === seat : active.includes(seat);
}

/** What a choice is being asked about. */
export function aboutFor(rule: CompiledAction, match: LiveMatch, seat: Seat): unknown {
  return rule.asked === true ? cascadeAsking(match, seat)?.choice.about : undefined;
}

/** An input may be a part of the state. With `copied`, the caller cannot change the state through it. */
export function listActions(compiled: CompiledGame, match: LiveMatch, seat: Seat, copied: boolean): Action[] {
  const offered = offeredTo(compiled, match, seat);
  return offered.length === 1 ? actionsOf(offered[0], match, seat, copied) : actionsOfAll(offered, match, seat, copied);
}

function actionsOfAll(offered: readonly CompiledAction[], match: LiveMatch, seat: Seat, copied: boolean): Action[] {
  const actions: Action[] = [];
  for (const rule of offered) for (const action of actionsOf(rule, match, seat, copied)) actions.push(action);
  return actions;
}

function actionsOf(rule: CompiledAction, match: LiveMatch, seat: Seat, copied: boolean): Action[] {
  const inputs = listInputs(rule, match, seat, aboutFor(rule, match, seat));
  const count = inputs.length;
  const actions = new Array<Action>(count);
  const { numbered } = rule;
  const shared = numbered.length;
  let i = 0;
  // The shared actions have a loop of their own, which V8 makes tighter since it calls nothing.
  for (; i < count && shared > 0; i++) {
    const input = inputs[i];
    if (!isNumbered(input) || input >= shared) break;
    actions[i] = numbered[input];
  }
  for (; i < count; i++) actions[i] = actionOf(rule, inputs[i], copied);
  return actions;
}

/**
 * The first `most` legal actions, of the given types if any. `count` is of all: exact where that is cheap, else above
 * `most`. Unless `copied`, an input may be a part of the state.
 */
export function listUpTo(
  game: Game,
  before: Match,
  seat: Seat,
  most: number,
  types?: readonly string[],
  copied = true,
): { actions: Action[]; count: number } {
  const match = before as LiveMatch;
  const actions: Action[] = [];
  let count = 0;
  for (const rule of offeredTo(compiledOf(game), match, seat)) {
    if (types && !types.includes(rule.type)) continue;
    const about = aboutFor(rule, match, seat);
    const room = most - actions.length;
    let least = 0;
    const inputs = listInputs(rule, match, seat, about, room + 1, () => (least = room + 1));
    for (let i = 0; i < inputs.length && i < room; i++) actions.push(actionOf(rule, inputs[i], copied));
    const isCut = rule.input && !rule.refuse && inputs.length > room;
    count += (isCut && withForm(rule, match, seat, about, 0, (form) => form.count())) || Math.max(least, inputs.length);
  }
  return { actions, count: Math.min(count, Number.MAX_SAFE_INTEGER) };
}

const isNumbered = (input: unknown): input is number => typeof input === "number" && (input & (NUMBERED - 1)) === input;

function actionOf(rule: CompiledAction, input: unknown, copied: boolean): Action {
  if (isNumbered(input)) return input < rule.numbered.length ? rule.numbered[input] : numberUpTo(rule, input);
  return { type: rule.type, input: (copied ? copy(input) : input) ?? null };
}

function numberUpTo({ numbered, type }: CompiledAction, input: number): Action {
  while (numbered.length <= input) numbered.push(Object.freeze({ type, input: numbered.length }));
  return numbered[input];
}

/** Each legal action is as likely; where a rule has a form or `pick`, each type of action is. */
export function pickAction(compiled: CompiledGame, match: LiveMatch, seat: Seat, random: Random): Action | undefined {
  const offered = offeredTo(compiled, match, seat);
  if (offered.length === 1) return pickOfType(offered[0], match, seat, random);
  return offered.some(picksItself)
    ? pickByType(offered, match, seat, random)
    : pickFromLists(offered, match, seat, random);
}

function pickOfType(rule: CompiledAction, match: LiveMatch, seat: Seat, random: Random): Action | undefined {
  const input = pickInput(rule, match, seat, aboutFor(rule, match, seat), random);
  return input === undefined ? input : actionOf(rule, input, false);
}

/** The types are tried in a random order, so that as a rule only one is asked for an input. */
function pickByType(
  offered: readonly CompiledAction[],
  match: LiveMatch,
  seat: Seat,
  random: Random,
): Action | undefined {
  if (offered.length === 0) return undefined;
  const place = random.int(offered.length);
  return (
    pickOfType(offered[place], match, seat, random) ?? pickByType(offered.toSpliced(place, 1), match, seat, random)
  );
}

function pickFromLists(
  offered: readonly CompiledAction[],
  match: LiveMatch,
  seat: Seat,
  random: Random,
): Action | undefined {
  let total = 0;
  let chosen: CompiledAction | undefined;
  let chosenInput: unknown;
  for (let i = 0; i < offered.length; i++) {
    const rule = offered[i];
    const inputs = listInputs(rule, match, seat, aboutFor(rule, match, seat));
    if (inputs.length === 0) continue;
    total += inputs.length;
    const place = random.int(total);
    if (place >= inputs.length) continue;
    chosen = rule;
    chosenInput = inputs[place];
  }
  return chosen && actionOf(chosen, chosenInput, false);
}

const picksItself = ({ pick, input }: CompiledAction): boolean => pick !== undefined || input !== undefined;

/** Whether a seat has an action of its turn. An anytime action is no reason to wait for it. */
export function hasTurnAction(compiled: CompiledGame, match: LiveMatch, seat: Seat): boolean {
  for (const rule of phaseOf(compiled, match.phase).actions)
    if (!rule.anytime && hasInput(rule, match, seat, undefined)) return true;
  return false;
}

/** Whether the match can go on. Open questions and simultaneous turns have been checked as the cascade ended. */
export function canAct(compiled: CompiledGame, match: LiveMatch): boolean {
  const { actions, simultaneous } = phaseOf(compiled, match.phase);
  if (match.choice !== null || simultaneous) return true;
  for (const seat of match.active) for (const rule of actions) if (hasInput(rule, match, seat, undefined)) return true;
  return false;
}

/** The error for a seat for which no action could be listed or picked. */
export function nothingToPick(compiled: CompiledGame, match: LiveMatch, seat: Seat): KnockonError {
  const offered = offeredTo(compiled, match, seat);
  const open = offered.find((rule) => rule.input && hasInput(rule, match, seat, aboutFor(rule, match, seat)));
  if (open) {
    const advice = "Free text needs a legal suggest, and refuse must leave more than a rare input.";
    return new KnockonError("stuck", `No input of "${open.type}" could be found for seat ${seat}. ${advice}`);
  }
  const question = cascadeAsking(match, seat)?.choice;
  if (question === undefined) return stuck(match);
  const advice = "Ask only when it has one, or set skipIfEmpty.";
  return new KnockonError("stuck", `Seat ${seat} was asked "${question.type}", but has no options. ${advice}`);
}

/** Checks a seat, whether or not it may act. */
export function checkSeat(match: Match, seat: Seat): Result<never> | undefined {
  if (match.outcome) return fail("match-over", "The match is over.");
  if (Number.isInteger(seat) && seat >= 0 && seat < match.seats) return undefined;
  return fail("bad-seat", `There is no seat ${quote(seat)}: they go from 0 to ${match.seats - 1}.`);
}

/** Checks an action that may have come from anywhere, and gives it as the rules list it. */
export function checkAction(compiled: CompiledGame, given: Match, seat: Seat, action: unknown): Result<Action> {
  const match = given as LiveMatch;
  const refused = checkSeat(match, seat);
  if (refused) return refused;
  const offered = offeredTo(compiled, match, seat);
  const rule = isObject(action) ? offered.find(({ type }) => type === action.type) : undefined;
  if (rule === undefined && !isActive(match, seat)) {
    const why = match.eliminated.includes(seat)
      ? "it is out of the match"
      : `the match waits for ${nameSeats(match.active)}`;
    return fail("not-active", `Seat ${seat} may not act now: ${why}.`);
  }
  if (!isObject(action) || typeof action.type !== "string") {
    return fail("bad-action", `An action is { type, input }, not ${quote(action)}.`);
  }
  const { type } = action;
  if (rule === undefined && type !== MAY && !compiled.actions.has(type)) {
    return fail(
      "unknown-action",
      `There is no action ${quote(type)}. There are: ${[...compiled.actions.keys()].join(", ")}.`,
    );
  }
  const input = action.input ?? null;
  const checked = rule && checkInput(rule, match, seat, aboutFor(rule, match, seat), input);
  if (checked?.reason !== undefined) return fail("illegal-action", checked.reason);
  if (checked) return { ok: true, value: { type, input: checked.value } };
  return fail(
    "illegal-action",
    `Seat ${seat} may not ${type} ${quote(input)} now.${alternatives(offered, match, seat)}`,
  );
}

function alternatives(offered: readonly CompiledAction[], match: LiveMatch, seat: Seat): string {
  // A list that is long enough to need a form or `allows` must not be built for every wrong guess of a stranger's.
  if (offered.some(({ allows, input }) => allows || input)) return "";
  const legal = actionsOfAll(offered, match, seat, false);
  if (legal.length === 0) return "";
  const some = legal.slice(0, 8).map((other) => `${other.type} ${quote(other.input)}`);
  return ` It may: ${some.join(", ")}${legal.length > 8 ? `, and ${legal.length - 8} more` : ""}.`;
}
