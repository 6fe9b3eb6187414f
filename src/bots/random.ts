import type { Action } from "knockon";
import type { Bot } from "./bot.ts";
import { optionsOf, randomOption } from "./moves/options.ts";

/** Any legal action, each as likely. A form counts as one action, and is filled in at random. */
export const random: Bot = {
  id: "random",
  title: "Random",
  think: (turn) =>
    randomOption(turn.game, () => turn.sample().match, turn.seat, optionsOf(turn), turn.random) as Action,
};
