import type { Bot } from "./bot.ts";
import { mcts } from "./mcts.ts";

export const alphabeta: Bot = {
  id: "alphabeta",
  title: "Alpha-beta",
  supports: (game, seats = 2) => seats === 2 && game.seats.min <= 2 && game.seats.max >= 2 && !game.view,
  think: mcts.think,
};
