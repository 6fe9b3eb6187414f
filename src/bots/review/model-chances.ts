// Makes a model's values into chances of winning. A guide squeezes them between a loss and a win, and in a game with scores
// half of a value stands for the margin, which pulls it towards the middle.

import { createRandom, type Game, imagine, type Situation } from "knockon";
import { LOST, WON } from "../search/evaluator.ts";
import type { Guide } from "../search/mcts/guide.ts";
import { MAX_PLAYOUT } from "../search/mcts/playout.ts";
import { teamsOf } from "./chances.ts";

/**
 * With scores, the odds of winning are about the value's odds to this power. A certain win by an ordinary margin has the
 * value 0.875, and so gets 0.95.
 */
const SHARPNESS_WITH_SCORES = 1.5;

/** Whether the game ends with scores, as one random match from `opening` shows. */
export function endsWithScores(game: Game, opening: Situation): boolean {
  const random = createRandom("scores");
  const world = imagine(game, opening, random);
  for (let left = MAX_PLAYOUT; left > 0 && world.match.outcome === null; left--)
    world.apply(world.randomAction(random));
  return world.match.outcome?.scores !== undefined;
}

/** The same guide, with chances for its values. One team has no rival to beat, so its value stays a mix with its score. */
export function withChances(guide: Guide, isScored: () => boolean): Guide {
  return {
    ...guide,
    value(context, world) {
      const { game, evaluator } = context;
      const rewards = guide.value(context, world);
      if (rewards === null || evaluator.together || world.match.outcome !== null) return rewards;
      const teams = teamsOf(game, rewards.length);
      const power = isScored() ? SHARPNESS_WITH_SCORES : 1;
      const weights = rewards.map((reward) => Math.max(1e-6, (reward - LOST) / (WON - LOST)) ** power);
      const total = weights.reduce(
        (sum, weight, seat) => (teams.indexOf(teams[seat]) === seat ? sum + weight : sum),
        0,
      );
      return weights.map((weight) => Math.min(1, weight / total));
    },
  };
}
