import type { Game, Match } from "knockon";
import { engineOf } from "../core/internal.ts";

/** Equal for matches that stand alike, whatever the turn's number and the generator's state. */
export function positionKey(game: Game, match: Match): string {
  const { state, active, current, phase, eliminated, choice, outcome } = match;
  const engine = engineOf(match);
  const flow = outcome ?? [active, current, phase, eliminated, choice, engine.order, engine.uses, engine.paused];
  return JSON.stringify([flow, game.key ? game.key(state) : state]);
}
