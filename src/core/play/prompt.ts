// Builds an action one decision at a time, for screens and searches.

import { engineRef } from "../define/rulebook.ts";
import type { Game, GameTypes } from "../model/game.ts";
import type { Match, Seat } from "../model/match.ts";
import type { Result } from "../model/result.ts";
import { type OpenAction, openActionsWith, type Prompted, promptWith } from "./prompter.ts";

/** The types of action for which a seat has a legal input now. It lists no form. Throws if a rule does. */
export function openActions(game: Game, before: Match, seat: Seat): OpenAction[] {
  return openActionsWith(engineRef, game, before, seat);
}

/** Where `answers`, one for each prompt so far, lead in an action of this type. */
export function promptFor<T extends GameTypes>(
  game: Game<T>,
  before: Match<NoInfer<T["state"]>>,
  seat: Seat,
  type: string,
  answers: readonly unknown[] = [],
): Result<Prompted<T["action"]>> {
  return promptWith(engineRef, game, before, seat, type, answers);
}
