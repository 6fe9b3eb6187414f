import { isCount } from "../define/compile.ts";
import { isObject, quote } from "../json/json.ts";
import type { Game, GameTypes } from "../model/game.ts";
import type { Action, GameEvent, Played, Seat } from "../model/match.ts";
import { fail, type Result } from "../model/result.ts";
import { type Advanced, advanceLogged } from "./advance.ts";
import { start } from "./play.ts";

export interface RecordedAction extends Action {
  readonly seat: Seat;
  /** Why it was taken for the seat, if it was: "timeout", "deadline" or a bot's reason. A replay does not read it. */
  readonly fallback?: string;
}

/** All that is needed to play a match again. */
export interface MatchRecord {
  readonly format: 1;
  /** The game's id and version. */
  readonly game: string;
  readonly version: number;
  readonly seats: number;
  readonly seed: string;
  /** As given to `start`. */
  readonly options?: unknown;
  readonly actions: readonly RecordedAction[];
}

/** `steps` joins every list end to end, and a `cause` counts from the start of its own list. */
export interface Replayed<State = unknown, Event = GameEvent> extends Advanced<State, Event> {
  /** The match and its steps after the setup, then after each action. */
  readonly history: readonly Played<State, Event>[];
}

export function makeRecord(
  game: Game,
  { seats = game.seats.min, seed, options }: { seats?: number; seed: string; options?: unknown },
  actions: readonly RecordedAction[],
): MatchRecord {
  return { format: 1, game: game.id, version: game.version, seats, seed, options: options ?? {}, actions };
}

/** Checks the shape of a value read from a file or the network. `replay` checks the rest. */
export function parseRecord(value: unknown): Result<MatchRecord> {
  const bad = (field: string, must: string, is: unknown): Result<never> =>
    fail("bad-record", `The record's ${field} must be ${must}, but is ${is === undefined ? "missing" : quote(is)}.`);
  if (!isObject(value) || Array.isArray(value)) return bad("top level", "an object", value);
  if (isCount(value.format, 2)) {
    return fail(
      "newer-format",
      `The record is in format ${value.format}, and this Knockon reads format 1. Upgrade Knockon.`,
    );
  }
  if (value.format !== 1) return bad("format", "1", value.format);
  for (const field of ["game", "seed"]) if (typeof value[field] !== "string") return bad(field, "text", value[field]);
  for (const field of ["version", "seats"])
    if (!isCount(value[field], 0)) return bad(field, "a whole number", value[field]);
  if (!Array.isArray(value.actions)) return bad("actions", "a list", value.actions);
  const wrong = value.actions.findIndex((action) => !isCount(action?.seat, 0) || typeof action.type !== "string");
  if (wrong >= 0) return bad(`actions[${wrong}]`, "{ seat, type, input }", value.actions[wrong]);
  return { ok: true, value: value as unknown as MatchRecord };
}

/** Plays a record again. It gives the same steps on any machine. */
export function replay<T extends GameTypes>(
  game: Game<T>,
  record: MatchRecord,
): Result<Replayed<T["state"], T["event"]>> {
  const parsed = parseRecord(record);
  if (!parsed.ok) return parsed;
  if (record.game !== game.id)
    return fail("wrong-game", `The record is of ${quote(record.game)}, not of "${game.id}".`);
  if (record.version !== game.version) {
    return fail(
      "wrong-version",
      `The record is of version ${record.version} of ${game.id}, and these rules are version ${game.version}.`,
    );
  }
  let last: Result<Advanced> = start<GameTypes>(game, record);
  const history: Played[] = [];
  for (let i = 0; last.ok; i++) {
    history.push({ match: last.value.match, steps: last.value.steps });
    if (i === record.actions.length) {
      return { ok: true, value: { ...last.value, steps: history.flatMap(({ steps }) => steps), history } };
    }
    last = advanceLogged<GameTypes>(game, last.value, record.actions[i].seat, record.actions[i]);
  }
  const where = history.length === 0 ? "setup" : `actions[${history.length - 1}]`;
  return fail(
    "bad-record",
    `The record's ${where} was refused (${last.error.code}): ${last.error.message}`,
    last.error.cause,
  );
}
