import type { Game } from "knockon";
import { createClock } from "knockon/bots/web";
import { type MatchClient, playLocally } from "knockon/client";
import { preferences } from "../preferences.ts";
import { localMatches, type SavedMatch } from "./saved.ts";

const MIN_MS = 700;

/** Goes on with a saved match, saving it after each action, until `signal` aborts. */
export function resume(game: Game, saved: SavedMatch, signal: AbortSignal): MatchClient {
  const clock = createClock({
    spawn: () => new Worker(new URL("./bot-worker.ts", import.meta.url), { type: "module" }),
  });
  let client: MatchClient | undefined;
  client = playLocally(game, {
    seats: saved.seats,
    record: saved.record,
    save: (record) => client && localMatches.put({ ...saved, record, over: client.get().status === "over" }),
    think: ({ seat, ...turn }) =>
      clock.think({
        ...turn,
        game,
        seed: String(Math.random()),
        timeMs: saved.seats[seat].timeMs,
        minMs: MIN_MS / preferences().speed,
      }),
  });
  // A worker that fails to load shows as a fallback at the bot's first turn.
  for (const { bot } of saved.seats) if (bot) clock.warm({ game, bot }).catch(() => {});
  signal.addEventListener("abort", () => {
    client.close();
    void clock.close();
  });
  return client;
}
