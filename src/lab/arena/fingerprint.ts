// Hashes of the code that decides a match, so that a resumed or distributed run never mixes two versions of it.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { decodeText } from "../../text/decode.ts";

export function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 32);
}

export const threadFile = (): string => createRequire(import.meta.url).resolve("#lab-thread");

let engine: string | undefined;

/** Stands for all of Knockon's own code that decides a game: the engine, the shipped games and bots, and the lab. */
export function engineFingerprint(): string {
  const built = resolve(threadFile(), "../../..");
  const filesIn = (folder: string): string[] =>
    readdirSync(folder, { withFileTypes: true })
      .map((entry) => ({ path: join(folder, entry.name), entry }))
      .sort((a, b) => (a.entry.name < b.entry.name ? -1 : 1))
      .flatMap(({ path, entry }) => (entry.isDirectory() ? filesIn(path) : /\.js(on)?$/.test(path) ? [path] : []));
  const folders = ["core", "patterns", "bots", "games", "lab"];
  engine ??= digestOf(
    readdirSync(built)
      .filter((name) => folders.includes(name))
      .sort()
      .flatMap((name) => filesIn(join(built, name))),
  );
  return engine;
}

/** Stands for a user's file and the files that it imports, wherever they lie and however they were saved. */
export function fingerprint(source: string): string {
  if (!isAbsolute(source)) return "shipped";
  const files = new Set([source]);
  for (const file of files) {
    for (const [, name] of textOf(file).matchAll(
      /(?:from|import|require)\s*\(?\s*["'`](\.\.?(?:\/[^"'`\n]*)?)["'`]/g,
    )) {
      const found = locate(resolve(dirname(file), name));
      if (found) files.add(found);
    }
  }
  return digestOf([...files]);
}

const textOf = (file: string): string => decodeText(readFileSync(file)).trim();

const digestOf = (files: readonly string[]): string => digest(files.map(textOf).join("\0"));

function locate(path: string): string | undefined {
  const endings = [".ts", ".js", ".tsx", ".mts", ".mjs", ".cts", ".cjs", ".json"];
  return [
    path,
    path.replace(/js(x?)$/, "ts$1"),
    ...endings.map((ending) => path + ending),
    ...endings.map((ending) => join(path, `index${ending}`)),
  ].find((file) => {
    try {
      return statSync(file).isFile();
    } catch {
      return false;
    }
  });
}
