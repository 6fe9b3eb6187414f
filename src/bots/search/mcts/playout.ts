// The ways of playing on from a leaf: to the end, for a few actions, or by the next seat's best reply.
import type { Action, Seat, Simulation } from "knockon";
import { optionsIn, play, randomOption } from "../../moves/options.ts";
import type { SearchContext } from "../context.ts";
import { rank, shortlist, wholeActionsIn } from "../rank.ts";

/** Plays on from a leaf before it is evaluated. Returns false if the budget ran out first. */
export type Playout = (context: SearchContext, world: Simulation) => boolean;

/** A match that has not ended by then counts as it stands. */
export const MAX_PLAYOUT = 1000;
const SAMPLED_REPLIES = 300;
/** In a game with anytime actions, how often a seat is given the chance to act out of turn. */
const OUT_OF_TURN = 0.3;

/** Plays up to `length` actions, by `choose` or at random. Returns false if the budget ran out first. */
export function playOn(context: SearchContext, world: Simulation, length: number, choose?: (seat: Seat) => Action) {
  const { traits, budget, random } = context;
  const { match } = world;
  const isPlain = choose === undefined && !traits.anytime;
  for (let left = length; left > 0 && match.outcome === null; left--) {
    const { active } = match;
    if (isPlain && active.length === 1) world.apply(world.randomAction(random, active[0]), active[0]);
    else playAnySeat(context, world, choose);
    if (budget.action()) return false;
  }
  return true;
}

function playAnySeat(
  { game, traits, random }: SearchContext,
  world: Simulation,
  choose?: (seat: Seat) => Action,
): void {
  const { match } = world;
  const other = traits.anytime && random.next() < OUT_OF_TURN ? random.int(match.seats) : undefined;
  if (other === undefined || match.active.includes(other)) {
    const seat = random.pick(match.active);
    world.apply(choose ? choose(seat) : world.randomAction(random, seat), seat);
    return;
  }
  const action = randomOption(game, () => match, other, optionsIn(game, match, other), random);
  if (action !== null) play(world, choose ? choose(other) : action, other);
}

export const fullPlayout: Playout = (context, world) => playOn(context, world, MAX_PLAYOUT);

/** Long enough for cards in hand and unspent resources to show in `evaluate`, and short enough not to swamp it. */
export const shortPlayout: Playout = (context, world) => playOn(context, world, 8);

export const noPlayout: Playout = () => true;

/** Among thousands of actions a random one shows nothing, so the next seat takes the best of a sample. */
export const bestReply: Playout = (context, world) => {
  if (world.match.outcome !== null) return true;
  const [seat] = world.match.active;
  const replies = shortlist(wholeActionsIn(context, world, seat, SAMPLED_REPLIES), SAMPLED_REPLIES, context.random);
  const [best] = rank(context, world, seat, replies);
  if (best) world.apply(best.action, seat);
  return !context.budget.spent;
};
