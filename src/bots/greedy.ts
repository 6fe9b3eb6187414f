import { canSample } from "knockon";
import type { Bot } from "./bot.ts";
import { SearchBudget } from "./search/budget.ts";
import { Evaluator } from "./search/evaluator.ts";
import { rankTurn } from "./search/rank.ts";

/** The action after which `evaluate` puts it furthest ahead, counting its own next action in the same turn. */
export const greedy: Bot = {
  id: "greedy",
  title: "Greedy",
  supports: (game) => game.evaluate !== undefined && canSample(game),
  think(turn) {
    const { game, legal, random } = turn;
    if (legal.length === 1) return legal[0];
    const world = turn.sample();
    // It has no iterations to count, so only time can cut it short.
    const budget = new SearchBudget(turn.iterations === null ? turn : { ...turn, iterations: Infinity });
    return rankTurn({ evaluator: new Evaluator(game, world.match), budget, random }, turn)[0].action;
  },
};
