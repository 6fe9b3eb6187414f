// Pure functions that take a match from one version to the next: the engine's state, the decisions and the clocks.

import { type Advanced, advance, type Game, type Result, start } from "knockon";
import { advanceLogged } from "../../core/internal.ts";
import { type Due, dueFor } from "../../host/deadlines.ts";
import { firstHosted, type Logged, nextHosted } from "../../host/decisions.ts";
import type { ClockRule } from "../../protocol/messages.ts";
import type { ActionRow, NewMatch } from "../store/schema.ts";
import { type Clocked, firstClocks, nextClocks, timeUpAt } from "./clocks.ts";

export { timeLeft } from "./clocks.ts";

/** A match and its clocks at one version. It is JSON, and follows from the log alone, so all nodes agree on it. */
export type Position = Clocked;

/** A position, and the steps that led to it. */
export interface Transition {
  readonly position: Position;
  readonly steps: Advanced["steps"];
}

export interface TimedAction extends Logged, Pick<ActionRow, "waited_ms"> {
  /** Whether it is read from the log or comes from the clock. Such an action may do what a player's may not. */
  readonly trusted?: boolean;
}

export const clockRuleOf = (row: NewMatch): ClockRule | null => (row.clock === null ? null : JSON.parse(row.clock));

export function firstPosition(game: Game, row: NewMatch): Result<Transition> {
  const started = start(game, { seats: row.seats, seed: row.seed, options: JSON.parse(row.options) });
  if (!started.ok) return started;
  const { match, steps } = started.value;
  const rule = clockRuleOf(row);
  const at = row.started_at ?? 0;
  const position = { ...firstHosted(game, match, row.seed, at), clock: rule && firstClocks(rule, row.seats, at) };
  return { ok: true, value: { position, steps } };
}

export function nextPosition(
  game: Game,
  rule: ClockRule | null,
  before: Position,
  played: TimedAction,
): Result<Transition> {
  const advanced = (played.trusted ? advanceLogged : advance)(game, before, played.seat, played.action as never);
  if (!advanced.ok) return advanced;
  const after = nextHosted(game, before, advanced.value, played);
  const clock = rule && nextClocks(game, rule, before, after, played, played.at - (played.waited_ms ?? 0));
  return { ok: true, value: { position: Object.assign(after, { clock }), steps: advanced.value.steps } };
}

/** What falls due next for each active seat. `isAnsweredFor` says who gets automatic answers. */
export const duesOf = (position: Position, isAnsweredFor: (seat: number) => boolean): Due[] =>
  position.match.active.map((seat) => dueFor(position, seat, timeUpAt(position, seat), isAnsweredFor(seat)));

/** When a node must next have the match in memory, to act for a seat. */
export function deadlineOf(position: Position): number | null {
  if (!position.clock && !position.match.choice) return null;
  const at = Math.min(...duesOf(position, () => true).map((due) => due.at));
  return Number.isFinite(at) ? Math.ceil(at) : null;
}
