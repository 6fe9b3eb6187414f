import { isCooperative } from "../core/internal.ts";
import type { Bot } from "./bot.ts";
import { optionsOf, soleAction } from "./moves/options.ts";
import { MAX_DEPTH, Negamax, WIN } from "./search/alphabeta/negamax.ts";
import { SearchBudget } from "./search/budget.ts";
import { contextFor } from "./search/context.ts";
import { candidates } from "./search/rank.ts";
import { withoutStalling } from "./search/stalling.ts";

const TABLE_BITS = 18;

/**
 * Alpha-beta search, one action deeper each time, with a transposition table. It tries first what was
 * best before, then what refuted other lines. Where there is chance, it searches one imagined future.
 */
export const alphabeta: Bot = {
  id: "alphabeta",
  title: "Alpha-beta",
  supports: (game, seats = 2) =>
    seats === 2 && game.seats.min <= 2 && game.seats.max >= 2 && game.view === undefined && !isCooperative(game, 2),
  think(turn) {
    const options = optionsOf(turn);
    const sole = soleAction(options);
    if (sole) return sole;
    const budget = new SearchBudget(turn);
    const context = contextFor(turn, budget);
    const { actions, complete } = candidates(context, turn, withoutStalling(context, turn, options));
    // The first of equals is played, and a bot that has nothing to gain out of turn declines.
    turn.random.shuffle(actions).sort((a, b) => +(b === turn.decline) - +(a === turn.decline));
    if (actions.length === 1) return actions[0];
    const world = turn.sample();
    const search = new Negamax(turn.game, budget, TABLE_BITS, { seat: turn.seat, context });
    // Merely listing the replies to one of so many actions could overrun the time.
    const deepest = complete ? MAX_DEPTH : 1;
    for (let depth = 1; depth <= deepest && !budget.spent; depth++) {
      const guesses = search.guesses;
      const value = search.root(world, turn.seat, actions, depth, -Infinity, Infinity);
      // When all is lost and no score is at stake, the last search's choice is the one that holds out longest.
      if (value <= depth - WIN && depth > 1 && !budget.spent) break;
      actions.unshift(...actions.splice(search.bestPlace, 1));
      turn.offer(actions[0]);
      if (value >= WIN - depth || search.guesses === guesses) break;
    }
    return actions[0];
  },
};
