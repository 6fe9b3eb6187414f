// `start` and `act`: each checks its input, resolves it on a copy of the state, and returns the recorded steps.

import { type CompiledGame, compiledOf, isCount } from "../define/compile.ts";
import { copy, isObject, quote } from "../json/json.ts";
import { emptyMatch, type LiveMatch, withState } from "../model/engine-state.ts";
import type { Game, GameTypes } from "../model/game.ts";
import type { Action, Match, Played, Seat, Step } from "../model/match.ts";
import { blame, fail, type Result, refusal, stuck } from "../model/result.ts";
import { beginCall, endCall } from "../model/running.ts";
import { seedState } from "../random/random.ts";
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
    const match = emptyMatch(seats, seedState(seed));
    const recorder = new Recorder(game, match);
    resolveSetup(new Run(compiled, match, recorder), checked.value);
    return finish(compiled, { options: checked.value }, match, recorder);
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

/** `act`, for those who want more from the recorder than its steps. */
export function actWith(recorder: Recorder, game: Game, before: Match, seat: Seat, action: Action): Result<Played> {
  try {
    const compiled = compiledOf(game);
    const checked = checkAction(compiled, before, seat, action);
    if (!checked.ok) return checked;
    return onCopy(compiled, recorder, before, (run) => resolveAction(run, seat, checked.value));
  } catch (error) {
    return refusal(error);
  }
}

/** Takes a seat out of the match, and `others` in the same step. */
export function resignWith(
  recorder: Recorder,
  game: Game,
  before: Match,
  seat: Seat,
  others: readonly Seat[],
): Result<Played> {
  try {
    const compiled = compiledOf(game);
    for (const leaver of [seat, ...others]) {
      if (before.eliminated.includes(leaver)) return fail("not-active", `Seat ${leaver} is out of the match already.`);
      const refused = checkSeat(before, leaver);
      if (refused) return refused;
    }
    return onCopy(compiled, recorder, before, (run) => resolveResignation(run, seat, others));
  } catch (error) {
    return refusal(error);
  }
}

function onCopy(compiled: CompiledGame, recorder: Recorder, given: Match, resolve: (run: Run) => void): Result<Played> {
  const before = given as LiveMatch;
  const match = withState(before, copy(before.state));
  resolve(new Run(compiled, match, recorder));
  return finish(compiled, { before, step: recorder.steps[0] }, match, recorder);
}

/** What led to a match: an action, whose step it is, or the setup. */
export type Origin = { readonly before: LiveMatch; readonly step: Step } | { readonly options: unknown };

/** Filled in by secrets/guess.ts, the only reader of guesses, so that a bundle which reads none has no code to make them. */
export const guessing: { add?: (compiled: CompiledGame, origin: Origin, after: LiveMatch) => void } = {};

function finish(compiled: CompiledGame, origin: Origin, match: LiveMatch, recorder: Recorder): Result<Played> {
  if (match.outcome === null && !canAct(compiled, match)) throw stuck(match);
  match.state = recorder.state;
  if (compiled.scripts.size > 0 && recorder.guessing) guessing.add?.(compiled, origin, match);
  return { ok: true, value: { match, steps: recorder.steps } };
}
