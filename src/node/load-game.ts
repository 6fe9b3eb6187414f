import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { Game } from "knockon";
import { isObject } from "../core/internal.ts";
import { chooseOnly, chooseShipped, exported } from "./choose.ts";
import { importFile, isCodeFile } from "./import-file.ts";
import { withModelBeside } from "./model-file.ts";

/** A game, and the name by which another thread can load the same one. */
export interface LoadedGame {
  readonly game: Game;
  /** A shipped game's id, or the absolute path of a file. */
  readonly source: string;
}

function isGame(value: unknown): value is Game {
  return (
    isObject(value) && typeof value.id === "string" && typeof value.setup === "function" && isObject(value.actions)
  );
}

export async function shippedGames(): Promise<Game[]> {
  return exported(await import("knockon/games"), isGame);
}

/** Loads a shipped game by its id, or the game that a `.ts` or `.js` file exports, with the model beside it. */
export async function loadGame(name: string | URL): Promise<LoadedGame> {
  const path = name instanceof URL ? fileURLToPath(name) : name;
  if (!isCodeFile(path)) {
    const game = chooseShipped("game", path, await shippedGames());
    return { game, source: game.id };
  }
  const source = resolve(path);
  return { game: await withModelBeside(await rulesIn(path), source), source };
}

/** The game that a file exports, whatever lies beside it. */
export async function rulesIn(path: string): Promise<Game> {
  const exports = await importFile(path);
  const games = isGame(exports.default) ? [exports.default] : exported(exports, isGame);
  return chooseOnly("game", path, games);
}
