import { canSample } from "knockon";
import type { Bot } from "./bot.ts";
import { optionsOf, soleAction } from "./moves/options.ts";
import { SearchBudget } from "./search/budget.ts";
import { contextFor } from "./search/context.ts";
import { candidates, rankTurn } from "./search/rank.ts";
import { withoutStalling } from "./search/stalling.ts";

/** The action after which `evaluate` puts it furthest ahead, counting its own next action in the same turn. */
export const greedy: Bot = {
  id: "greedy",
  title: "Greedy",
  supports: (game) => game.evaluate !== undefined && canSample(game),
  think(turn) {
    const options = optionsOf(turn);
    const sole = soleAction(options);
    if (sole) return sole;
    // It has no iterations to count, so only time can cut it short.
    const { timeLeft, interrupted, iterations } = turn;
    const context = contextFor(turn, new SearchBudget({ timeLeft, interrupted, iterations: iterations && Infinity }));
    const { actions } = candidates(context, turn, withoutStalling(context, turn, options));
    return rankTurn(context, turn, actions)[0].action;
  },
};
