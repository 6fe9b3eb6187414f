// `start` and `act`: each checks its input, resolves it on a copy of the state, and returns the recorded steps.

import { type CompiledGame, compiledOf, isCount } from "../define/compile.ts";
import { copy, isObject, quote } from "../json/json.ts";
import type { LiveMatch } from "../model/engine-state.ts";
import type { Game, GameTypes } from "../model/game.ts";
import type { Action, Match, Played, Seat } from "../model/match.ts";
import { blame, fail, KnockonError, type Result, refusal } from "../model/result.ts";
import { beginCall, endCall } from "../model/running.ts";
import { type RandomState, seedState } from "../random/random.ts";
import { resolveAction, resolveResignation, resolveSetup } from "../resolve/action.ts";
import { Recorder } from "../resolve/recorder.ts";
import { Run } from "../resolve/run.ts";
import { canAct, checkAction, checkSeat } from "./legal.ts";

export interface StartOptions<Options = unknown> {
  /** By default the fewest that the game allows. */
  readonly seats?: number;
  /** Any text. Whoever knows it knows every secret of the match. */
  readonly seed: string;
  readonly options?: Options;
}

/** Begins a match. */
export function start<T extends GameTypes>(
  game: Game<T>,
  { seats = game.seats.min, seed, options }: StartOptions<NoInfer<T["options"]>>,
): Result<Played<T["state"], T["event"]>> {
  try {
    const compiled = compiledOf(game);
    const { min, max } = game.seats;
    if (!isCount(seats, min) || seats > max) {
      return fail(
        "bad-seats",
        `${game.id} takes ${min === max ? min : `${min} to ${max}`} seats, not ${quote(seats)}.`,
      );
    }
    if (typeof seed !== "string") return fail("bad-seed", `The seed must be text, not ${quote(seed)}.`);
    const checked = checkOptions(game, options);
    if (!checked.ok) return checked;
    const match: LiveMatch = {
      state: null,
      seats,
      active: [0],
      outcome: null,
      current: 0,
      turn: 1,
      phase: null,
      eliminated: [],
      choice: null,
      engine: { random: seedState(seed), order: { direction: 1, extra: [], skips: [] }, uses: {}, paused: null },
    };
    const recorder = new Recorder(game, match);
    resolveSetup(new Run(compiled, match, recorder), checked.value);
    return finish(compiled, match, recorder);
  } catch (error) {
    return refusal(error);
  }
}

function checkOptions(game: Game, options: unknown): Result<unknown> {
  if (!game.options) return { ok: true, value: options ?? {} };
  try {
    const schema = game.options["~standard"];
    beginCall("options", game.id);
    const result = endCall(schema.validate(options ?? {}));
    if (result instanceof Promise)
      return fail("bad-game", `The options of ${game.id} may not be checked asynchronously.`);
    if (!result.issues) return { ok: true, value: result.value };
    const reasons = result.issues.slice(0, 5).map(({ path = [], message }) => {
      const keys = path.map((part) => String(isObject(part) ? part.key : part));
      return `${["options", ...keys].join(".")}: ${message}`;
    });
    return fail("bad-options", reasons.join("; "));
  } catch (error) {
    throw blame(`options of ${game.id}`, error);
  }
}

/** Takes an action. It changes none of its arguments, and the new match shares what did not change. */
export function act<T extends GameTypes>(
  game: Game<T>,
  match: Match<NoInfer<T["state"]>>,
  seat: Seat,
  action: NoInfer<T["action"]>,
): Result<Played<T["state"], T["event"]>> {
  return actWith(new Recorder(game, match as LiveMatch), game, match, seat, action);
}

/** `act`, for those who want more from the recorder than its steps, or to resign. */
export function actWith(
  recorder: Recorder,
  game: Game,
  before: Match,
  seat: Seat,
  action: Action | typeof RESIGNING,
): Result<Played> {
  try {
    const compiled = compiledOf(game);
    const checked =
      action === RESIGNING ? checkResigning(before, seat) : checkAction(compiled, before as LiveMatch, seat, action);
    if (!checked.ok) return checked;
    const match = withState(before as LiveMatch, copy(before.state));
    const run = new Run(compiled, match, recorder);
    if (checked.value === null) resolveResignation(run, seat);
    else resolveAction(run, seat, checked.value);
    return finish(compiled, match, recorder);
  } catch (error) {
    return refusal(error);
  }
}

/** Not a value that JSON can carry, so `act` never takes it by mistake. */
export const RESIGNING = Symbol();

function checkResigning(match: Match, seat: Seat): Result<null> {
  if (match.eliminated.includes(seat)) return fail("not-active", `Seat ${seat} is out of the match already.`);
  return checkSeat(match, seat) ?? { ok: true, value: null };
}

function finish(compiled: CompiledGame, match: LiveMatch, recorder: Recorder): Result<Played> {
  if (match.outcome === null && !canAct(compiled, match)) throw stuck(match);
  match.state = recorder.state;
  return { ok: true, value: { match, steps: recorder.steps } };
}

export function stuck({ active, phase }: Match): KnockonError {
  const where = phase === null ? "" : ` in phase "${phase}"`;
  return new KnockonError(
    "stuck",
    `The match is not over, but seat ${active.join(", ")} has no legal action${where}. The rules must end the turn or the game.`,
  );
}

/** A match that can be worked on in place without touching `match`. It takes `state` as its own. */
export function withState(
  match: Omit<LiveMatch, "state">,
  state: unknown,
  random: RandomState = match.engine.random,
): LiveMatch {
  const { seats, active, outcome, current, turn, phase, eliminated, choice } = match;
  const { order, uses, paused } = match.engine;
  const engine = { random: { key: random.key, drawn: random.drawn }, order, uses, paused };
  // biome-ignore format: the fields of a match
  return { state, seats, active: active.slice(), outcome, current, turn, phase, eliminated: eliminated.slice(), choice: copy(choice), engine };
}
