import type { Failure, Result } from "knockon";
import type { NodeContext } from "../context.ts";
import { type Code, Refusal, refuse, STATUS } from "../errors.ts";
import type { PluginOptions } from "../options.ts";

/** Whether the engine refused a request, and no rule failed. Such a message holds nothing secret from the sender. */
export const isBadRequest = ({ code, cause }: Failure): boolean =>
  STATUS[code as Code] === 422 && code !== "rule-error" && cause === undefined;

/** Turns the failures of a game's rules into refusals that are safe to send. `id` is the match's, for the log. */
export interface RuleGuard {
  /** The value of one of the engine's results. */
  unwrap<T>(id: string, result: Result<T>): T;
  /** Runs work that calls the game's views or choices, which may throw. */
  run<T>(id: string, work: () => T): T;
}

type Deps = Pick<NodeContext, "log" | "metrics">;

export function createRuleGuard({ log, metrics }: Deps, onRuleError: PluginOptions["onRuleError"]): RuleGuard {
  // The client gets a fixed message: what a rule threw, and even the rule's name, may give a secret away.
  function fail(id: string, error: Failure): never {
    log.error({ match: id, code: error.code, reason: error.message }, "a rule failed");
    metrics.ruleErrors.inc();
    onRuleError?.(error, id);
    refuse("rule-error", "A rule of the game failed, and the match is as it was. The cause is in the server's log.");
  }
  return {
    unwrap(id, result) {
      if (result.ok) return result.value;
      const { error } = result;
      return isBadRequest(error) ? refuse(error.code as Code, error.message) : fail(id, error);
    },
    run(id, work) {
      try {
        return work();
      } catch (error) {
        if (error instanceof Refusal) throw error;
        const { code = "rule-error", message, cause = error } = error as Partial<Failure>;
        return fail(id, Object.defineProperty({ code, message: String(message) }, "cause", { value: cause }));
      }
    },
  };
}
