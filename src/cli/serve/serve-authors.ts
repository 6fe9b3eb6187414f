// Loads the games that `knockon serve` was given, with their boards and their earlier versions.
import { KnockonError } from "knockon";
import { isCodeFile } from "../../node/import-file.ts";
import { type LoadedGame, loadGame } from "../../node/load-game.ts";
import { boardOf, bundleScreen } from "../author/bundle-screen.ts";
import { type ServedScreen, servedModelOf, serveScreens } from "../author/screens.ts";
import { filesToServe } from "../build/layout.ts";
import { type Authors, watchAuthors } from "./watch-authors.ts";

export interface AuthorFlags {
  readonly watch?: boolean | undefined;
  readonly board?: string | undefined;
  readonly publicRules?: boolean | undefined;
}

export async function loadAuthors(names: readonly string[], flags: AuthorFlags): Promise<Authors> {
  const { watch, board, publicRules } = flags;
  const files = names.filter(isCodeFile);
  if (watch && files.length === 0)
    throw new KnockonError("bad-setting", "--watch needs a game's file, as in: knockon serve ./game.ts --watch");
  if (board && files.length !== 1)
    throw new KnockonError(
      "bad-setting",
      "--board needs one game's file, as in: knockon serve ./game.ts --board ./b.tsx",
    );
  if (watch) return watchAuthors(names, board);
  const games: LoadedGame[] = [];
  const screens: ServedScreen[] = [];
  for (const name of names) {
    const named = await loadGame(name);
    if (!isCodeFile(name)) {
      games.push(named);
      continue;
    }
    for (const [place, file] of (await filesToServe(name, named.game)).entries()) {
      const loaded = file === name ? named : await loadGame(file);
      const boardFile = boardOf(file, place === 0 ? board : undefined);
      const bundle = await bundleScreen({ board: boardFile, rules: publicRules ? file : null, game: file }, false);
      games.push(loaded);
      // A board may bring the rules to the page too. Without them, the page has no use for the model.
      screens.push({
        game: loaded.game,
        bundle,
        model: publicRules || boardFile ? await servedModelOf(loaded.game) : null,
      });
    }
  }
  return { games, attach: (app) => serveScreens(app, () => screens) };
}
