// Stops a game's rule that does not return, and carries on in this thread. No `catch` or `finally` in the stopped code runs.

import { createContext, Script } from "node:vm";
import { KnockonError } from "knockon";
import { endCall, takeStoppedRule } from "../core/internal.ts";

/** How long a rule may run, unless the operator says otherwise. */
export const RULE_MS = 1000;

export const STOPPED: unique symbol = Symbol("stopped");

/** Runs synchronous work, and ends it if it is still running after `ms`. */
export type Stopper = <T>(ms: number, work: () => T) => T | typeof STOPPED;

/** As `Stopper`, in a later turn of the event loop, for work that does not throw. */
export type LaterStopper = (ms: number, work: () => void, done: (wasStopped: boolean) => void) => void;

const slot: { work: (() => unknown) | null } = createContext({ work: null }) as never;
const script = new Script("work()");

/** Works in any thread, with no preparation. It starts a timer thread for each call, which costs about 75 µs. */
export const vmStopper: Stopper = (timeout, work) => {
  slot.work = work;
  try {
    return script.runInContext(slot, { timeout, displayErrors: false });
  } catch (error) {
    if ((error as NodeJS.ErrnoException | null)?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return STOPPED;
    throw error;
  } finally {
    slot.work = null;
  }
};

/** What `withTimeLimit` throws. `rule` reads like `action "drop"`. */
export class Overrun extends KnockonError {
  readonly rule: string;

  constructor(rule: string, ms: number) {
    super("rule-error", `The ${rule} did not finish within ${ms} ms, and was stopped. It may be in a loop.`);
    this.rule = rule;
  }
}

/** Runs work that calls a game's rules. 0 is no limit. `slackMs` is extra time for work that comes before the rule. */
export function withTimeLimit<T>(ms: number, work: () => T, slackMs = 0, stopper: Stopper = vmStopper): T {
  if (ms === 0) return work();
  // A rule that threw earlier has left its call open, and must not be blamed for this one.
  endCall(null);
  const result = stopper(ms + slackMs, work);
  if (result === STOPPED) throw overrunOf(ms);
  return result;
}

/** As `withTimeLimit`, for work that can wait. `done` gets the overrun, if there was one. */
export function withTimeLimitLater(
  ms: number,
  work: () => void,
  done: (overrun: Overrun | null) => void,
  slackMs: number,
  stopper: LaterStopper,
): void {
  const afresh = (): void => {
    endCall(null);
    work();
  };
  stopper(ms + slackMs, afresh, (wasStopped) => done(wasStopped ? overrunOf(ms) : null));
}

const overrunOf = (ms: number): Overrun => new Overrun(takeStoppedRule() ?? "engine's work on the rules' results", ms);
