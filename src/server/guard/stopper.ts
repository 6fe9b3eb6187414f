// A way to stop rules that needs no new thread for each call, as `vm` does: on a busy machine, waiting for those threads
// took a third of the server's time. One thread (stop-thread.ts) watches all calls through shared memory, and ends a late
// one with the inspector's `Runtime.terminateExecution`. The inspector is used within the process, and opens no port.
//
// Such a termination unwinds the stack as far as a `Runtime.evaluate`, or else all of it. So work that is needed at once
// runs inside an evaluation, which costs as much as an action. Work that can wait gets a stack of its own, for less.

import { executionAsyncId } from "node:async_hooks";
import { once } from "node:events";
import { runInThisContext } from "node:vm";
import { isMainThread, MessageChannel, Worker } from "node:worker_threads";
import { resolveOwn } from "../../node/own-files.ts";
import { type LaterStopper, STOPPED, type Stopper, vmStopper } from "../../node/time-limit.ts";
import { MAX_INT32 } from "../limits.ts";
import { makeId } from "../tokens.ts";
import { DEADLINE, IDLE, SHORTEST, STOPPING } from "./stop-memory.ts";

export interface Stoppers {
  readonly now: Stopper;
  readonly later: LaterStopper;
  /** Calls the `done` of later work that has just been stopped, since other callbacks may come before it otherwise would. */
  reportStop(): void;
}

export const vmStoppers: Stoppers = {
  now: vmStopper,
  later: (ms, work, done) => process.nextTick(() => done(vmStopper(ms, work) === STOPPED)),
  reportStop() {},
};

let opening: Promise<Stoppers> | undefined;

/** The process's one pair. Where the inspector is missing, forbidden or taken by a debugger, it is `vm`'s. */
export function openStoppers(): Promise<Stoppers> {
  opening ??= inspectorStoppers().catch(() => vmStoppers);
  return opening;
}

/** Runs work that does not throw, with its deadline shown to the thread. */
function watched(shared: BigInt64Array, ms: number, work: () => void): void {
  const limit = BigInt(Math.ceil(Math.min(ms, MAX_INT32)));
  if (limit < shared[SHORTEST]) {
    Atomics.store(shared, SHORTEST, limit);
    Atomics.notify(shared, SHORTEST);
  }
  const deadline = process.hrtime.bigint() + limit * 1_000_000n;
  Atomics.store(shared, DEADLINE, deadline);
  work();
  // A termination that is on its way must land here, and not in whatever would run next.
  if (Atomics.compareExchange(shared, DEADLINE, deadline, IDLE) === STOPPING) Atomics.wait(shared, DEADLINE, STOPPING);
}

async function inspectorStoppers(): Promise<Stoppers> {
  const { Session, url } = await import("node:inspector");
  // Only the main thread can be reached from another. A debugger would be told of a new script at every call.
  if (!isMainThread || url() !== undefined) return vmStoppers;
  const session = new Session();
  session.connect();
  const shared = new BigInt64Array(new SharedArrayBuffer(16));
  shared[SHORTEST] = BigInt(MAX_INT32);
  const thread = new Worker(resolveOwn("#stop-thread"), { workerData: shared, execArgv: [] });
  await once(thread, "message");

  let evaluated: (() => void) | null = null;
  // An expression can reach only globals, and a test runner may have given this module a `globalThis` of its own.
  const name = `knockon_${makeId()}`;
  Object.defineProperty(runInThisContext("globalThis"), name, { value: () => evaluated?.() });
  const request = { expression: `${name}()` };

  const waiting: Parameters<LaterStopper>[] = [];
  /** The later work that has begun and not been reported, and the callback of Node's that it runs in. */
  let begun: { done: (wasStopped: boolean) => void; callback: number } | null = null;

  function now<T>(ms: number, work: () => T): T | typeof STOPPED {
    if (evaluated || begun) return vmStopper(ms, work);
    let result: T | typeof STOPPED = STOPPED;
    let failure: { error: unknown } | undefined;
    evaluated = () =>
      watched(shared, ms, () => {
        try {
          result = work();
        } catch (error) {
          failure = { error };
        }
      });
    session.post("Runtime.evaluate", request);
    Atomics.store(shared, DEADLINE, IDLE);
    evaluated = null;
    if (failure) throw failure.error;
    return result;
  }

  // A message is the cheapest event that Node delivers on an empty stack. A tick, a timer or an immediate has Node's own
  // loop over its queue beneath it, and ending a promise's callback would drop all the others.
  const { port1: receiver, port2: sender } = new MessageChannel();
  receiver.on("message", () => {
    reportStop();
    const [ms, work, done] = waiting.shift() as Parameters<LaterStopper>;
    begun = { done, callback: executionAsyncId() };
    watched(shared, ms, work);
    report(false);
  });

  function later(...job: Parameters<LaterStopper>): void {
    waiting.push(job);
    receiver.ref();
    sender.postMessage(null);
  }

  function report(wasStopped: boolean): void {
    const done = begun?.done;
    begun = null;
    if (waiting.length === 0) receiver.unref();
    done?.(wasStopped);
  }

  function reportStop(): void {
    // The work itself may call this, in the moment between the thread's decision and the termination.
    if (!begun || Atomics.load(shared, DEADLINE) !== STOPPING || begun.callback === executionAsyncId()) return;
    Atomics.store(shared, DEADLINE, IDLE);
    report(true);
  }

  thread.on("message", reportStop).unref();
  receiver.unref();
  return { now, later, reportStop };
}
