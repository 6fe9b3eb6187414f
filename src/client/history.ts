// Builds a viewer's history: from a whole match in local play and replays, and from the server's patches online.
import { type Game, type Played, type Seat, situationFor, stepsFor } from "knockon";
import type { PackedUpdate } from "../protocol/messages.ts";
import { applyUpdate } from "../protocol/patch.ts";
import type { Update } from "./client.ts";

/** A `fallback` field, or none. A record's may have been edited by hand. */
export const noted = (fallback: unknown): { fallback?: string } => (typeof fallback === "string" ? { fallback } : {});

/** Throws if the game's `view` or `viewEvent` does. */
export function updateFor(
  game: Game,
  { match, steps }: Played,
  version: number,
  seat: Seat | null,
  fallback?: string | null,
): Update {
  return {
    version,
    steps: stepsFor(game, steps, seat),
    situation: situationFor(game, match, seat),
    ...noted(fallback),
  };
}

/** The history with the server's updates unpacked and appended. */
export function appendUpdates(history: readonly Update[], updates: readonly PackedUpdate[]): readonly Update[] {
  if (updates.length === 0) return history;
  const longer = [...history];
  for (const update of updates)
    longer.push({
      version: update.version,
      ...applyUpdate(longer.at(-1)?.situation ?? null, update),
      ...noted(update.fallback),
    });
  return longer;
}
