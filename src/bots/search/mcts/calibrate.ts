import type { Turn } from "../../bot.ts";
import type { SearchContext } from "../context.ts";
import type { Guide } from "./guide.ts";

const PROBES = 6;
const PROBE_LENGTH = 64;
/** The scale of `evaluate` is taken from this many first actions of each probe. */
const NEAR = 4;
/** Playouts to the end are worth it while trying each action once takes no more actions than this. */
const AFFORDABLE = 1000;

/**
 * Plays a few matches to set the evaluator's scales, and says whether the search should rely on `evaluate` and not on
 * playouts. `width` is the number of actions at the root. It counts actions and never time, so that a search repeats.
 */
export function calibrate(context: SearchContext, turn: Turn, width: number, guide: Guide | null): boolean {
  const { game, evaluator, budget, random } = context;
  const gains: number[] = [];
  let spread = 0;
  let unfinished = false;
  for (let probe = 0; probe < PROBES && !budget.spent; probe++) {
    const world = turn.sample();
    const { match } = world;
    let length = game.evaluate ? Math.min(PROBE_LENGTH, AFFORDABLE / width) : AFFORDABLE;
    if (guide || (game.evaluate && unfinished)) length = NEAR;
    for (let taken = 0; taken < length && match.outcome === null && !budget.action(); taken++) {
      world.apply(world.randomAction(random));
      if (game.evaluate && taken < NEAR && !match.outcome) gains.push(Math.abs(evaluator.gain(match, turn.seat)));
    }
    // A guide's matches end with other scores than random ones do.
    const ended = guide ? turn.sample() : world;
    guide?.value(context, ended);
    const { outcome } = ended.match;
    if (outcome === null) unfinished = true;
    if (outcome?.scores) spread = Math.max(spread, Math.abs(evaluator.gain(ended.match, turn.seat)));
    // Without `evaluate` there is only the scale of the scores to learn.
    else if (!game.evaluate) break;
  }
  const sizes = gains.filter((gain) => gain > 0).sort((a, b) => a - b);
  if (sizes.length > 0) evaluator.scale = 2 * sizes[sizes.length >> 1];
  evaluator.scoreScale = 2 * spread;
  return unfinished && game.evaluate !== undefined && guide === null;
}
