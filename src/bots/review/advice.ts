// The two searches behind a review: one finds a seat's best action, and one values a given action. Both are given a
// bot's question, so they know only what the seat could.

import { type Action, type Game, KnockonError } from "knockon";
import { chanceUsed, copy } from "../../core/internal.ts";
import type { Turn } from "../bot.ts";
import { searchTree } from "../mcts.ts";
import { DECLINE, optionsOf, play, wholeActions } from "../moves/options.ts";
import { consult, type Question } from "../run-bot.ts";
import { SearchBudget } from "../search/budget.ts";
import { contextFor } from "../search/context.ts";
import type { Guide } from "../search/mcts/guide.ts";
import { SearchTree } from "../search/mcts/tree.ts";
import { MAX_RANKED } from "../search/rank.ts";
import { guideFor, modelOf } from "../trained.ts";
import { ChanceEvaluator, type Forecast, finalChances } from "./chances.ts";
import { withChances } from "./model-chances.ts";

/** The default budget of one search. */
export const ITERATIONS = 1000;
/** A value leaves out this first share of its search, in which the seats have yet to find their good moves. */
const WARM_UP = 0.5;

/** A question, with its game and, for a budget in time, a clock. */
export interface Asked extends Question {
  readonly game: Game;
  readonly now?: (() => number) | undefined;
}

/** What turns a search's values into chances. Each part is worked out when it is first used. */
export interface Scale {
  readonly forecast: Forecast;
  isScored(): boolean;
}

export interface Value {
  /** Each seat's chance of winning. */
  readonly chances: readonly number[];
  readonly proven: boolean;
}

/** Does some work with the turn that a bot would be given. Throws a `KnockonError` if a rule does. */
async function withTurn<T>(asked: Asked, work: (turn: Turn, guide: Guide | null) => T): Promise<T> {
  let result: { value: T } | undefined;
  const model = await modelOf(asked.game);
  const think = (turn: Turn): Action => {
    result = { value: work(turn, guideFor(model, turn)) };
    return DECLINE;
  };
  const describe = (error: unknown): string => (error instanceof Error ? error.message : String(error));
  const { detail } = await consult(
    { ...asked, situation: copy(asked.situation), bot: { id: "The search", think } },
    { started() {}, offered() {}, describe },
  );
  if (!result) throw new KnockonError("rule-error", detail ?? "The seat has no action.");
  return result.value;
}

/** The best action that a search finds. For a seat that is out of turn it may be `DECLINE`. */
export function bestAction(asked: Asked): Promise<Action> {
  return withTurn(asked, (turn, guide) => copy(winAtOnce(turn) ?? searchTree(turn, Infinity, guide)));
}

/** A search may stop at the first win that it proves, and people expect to be shown the one that ends the match. */
function winAtOnce(turn: Turn): Action | undefined {
  const { game, seat, random } = turn;
  if (game.view) return undefined;
  const world = turn.sample();
  const { actions } = wholeActions(game, world.match, seat, optionsOf(turn), { most: MAX_RANKED, drawn: 1, random });
  return actions.slice(0, MAX_RANKED).find((action) => {
    const next = world.clone();
    play(next, action, seat);
    const { outcome } = next.match;
    // With scores, a later win may be a better one.
    if (!outcome || outcome.scores || chanceUsed(next.match) > 0) return false;
    return finalChances(game, next.match, outcome)[seat] === 1;
  });
}

/** Spends a whole budget on one action, so that the values of two can be compared however bad one of them looks. */
export function actionValue(asked: Asked, action: Action, { forecast, isScored }: Scale): Promise<Value> {
  return withTurn(asked, (turn, guide) => {
    const budget = new SearchBudget(turn);
    const evaluator = new ChanceEvaluator(turn.game, turn.sample().match, forecast);
    const context = { ...contextFor(turn, budget), evaluator };
    const tree = new SearchTree(context, turn, { listed: [action], forms: [] }, guide && withChances(guide, isScored));
    const results: number[][] = [];
    do {
      const rewards = tree.iterate();
      if (rewards) results.push([...rewards]);
    } while (!budget.iteration() && !tree.solved);
    if (tree.proven) return { chances: tree.proven, proven: true };

    const settled = results.slice(Math.floor(results.length * WARM_UP));
    if (settled.length === 0) {
      const world = turn.sample();
      play(world, action, turn.seat);
      settled.push(evaluator.rewards(world.match, []));
    }
    const meanOf = (seat: number): number => settled.reduce((sum, rewards) => sum + rewards[seat], 0) / settled.length;
    return { chances: settled[0].map((_, seat) => meanOf(seat)), proven: false };
  });
}
