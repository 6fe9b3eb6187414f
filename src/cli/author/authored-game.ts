import { existsSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { KnockonError, start } from "knockon";
import { strict } from "knockon/testing";
import type { Bundle } from "../../node/bundle.ts";
import { filesBehind } from "../../node/import-file.ts";
import { type LoadedGame, loadGame } from "../../node/load-game.ts";
import { RULE_MS, withTimeLimit } from "../../node/time-limit.ts";
import { boardOf, bundleScreen } from "./bundle-screen.ts";

/** A game that is served from an author's file, as it was at one moment. */
export interface AuthoredGame {
  readonly loaded: LoadedGame;
  /** Differs whenever the text of the rules does. */
  readonly rulesMark: string;
  readonly screen: Bundle;
}

/** Reads a game for `--watch`, and adds each path whose change could alter the result to `read`. */
export async function readWatched(
  file: string,
  namedBoard: string | undefined,
  read: Set<string>,
  before?: AuthoredGame,
): Promise<AuthoredGame> {
  try {
    read.add(resolve(file));
    if (namedBoard) read.add(resolve(namedBoard));
    if (!existsSync(file)) throw new KnockonError("bad-file", `${file}: there is no such file.`);
    const { script: rulesMark } = await filesBehind(file, read);
    const loaded = rulesMark === before?.rulesMark ? before.loaded : await loadStrictly(file);
    const board = boardOf(file, namedBoard);
    // Rules that use Node's own modules run on the server only, and the page then does without previews.
    const screen = await bundleScreen({ board, rules: file, game: file }, true, read).catch(() =>
      bundleScreen({ board, rules: null, game: file }, true, read),
    );
    return { loaded, rulesMark, screen };
  } finally {
    // A folder changes when a board or a missing import is made in it.
    for (const path of [...read]) if (statSync(path, { throwIfNoEntry: false })?.isFile()) read.add(dirname(path));
    for (let folder = resolve(file); folder !== dirname(folder); folder = dirname(folder)) {
      const settings = join(dirname(folder), "tsconfig.json");
      if (existsSync(settings)) read.add(settings);
    }
  }
}

async function loadStrictly(file: string): Promise<LoadedGame> {
  const { game: rules, source } = await loadGame(file);
  const game = strict(rules);
  // A mistake in the setup is shown at once, and not only when someone starts a match.
  const opened = withTimeLimit(RULE_MS, () => start(game, { seed: "watch" }));
  if (!opened.ok && opened.error.code !== "bad-options")
    throw new KnockonError(opened.error.code, opened.error.message, opened.error.cause);
  return { game, source };
}
