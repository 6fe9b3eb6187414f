// Loads and bundles a game's file for `--watch`.
import { existsSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { type Failure, KnockonError, start } from "knockon";
import { strict } from "knockon/testing";
import type { Bundle } from "../../node/bundle.ts";
import { filesBehind } from "../../node/import-file.ts";
import { type LoadedGame, loadGame } from "../../node/load-game.ts";
import { modelFileOf } from "../../node/model-file.ts";
import { lastBundleOf, placeOf } from "../../node/place.ts";
import { RULE_MS, withTimeLimit } from "../../node/time-limit.ts";
import { stampOf } from "../serve/watch-files.ts";
import { boardOf, bundleScreen } from "./bundle-screen.ts";
import { placeOfRule as findRule } from "./rule-place.ts";
import { hashOf, type ServedModel, servedModelOf } from "./screens.ts";

/** A game that is served from an author's file, as it was at one moment. */
export interface AuthoredGame {
  readonly loaded: LoadedGame;
  /** Differs whenever the text of the rules does. */
  readonly rulesMark: string;
  readonly modelStamp: string;
  readonly model: ServedModel | null;
  readonly screen: Bundle;
  /** The place of the rule that an error's message names, as "file:line: ", or "". */
  placeOfRule(message: string): string;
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
    const { script } = await filesBehind(file, read);
    const rulesMark = hashOf(script);
    const modelFile = modelFileOf(resolve(file));
    read.add(modelFile);
    const modelStamp = stampOf(modelFile);
    const isSame = rulesMark === before?.rulesMark && modelStamp === before.modelStamp;
    const { loaded, model, placeOfRule } = isSame ? before : await loadStrictly(file);
    const board = boardOf(file, namedBoard);
    // Rules that use Node's own modules run on the server only, and the page then does without previews.
    const screen = await bundleScreen({ board, rules: file, game: file }, true, read).catch(() =>
      bundleScreen({ board, rules: null, game: file }, true, read),
    );
    return { loaded, rulesMark, modelStamp, model, screen, placeOfRule };
  } finally {
    // A folder changes when a board or a missing import is made in it.
    for (const path of [...read]) if (statSync(path, { throwIfNoEntry: false })?.isFile()) read.add(dirname(path));
    for (let folder = resolve(file); folder !== dirname(folder); folder = dirname(folder)) {
      const settings = join(dirname(folder), "tsconfig.json");
      if (existsSync(settings)) read.add(settings);
    }
  }
}

async function loadStrictly(file: string): Promise<Pick<AuthoredGame, "loaded" | "model" | "placeOfRule">> {
  const { game: rules, source } = await loadGame(file);
  const game = strict(rules);
  const script = lastBundleOf(source);
  const placeOfRule = (message: string): string => findRule(rules, script, message);
  // A mistake in the setup is shown at once, and not only when someone starts a match.
  const opened = withTimeLimit(RULE_MS, () => start(game, { seed: "watch" }));
  if (!opened.ok && opened.error.code !== "bad-options") throw located(opened.error, placeOfRule);
  return { loaded: { game, source }, model: await servedModelOf(game), placeOfRule };
}

/** A failure as an error whose message begins with the place of the mistake, where that can be found. */
export function located({ code, message, cause }: Failure, placeOfRule: AuthoredGame["placeOfRule"]): KnockonError {
  const place = code === "bad-file" ? "" : placeOf(cause) || placeOfRule(message);
  return new KnockonError("bad-file", place + message);
}
