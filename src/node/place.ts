import { relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";

// A stack frame, with or without a function's name, or the line on which a compiler names a file.
const FRAME = /^\s*(?:at (?:async )?(?:[^/\\]*? \()?)?((?:file:|[A-Za-z]:)?[\\/].*\.[cm]?[jt]sx?)(?:\?[^:]*)?:(\d+)/gm;

const OWN = resolve(import.meta.dirname, "..");

/** Where in a user's code something was thrown, as "file:line: ", or "" if the stack does not say. */
export function placeOf(error: unknown): string {
  if (!(error instanceof Error)) return "";
  for (const [, name, line] of `${error.message}\n${error.stack}`.matchAll(FRAME)) {
    const file = name.startsWith("file:") ? fileURLToPath(name) : name;
    if (!file.includes("node_modules") && !file.startsWith(OWN)) return `${relative(".", file)}:${line}: `;
  }
  return "";
}

/** Anything thrown, in one line that begins with its place or else with `fallback`, a file. */
export function describeError(error: unknown, fallback?: string): string {
  const message = error instanceof Error ? error.message : String(error);
  const place = placeOf(error) || (fallback ? `${relative(".", fallback)}: ` : "");
  return place + message.split("\n")[0].trim();
}
