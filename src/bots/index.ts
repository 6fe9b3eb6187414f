export { alphabeta } from "./alphabeta.ts";
export type { Bot, Decision, FallbackReason, Turn } from "./bot.ts";
export type { Budget } from "./budget.ts";
export { greedy } from "./greedy.ts";
export { mcts } from "./mcts.ts";
export { random } from "./random.ts";
export { botsFor, builtInBots, canPlay, strengths } from "./roster.ts";
export { type Question, type RunOptions, runBot } from "./run-bot.ts";
export { easy, hard, medium } from "./strengths.ts";
