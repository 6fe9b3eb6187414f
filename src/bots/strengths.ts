import { canSample } from "knockon";
import type { Bot } from "./bot.ts";
import { searchTree } from "./mcts.ts";
import { random } from "./random.ts";
import { modelAtHand, modelOf, searchWith } from "./trained.ts";

/**
 * A cap on iterations makes a strength the same on a phone as on a server. With a good `evaluate` even
 * a short search misses little, so a share of the actions may be `careless`. Neither uses a model, so neither
 * waits for a download.
 */
function strength(id: string, title: string, maxIterations: number, careless: number): Bot {
  return {
    id,
    title,
    supports: canSample,
    think: (turn) => (turn.random.next() < careless ? random.think(turn) : searchTree(turn, maxIterations)),
  };
}

export const easy: Bot = strength("easy", "Easy", 20, 0.4);
export const medium: Bot = strength("medium", "Medium", 300, 0.03);

/** Searches for its whole budget, with the game's model if it has one for that many seats. */
export const hard: Bot = {
  id: "hard",
  title: "Hard",
  supports: canSample,
  preload: modelOf,
  think(turn) {
    const model = modelAtHand(turn.game);
    // Only a bot that calls this one without its `preload` gets a promise, and only until the model has loaded.
    return model === undefined ? modelOf(turn.game).then((late) => searchWith(late, turn)) : searchWith(model, turn);
  },
};
