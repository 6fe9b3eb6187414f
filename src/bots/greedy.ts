import { canSample } from "knockon";
import type { Bot } from "./bot.ts";

export const greedy: Bot = {
  id: "greedy",
  title: "Greedy",
  supports: (game) => !!game.evaluate && canSample(game),
  think(turn) {
    const { game, seat } = turn;
    const world = turn.sample();
    let best = turn.legal[0];
    let most = -Infinity;
    for (const action of turn.random.shuffle(turn.legal)) {
      const next = world.clone();
      next.apply(action, seat);
      if (next.match.outcome?.winners.includes(seat)) return action;
      const value = game.evaluate?.(next.match.state, seat) ?? 0;
      if (value > most) [best, most] = [action, value];
      if (turn.iterations === null && turn.timeLeft() === 0) break;
    }
    return best;
  },
};
