import { type Action, createRandom, type Game, imagine, type Situation } from "knockon";
import { checkAction, compiledOf, copy, equal, isObject, sampleMatch } from "../core/internal.ts";

export interface Legality {
  /** The bot's own list, which it may sort or change. */
  readonly legal: Action[];
  /** The legal action that a bot means, or null. The same action twice in a row gives the same object. */
  accept(action: unknown): Action | null;
}

/** Listing and checking actions draws nothing. */
const UNUSED = createRandom("");

/** Checks a bot's actions against the list given or, with none, against the rules, on a match that the bot cannot change. */
export function legalityFor(game: Game, situation: Situation, listed: readonly Action[] | undefined): Legality {
  const seat = situation.seat ?? 0;
  const match = listed ? null : sampleMatch(game, situation, UNUSED);
  let last: Action | null = null;
  return {
    legal: listed ? copy(listed as Action[]) : imagine(game, situation, UNUSED).legalActions(seat),
    accept(action) {
      if (!isObject(action)) return null;
      const isIt = ({ type, input }: Action): boolean => type === action.type && equal(input, action.input ?? null);
      if (last !== null && isIt(last)) return last;
      const checked = match && checkAction(compiledOf(game), match, seat, action);
      const found = checked?.ok ? copy(checked.value) : listed?.find(isIt);
      if (found) last = found;
      return found ?? null;
    },
  };
}
