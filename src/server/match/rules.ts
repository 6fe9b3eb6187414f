import type { Failure, Result } from "knockon";
import { type Code, Refusal, refuse } from "../errors.ts";
import type { Services } from "../services.ts";

/** The engine's refusals that speak only of what the asker knows already. */
const TELLABLE = new Set<string>([
  "bad-seats",
  "bad-seat",
  "bad-options",
  "bad-action",
  "unknown-action",
  "illegal-action",
  "not-active",
  "match-over",
  "no-undo",
] satisfies Code[]);

/** Whether the engine refused a request, and no rule failed. */
export const isTellable = (error: Failure): boolean => TELLABLE.has(error.code) && error.cause === undefined;

/** What a rule threw, and even the rule's name, may give a secret away. */
function conceal({ log, options, metrics }: Services, id: string, error: Failure): never {
  log.error({ match: id, code: error.code, reason: error.message }, "a rule failed");
  metrics.ruleErrors.inc();
  options.onRuleError?.(error, id);
  return refuse(
    "rule-error",
    "A rule of the game failed, and the match is as it was. The cause is in the server's log.",
  );
}

/** The value of one of the engine's results, or its refusal in a form that is safe to send. */
export function accepted<T>(services: Services, id: string, result: Result<T>): T {
  if (result.ok) return result.value;
  const { error } = result;
  if (isTellable(error)) refuse(error.code as Code, error.message);
  return conceal(services, id, error);
}

/** Runs work that calls the game's views or choices, which may throw. */
export function guarded<T>(services: Services, id: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const { code = "rule-error", message, cause = error } = error as Partial<Failure>;
    return conceal(services, id, Object.defineProperty({ code, message: String(message) }, "cause", { value: cause }));
  }
}
