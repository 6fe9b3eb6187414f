import type { Action, Game } from "knockon";
import type { Bot } from "../bots/bot.ts";
import { consult } from "../bots/run-bot.ts";
import type { FromWorker, Reference, ToWorker } from "./messages.ts";

/** What differs between the kinds of worker, from the inside. */
export interface Host {
  send(message: FromWorker): void;
  game(source: string): Promise<Game>;
  bot(source: string): Promise<Bot>;
  describe(error: unknown): string;
}

const FREE_OFFERS = 200;
const OFFER_GAP_MS = 0.25;

const now = (): number => performance.now();

/** The worker's side of the clock. The host sends one request at a time. */
export function serve(host: Host): (request: ToWorker) => Promise<void> {
  const gameAt = cached(host.game);
  const botAt = cached(host.bot);
  return async (request) => {
    host.send({ type: "heard" });
    try {
      const game = await gameAt(request.game);
      const bot = await botAt(request.bot);
      if (request.type === "load") return host.send({ type: "loaded" });
      const started = (): void => host.send({ type: "started" });
      const observer = { started, offered: offerer(host), describe: host.describe };
      host.send({ type: "answered", verdict: await consult({ ...request.question, game, bot, now }, observer) });
    } catch (error) {
      host.send({ type: "unloadable", detail: error instanceof Error ? error.message : String(error) });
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
 * A bot may hang right after any offer, so none can be held back. One that keeps changing its mind is
 * slowed down instead, which spares the host a flood.
 */
function offerer(host: Host): (action: Action) => void {
  let count = 0;
  let last = 0;
  return (action) => {
    host.send({ type: "offered", action });
    if (++count > FREE_OFFERS) while (now() < last + OFFER_GAP_MS);
    last = now();
  };
}
