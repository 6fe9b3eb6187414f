// Tree search that an author's own bot steers. That bot plays every seat in the playouts, each from its own view, and its
// choice is the first that the search tries. The search departs from it only where the playouts show a gain.

import {
  type Action,
  canSample,
  imagine,
  KnockonError,
  legalActions,
  type Seat,
  type Simulation,
  type Situation,
  situationFor,
} from "knockon";
import { checkLegal, equal } from "../core/internal.ts";
import type { Bot, Turn } from "./bot.ts";
import { searchTree } from "./mcts.ts";
import { isDraft } from "./moves/draft.ts";
import { DECLINE, optionsIn, setOptions } from "./moves/options.ts";
import { canPlay } from "./roster.ts";
import type { SearchContext } from "./search/context.ts";
import type { Guide } from "./search/mcts/guide.ts";
import { MAX_PLAYOUT, playOn } from "./search/mcts/playout.ts";

/** The share of the prior that goes to the policy's choice. The rest is spread over all moves. */
const TRUST = 0.6;

/** `mcts` with a quick bot of your own as its playout policy and its prior. */
export function steered(policy: Bot, id = `steered-${policy.id}`): Bot {
  const guide: Guide = {
    priors(context, world, seat, moves) {
      const choice = choose(policy, context, world, seat);
      let place = moves.findIndex((move) => !isDraft(move) && equal(move, choice));
      // A whole input to a form is not among the moves, which hold only the form's first decision.
      if (place === -1 && moves.some((move) => isDraft(move) && move.type === choice.type))
        place = moves.push(choice) - 1;
      const trust = place === -1 ? 0 : TRUST;
      return moves.map((_, other) => (1 - trust) / moves.length + (other === place ? trust : 0));
    },
    value(context, world) {
      const finished = playOn(context, world, MAX_PLAYOUT, (seat) => choose(policy, context, world, seat));
      return finished ? context.evaluator.rewards(world.match, []) : null;
    },
  };
  return {
    id,
    supports: (game, seats) => canSample(game) && canPlay(policy, game, seats),
    preload: async (game, seats) => policy.preload?.(game, seats),
    think: (turn) => searchTree(turn, Infinity, guide),
  };
}

/** What the policy does for a seat of a sampled match, given only what that seat sees. An illegal answer is replaced. */
function choose(policy: Bot, { game, random }: SearchContext, world: Simulation, seat: Seat): Action {
  const { match } = world;
  const situation: Situation = situationFor(game, match, seat);
  const decline = match.active.includes(seat) ? undefined : DECLINE;
  let legal: Action[] | undefined;
  let left = 1;
  const turn: Turn = {
    game,
    seat,
    view: situation.view,
    situation,
    get legal() {
      legal ??= legalActions(game, match, seat);
      return legal;
    },
    decline,
    random,
    iterations: 1,
    timeLeft: () => (left > 0 ? left-- : 0),
    offer() {},
    sample: () => imagine(game, situation, random),
  };
  setOptions(turn, () => (legal ? null : optionsIn(game, match, seat)));
  const answer = policy.think(turn);
  if (answer instanceof Promise) {
    answer.catch(() => {});
    throw new KnockonError("bad-setting", `${policy.id} cannot steer a search, since its think returns a promise.`);
  }
  const checked = checkLegal(game, match, seat, answer);
  return checked.ok ? checked.value : (decline ?? world.randomAction(random, seat));
}
