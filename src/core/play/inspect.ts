// Lets bots and the lab read the engine's part of a match without knowing its shape.
import { compiledOf } from "../define/compile.ts";
import type { LiveMatch } from "../model/engine-state.ts";
import type { Game } from "../model/game.ts";
import type { Action, Match, Seat } from "../model/match.ts";
import type { Result } from "../model/result.ts";
import { forkState, type Random } from "../random/random.ts";
import { checkAction } from "./legal.ts";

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

/** Checks an action as `act` would, without taking it. */
export function checkLegal(game: Game, match: Match, seat: Seat, action: unknown): Result<Action> {
  return checkAction(compiledOf(game), match as LiveMatch, seat, action);
}

/** The same match, with other random numbers from here on. */
export function withOtherChance(match: Match, random: Random): Match {
  return { ...match, engine: { ...engineOf(match), random: forkState(random) } };
}

/**
 * Gives a sample that has drawn no random number other ones, in place. Each `serial` above 0 gives its own, since the
 * generator is a cipher, and `forkState` leaves the rest of its key at 0.
 */
export function renewChance(match: Match, serial: number): void {
  const { random } = engineOf(match);
  random.key = [random.key[0], random.key[1], serial, 0, 0, 0, 0, 0];
}
