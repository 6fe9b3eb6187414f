import { createContext, Script } from "node:vm";

const call = new Script("work()");
let context: { work?: () => void } | undefined;

/** Runs synchronous work, and says whether it finished. Only a vm script's timeout can break into a loop in this thread. */
export function finishesWithin(timeout: number, work: () => void): boolean {
  context ??= createContext({});
  context.work = work;
  try {
    call.runInContext(context, { timeout, displayErrors: false });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException)?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return false;
    throw error;
  }
}
