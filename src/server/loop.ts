import { setImmediate } from "node:timers/promises";

let pending: Promise<void> | null = null;

/** Resolves once the event loop has read every socket that is ready. All who wait go on together, in their order. */
export function afterReads(): Promise<void> {
  pending ??= setImmediate().then(() => {
    pending = null;
  });
  return pending;
}
