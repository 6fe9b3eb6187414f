import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { Bot } from "../bots/bot.ts";
import { botsFor, builtInBots, canPlay, isBot } from "../bots/roster.ts";
import type { Game } from "../core/game.ts";
import { KnockonError } from "../core/result.ts";
import { suggest } from "../text/suggest.ts";
import { type Exports, importFile, isCodeFile } from "./import-file.ts";

/** A bot, and the name by which a worker can load the same one. */
export interface LoadedBot {
  readonly bot: Bot;
  /** A shipped bot's id, or the absolute path of a file. */
  readonly source: string;
}

const botsIn = (exports: Exports): Bot[] => [...new Set(Object.values(exports).filter(isBot))];

/** The built-in bots, and those that come with a shipped game. */
export async function shippedBots(): Promise<Bot[]> {
  return [...builtInBots, ...botsIn(await import("knockon/games"))];
}

/** Loads a shipped bot by its id, or the bot that a `.ts` or `.js` file exports. Given a game, it must suit it. */
export async function loadBot(name: string | URL, game?: Game, seats?: number): Promise<LoadedBot> {
  const path = name instanceof URL ? fileURLToPath(name) : name;
  const loaded = await (isCodeFile(path) ? fromFile(path) : byId(path));
  if (!game || canPlay(loaded.bot, game, seats)) return loaded;
  const others = botsFor(game, seats, await shippedBots()).map(({ id }) => id);
  const table = seats !== undefined && canPlay(loaded.bot, game) ? ` with ${seats} seat${seats === 1 ? "" : "s"}` : "";
  throw new KnockonError(
    "unsuited-bot",
    `The bot ${JSON.stringify(loaded.bot.id)} cannot play ${game.id}${table}. These can: ${others.join(", ")}.`,
  );
}

async function byId(name: string): Promise<LoadedBot> {
  const bots = await shippedBots();
  const bot = bots.find(({ id }) => id === name.toLowerCase());
  if (bot) return { bot, source: bot.id };
  const ids = bots.map(({ id }) => id);
  throw new KnockonError(
    "unknown-bot",
    `There is no bot ${JSON.stringify(name)}.${suggest(name, ids)} Name one of ${ids.join(", ")}, or a .ts or .js file.`,
  );
}

async function fromFile(path: string): Promise<LoadedBot> {
  const exports = await importFile(path);
  const main = [exports.default, exports].find(isBot);
  const bots = main ? [main] : botsIn(exports);
  if (bots.length === 1) return { bot: bots[0], source: resolve(path) };
  const cause = bots.length === 0 ? "it exports no bot" : `it exports ${bots.length} bots and no default`;
  throw new KnockonError(
    "bad-file",
    `${path}: ${cause}. End it with: export default { id: "mine", think(turn) { … } }`,
  );
}
