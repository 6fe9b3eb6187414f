// The engine's only shortcut, which doubles the speed of playouts in games such as Connect Four. It must leave the
// match exactly as `runCascade` would, which test/core/generated.test.ts checks.
import { END_TURN, isPlainOrder, seatAfter } from "./flow.ts";
import type { Run } from "./run.ts";

/** Passes the turn at once if that is all that an action has left to do. False means that the cascade must run. */
export function passTurnDirectly({ compiled, match, pending }: Run): boolean {
  if (!compiled.quiet || compiled.simultaneous || match.outcome !== null) return false;
  if (pending.due !== END_TURN || pending.nextSeat !== null || !isPlainOrder(match)) return false;
  pending.due = 0;
  match.turn++;
  match.current = seatAfter(match, match.current);
  match.active = [match.current];
  return true;
}
