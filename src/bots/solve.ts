import {
  type Action,
  createRandom,
  type Game,
  type GameTypes,
  imagine,
  KnockonError,
  type Match,
  type Result,
  type Simulation,
  situationFor,
} from "knockon";
import { fail, isCooperative, refusal, traitsOf } from "../core/internal.ts";
import { allActions, checkCertain, MAX_DEPTH, Negamax, WIN } from "./search/alphabeta/negamax.ts";
import { SearchBudget } from "./search/budget.ts";

export interface Solution<A = Action> {
  /** For the seat that is to act. */
  readonly result: "win" | "draw" | "loss";
  /** Actions left if the winner takes the quickest way and the loser the slowest. For a draw, those of one drawn line. */
  readonly plies: number;
  /** An action that achieves it. */
  readonly action: A;
}

export interface SolveOptions {
  /** The milliseconds left, asked now and then. At 0 the solver gives up with the code "unsolved". */
  readonly timeLeft?: (() => number) | undefined;
}

const TABLE_BITS = 21;

/** The exact result of a match of two seats that has no secrets, chance or simultaneous turns. */
export function solve<T extends GameTypes>(
  game: Game<T>,
  match: Match<NoInfer<T["state"]>>,
  { timeLeft = () => Infinity }: SolveOptions = {},
): Result<Solution<T["action"]>> {
  if (match.outcome) return fail("match-over", "The match is over.");
  if (game.view) return fail("unsolvable", `${game.id} has secrets, so it cannot be solved exactly.`);
  if (traitsOf(game).anytime)
    return fail("unsolvable", `${game.id} has anytime actions, so it cannot be solved exactly.`);
  if (match.seats !== 2 || isCooperative(game, 2)) {
    return fail("unsolvable", "Only a match of two seats that play against each other can be solved.");
  }
  try {
    const budget = new SearchBudget({ iterations: null, timeLeft });
    const search = new Negamax(game, budget, TABLE_BITS, null);
    const world = imagine(game, situationFor(game, match, null), createRandom(""));
    checkCertain(game, world.match);
    const solution = deepen(game, search, budget, world, 1);
    if (solution.result !== "draw") return { ok: true, value: solution };
    let plies = 1;
    for (world.apply(solution.action); world.match.outcome === null; plies++) {
      world.apply(deepen(game, search, budget, world, Math.max(1, solution.plies - plies)).action);
    }
    return { ok: true, value: { ...solution, plies } };
  } catch (error) {
    return refusal(error);
  }
}

/** Asks only whether a seat can force a win within the depth, so the first depth at which one can is exact. */
function deepen(game: Game, search: Negamax, budget: SearchBudget, world: Simulation, from: number): Solution {
  const actions = allActions(game, world.match, world.match.active[0]);
  for (let depth = from; depth <= MAX_DEPTH; depth++) {
    const guesses = search.guesses;
    const won = WIN - depth;
    const value = search.root(world, world.match.active[0], actions, depth, -won, won);
    if (budget.spent) {
      throw new KnockonError("unsolved", `The time ran out. Neither seat can force a win within ${depth - 1} plies.`);
    }
    // The action that held out one ply less is the one that delays a loss the longest.
    if (value > -won) actions.unshift(...actions.splice(search.bestPlace, 1));
    const [action] = actions;
    if (Math.abs(value) >= won) return { result: value > 0 ? "win" : "loss", plies: depth, action };
    if (value === 0 && search.guesses === guesses) return { result: "draw", plies: depth, action };
  }
  throw new KnockonError("unsolved", `Neither seat can force a win within ${MAX_DEPTH} plies, and play may go on.`);
}
