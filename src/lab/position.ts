import type { Game, Match } from "knockon";
import type { LiveMatch } from "../core/internal.ts";

/** Equal for matches that stand alike, whatever the turn's number and the generator's state. */
export function positionKey(game: Game, match: Match): string {
  const { state, active, current, phase, eliminated, choice, outcome, engine } = match as LiveMatch;
  const flow = outcome ?? [active, current, phase, eliminated, choice, engine.order, engine.uses, engine.paused];
  return JSON.stringify([flow, game.key ? game.key(state) : state]);
}

/** How much randomness a match has used. */
export const drawnIn = (match: Match): number => (match as LiveMatch).engine.random.drawn;
