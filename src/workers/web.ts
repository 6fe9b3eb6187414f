// The entry point `knockon/bots/web`: `createClock` for the page, and `serveBots` for the worker's script.
import type { Game } from "knockon";
import type { Bot } from "../bots/bot.ts";
import { builtInBots } from "../bots/roster.ts";
import { quote } from "../core/internal.ts";
import { type ClockOf, createBotPool, type PoolOptions } from "./clock.ts";
import type { Connect, Reference } from "./messages.ts";
import { serve } from "./serve.ts";

export type { ThinkOptions } from "./clock.ts";

type Named = string | { readonly id: string };

/** The worker finds a game and a bot by their ids, so its script must know them. */
export type Clock = ClockOf<{ readonly game: Game; readonly bot: Named }>;

export interface ClockOptions extends PoolOptions {
  /** Starts a Web Worker whose script calls `serveBots`. */
  readonly spawn: () => Worker;
}

const refer = (named: Named): Reference => ({ source: typeof named === "string" ? named : named.id, revision: 0 });

/** A pool of Web Workers for bots. It has one worker unless `workers` says otherwise. */
export function createClock({ spawn, ...options }: ClockOptions): Clock {
  const connect: Connect = (events) => {
    const worker = spawn();
    worker.onmessage = ({ data }) => events.message(data);
    worker.onerror = (event) => {
      event.preventDefault();
      events.died("error", event.message || "The worker's script could not be loaded.");
    };
    return { send: (message) => worker.postMessage(message), kill: async () => worker.terminate() };
  };
  return createBotPool(
    connect,
    ({ game, bot }) => ({ rules: game, players: { game: refer(game), bot: refer(bot) } }),
    options,
  );
}

export interface ServeOptions {
  /** The games, or a function that loads one by its id. */
  readonly games: readonly Game[] | ((id: string) => Game | undefined | Promise<Game | undefined>);
  /** The built-in bots need not be listed. */
  readonly bots?: readonly Bot[];
}

/** Call this in the worker's script, before any `await`. */
export function serveBots({ games, bots = [] }: ServeOptions): void {
  const answer = serve({
    send: (message) => postMessage(message),
    game: async (id) => find("game", id, typeof games === "function" ? [await games(id)] : games),
    bot: async (id) => find("bot", id, [...bots, ...builtInBots]),
    describe: (error) => (error instanceof Error ? error.message : quote(error)),
  });
  addEventListener("message", ({ data }) => answer(data));
}

function find<T extends { id: string }>(kind: string, id: string, known: readonly (T | undefined)[]): T {
  const found = known.find((other) => other?.id === id);
  if (found) return found;
  const ids = known.flatMap((other) => other?.id ?? []);
  throw new Error(`The worker has no ${kind} ${quote(id)}.${ids.length > 0 ? ` It has: ${ids.join(", ")}.` : ""}`);
}
