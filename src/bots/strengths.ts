import { canSample } from "knockon";
import type { Bot } from "./bot.ts";
import { searchTree } from "./mcts.ts";

/** A cap on iterations makes a strength the same on a phone as on a server. */
function strength(id: string, title: string, maxIterations: number): Bot {
  return { id, title, supports: canSample, think: (turn) => searchTree(turn, maxIterations) };
}

export const easy: Bot = strength("easy", "Easy", 20);
export const medium: Bot = strength("medium", "Medium", 300);
export const hard: Bot = strength("hard", "Hard", Infinity);
