// The thread of stopper.ts. It looks at the running call now and then, and stops one that is past its limit.

import { Session } from "node:inspector";
import { parentPort, workerData } from "node:worker_threads";
import { CALL, IDLE, LIMIT, STOPPING } from "./stop-memory.ts";

/** A call is timed from the first look that sees it, so it may get this much more than its limit. */
const LOOK_MS = 10;

const shared = workerData as Int32Array;

/** It connects only for a moment, because a process with such a session open waits for it before it exits. */
function postToMainThread(method: string): void {
  const session = new Session();
  session.connectToMainThread();
  session.post(method);
  session.disconnect();
}

// If the main thread cannot be reached, this fails now, and not when a rule loops.
postToMainThread("Runtime.getIsolateId");
parentPort?.postMessage("ready");

for (let seen = { call: IDLE, until: Infinity }; ; ) {
  const call = Atomics.load(shared, CALL);
  const now = performance.now();
  if (call !== seen.call) seen = { call, until: call > IDLE ? now + Atomics.load(shared, LIMIT) : Infinity };
  if (now < seen.until) Atomics.wait(shared, CALL, call, Math.min(LOOK_MS, seen.until - now));
  else if (Atomics.compareExchange(shared, CALL, call, STOPPING) === call)
    postToMainThread("Runtime.terminateExecution");
}
