import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { Game } from "../core/game.ts";
import { isObject } from "../core/json.ts";
import { KnockonError } from "../core/result.ts";
import { suggest } from "../text/suggest.ts";
import { type Exports, importFile, isCodeFile } from "./import-file.ts";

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

const gamesIn = (exports: Exports): Game[] => [...new Set(Object.values(exports).filter(isGame))];

export async function shippedGames(): Promise<Game[]> {
  return gamesIn(await import("knockon/games"));
}

/** Loads a shipped game by its id, or the game that a `.ts` or `.js` file exports. */
export async function loadGame(name: string | URL): Promise<LoadedGame> {
  const path = name instanceof URL ? fileURLToPath(name) : name;
  if (!isCodeFile(path)) {
    const games = await shippedGames();
    const game = games.find(({ id }) => id === path.toLowerCase());
    if (game) return { game, source: game.id };
    const ids = games.map(({ id }) => id);
    throw new KnockonError(
      "unknown-game",
      `There is no game ${JSON.stringify(path)}.${suggest(path, ids)} Name one of ${ids.join(", ")}, or a .ts or .js file.`,
    );
  }
  const exports = await importFile(path);
  const games = isGame(exports.default) ? [exports.default] : gamesIn(exports);
  if (games.length === 1) return { game: games[0], source: resolve(path) };
  const cause = games.length === 0 ? "it exports no game" : `it exports ${games.length} games and no default`;
  throw new KnockonError("bad-file", `${path}: ${cause}. End it with: export default rules.game({ … })`);
}
