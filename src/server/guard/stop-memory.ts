// The numbers that stopper.ts shares with its thread.

/** The place of the time at which the running call must end, by `process.hrtime`, or of `IDLE` or `STOPPING`. */
export const DEADLINE = 0;

/** The place of the shortest limit that any call has had, in milliseconds. The thread is woken when it changes. */
export const SHORTEST = 1;

export const IDLE = 0n;

/** The thread has decided to stop the call, which must not return before that has happened. */
export const STOPPING = -1n;
