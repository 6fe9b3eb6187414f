// The rules about a seat's decision that the server, local play and remote bots must agree on.
import type { Flow, Seat } from "knockon";
import type { ClockRule } from "./messages.ts";

/**
 * Whether an action by `actor` has replaced the decision that `seat` faced. If so, an action chosen before it is
 * stale, and a bot must think again. In a simultaneous turn, another seat's action leaves the decision as it is.
 */
export function isNewDecision(before: Flow, after: Flow, seat: Seat, actor: Seat | undefined): boolean {
  const active = after.active.includes(seat);
  if (seat === actor || active !== before.active.includes(seat)) return true;
  return active && (after.turn !== before.turn || after.phase !== before.phase || !!(after.choice ?? before.choice));
}

/** The most that a bot may spend on one action, of the time that its seat has left. A bank has to last the match. */
export const botShare = (rule: ClockRule | null | undefined, leftMs: number): number =>
  leftMs / (rule?.moveMs ? 2 : 20);
