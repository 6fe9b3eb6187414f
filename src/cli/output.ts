import { placeOf } from "../node/place.ts";
import { printable } from "../text/printable.ts";

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value));
}

/** One line on standard error. */
export function warn(message: string): void {
  console.error(`knockon: ${printable(message)}`);
}

/** Rewrites one line of standard error, on a terminal only. "" clears it. */
export function showProgress(text: string): void {
  if (process.stderr.isTTY)
    process.stderr.write(`\r\x1b[K${printable(text).slice(0, (process.stderr.columns || 80) - 1)}`);
}

/** Reports bad input in one line and gives the exit code. Any other error is a bug in Knockon, and is thrown with its stack. */
export function reportError(error: unknown): number {
  showProgress("");
  if (!(error instanceof Error && error.name === "KnockonError")) throw error;
  const place = "code" in error && error.code !== "bad-file" ? placeOf(error.cause) : "";
  warn(place + error.message);
  return 2;
}

/** The help text's closing example, which every command has. */
export function example(...lines: string[]): string {
  return `\nExample:\n${lines.map((line) => `  ${line}`).join("\n")}`;
}
