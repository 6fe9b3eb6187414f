import { onTestFinished, vi } from "vitest";

/** Shorter timers stay real: they gather commits and poll, and measure nothing. */
const REAL_UP_TO_MS = 25;

/**
 * Stops the time for the servers in this process, and gives a function that moves it on and fires the timers that are
 * due. It does not wait for what they start. Use it with `inject`: sockets have timers of their own.
 */
export function fakeClock() {
  let now = Date.now();
  const began = now;
  const timers = new Map<object, { at: number; run(): void }>();
  const { setTimeout: realSet, clearTimeout: realClear } = globalThis;
  const spies = [vi.spyOn(Date, "now").mockImplementation(() => now)];
  // The server takes a jump of this clock for a stall of its thread, so it stands still.
  const realNow = performance.now;
  performance.now = () => 0;
  vi.stubGlobal("setTimeout", (run, ms = 0, ...args) => {
    if (ms <= REAL_UP_TO_MS) return realSet(run, ms, ...args);
    const timer = { ref: () => timer, unref: () => timer, refresh: () => timer };
    timers.set(timer, { at: now + ms, run: () => run(...args) });
    return timer;
  });
  vi.stubGlobal("clearTimeout", (timer) => timers.delete(timer) || realClear(timer));
  onTestFinished(() => {
    for (const spy of spies) spy.mockRestore();
    performance.now = realNow;
    vi.unstubAllGlobals();
  });
  return {
    elapsed: () => now - began,
    advance(ms: number) {
      now += ms;
      for (const [timer, { at, run }] of [...timers]) if (at <= now && timers.delete(timer)) run();
    },
  };
}
