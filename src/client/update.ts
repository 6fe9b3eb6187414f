import type { Game } from "../core/game.ts";
import type { Played, Seat } from "../core/match.ts";
import { situationFor } from "../core/situation.ts";
import { stepsFor } from "../core/view.ts";
import type { Update } from "./client.ts";

/** Throws if the game's `view` or `viewEvent` does. */
export function updateFor(game: Game, { match, steps }: Played, version: number, seat: Seat | null): Update {
  return { version, steps: stepsFor(game, steps, seat), situation: situationFor(game, match, seat) };
}
