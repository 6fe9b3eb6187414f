import { canSample } from "knockon";
import type { Bot } from "./bot.ts";
import { searchTree } from "./mcts.ts";
import { random } from "./random.ts";

/**
 * A cap on iterations makes a strength the same on a phone as on a server. With a good `evaluate` even
 * a short search misses little, so a share of the actions may be `careless`.
 */
function strength(id: string, title: string, maxIterations: number, careless: number): Bot {
  return {
    id,
    title,
    supports: canSample,
    think: (turn) => (turn.random.next() < careless ? random.think(turn) : searchTree(turn, maxIterations)),
  };
}

export const easy: Bot = strength("easy", "Easy", 20, 0.2);
export const medium: Bot = strength("medium", "Medium", 300, 0.03);
export const hard: Bot = strength("hard", "Hard", Infinity, 0);
