import type { Action, Game, Match, Seat } from "knockon";
import { listUpTo, traitsOf } from "../../core/internal.ts";

const MAX_LISTED = 1000;

/** How many actions a seat has and, unless they are many, the actions. A form with `refuse` is counted only so far. */
export function branchesOf(game: Game, match: Match, seat: Seat): { actions: Action[]; count: number } {
  const counted = traitsOf(game).forms ? listUpTo(game, match, seat, 0) : null;
  return counted && counted.count > MAX_LISTED ? counted : listUpTo(game, match, seat, MAX_LISTED);
}
