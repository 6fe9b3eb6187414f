import type { Game, Random } from "knockon";
import { traitsOf } from "../../core/internal.ts";
import type { Turn } from "../bot.ts";
import type { SearchBudget } from "./budget.ts";
import { Evaluator } from "./evaluator.ts";
import { QuickRandom } from "./quick-random.ts";

/** What a search brings to each position that it looks at. */
export interface SearchContext {
  readonly game: Game;
  readonly traits: ReturnType<typeof traitsOf>;
  readonly evaluator: Evaluator;
  readonly budget: SearchBudget;
  readonly random: Random;
}

export function contextFor(turn: Turn, budget: SearchBudget): SearchContext {
  const { game } = turn;
  return {
    game,
    traits: traitsOf(game),
    budget,
    random: new QuickRandom(turn.random),
    evaluator: new Evaluator(game, turn.sample().match),
  };
}
