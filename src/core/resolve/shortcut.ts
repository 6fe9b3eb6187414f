// The engine's only shortcut, which doubles the speed of playouts in games such as Connect Four. It must leave the
// match exactly as `closeStep` and `runCascade` would, which test/core/generated.test.ts checks. It calls nothing of
// flow.ts, since V8 has inlined all that it will by the time that it gets here.
import type { Seat } from "../model/match.ts";
import { END_TURN } from "./flow.ts";
import type { Run } from "./run.ts";

/** For each seat, the list of it alone. Only simulations share these, since a caller may change what `act` gives. */
const ALONE: (readonly Seat[])[] = [];

/** In a quiet game, closes an action's step and passes the turn, if that is all that is left to do. False means that nothing was done. */
export function passTurnDirectly({ match, pending, recorder }: Run): boolean {
  if (match.outcome !== null || pending.due !== END_TURN || pending.nextSeat !== null) return false;
  const { direction, extra, skips } = match.engine.order;
  if (match.eliminated.length + extra.length + skips.length > 0) return false;
  recorder?.close(match);
  pending.due = 0;
  match.turn++;
  const next = match.current + direction;
  const seat = next === match.seats ? 0 : next < 0 ? match.seats - 1 : next;
  match.current = seat;
  ALONE[seat] ??= [seat];
  match.active = recorder === null ? ALONE[seat] : [seat];
  return true;
}
