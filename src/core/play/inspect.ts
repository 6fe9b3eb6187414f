import type { LiveMatch } from "../model/engine-state.ts";
import type { Match } from "../model/match.ts";

/** The engine's own part of a match, for the layers that compare positions. They must not change it. */
export const engineOf = (match: Match): Readonly<LiveMatch["engine"]> => (match as LiveMatch).engine;

/** How many random words a match has drawn. An action that leaves this unchanged has only one possible result. */
export const chanceUsed = (match: Match): number => engineOf(match).random.drawn;

/** All that decides how a match goes on, apart from its state, the number of the turn and the generator. As JSON. */
export function positionOf(match: Match): unknown {
  const { active, current, phase, eliminated, choice, engine } = match as LiveMatch;
  return [active, current, phase, eliminated, choice, { ...engine, random: null, guesses: null }];
}

/** A match as a simulation of the same actions would have it: without the seats' guesses, which only `act` makes. */
export function comparable(match: Match): Match {
  const { guesses: _, ...engine } = engineOf(match);
  return { ...match, engine };
}
