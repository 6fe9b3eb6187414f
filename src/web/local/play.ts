import type { Game, MatchRecord } from "knockon";
import { createClock } from "knockon/bots/web";
import { type MatchClient, playLocally } from "knockon/client";
import { botMistake } from "../../text/bot-mistake.ts";
import { note, reportingMistakes } from "../authored/mistakes.ts";
import { preferences } from "../preferences.ts";
import { watchStored } from "../storage.ts";
import { replaceable } from "./replaceable.ts";
import { localMatches, type SavedMatch } from "./saved.ts";

const MIN_MS = 700;

/**
 * Goes on with a saved match, saving it after each action, until `signal` aborts. The saved match is the true one:
 * when another tab changes it, this one starts again from there.
 */
export function resume(game: Game, saved: SavedMatch, signal: AbortSignal): MatchClient {
  const clock = createClock({
    spawn: () => new Worker(new URL("./bot-worker.ts", import.meta.url), { type: "module" }),
  });
  const storedActions = (): string | undefined => JSON.stringify(localMatches.get(saved.id)?.record.actions);
  let known = storedActions();

  function play(from: MatchRecord): MatchClient {
    let started: MatchClient | undefined;
    started = playLocally(game, {
      seats: saved.seats,
      record: from,
      save(record) {
        if (!started || catchUp()) return;
        known = JSON.stringify(record.actions);
        const { status, history } = started.get();
        localMatches.put({ ...saved, record, over: status === "over", outcome: history.at(-1)?.situation.outcome });
      },
      async think({ seat, maxMs = Number.POSITIVE_INFINITY, ...turn }) {
        const decision = await clock.think({
          ...turn,
          game,
          seed: String(Math.random()),
          timeMs: Math.min(saved.seats[seat].timeMs as number, maxMs),
          minMs: Math.min(MIN_MS / preferences().speed, maxMs),
        });
        if (decision.fallback === "error" && decision.detail) note({ mistake: botMistake(decision.detail) });
        return decision;
      },
    });
    return saved.rules ? reportingMistakes(started) : started;
  }

  function catchUp(): boolean {
    const stored = localMatches.get(saved.id);
    if (!stored || storedActions() === known) return false;
    known = storedActions();
    replace(play(stored.record));
    return true;
  }

  const { client, replace } = replaceable(play(saved.record));
  const unwatch = watchStored(catchUp);
  // A worker that fails to load shows as a fallback at the bot's first turn.
  for (const { bot } of saved.seats) if (bot) clock.warm({ game, bot }).catch(() => {});
  signal.addEventListener("abort", () => {
    unwatch();
    client.close();
    void clock.close();
  });
  return client;
}
