import { setTimeout as sleep } from "node:timers/promises";
import type { LoadedGame } from "knockon/bots/node";
import type { NodeContext } from "../context.ts";
import type { TurnDeps } from "./turns.ts";

/** A node that is gone sooner, as in a test, is spared the process. */
const WARM_AFTER_MS = 5000;

/**
 * Starts the first worker before any bot needs it. That takes a core for half a second, which would otherwise come just
 * as the first people arrive.
 */
export function warmWorker({
  roster,
  botPool,
  closing,
}: Pick<TurnDeps, "roster" | "botPool"> & Pick<NodeContext, "closing">): void {
  const game = roster.all.find(({ source }) => source !== null) as LoadedGame | undefined;
  const [bot] = roster.bots.values();
  if (!game) return;
  sleep(WARM_AFTER_MS, null, { ref: false, signal: closing })
    .then(() => botPool.warm({ game, bot }))
    // A bot's first turn meets the same failure, and logs it.
    .catch(() => {});
}
