import type { Bot } from "./bot.ts";
import { mcts } from "./mcts.ts";

export const easy: Bot = { ...mcts, id: "easy", title: "Easy" };
export const medium: Bot = { ...mcts, id: "medium", title: "Medium" };
export const hard: Bot = { ...mcts, id: "hard", title: "Hard" };
