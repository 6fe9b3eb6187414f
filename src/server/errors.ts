// The server's refusals: their codes, their HTTP statuses, and what a client is told of any other error.
import type { FastifyBaseLogger } from "fastify";
import { type Failure, KnockonError } from "knockon";

/** Every code that the server answers with, and its HTTP status. */
export const STATUS = {
  "bad-request": 400,
  "no-token": 401,
  "bad-token": 401,
  "signed-out": 401,
  forbidden: 403,
  "bad-origin": 403,
  "not-found": 404,
  "unknown-game": 404,
  "unknown-match": 404,
  stale: 409,
  "time-up": 409,
  "not-started": 409,
  "already-started": 409,
  "not-over": 409,
  "match-full": 409,
  "seat-taken": 409,
  "already-seated": 409,
  "wrong-version": 409,
  "set-aside": 409,
  "chat-full": 409,
  "too-large": 413,
  "not-json": 415,
  "bad-seats": 422,
  "bad-seat": 422,
  "bad-options": 422,
  "unknown-bot": 422,
  "bad-action": 422,
  "unknown-action": 422,
  "illegal-action": 422,
  "not-active": 422,
  "match-over": 422,
  "no-undo": 422,
  "rule-error": 422,
  "rate-limited": 429,
  "bad-record": 500,
  internal: 500,
  unavailable: 503,
  "too-many-matches": 503,
  "too-many-sockets": 503,
} as const;

export type Code = keyof typeof STATUS;

/** An error whose message is safe to send to a client. No other error's message ever leaves the server. */
export class Refusal extends Error {
  readonly code: Code;

  constructor(code: Code, message: string) {
    super(message);
    this.code = code;
  }
}

export function refuse(code: Code, message: string): never {
  throw new Refusal(code, message);
}

/** Refuses to start, for a setting of the operator's. */
export function badSetting(message: string): never {
  throw new KnockonError("bad-setting", message);
}

export const isRefusal = (error: unknown, code: Code): boolean => error instanceof Refusal && error.code === code;

/** What a client is told of an error. Any error but a refusal is logged, and hidden from the client. */
export function failureOf(error: unknown, log: FastifyBaseLogger): Failure & { code: Code } {
  if (error instanceof Refusal) return { code: error.code, message: error.message };
  log.error({ err: error }, "unexpected error");
  return { code: "internal", message: "The server failed. The cause is in its log." };
}

/** Logs a failure of work that no client is waiting for. A refusal's cause has been logged already. */
export const logFailure = (log: FastifyBaseLogger, error: unknown): void => void failureOf(error, log);
