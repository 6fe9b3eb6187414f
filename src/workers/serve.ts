// The worker's side of the pool: loads a game and a bot, runs the bot, and reports to the host.
import type { Action, Game } from "knockon";
import type { Bot } from "../bots/bot.ts";
import { consult } from "../bots/run-bot.ts";
import type { FromWorker, Reference, ToWorker } from "./messages.ts";

/** What the worker's code needs from its platform, which is Node or a browser. */
export interface Platform {
  send(message: FromWorker): void;
  game(source: string): Promise<Game>;
  bot(source: string): Promise<Bot>;
  describe(error: unknown): string;
  /** The latest value of `Link.allow`. */
  readonly allowedMs?: () => number;
}

const FREE_OFFERS = 200;
const OFFER_GAP_MS = 0.25;

const now = (): number => performance.now();

/** Makes the function that handles a request inside a worker. The pool sends one request at a time. */
export function serve(platform: Platform): (request: ToWorker) => Promise<void> {
  const gameAt = cached(platform.game);
  const botAt = cached(platform.bot);
  return async (request) => {
    platform.send({ type: "acknowledged" });
    try {
      const game = await gameAt(request.game);
      const bot = await botAt(request.bot);
      if (request.type === "load") {
        await bot.preload?.(game);
        return platform.send({ type: "loaded" });
      }
      const started = (): void => platform.send({ type: "started" });
      const observer = {
        started,
        offered: offerSender(platform),
        describe: platform.describe,
        allowedMs: platform.allowedMs,
      };
      platform.send({ type: "answered", verdict: await consult({ ...request.question, game, bot, now }, observer) });
    } catch (error) {
      platform.send({ type: "unloadable", detail: error instanceof Error ? error.message : String(error) });
    }
  };
}

function cached<T>(load: (source: string) => Promise<T>): (reference: Reference) => Promise<T> {
  const known = new Map<string, { revision: number; value: T }>();
  return async ({ source, revision }) => {
    let entry = known.get(source);
    if (entry?.revision !== revision) entry = { revision, value: await load(source) };
    known.set(source, entry);
    return entry.value;
  };
}

/**
 * Sends each offer at once, because the bot may hang right after it. A bot that offers very often is slowed
 * down instead, so that it cannot flood the host with messages.
 */
function offerSender(platform: Platform): (action: Action) => void {
  let count = 0;
  let last = 0;
  return (action) => {
    platform.send({ type: "offered", action });
    if (++count > FREE_OFFERS) while (now() < last + OFFER_GAP_MS);
    last = now();
  };
}
