// A way to stop rules that needs no new thread for each call, as `vm` does: on a busy machine, waiting for those threads
// took a third of the server's time. One thread (stop-thread.ts) watches all calls through shared memory, and ends a late
// one with the inspector's `Runtime.terminateExecution`. Each call runs inside `Runtime.evaluate`, since that is where
// such a termination stops unwinding the stack. The inspector is used within the process, and opens no port.

import { once } from "node:events";
import { runInThisContext } from "node:vm";
import { isMainThread, Worker } from "node:worker_threads";
import { resolveOwn } from "../../node/own-files.ts";
import { STOPPED, type Stopper, vmStopper } from "../../node/time-limit.ts";
import { MAX_INT32 } from "../limits.ts";
import { makeId } from "../tokens.ts";
import { DEADLINE, IDLE, SHORTEST, STOPPING } from "./stop-memory.ts";

let opening: Promise<Stopper> | undefined;

/** The process's one stopper. Where the inspector is missing, forbidden or taken by a debugger, it is `vm`'s. */
export function openStopper(): Promise<Stopper> {
  opening ??= inspectorStopper().catch(() => vmStopper);
  return opening;
}

async function inspectorStopper(): Promise<Stopper> {
  const { Session, url } = await import("node:inspector");
  // Only the main thread can be reached from another. A debugger would be told of a new script at every call.
  if (!isMainThread || url() !== undefined) return vmStopper;
  const session = new Session();
  session.connect();
  const shared = new BigInt64Array(new SharedArrayBuffer(16));
  shared[SHORTEST] = BigInt(MAX_INT32);
  const thread = new Worker(resolveOwn("#stop-thread"), { workerData: shared, execArgv: [] });
  await once(thread, "message");
  thread.unref();

  let running: (() => void) | null = null;
  // An expression can reach only globals, and a test runner may have given this module a `globalThis` of its own.
  const name = `knockon_${makeId()}`;
  Object.defineProperty(runInThisContext("globalThis"), name, { value: () => running?.() });
  const request = { expression: `${name}()` };

  return <T>(ms: number, work: () => T): T | typeof STOPPED => {
    if (running) return vmStopper(ms, work);
    const limit = BigInt(Math.ceil(Math.min(ms, MAX_INT32)));
    if (limit < shared[SHORTEST]) {
      Atomics.store(shared, SHORTEST, limit);
      Atomics.notify(shared, SHORTEST);
    }
    let result: T | typeof STOPPED = STOPPED;
    let failure: { error: unknown } | undefined;
    running = () => {
      const deadline = process.hrtime.bigint() + limit * 1_000_000n;
      Atomics.store(shared, DEADLINE, deadline);
      try {
        result = work();
      } catch (error) {
        failure = { error };
      }
      // A termination that is on its way must land here, and not in whatever would run next.
      if (Atomics.compareExchange(shared, DEADLINE, deadline, IDLE) === STOPPING)
        Atomics.wait(shared, DEADLINE, STOPPING);
    };
    session.post("Runtime.evaluate", request);
    Atomics.store(shared, DEADLINE, IDLE);
    running = null;
    if (failure) throw failure.error;
    return result;
  };
}
