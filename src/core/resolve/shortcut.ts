// The engine's only shortcut, which doubles the speed of playouts in games such as Connect Four. It must leave the
// match exactly as `closeStep` and `runCascade` would, which test/core/generated.test.ts checks.
import { END_TURN, isPlainOrder, seatAfter } from "./flow.ts";
import type { Run } from "./run.ts";

/** Closes an action's step and passes the turn, if that is all that is left to do. False means that nothing was done. */
export function passTurnDirectly({ compiled, match, pending, recorder }: Run): boolean {
  if (!compiled.quiet || match.outcome !== null) return false;
  if (pending.due !== END_TURN || pending.nextSeat !== null || !isPlainOrder(match)) return false;
  recorder?.close(match);
  pending.due = 0;
  match.turn++;
  match.current = seatAfter(match, match.current);
  match.active = [match.current];
  return true;
}
