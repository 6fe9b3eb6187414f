// `advance`: `act` together with the engine's own actions, resigning and undo.
import { RESIGN, UNDO } from "../model/built-in.ts";
import type { LiveMatch } from "../model/engine-state.ts";
import type { Game, GameTypes } from "../model/game.ts";
import type { Action, GameEvent, Match, Played, Seat, Step } from "../model/match.ts";
import { fail, type Result } from "../model/result.ts";
import { Recorder } from "../resolve/recorder.ts";
import { revealedSecret } from "../secrets/undo.ts";
import { checkSeat } from "./legal.ts";
import { actWith, resignWith } from "./play.ts";

const MAX_UNDOS = 20;

/** A match, and what undo needs of its past. It is JSON; what `start` gives is one. */
export interface Timeline<State = unknown> {
  readonly match: Match<State>;
  readonly past?: readonly { readonly match: Match<State>; readonly seat: Seat; readonly action: Action }[];
}

export interface Advanced<State = unknown, Event = GameEvent> extends Played<State, Event>, Timeline<State> {}

/** `act`, which also takes `RESIGN` and `UNDO`: all that a record's actions can be. */
export function advance<T extends GameTypes>(
  game: Game<T>,
  timeline: Timeline<NoInfer<T["state"]>>,
  seat: Seat,
  action: NoInfer<T["action"]> | typeof RESIGN | typeof UNDO,
): Result<Advanced<T["state"], T["event"]>> {
  return advanceWith(game, timeline, seat, action, false);
}

/**
 * `advance`, for an action from a log or from a host's own clock. What an earlier release accepted must replay, so the
 * checks that have become stricter are left out. A resignation's input may list other seats that leave with it.
 */
export function advanceLogged<T extends GameTypes>(
  game: Game<T>,
  timeline: Timeline<NoInfer<T["state"]>>,
  seat: Seat,
  action: Action,
): Result<Advanced<T["state"], T["event"]>> {
  return advanceWith(game, timeline, seat, action, true);
}

function advanceWith(game: Game, timeline: Timeline, seat: Seat, action: Action, fromLog: boolean): Result<Advanced> {
  const { match, past = [] } = timeline;
  if (action?.type === UNDO.type) return undo(game, timeline, seat, fromLog);
  const resigns = action?.type === RESIGN.type;
  const recorder = new Recorder(game, match as LiveMatch);
  recorder.fromLog = fromLog;
  const others = resigns && fromLog && Array.isArray(action.input) ? action.input : [];
  const result = resigns
    ? resignWith(recorder, game, match, seat, others)
    : actWith(recorder, game, match, seat, action);
  if (!result.ok || !game.undo || resigns || recorder.chance < recorder.steps.length) return result;
  if (game.undo === "turn" && result.value.match.turn !== match.turn) return result;
  const own = past[0]?.seat === seat ? past.slice(1 - MAX_UNDOS) : [];
  const taken = { match, seat, action: recorder.steps[0].action as Action };
  return { ok: true, value: { ...result.value, past: [...own, taken] } };
}

/** Whether `advance` would accept `UNDO` from this seat. */
export function canUndo<T extends GameTypes>(
  game: Game<T>,
  timeline: Timeline<NoInfer<T["state"]>>,
  seat: Seat,
): boolean {
  return timeline.past?.[0]?.seat === seat && undo(game, timeline, seat, false).ok;
}

function undo(game: Game, { match, past = [] }: Timeline, seat: Seat, fromLog: boolean): Result<Advanced> {
  const refused = checkSeat(match, seat);
  if (refused) return refused;
  const last = past.at(-1);
  if (!game.undo) return fail("no-undo", `${game.id} does not allow undo.`);
  if (last?.seat !== seat) {
    return fail("no-undo", `Seat ${seat} has nothing to take back: play has moved on, or chance has had its say.`);
  }
  if (game.view && !fromLog && revealedSecret(game, past)) {
    return fail("no-undo", "That action cannot be taken back, since it may have brought a secret out.");
  }
  const step: Step = {
    type: "action",
    label: UNDO.type,
    depth: 0,
    cause: null,
    events: [],
    stateAfter: last.match.state,
    seat,
    action: UNDO,
  };
  return { ok: true, value: { match: last.match, steps: [step], past: past.slice(0, -1) } };
}
