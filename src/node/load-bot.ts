import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { type Game, KnockonError } from "knockon";
import type { Bot } from "../bots/bot.ts";
import { botsFor, builtInBots, canPlay, isBot } from "../bots/roster.ts";
import { checkSuits, modelBot } from "../bots/trained.ts";
import { plural } from "../text/plural.ts";
import { chooseOnly, chooseShipped, exported } from "./choose.ts";
import { importFile, isCodeFile } from "./import-file.ts";
import { beginsLikeModel, readModelFile } from "./model-file.ts";

/** A bot, and the name by which a worker can load the same one. */
export interface LoadedBot {
  readonly bot: Bot;
  /** A shipped bot's id, or the absolute path of a file. */
  readonly source: string;
}

/** The built-in bots, and those that come with a shipped game. */
export async function shippedBots(): Promise<Bot[]> {
  return [...builtInBots, ...exported(await import("knockon/games"), isBot)];
}

/**
 * Loads a shipped bot by its id, the bot that a `.ts` or `.js` file exports, or a trained model's file. Given a game,
 * it must suit it.
 */
export async function loadBot(name: string | URL, game?: Game, seats?: number): Promise<LoadedBot> {
  const path = name instanceof URL ? fileURLToPath(name) : name;
  if (await namesModel(path)) return fromModel(path, game, seats);
  const loaded = await (isCodeFile(path) ? fromFile(path) : byId(path));
  if (!game || canPlay(loaded.bot, game, seats)) return loaded;
  const others = botsFor(game, seats, await shippedBots()).map(({ id }) => id);
  const table = seats !== undefined && canPlay(loaded.bot, game) ? ` with ${plural(seats, "seat")}` : "";
  throw new KnockonError(
    "unsuited-bot",
    `The bot ${JSON.stringify(loaded.bot.id)} cannot play ${game.id}${table}. These can: ${others.join(", ")}.`,
  );
}

/** Whether a bot's name stands for a model's file. That may have any name but a shipped bot's, and any ending. */
export async function namesModel(name: string): Promise<boolean> {
  if (isCodeFile(name)) return beginsLikeModel(name);
  if ((await shippedBots()).some(({ id }) => id === name.toLowerCase())) return false;
  return /[\\/.]/.test(name) || existsSync(name);
}

async function byId(name: string): Promise<LoadedBot> {
  const bot = chooseShipped("bot", name, await shippedBots());
  return { bot, source: bot.id };
}

async function fromFile(path: string): Promise<LoadedBot> {
  const exports = await importFile(path);
  const main = [exports.default, exports].find(isBot);
  return { bot: chooseOnly("bot", path, main ? [main] : exported(exports, isBot)), source: resolve(path) };
}

/** The bot's id is the file's name, so that it stays the same when the model is trained again. */
async function fromModel(path: string, game?: Game, seats?: number): Promise<LoadedBot> {
  const { model } = await readModelFile(path);
  if (game) checkSuits(model, path, game, seats);
  return { bot: modelBot(model, basename(path).replace(/(?<=.)\.json$/i, ""), path), source: resolve(path) };
}
