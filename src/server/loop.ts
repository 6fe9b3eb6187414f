import { setImmediate } from "node:timers/promises";

let pending: Promise<void> | null = null;

/** Resolves once the event loop has read every socket that is ready. All callers share one promise, and resume in order. */
export function afterReads(): Promise<void> {
  pending ??= setImmediate().then(() => {
    pending = null;
  });
  return pending;
}
