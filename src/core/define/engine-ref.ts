// A game refers to the functions that tell what is legal in it. The online client finds them there and does not import
// them, so a page that has no rules does not load the engine. What only that client needs is added here, and not in the
// game, so a page that has no client does not load that.
import { copy } from "../json/json.ts";
import { type LiveMatch, withState } from "../model/engine-state.ts";
import type { Game } from "../model/game.ts";
import type { Match } from "../model/match.ts";
import type { legalActions } from "../play/legal.ts";
import type { openActions, promptFor, promptWith } from "../play/prompt.ts";
import { walkList } from "../play/walk-list.ts";
import type { Situation } from "../secrets/situation.ts";

export interface EngineRef {
  readonly legalActions: typeof legalActions;
  readonly openActions: typeof openActions;
  readonly promptWith: typeof promptWith;
}

export interface Engine extends Omit<EngineRef, "promptWith"> {
  readonly promptFor: typeof promptFor;
  /** The match of a situation, in a game that has no `view`. It has no seed, so it is not for playing on. */
  matchOf(situation: Situation): Match;
}

/** A symbol, so that a spread of the game keeps it and no list of its fields shows it. */
export const ENGINE_REF: unique symbol = Symbol.for("knockon.engine");

/** Undefined for a game that did not come from `rules.game`. */
export function engineFor(game: Game): Engine | undefined {
  const ref: EngineRef | undefined = Reflect.get(game, ENGINE_REF);
  return (
    ref && {
      ...ref,
      promptFor: (...given) => ref.promptWith(walkList, ...given),
      matchOf: (situation) => withState(situation as unknown as LiveMatch, copy(situation.view), { key: [], drawn: 0 }),
    }
  );
}
