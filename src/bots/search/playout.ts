import type { Simulation } from "knockon";
import { rank, shortlist, type Tools } from "./rank.ts";

/** Plays a position on before it is judged. It says whether it got to its end within the budget. */
export type Playout = (tools: Tools, world: Simulation) => boolean;

const SAMPLED_REPLIES = 300;

function atRandom(length: number): Playout {
  return ({ meter, random }, world) => {
    const { match } = world;
    for (let left = length; left > 0 && match.outcome === null; left--) {
      world.apply(world.randomAction(random));
      if (meter.action()) return false;
    }
    return true;
  };
}

/** A match that has not ended by then counts as it stands. */
export const toTheEnd: Playout = atRandom(1000);

/** Long enough for cards in hand and unspent resources to show in `evaluate`, and too short to drown it. */
export const briefly: Playout = atRandom(8);

export const notAtAll: Playout = () => true;

/** Among thousands of actions a random one shows nothing, so the next seat takes the best of a sample. */
export const bestReply: Playout = (tools, world) => {
  if (world.match.outcome !== null) return true;
  const [seat] = world.match.active;
  const [best] = rank(tools, world, seat, shortlist(world.legalActions(seat), SAMPLED_REPLIES, tools.random));
  if (best) world.apply(best.action, seat);
  return !tools.meter.over;
};
