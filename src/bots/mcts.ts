import { type Action, canSample } from "knockon";
import type { Bot, Turn } from "./bot.ts";
import { SearchBudget } from "./search/budget.ts";
import { SearchTree } from "./search/mcts/tree.ts";

/** Monte Carlo tree search, for any seats, teams, chance and secrets. */
export const mcts: Bot = {
  id: "mcts",
  title: "Tree search",
  supports: canSample,
  think: (turn) => searchTree(turn, Infinity),
};

export function searchTree(turn: Turn, maxIterations: number): Action {
  if (turn.legal.length === 1) return turn.legal[0];
  const budget = new SearchBudget(turn, maxIterations);
  const tree = new SearchTree(turn, budget);
  let nextOffer = 0;
  for (let done = 0; !budget.spent && !tree.solved; done++) {
    if (done >= nextOffer) {
      turn.offer(tree.best);
      nextOffer = done * 1.1 + 1;
    }
    tree.iterate();
    budget.iteration();
  }
  return tree.best;
}
