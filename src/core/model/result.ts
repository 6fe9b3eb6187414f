import type { Flow, Seat } from "./match.ts";

/** Why something was refused: a stable `code` for programs and a `message` for people. */
export interface Failure {
  readonly code: string;
  readonly message: string;
  /** What a rule threw. It is not enumerable, so it never travels as JSON. */
  readonly cause?: unknown;
}

export type Result<T> = { ok: true; value: T } | { ok: false; error: Failure };

/** A `Failure` as an exception, for the functions that do not return a `Result`. */
export class KnockonError extends Error implements Failure {
  override readonly name = "KnockonError";
  readonly code: string;

  constructor(code: string, message: string, cause?: unknown) {
    super(message, cause === undefined ? undefined : { cause });
    this.code = code;
  }
}

export function fail(code: string, message: string, cause?: unknown): Result<never> {
  const error = { code, message };
  if (cause !== undefined) Object.defineProperty(error, "cause", { value: cause });
  return { ok: false, error };
}

/** The value of a result, or its failure thrown as a `KnockonError`. */
export function unwrap<T>(result: Result<T>): T {
  if (result.ok) return result.value;
  throw new KnockonError(result.error.code, result.error.message, result.error.cause);
}

/** Turns the engine's own exception into a refusal. Anything else is a bug, and is thrown again. */
export function refusal(error: unknown): Result<never> {
  if (error instanceof KnockonError) return fail(error.code, error.message, error.cause);
  throw error;
}

/** Names the rule in which something was thrown. `rule` reads like `action "drop"`. */
export function blame(rule: string, error: unknown): KnockonError {
  if (error instanceof KnockonError) {
    return new KnockonError(error.code, `In ${rule}: ${error.message}`, error.cause ?? error);
  }
  const reason = error instanceof Error ? error.message : String(error);
  return new KnockonError("rule-error", `The ${rule} threw: ${reason}`, error);
}

/** `blame`, unless a call further in has named its own rule already. */
export function blameOnce(rule: string, error: unknown): KnockonError {
  return error instanceof KnockonError && error.cause !== undefined ? error : blame(rule, error);
}

export const nameSeats = (seats: readonly Seat[]): string => `seat${seats.length > 1 ? "s" : ""} ${seats.join(", ")}`;

/** The error for a match that is not over, in which the seats that it waits for have no legal action. */
export function stuck({ active, phase }: Pick<Flow, "active" | "phase">): KnockonError {
  const where = phase === null ? "" : ` in phase "${phase}"`;
  return new KnockonError(
    "stuck",
    `The match is not over, but ${nameSeats(active)} ${active.length > 1 ? "have" : "has"} no legal action${where}. The rules must end the turn or the game.`,
  );
}

/** A rule called the engine in a way that makes no sense. `blame` adds the rule's name. */
export function misuse(message: string): never {
  throw new KnockonError("misuse", message);
}
