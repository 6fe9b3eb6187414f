import { type Action, canSample } from "knockon";
import type { Bot, Turn } from "./bot.ts";
import { optionsOf, soleAction } from "./moves/options.ts";
import { BestFirstSearch } from "./search/best-first.ts";
import { SearchBudget } from "./search/budget.ts";
import { contextFor } from "./search/context.ts";
import type { Guide } from "./search/mcts/guide.ts";
import { SearchTree } from "./search/mcts/tree.ts";
import { withoutStalling } from "./search/stalling.ts";

/** Monte Carlo tree search, for any seats, teams, chance and secrets. */
export const mcts: Bot = {
  id: "mcts",
  title: "Tree search",
  supports: canSample,
  think: (turn) => searchTree(turn, Infinity),
};

export function searchTree(
  turn: Turn,
  maxIterations: number,
  guide: Guide | null = null,
  onIteration?: () => void,
): Action {
  const all = optionsOf(turn);
  const forced = soleAction(all);
  if (forced) return forced;
  const budget = new SearchBudget(turn, maxIterations);
  const context = contextFor(turn, budget);
  const options = withoutStalling(context, turn, all);
  const sole = soleAction(options);
  if (sole) return sole;
  const run = (search: SearchTree | BestFirstSearch): void => {
    let nextOffer = 0;
    for (let done = 0; !budget.spent && !search.solved; done++) {
      if (done >= nextOffer) {
        turn.offer(search.best());
        nextOffer = done * 1.1 + 1;
      }
      search.iterate();
      budget.iteration();
      onIteration?.();
    }
  };
  if (guide?.doubt !== undefined) {
    const search = new BestFirstSearch(context, turn, options, guide, guide.doubt);
    run(search);
    if (!search.isUnsuited) return search.best();
  }
  const tree = new SearchTree(context, turn, options, guide);
  run(tree);
  const best = tree.best();
  tree.discard();
  return best;
}
