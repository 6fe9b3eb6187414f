import type { FastifyBaseLogger } from "fastify";

const MAX_REMEMBERED = 10_000;

/** By logger, the errors that it has had, oldest first. */
const logged = new WeakMap<FastifyBaseLogger, Set<string>>();

/** Logs an error that every request about a match would meet again. Another `occasion` makes it a new error. */
export function logErrorOnce(log: FastifyBaseLogger, fields: object, message: string, occasion?: unknown): void {
  const known = logged.get(log) ?? new Set();
  const key = JSON.stringify([fields, message, occasion]);
  if (known.has(key)) return;
  logged.set(log, known.add(key));
  const [oldest] = known;
  if (known.size > MAX_REMEMBERED) known.delete(oldest);
  log.error(fields, message);
}
