import type { Game } from "knockon";
import { isObject } from "../core/internal.ts";
import { alphabeta } from "./alphabeta.ts";
import type { Bot } from "./bot.ts";
import { greedy } from "./greedy.ts";
import { mcts } from "./mcts.ts";
import { random } from "./random.ts";
import { easy, hard, medium } from "./strengths.ts";

/** The named strengths, weakest first, for people to choose from. */
export const strengths: readonly Bot[] = [easy, medium, hard];

/** Every bot that is not made for one game. */
export const builtInBots: readonly Bot[] = [...strengths, random, greedy, mcts, alphabeta];

export function canPlay(bot: Bot, game: Game, seats?: number): boolean {
  return bot.supports?.(game, seats) ?? true;
}

/** Those of `bots` that can play a game, with that many seats if a number is given. */
export function botsFor(game: Game, seats?: number, bots: readonly Bot[] = builtInBots): Bot[] {
  return bots.filter((bot) => canPlay(bot, game, seats));
}

export function isBot(value: unknown): value is Bot {
  return isObject(value) && typeof value.id === "string" && typeof value.think === "function";
}
