// Finds the line of an author's own code behind an error.
import { SourceMap } from "node:module";
import { relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { KnockonError } from "knockon";
import { isInPackage } from "./bundle.ts";

// A stack frame, with or without a function's name.
const FRAME =
  /^\s*at (?:async )?(?:[^/\\]*? \()?((?:file:|[A-Za-z]:)?[\\/].*\.[cm]?[jt]sx?(?:\?[^:]*)?):(\d+):(\d+)/gim;

/** The bundles that have been run, by the name that their frames have. */
const bundles = new Map<string, { readonly script: string; readonly folder: string }>();

/** A name to run a bundle under, by which `placeOf` finds its inline source map. */
export function nameBundle(file: string, script: string): string {
  const name = `${file}?bundle-${bundles.size}`;
  bundles.set(name, { script, folder: resolve(".") });
  return name;
}

/** The bundle of a file that was run last. */
export const lastBundleOf = (file: string): string =>
  [...bundles].findLast(([name]) => name.startsWith(`${file}?`))?.[1].script ?? "";

/** The file and line behind a place in a bundle that has an inline source map. The file is relative to where it was made. */
export function sourceOf(script: string, line: number, column: number): { file: string; line: number } | null {
  const [, ...maps] = script.split("//# sourceMappingURL=data:application/json;base64,");
  if (maps.length === 0) return null;
  const entry = new SourceMap(JSON.parse(Buffer.from(maps[maps.length - 1], "base64").toString())).findEntry(
    line - 1,
    column - 1,
  );
  return "originalSource" in entry
    ? { file: decodeURIComponent(entry.originalSource), line: entry.originalLine + 1 }
    : null;
}

/** Where in a user's code something was thrown, as "file:line: ", or "" if the stack does not say. */
export function placeOf(error: unknown): string {
  if (!(error instanceof Error)) return "";
  // The engine wraps what a rule threw, and the innermost error is the nearest to the mistake.
  const inner = error instanceof KnockonError ? placeOf(error.cause) : "";
  if (inner) return inner;
  // Bundled into a host's own file, the engine has no folder to tell its frames by.
  const own = import.meta.dirname && resolve(import.meta.dirname, "..");
  for (const [, name, line, column] of `${error.stack}`.matchAll(FRAME)) {
    const bundle = bundles.get(name);
    const source = bundle && sourceOf(bundle.script, Number(line), Number(column));
    const file = source ? resolve(bundle.folder, source.file) : name.startsWith("file:") ? fileURLToPath(name) : name;
    if (!isInPackage(file) && !(own && file.startsWith(own))) return `${relative(".", file)}:${source?.line ?? line}: `;
  }
  return "";
}

/** Anything thrown, in one line that begins with its place or else with `fallback`, a file. */
export function describeError(error: unknown, fallback?: string): string {
  const message = error instanceof Error ? error.message : String(error);
  const place = placeOf(error) || (fallback ? `${relative(".", fallback)}: ` : "");
  return place + message.split("\n")[0].trim();
}
