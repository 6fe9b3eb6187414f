// Shares Node's event loop fairly. It dates messages so that a blocked thread costs no player time, and runs work for
// viewers in slices between the moves.

import { performance as nodePerformance } from "node:perf_hooks";
import { setImmediate, setTimeout } from "node:timers/promises";
import { serialByKey } from "./serial.ts";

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

const BUSY_SHARE = 0.2;
const BUSY_WINDOW_MS = 1000;
let load = { at: 0, total: nodePerformance.eventLoopUtilization(), busy: false };

/** Whether the thread has lately been at work for much of the time. */
export function isBusy(): boolean {
  const at = performance.now();
  if (at > load.at + BUSY_WINDOW_MS) {
    const total = nodePerformance.eventLoopUtilization();
    load = { at, total, busy: nodePerformance.eventLoopUtilization(total, load.total).utilization > BUSY_SHARE };
  }
  return load.busy;
}

/** Keeps `arrivalTime` and `isBusy` up to date until `closing` aborts. */
export function watchLoop(closing: AbortSignal): void {
  readUpTo = performance.now();
  const timer = setInterval(async () => {
    const now = performance.now();
    isBusy();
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

/** Work for viewers runs for this long at a time. */
export const SPARE_SLICE_MS = 2;

/** Long enough for the moves that a slow slice has held up. */
const LONGEST_PAUSE_MS = 50;

/** Timers can do no less. */
const SHORTEST_PAUSE_MS = 1;

/** However busy the thread, a pause is at most this many times its slice, so that the slices go on. */
const MOST_PAUSE_FACTOR = 9;

const inOrder = serialByKey();
const waiting: (() => void)[] = [];
let sliceEnd = 0;
let slicing = false;

/**
 * Resolves when work that no move depends on may go on. All such work takes turns in short slices, and each slice is
 * followed by a pause. So it has at most half of the time that moves leave, and a move waits for a slice or two.
 */
export function spareTime(): Promise<void> {
  if (performance.now() < sliceEnd) return Promise.resolve();
  return new Promise((resolve) => {
    waiting.push(resolve);
    if (!slicing) void giveSlices();
  });
}

/** Starts work in spare time, after all earlier work under its key. A crowd under one key thus counts as one waiter. */
export function inSpareTime<T>(key: string, work: () => T | Promise<T>): Promise<T> {
  return inOrder(key, () => spareTime().then(work));
}

async function giveSlices(): Promise<void> {
  slicing = true;
  await setImmediate();
  while (waiting.length > 0) {
    const began = performance.now();
    sliceEnd = began + SPARE_SLICE_MS;
    do {
      waiting.shift()?.();
      // This comes after every promise that the waiter has set going, and before any other work.
      await new Promise(process.nextTick);
    } while (waiting.length > 0 && performance.now() < sliceEnd);
    sliceEnd = 0;
    await pauseAfter(performance.now() - began);
  }
  slicing = false;
}

const idleMs = (): number => nodePerformance.eventLoopUtilization().idle;

/** Waits until the thread has had nothing to do for as long as a slice took. A plain pause would go by on late moves. */
async function pauseAfter(tookMs: number): Promise<void> {
  if (tookMs < SHORTEST_PAUSE_MS) return setImmediate();
  const rested = idleMs() + tookMs;
  const latest = performance.now() + Math.min(MOST_PAUSE_FACTOR * tookMs, LONGEST_PAUSE_MS);
  for (let ms = tookMs; ms > 0; ms = Math.min(rested - idleMs(), latest - performance.now()))
    await setTimeout(Math.min(ms, LONGEST_PAUSE_MS));
}
