// Hashes of the code that decides a match, so that a resumed or distributed run never mixes two versions of it.

import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { filesBehind } from "../../node/import-file.ts";
import { namesModel } from "../../node/load-bot.ts";
import { modelFileOf } from "../../node/model-file.ts";
import { ownPath } from "../../node/own-files.ts";
import { decodeText } from "../../text/decode.ts";

export function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 32);
}

let engine: string | undefined;

/** Stands for all of Knockon's own code that decides a game: the engine, the shipped games and bots, and the lab. */
export function engineFingerprint(): string {
  const built = ownPath("dist");
  const filesIn = (folder: string): string[] =>
    readdirSync(folder, { withFileTypes: true })
      .map((entry) => ({ path: join(folder, entry.name), entry }))
      .sort((a, b) => (a.entry.name < b.entry.name ? -1 : 1))
      .flatMap(({ path, entry }) => (entry.isDirectory() ? filesIn(path) : /\.js(on)?$/.test(path) ? [path] : []));
  const folders = ["core", "kit", "host", "patterns", "bots", "games", "lab"];
  engine ??= digestOf(
    readdirSync(built)
      .filter((name) => folders.includes(name))
      .sort()
      .flatMap((name) => filesIn(join(built, name))),
  );
  return engine;
}

/** Stands for a user's file and the files that it imports, wherever they lie and however they were saved. */
export async function fingerprint(source: string): Promise<string> {
  if (!isAbsolute(source)) return "shipped";
  const { files } = (await namesModel(source)) ? { files: [source] } : await filesBehind(source);
  return digest(files.map(textOf).sort().join("\0"));
}

/** Stands for the model beside a game's file, if there is one and `hard` is among the bots. */
export function hardModelFingerprint({ game, bots }: { game: string; bots: readonly string[] }): string | null {
  const isUsed = isAbsolute(game) && bots.includes("hard") && existsSync(modelFileOf(game));
  return isUsed ? digestOf([modelFileOf(game)]) : null;
}

const textOf = (file: string): string => decodeText(readFileSync(file)).trim();

const digestOf = (files: readonly string[]): string => digest(files.map(textOf).join("\0"));
