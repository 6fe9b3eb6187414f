// The Web Worker in which the bots of a local match think.
import "../no-eval.ts";
import type { Bot } from "knockon/bots";
import { serveBots } from "knockon/bots/web";
import { locate } from "../authored/mistakes.ts";
import { importAuthored } from "../authored/screen.ts";
import { shippedBots, shippedGames } from "../shipped.ts";

/** The same bot, whose errors begin with their file and line under `--watch`. A stack does not leave the worker. */
const locating = (bot: Bot): Bot => ({
  ...bot,
  async think(turn) {
    try {
      return await bot.think(turn);
    } catch (error) {
      const located = await locate(error);
      throw located ? new Error(located) : error;
    }
  },
});

serveBots({
  games: async (id) => (await importAuthored(id))?.game ?? shippedGames.find((game) => game.id === id),
  bots: shippedBots.map(locating),
});
