// Pure functions that take a match from one version to the next: the engine's state, plus the clocks.

import { type Advanced, advance, type Game, type Result, start, type Timeline, UNDO } from "knockon";
import { isNewDecision } from "../../protocol/decisions.ts";
import type { ClockRule } from "../../protocol/messages.ts";
import type { ActionRow, NewMatch } from "../store/schema.ts";

/** What a seat that has used up its bank gets for each later action. */
const EMPTY_BANK_MS = 1000;

/** The clocks at one moment. They run for the active seats. */
interface ClockReading {
  readonly at: number;
  readonly left: readonly number[];
}

/** A match and its clocks at one version. It is JSON, and follows from the log alone, so all nodes agree on it. */
export interface Position extends Timeline {
  readonly version: number;
  /** For each seat, the version at which its present decision began. */
  readonly since: readonly number[];
  readonly clock: (ClockReading & { readonly past: readonly ClockReading[] }) | null;
}

/** A position, and the steps that led to it. */
export interface Transition {
  readonly position: Position;
  readonly steps: Advanced["steps"];
}

export type TimedAction = Pick<ActionRow, "seat" | "at" | "waited_ms" | "fallback"> & {
  readonly action: { readonly type: string };
};

export const clockRuleOf = (row: NewMatch): ClockRule | null => (row.clock === null ? null : JSON.parse(row.clock));

export function firstPosition(game: Game, row: NewMatch): Result<Transition> {
  const started = start(game, { seats: row.seats, seed: row.seed, options: JSON.parse(row.options) });
  if (!started.ok) return started;
  const { match, steps } = started.value;
  const rule = clockRuleOf(row);
  const each = (value: number): number[] => new Array<number>(row.seats).fill(value);
  const clock = rule && { at: row.started_at ?? 0, left: each(rule.moveMs ?? rule.bankMs ?? 0), past: [] };
  return { ok: true, value: { position: { version: 0, match, past: [], since: each(0), clock }, steps } };
}

export function nextPosition(
  game: Game,
  rule: ClockRule | null,
  before: Position,
  played: TimedAction,
): Result<Transition> {
  const advanced = advance(game, before, played.seat, played.action as never);
  if (!advanced.ok) return advanced;
  const { match, steps, past = [] } = advanced.value;
  const version = before.version + 1;
  const since = before.since.map((old, seat) =>
    isNewDecision(before.match, match, seat, played.seat) ? version : old,
  );
  const after = { version, match, past, since, clock: null };
  const position = rule ? { ...after, clock: runClock(rule, before, after, played) } : after;
  return { ok: true, value: { position, steps } };
}

function runClock(rule: ClockRule, before: Position, after: Position, played: TimedAction): Position["clock"] {
  const { seat, at } = played;
  // The clocks stop when the action arrives, and start again when it is played.
  const arrivedAt = at - (played.waited_ms ?? 0);
  const readings = before.clock?.past ?? [];
  const earlier = played.action.type === UNDO.type ? readings.at(-1) : undefined;
  if (earlier) {
    // The others get their time back, and the seat pays for all of it, so undo never gains time.
    const left = earlier.left.with(seat, Math.max(0, earlier.left[seat] - Math.max(0, arrivedAt - earlier.at)));
    return { at, left, past: readings.slice(0, -1) };
  }
  const charged = timeLeft(before, arrivedAt) as number[];
  const left = charged.map((ms, other) => {
    if (rule.moveMs !== undefined) return after.since[other] === after.version ? rule.moveMs : ms;
    if (other !== seat) return ms;
    const turnOver = after.match.turn !== before.match.turn || !after.match.active.includes(seat);
    return Math.max(ms + (turnOver ? (rule.incrementMs ?? 0) : 0), ms === 0 ? EMPTY_BANK_MS : 0);
  });
  const undoable = after.past?.length ?? 0;
  return { at, left, past: undoable === 0 ? [] : [...readings, { at, left: charged }].slice(-undoable) };
}

export function timeLeft({ clock, match }: Position, now: number): number[] | undefined {
  const spent = Math.max(0, now - (clock?.at ?? 0));
  return clock?.left.map((ms, seat) => (match.active.includes(seat) ? Math.max(0, ms - spent) : ms));
}

/** When the first running clock runs out. */
export function deadlineOf({ clock, match }: Position): number | null {
  if (!clock || match.active.length === 0) return null;
  return clock.at + Math.min(...match.active.map((seat) => clock.left[seat]));
}
