import { KnockonError } from "knockon";
import { quote } from "../core/internal.ts";

/** Give one of the two. With both, the bot counts iterations, and a clock takes `timeMs` as its hard limit. */
export interface Budget {
  readonly timeMs?: number | undefined;
  readonly iterations?: number | undefined;
}

/** A day, which is well inside what a timer can count. */
export const MAX_TIME_MS = 86_400_000;

export function checkBudget({ timeMs, iterations }: Budget): void {
  if (timeMs === undefined && iterations === undefined) {
    throw new KnockonError("bad-setting", "A bot needs a budget: give timeMs or iterations.");
  }
  if (timeMs !== undefined && !(typeof timeMs === "number" && timeMs > 0 && timeMs <= MAX_TIME_MS)) {
    throw new KnockonError("bad-setting", `timeMs must be above 0 and at most ${MAX_TIME_MS}, not ${quote(timeMs)}.`);
  }
  if (iterations !== undefined && !(Number.isSafeInteger(iterations) && iterations >= 1)) {
    throw new KnockonError("bad-setting", `iterations must be a whole number of 1 or more, not ${quote(iterations)}.`);
  }
}

/** A turn's `timeLeft`. Time runs out a little early, so that a bot that uses all of it still answers by the limit. */
export function countdown({ timeMs = 0, iterations }: Budget, now: () => number): () => number {
  if (iterations !== undefined) {
    let left = iterations;
    return () => (left > 0 ? left-- : 0);
  }
  const end = now() + timeMs - Math.min(timeMs / 25, 10);
  return () => Math.max(0, end - now());
}
