// A game refers to the functions that tell what is legal in it. The online client finds them there and does not import
// them, so a page that has no rules does not load the engine. What only that client needs is added here, and not in the
// game, so a page that has no client does not load that.
import { copy } from "../json/json.ts";
import { type LiveMatch, withState } from "../model/engine-state.ts";
import type { Game } from "../model/game.ts";
import type { Match, Seat } from "../model/match.ts";
import type { Result } from "../model/result.ts";
import type * as Inputs from "../play/inputs.ts";
import type * as Legal from "../play/legal.ts";
import { type OpenAction, openActionsWith, type Prompted, promptWith } from "../play/prompter.ts";
import type { Situation } from "../secrets/situation.ts";
import type { compiledOf } from "./compile.ts";

export interface EngineRef
  extends Pick<typeof Legal, "legalActions" | "offeredTo" | "aboutFor" | "checkAction">,
    Pick<typeof Inputs, "choicesOf" | "hasInput" | "withForm"> {
  readonly compiledOf: typeof compiledOf;
}

export interface Engine extends Pick<EngineRef, "legalActions"> {
  openActions(game: Game, match: Match, seat: Seat): OpenAction[];
  promptFor(game: Game, match: Match, seat: Seat, type: string, answers?: readonly unknown[]): Result<Prompted>;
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
      legalActions: ref.legalActions,
      openActions: (...given) => openActionsWith(ref, ...given),
      promptFor: (...given) => promptWith(ref, ...given),
      matchOf: (situation) => withState(situation as unknown as LiveMatch, copy(situation.view), { key: [], drawn: 0 }),
    }
  );
}
