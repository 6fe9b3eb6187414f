import type { Turn } from "../../bot.ts";
import type { SearchContext } from "../rank.ts";

const PROBES = 6;
const PROBE_LENGTH = 64;
/** The scale is taken from this many first actions of each probe. */
const NEAR = 4;
/** Playouts to the end are worth it while trying each action once takes no more actions than this. */
const AFFORDABLE = 1000;

/**
 * Plays a few matches at random to set the evaluator's scale, and says whether the search should lean on
 * `evaluate` and not on playouts. It counts actions and never time, so that a search repeats.
 */
export function calibrate(turn: Turn, { evaluator, budget, random }: SearchContext): boolean {
  const { game, legal, seat } = turn;
  const gains: number[] = [];
  let guided = false;
  for (let probe = 0; probe < PROBES && !budget.spent; probe++) {
    const world = turn.sample();
    const length: number = !game.evaluate
      ? AFFORDABLE
      : guided
        ? NEAR
        : Math.min(PROBE_LENGTH, AFFORDABLE / legal.length);
    for (let taken = 0; taken < length && world.match.outcome === null && !budget.action(); taken++) {
      world.apply(world.randomAction(random));
      const { match } = world;
      if (game.evaluate ? taken < NEAR && !match.outcome : match.outcome?.scores) {
        gains.push(Math.abs(evaluator.gain(match, seat)));
      }
    }
    if (world.match.outcome === null) guided = true;
    // Without `evaluate` there is only the scale of the scores to learn.
    if (!game.evaluate && !world.match.outcome?.scores) break;
  }
  const sizes = gains.filter((gain) => gain > 0).sort((a, b) => a - b);
  if (sizes.length > 0) evaluator.scale = 2 * sizes[sizes.length >> 1];
  return guided && game.evaluate !== undefined;
}
