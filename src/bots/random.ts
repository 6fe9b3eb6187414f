import type { Bot } from "./bot.ts";

/** Any legal action, each as likely. */
export const random: Bot = {
  id: "random",
  title: "Random",
  think: (turn) => turn.random.pick(turn.legal),
};
