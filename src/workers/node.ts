import { availableParallelism } from "node:os";
import type { LoadedBot } from "../node/load-bot.ts";
import type { LoadedGame } from "../node/load-game.ts";
import { printable } from "../text/printable.ts";
import { type ClockOf, checkSetting, makeClock, type PoolOptions } from "./clock.ts";
import type { Reference } from "./messages.ts";
import { connectProcess } from "./node-link.ts";

export { type LoadedBot, loadBot, shippedBots } from "../node/load-bot.ts";
export { type LoadedGame, loadGame } from "../node/load-game.ts";
export type { ThinkOptions } from "./clock.ts";

export type Clock = ClockOf<{ readonly game: LoadedGame; readonly bot: LoadedBot }>;

export interface ClockOptions extends PoolOptions {
  /** The most memory that a bot may hold. 512 by default. */
  readonly memoryMb?: number | undefined;
  /** Gets each line that a bot prints. By default it goes to standard error. */
  readonly log?: ((line: string) => void) | undefined;
}

const revisions = new WeakMap<object, number>();
let latest = 0;

/** A file that the host has loaded again gives a new object, and so a new revision. */
function refer(source: string, loaded: object): Reference {
  const revision = revisions.get(loaded) ?? ++latest;
  revisions.set(loaded, revision);
  return { source, revision };
}

/** A clock with up to one worker for each core but one. An idle clock does not keep the process alive. */
export function createClock({
  workers = Math.max(1, availableParallelism() - 1),
  memoryMb = 512,
  loadMs,
  log = (line) => console.error(printable(line)),
}: ClockOptions = {}): Clock {
  checkSetting("memoryMb", memoryMb, 32, 65_536);
  return makeClock(
    (events) => connectProcess(events, memoryMb, log),
    ({ game, bot }) => ({
      rules: game.game,
      pairing: { game: refer(game.source, game.game), bot: refer(bot.source, bot.bot) },
    }),
    { workers, loadMs },
  );
}
