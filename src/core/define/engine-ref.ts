// A game refers to the functions that tell what is legal in it. The online client finds them there and does not import
// them, so a page that has no rules does not load the engine.
import type { Game } from "../model/game.ts";
import type { Match } from "../model/match.ts";
import type { legalActions } from "../play/legal.ts";
import type { openActions, promptFor } from "../play/prompt.ts";
import type { Situation } from "../secrets/situation.ts";

export interface EngineRef {
  readonly legalActions: typeof legalActions;
  readonly openActions: typeof openActions;
  readonly promptFor: typeof promptFor;
  /** The match of a situation, in a game that has no `view`. */
  matchOf(game: Game, situation: Situation): Match;
}

/** A symbol, so that a spread of the game keeps it and no list of its fields shows it. */
export const ENGINE_REF: unique symbol = Symbol.for("knockon.engine");

/** Undefined for a game that did not come from `rules.game`. */
export const engineRefOf = (game: Game): EngineRef | undefined => Reflect.get(game, ENGINE_REF);
