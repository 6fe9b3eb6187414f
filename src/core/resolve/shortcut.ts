// The engine's only shortcut, which doubles the speed of playouts in games such as Connect Four. It must leave the
// match exactly as `runCascade` would, which test/core/generated.test.ts checks. It calls nothing of flow.ts, since V8
// has inlined all that it will by the time that it gets here.
import { ALONE, END_TURN } from "./flow.ts";
import type { Run } from "./run.ts";

/** Whether a step that has closed has set nothing off, and a change of turn would not either. */
export function isSettled({ agenda, paused, hearing, phase, compiled }: Run): boolean {
  if (agenda.length > 0 || paused !== null || phase.simultaneous === true || compiled.limitedByTurns === true)
    return false;
  return hearing.turnEnded === undefined && hearing.turnStarted === undefined;
}

/** In a run that is settled, passes the turn if that is all that is left to do. False means that nothing was done. */
export function passTurnDirectly({ match, pending, recorder }: Run): boolean {
  if (match.outcome !== null || pending.due !== END_TURN || pending.nextSeat !== null) return false;
  const { direction, extra, skips } = match.engine.order;
  if (match.eliminated.length + extra.length + skips.length > 0) return false;
  pending.due = 0;
  match.turn++;
  const next = match.current + direction;
  const seat = next === match.seats ? 0 : next < 0 ? match.seats - 1 : next;
  match.current = seat;
  ALONE[seat] ??= [seat];
  match.active = recorder === null ? ALONE[seat] : [seat];
  return true;
}
