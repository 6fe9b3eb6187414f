import type { Game, Match } from "knockon";
import { positionOf } from "../../core/internal.ts";

/** Equal for matches that stand alike, whatever the turn's number and the generator's state. */
export function positionKey(game: Game, match: Match): string {
  return JSON.stringify([match.outcome ?? positionOf(match), game.key ? game.key(match.state) : match.state]);
}
