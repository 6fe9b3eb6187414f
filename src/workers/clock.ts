// Runs bots in workers under a time limit, on any platform. The public API calls this a `Clock`. It is a pool of
// workers, and has nothing to do with a match's clocks.

import { type Game, KnockonError } from "knockon";
import type { Decision } from "../bots/bot.ts";
import { MAX_TIME_MS } from "../bots/budget.ts";
import { checkQuestion, decide, type Question } from "../bots/run-bot.ts";
import { quote } from "../core/internal.ts";
import { sleep } from "../host/sleep.ts";
import type { Connect, GameAndBot, ToWorker } from "./messages.ts";
import { type Claim, WorkerPool } from "./pool.ts";
import type { Report } from "./worker-handle.ts";

/** On a shared pool the machine is often busy, and replacing a worker that was merely late would make it busier. */
const SHARED_GRACE_MS = 250;

export interface ThinkOptions extends Question {
  /** The decision comes no sooner than this after the call. The worker is free meanwhile. */
  readonly minMs?: number | undefined;
  /** Gives up the turn: `think` rejects with the signal's reason. */
  readonly signal?: AbortSignal | undefined;
}

/** Runs bots in workers, under a hard limit. `Players` is how a game and a bot are named. */
export interface ClockOf<Players> {
  /** Ends in a legal action whatever the bot does. It rejects only for bad arguments, an abort or `close`. */
  think(options: Players & ThinkOptions): Promise<Decision>;
  /** Loads a game and a bot ahead of their first turn. It rejects if they cannot be loaded. */
  warm(players: Players): Promise<void>;
  /** Ends the workers. Turns that are still open reject with the code "clock-closed". */
  close(): Promise<void>;
}

/** A `Clock` as the server uses it, for many matches at once. */
export interface BotPool<Players> extends ClockOf<Players> {
  think(options: Players & ThinkOptions & { readonly claim?: Claim }): Promise<Decision>;
  /** How many turns are waiting for a worker. */
  queued(): number;
}

export interface PoolOptions {
  /** How many bots may think at once. Further turns queue. */
  readonly workers?: number | undefined;
  /** How long a worker may take to start and to load a game and a bot. 30,000 by default. */
  readonly loadMs?: number | undefined;
}

export function checkSetting(name: string, value: number, least: number, most: number): void {
  if (typeof value === "number" && value >= least && value <= most) return;
  throw new KnockonError("bad-setting", `${name} must be from ${least} to ${most}, not ${quote(value)}.`);
}

/** A budget in iterations promises no time, but a bot that hangs must still be stopped. */
function limitOf({ timeMs, iterations = 0 }: Question): number {
  return timeMs ?? Math.min(5000 + 5 * iterations, MAX_TIME_MS);
}

export function createBotPool<Players>(
  connect: Connect,
  identify: (players: Players) => { rules: Game; players: GameAndBot },
  { workers = 1, loadMs = 30_000 }: PoolOptions,
  preferredSize?: () => number,
): BotPool<Players> {
  checkSetting("workers", workers, 1, 1024);
  checkSetting("loadMs", loadMs, 1, MAX_TIME_MS);
  const pool = new WorkerPool(connect, Math.floor(workers), loadMs, preferredSize);
  const open = new Set<AbortController>();
  let closed: KnockonError | null = null;

  /** Runs work under a signal that aborts when the caller's does, or at `close`. */
  async function abortable<T>(outer: AbortSignal | undefined, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    if (closed) throw closed;
    outer?.throwIfAborted();
    const controller = new AbortController();
    const abort = (): void => controller.abort(outer?.reason);
    outer?.addEventListener("abort", abort);
    open.add(controller);
    try {
      return await work(controller.signal);
    } finally {
      outer?.removeEventListener("abort", abort);
      open.delete(controller);
    }
  }

  async function ask(request: ToWorker, limitMs: number, signal: AbortSignal, claim?: Claim): Promise<Report> {
    const worker = await pool.take(signal, claim);
    // A shared worker is told to hurry, and not killed: under short clocks, each new one would be killed before it had loaded.
    const stop = (): void => (claim ? worker.shorten(0) : worker.kill("exit", "The turn was given up."));
    let report: Report | undefined;
    signal.addEventListener("abort", stop);
    try {
      signal.throwIfAborted();
      report = await worker.run(request, limitMs, claim && SHARED_GRACE_MS, claim?.startBy);
    } finally {
      signal.removeEventListener("abort", stop);
      pool.give(worker, report?.fallback === "load" ? null : { game: request.game, bot: request.bot });
    }
    signal.throwIfAborted();
    return report.retry ? ask(request, limitMs, signal, claim) : report;
  }

  return {
    think: (options) =>
      abortable(options.signal, async (signal) => {
        const { situation, legal, types, seed, timeMs, iterations, minMs = 0, claim } = options;
        const question = { situation, legal, types, seed, timeMs, iterations };
        const { rules, players } = identify(options);
        checkQuestion(rules, question);
        checkSetting("minMs", minMs, 0, MAX_TIME_MS);
        const earliest = performance.now() + minMs;
        const request = { type: "think", ...players, question } as const;
        const { retry, ...verdict } = await ask(request, limitOf(question), signal, claim);
        // A timer may fire a fraction of a millisecond early.
        while (performance.now() < earliest) await sleep(earliest - performance.now(), signal);
        return decide(rules, question, verdict);
      }),
    warm: (players) =>
      abortable(undefined, async (signal) => {
        const { fallback, detail = "" } = await ask({ type: "load", ...identify(players).players }, 0, signal);
        if (fallback) throw new KnockonError("unloadable", detail);
      }),
    queued: () => pool.queued,
    close() {
      closed ??= new KnockonError("clock-closed", "The clock is closed.");
      const closing = pool.close();
      for (const controller of open) controller.abort(closed);
      return closing;
    },
  };
}
