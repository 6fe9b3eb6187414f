// Shares the one thread fairly: when a message counts as having arrived, and who runs next.

import { setImmediate } from "node:timers/promises";

let pending: Promise<void> | null = null;

/** Resolves once the event loop has read every socket that is ready. All callers share one promise, and resume in order. */
export function afterReads(): Promise<void> {
  pending ??= setImmediate().then(() => {
    pending = null;
  });
  return pending;
}

const TICK_MS = 25;

/** All that reached this machine before this time, by `performance.now()`, has been read. */
let readUpTo = 0;

/** Keeps `arrivalTime` up to date until `closing` aborts. */
export function watchLoop(closing: AbortSignal): void {
  readUpTo = performance.now();
  const timer = setInterval(async () => {
    const now = performance.now();
    // A new connection takes one turn to be accepted, and another to be read.
    await afterReads();
    await afterReads();
    readUpTo = now;
  }, TICK_MS).unref();
  closing.addEventListener("abort", () => clearInterval(timer));
}

/**
 * The time of day at which a message that is read now counts as having arrived. That is the present, unless the
 * thread has just been blocked: then the message may have lain unread ever since, and gets the benefit of the doubt.
 */
export function arrivalTime(): number {
  return Date.now() - Math.floor(Math.max(0, performance.now() - readUpTo - 2 * TICK_MS));
}
