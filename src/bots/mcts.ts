import { type Action, canSample } from "knockon";
import type { Bot, Turn } from "./bot.ts";
import { Meter } from "./search/meter.ts";
import { Tree } from "./search/tree.ts";

/**
 * Monte Carlo tree search. It picks the child with the highest mean + c·√(ln N / n) (Kocsis and
 * Szepesvári, 2006), carries proven results up the tree (Winands, Björnsson and Saito, 2008), and draws
 * secrets and chance afresh for each iteration (Cowling, Powley and Whitehouse, 2012).
 */
export const mcts: Bot = {
  id: "mcts",
  title: "Tree search",
  supports: canSample,
  think: (turn) => searchTree(turn, Infinity),
};

export function searchTree(turn: Turn, maxIterations: number): Action {
  if (turn.legal.length === 1) return turn.legal[0];
  const meter = new Meter(turn, maxIterations);
  const tree = new Tree(turn, meter);
  let nextOffer = 0;
  for (let done = 0; !meter.over && !tree.solved; done++) {
    if (done >= nextOffer) {
      turn.offer(tree.best);
      nextOffer = done * 1.1 + 1;
    }
    tree.iterate();
    meter.iteration();
  }
  return tree.best;
}
