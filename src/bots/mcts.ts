import { canSample } from "knockon";
import type { Bot } from "./bot.ts";

export const mcts: Bot = {
  id: "mcts",
  title: "Tree search",
  supports: canSample,
  think(turn) {
    const { legal, seat, random } = turn;
    const wins = legal.map(() => 0);
    for (let i = 0; turn.timeLeft() > 0; i++) {
      const world = turn.sample();
      world.apply(legal[i % legal.length], seat);
      for (let n = 0; n < 200 && !world.match.outcome; n++) world.apply(world.randomAction(random));
      if (world.match.outcome?.winners.includes(seat)) wins[i % legal.length]++;
    }
    return legal[wins.indexOf(wins.reduce((a, b) => Math.max(a, b)))];
  },
};
