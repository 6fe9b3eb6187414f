import type { Simulation } from "knockon";
import { rank, type SearchContext, shortlist } from "../rank.ts";

/** Plays on from a leaf before it is evaluated. Returns false if the budget ran out first. */
export type Playout = (context: SearchContext, world: Simulation) => boolean;

const SAMPLED_REPLIES = 300;

function atRandom(length: number): Playout {
  return ({ budget, random }, world) => {
    const { match } = world;
    for (let left = length; left > 0 && match.outcome === null; left--) {
      world.apply(world.randomAction(random));
      if (budget.action()) return false;
    }
    return true;
  };
}

/** A match that has not ended by then counts as it stands. */
export const fullPlayout: Playout = atRandom(1000);

/** Long enough for cards in hand and unspent resources to show in `evaluate`, and short enough that random play does not swamp it. */
export const shortPlayout: Playout = atRandom(8);

export const noPlayout: Playout = () => true;

/** Among thousands of actions a random one shows nothing, so the next seat takes the best of a sample. */
export const bestReply: Playout = (context, world) => {
  if (world.match.outcome !== null) return true;
  const [seat] = world.match.active;
  const [best] = rank(context, world, seat, shortlist(world.legalActions(seat), SAMPLED_REPLIES, context.random));
  if (best) world.apply(best.action, seat);
  return !context.budget.spent;
};
