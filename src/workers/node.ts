// The entry point `knockon/bots/node`.
import { availableParallelism } from "node:os";
import type { LoadedBot } from "../node/load-bot.ts";
import type { LoadedGame } from "../node/load-game.ts";
import type { ClockOf } from "./clock.ts";
import { type ClockOptions, createProcessPool } from "./node-pool.ts";

export { type LoadedBot, loadBot, shippedBots } from "../node/load-bot.ts";
export { type LoadedGame, loadGame } from "../node/load-game.ts";
export type { ThinkOptions } from "./clock.ts";
export type { ClockOptions } from "./node-pool.ts";

export type Clock = ClockOf<{ readonly game: LoadedGame; readonly bot: LoadedBot }>;

/** A pool of bot workers, by default up to one for each core but one. An idle pool does not keep the process alive. */
export function createClock({
  workers = Math.max(1, availableParallelism() - 1),
  memoryMb,
  loadMs,
  log,
}: ClockOptions = {}): Clock {
  return createProcessPool({ workers, memoryMb, loadMs, log });
}
