import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import type { LoadedBot } from "../../node/load-bot.ts";
import type { LoadedGame } from "../../node/load-game.ts";
import { type ClockOf, checkSetting, makeClock, type PoolOptions } from "./clock.ts";
import type { Connect, Reference } from "./messages.ts";

export { type LoadedBot, loadBot, shippedBots } from "../../node/load-bot.ts";
export { type LoadedGame, loadGame } from "../../node/load-game.ts";
export type { ThinkOptions } from "./clock.ts";

export type Clock = ClockOf<{ readonly game: LoadedGame; readonly bot: LoadedBot }>;

export interface ClockOptions extends PoolOptions {
  /** The most memory that one worker may hold. 512 by default. */
  readonly memoryMb?: number | undefined;
}

const revisions = new WeakMap<object, number>();
let latest = 0;

/** A file that the host has loaded again gives a new object, and so a new revision. */
function refer(source: string, loaded: object): Reference {
  const revision = revisions.get(loaded) ?? ++latest;
  revisions.set(loaded, revision);
  return { source, revision };
}

export function createClock(options: ClockOptions = {}): Clock {
  const { workers = Math.max(1, availableParallelism() - 1), memoryMb = 512, loadMs } = options;
  checkSetting("memoryMb", memoryMb, 32, 65_536);
  const connect: Connect = (events) => {
    const worker = new Worker(createRequire(import.meta.url).resolve("#bot-worker"), {
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb: memoryMb },
    });
    worker.on("message", events.message);
    worker.on("error", (error: NodeJS.ErrnoException) =>
      events.died(error?.code === "ERR_WORKER_OUT_OF_MEMORY" ? "memory" : "error", String(error?.message)),
    );
    worker.on("exit", (code) => events.died("exit", `The worker exited with code ${code}.`));
    worker.unref();
    return { send: (message) => worker.postMessage(message), kill: () => worker.terminate() };
  };
  return makeClock(
    connect,
    ({ game, bot }) => ({ game: refer(game.source, game.game), bot: refer(bot.source, bot.bot) }),
    { workers, loadMs },
  );
}
