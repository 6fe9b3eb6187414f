import { Piscina } from "piscina";
import { resolveOwn } from "../../node/own-files.ts";

/** Threads that run thread.ts. They start when first needed, and stay warm. */
export function makePool(size: number): Piscina {
  const pool = new Piscina({
    filename: resolveOwn("#lab-thread"),
    minThreads: 0,
    maxThreads: size,
    idleTimeout: Number.POSITIVE_INFINITY,
    execArgv: [],
    // An idle thread must still receive messages from its bot workers.
    atomics: "disabled",
  });
  // A thread's death also rejects its task, which is where it is dealt with.
  pool.on("error", () => {});
  return pool;
}
