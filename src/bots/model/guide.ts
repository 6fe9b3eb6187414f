// Lets the tree search use a model: for the priors, and for the value at the leaves.

import type { Game, Simulation } from "knockon";
import { isCooperative } from "../../core/internal.ts";
import type { Turn } from "../bot.ts";
import { isDraft } from "../moves/draft.ts";
import { play } from "../moves/options.ts";
import type { SearchContext } from "../search/context.ts";
import { LOST, WON } from "../search/evaluator.ts";
import type { Guide } from "../search/mcts/guide.ts";
import type { Fields } from "./features/pieces.ts";
import type { Model } from "./format.ts";
import { Player } from "./player.ts";
import { candidatesOf } from "./priors.ts";

/** The constant of PUCT, in the model's volatility. */
const EXPLORATION = 7;
/** How far a value is typically off, in the same. */
const DOUBT = 1;
/**
 * A value that was learnt without trials hardly tells one action from another until their results show, as at the end
 * of a trick. So the policy first plays on for this many actions, keeping close to its first choices.
 */
const PLAYOUT = { length: 4, sharpness: 2 };

const players = new WeakMap<Model, Player>();

function playerFor(game: Game, model: Model): Player {
  const known = players.get(model);
  const player = known?.game === game ? known : new Player(game, model);
  players.set(model, player);
  return player;
}

/** Null if the match has options that the model never met, such as a larger grid, and plain search would do better. */
export function modelGuide(model: Model, turn: Turn): Guide | null {
  const { header } = model;
  if (!header.settings.every(([key, values]) => values.includes((turn.view as Fields)[key] ?? null))) return null;
  const player = playerFor(turn.game, model);
  player.look(turn.sample().match, turn.seat);
  if (!player.position.fits) return null;
  let isRoot = true;
  // One team has no rival to find its weak line, and does better to explore as tree search does.
  const isCertain = header.looksAhead && !header.hasChance && !isCooperative(turn.game, turn.situation.seats);
  return {
    ...(isCertain && { doubt: DOUBT * header.volatility }),
    exploration: EXPLORATION * header.volatility,
    priors(context, { match }, seat, moves) {
      const found = candidatesOf(player, header, context, { match, seat, moves, isRoot });
      isRoot = false;
      // The search then fills in the forms by itself.
      if (found.length === 0) return moves.map(() => 1 / moves.length);
      moves.splice(0, moves.length, ...found.map(({ action }) => action));
      return found.map(({ prior }) => prior);
    },
    value(context, world) {
      const { match } = world;
      const { evaluator, budget } = context;
      for (let left = header.looksAhead ? 0 : PLAYOUT.length; left > 0 && match.outcome === null; left--) {
        playByPolicy(player, context, world);
        if (budget.action()) return null;
      }
      // The search's own rewards prove wins and losses, but give too little to the score of a team with no rival.
      const { outcome } = match;
      if (outcome !== null && !(evaluator.together && outcome.winners.length === 0))
        return evaluator.rewards(match, []);
      const values = player.judge(match);
      budget.checkTime();
      for (let seat = 0; seat < values.length; seat++) values[seat] = LOST + (WON - LOST) * values[seat];
      return values;
    },
  };
}

function playByPolicy(player: Player, { random }: SearchContext, world: Simulation): void {
  const { match } = world;
  const [seat] = match.active;
  const moves = player.movesIn(world, seat, random);
  let action = moves.length === 1 && !isDraft(moves[0]) ? moves[0] : undefined;
  if (action === undefined && moves.length > 0) {
    player.look(match, seat);
    action = player.draw(player.ply(moves), match, seat, random, PLAYOUT.sharpness)?.action;
  }
  play(world, action ?? world.randomAction(random, seat), seat);
}
