// The numbers that stopper.ts shares with its thread.

/** The place of a number that identifies the call of rules that is running, or of `IDLE` or `STOPPING`. */
export const CALL = 0;

/** The place of that call's time limit, in milliseconds. */
export const LIMIT = 1;

export const IDLE = 0;

/** The thread has decided to stop the call, which must not return before that has happened. */
export const STOPPING = -1;
