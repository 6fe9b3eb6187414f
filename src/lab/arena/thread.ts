import { isAbsolute } from "node:path";
import { type Failure, KnockonError } from "knockon";
import { runBot } from "knockon/bots";
import { type Clock, createClock, type LoadedBot, type LoadedGame, loadBot, loadGame } from "knockon/bots/node";
import { placeOf } from "../../node/place.ts";
import type { Plan, Sources } from "./plan.ts";
import { type GameResult, playGame } from "./play.ts";
import { Schedule } from "./schedule.ts";

export interface Batch {
  readonly plan: Plan;
  readonly sources: Sources;
  readonly first: number;
  readonly count: number;
}

export interface Task extends Batch {
  /** Puts shipped bots on the clock too. */
  readonly guarded: boolean;
  /** Shared with the host: how many times the thread has moved on, and the milliseconds that it may now take. */
  readonly pulse: Int32Array;
}

/** An error loses its class between threads, so it travels as data. */
export type Answer = { results: GameResult[]; ms: number } | { failure: Failure };

const LOAD_MS = 120_000;
const RULES_MS = 10_000;

const games = new Map<string, LoadedGame>();
const bots = new Map<string, LoadedBot>();
const clocks = new Map<string, Clock>();
let latest: { key: string; schedule: Schedule } | undefined;

async function cached<T>(cache: Map<string, T>, key: string, make: () => T | Promise<T>): Promise<T> {
  if (!cache.has(key)) cache.set(key, await make());
  return cache.get(key) as T;
}

/**
 * Plays whole games. A shipped bot thinks right here, which costs no messages. A user's bot thinks
 * on a clock of its own, in another thread, where it can hang, exit or run out of memory and harm nobody.
 */
export default async function playBatch({ plan, sources, first, count, guarded, pulse }: Task): Promise<Answer> {
  const allow = (ms: number): void => {
    Atomics.store(pulse, 1, Math.min(ms, 2 ** 31 - 1));
    Atomics.add(pulse, 0, 1);
  };
  try {
    allow(LOAD_MS);
    const game = await cached(games, sources.game, () => loadGame(sources.game));
    const players: { bot: LoadedBot; clock: Clock | null }[] = [];
    for (const source of sources.bots) {
      const bot = await cached(bots, source, () => loadBot(source));
      const clocked = guarded || isAbsolute(source);
      players.push({ bot, clock: clocked ? await cached(clocks, source, () => createClock({ workers: 1 })) : null });
    }
    const key = JSON.stringify(plan);
    if (latest?.key !== key) latest = { key, schedule: new Schedule(plan) };

    const began = performance.now();
    const results: GameResult[] = [];
    for (let number = first; number < first + count; number++) {
      allow(RULES_MS);
      const think: Parameters<typeof playGame>[0]["think"] = async (place, question) => {
        const { bot, clock } = players[place];
        allow((clock ? LOAD_MS : RULES_MS) + (question.timeMs ?? 5 * (question.iterations ?? 0)));
        const decision = await (clock?.think({ ...question, game, bot }) ??
          runBot({ ...question, game: game.game, bot: bot.bot, now: () => performance.now() }));
        allow(RULES_MS);
        return decision;
      };
      results.push(await playGame({ game: game.game, plan, schedule: latest.schedule, think }, number));
    }
    return { results, ms: performance.now() - began };
  } catch (error) {
    if (!(error instanceof KnockonError)) throw error;
    const place = error.code === "bad-file" ? "" : placeOf(error.cause);
    return { failure: { code: error.code, message: place + error.message } };
  }
}
