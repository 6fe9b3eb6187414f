import type { Seat, Simulation } from "knockon";
import type { Move } from "../../moves/draft.ts";
import type { SearchContext } from "../context.ts";

/**
 * Knowledge of a game that steers a tree search, in place of random playouts and `evaluate`. Its priors for a seat must
 * rest only on what that seat can see of the world.
 */
export interface Guide {
  /** The constant of PUCT. Left out, it follows the range of the rewards. */
  readonly exploration?: number;
  /** How far `value` is typically off. Give it only if that judges a position without playing on, and nothing is uncertain. */
  readonly doubt?: number;
  /** How likely each of a seat's moves is to be the best, summing to 1. It may add whole actions to `moves` first. */
  priors(context: SearchContext, world: Simulation, seat: Seat, moves: Move[]): number[];
  /** Each seat's reward from 0 to 1, or null if the budget ran out. It may play on in `world`. */
  value(context: SearchContext, world: Simulation): readonly number[] | null;
}
