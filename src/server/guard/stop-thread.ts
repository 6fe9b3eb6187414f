// The thread of stopper.ts. It stops a call that is past its deadline.

import { Session } from "node:inspector";
import { parentPort, workerData } from "node:worker_threads";
import { DEADLINE, IDLE, SHORTEST, STOPPING } from "./stop-memory.ts";

const shared = workerData as BigInt64Array;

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

// A call that begins while this sleeps cannot be late before it wakes, so an ordinary call need not wake it.
for (;;) {
  const shortest = Atomics.load(shared, SHORTEST);
  const deadline = Atomics.load(shared, DEADLINE);
  const leftMs = deadline > IDLE ? Number(deadline - process.hrtime.bigint()) / 1e6 : Infinity;
  if (leftMs > 0) Atomics.wait(shared, SHORTEST, shortest, Math.min(leftMs, Number(shortest)));
  else if (Atomics.compareExchange(shared, DEADLINE, deadline, STOPPING) === deadline) {
    postToMainThread("Runtime.terminateExecution");
    // Work that had a stack of its own has no caller left to notice.
    parentPort?.postMessage("stopped");
  }
}
