// The folder that `knockon build` writes. `game.js`, its board and its model are the highest version. Every version that was ever
// built there, that one included, is also kept as `versions/ID/NUMBER/game.js`, with its own beside it.

import { readdir, readFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { Game } from "knockon";
import { modelFileOf } from "../../node/model-file.ts";

/** The description in a build's package.json, by which it is recognised. */
export const MARK = "Written by knockon build.";

export const RULES_FILE = "game.js";
export const MODEL_FILE = modelFileOf(RULES_FILE);
export const VERSION_FILES = [RULES_FILE, MODEL_FILE, "game.board.js", "game.board.css"];

export const textOf = (file: string): Promise<string | null> => readFile(file, "utf8").catch(() => null);

export const isBuild = async (folder: string): Promise<boolean> =>
  (await textOf(join(folder, "package.json")))?.includes(MARK) ?? false;

// An id is any text, and must not lead out of the folder.
const versionsFolder = (build: string, id: string): string =>
  join(
    build,
    "versions",
    id.replace(/[^\w-]/gu, (char) => `_${char.codePointAt(0)?.toString(16)}`),
  );

export const versionFolder = (build: string, { id, version }: Pick<Game, "id" | "version">): string =>
  join(versionsFolder(build, id), String(version));

/** The versions of a game that a build keeps, from the highest down. */
export async function keptVersions(build: string, id: string): Promise<number[]> {
  const names = await readdir(versionsFolder(build, id)).catch(() => []);
  return names.flatMap((name) => (/^\d+$/.test(name) ? Number(name) : [])).sort((a, b) => b - a);
}

/**
 * The files to serve for `file`, which holds `game`: itself or, if it is a build's, one for each version that is kept.
 * A bot's worker reads its file at any time, so the kept copy is preferred, which the next deploy leaves as it is.
 */
export async function filesToServe(file: string, { id, version }: Game): Promise<string[]> {
  const build = dirname(file);
  if (basename(file) !== RULES_FILE || !(await isBuild(build))) return [file];
  const fileOf = (kept: number): string => join(versionFolder(build, { id, version: kept }), RULES_FILE);
  const same = async (name: string): Promise<boolean> =>
    (await textOf(join(build, name))) === (await textOf(join(versionFolder(build, { id, version }), name)));
  const hasCopy = (await Promise.all(VERSION_FILES.map(same))).every(Boolean);
  const earlier = (await keptVersions(build, id)).filter((kept) => kept < version);
  return [hasCopy ? fileOf(version) : file, ...earlier.map(fileOf)];
}
