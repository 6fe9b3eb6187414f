// Lets the tree search use a model: its policy as the priors, and its value at the leaves.

import type { Action, Game, Match, Seat, Simulation } from "knockon";
import { copy } from "../../core/internal.ts";
import type { Turn } from "../bot.ts";
import { isDraft, type Move } from "../moves/draft.ts";
import { play } from "../moves/options.ts";
import type { SearchContext } from "../search/context.ts";
import { LOST, WON } from "../search/evaluator.ts";
import { hashAction } from "../search/hash.ts";
import type { Guide } from "../search/mcts/guide.ts";
import type { Fields } from "./features/pieces.ts";
import type { Model } from "./format.ts";
import { Player } from "./player.ts";
import { T } from "./tune.ts";

/** How many times a large form is filled in for its candidates: at the root, and below it. */
const DRAWS = { root: T("root", 200), other: 12 };

const players = new WeakMap<Model, Player>();

function playerFor(game: Game, model: Model): Player {
  const known = players.get(model);
  const player = known?.game === game ? known : new Player(game, model);
  players.set(model, player);
  return player;
}

/** Null if the match has options that the model never met, such as a larger grid, and plain search would do better. */
export function modelGuide(model: Model, turn: Turn): Guide | null {
  const player = playerFor(turn.game, model);
  const { settings, looksAhead } = model.header;
  player.look(turn.sample().match, turn.seat);
  const isKnown = settings.every(([key, values]) => values.includes((turn.view as Fields)[key] ?? null));
  if (!player.position.fits || !isKnown) return null;
  let draws = DRAWS.root;
  const softness = looksAhead ? T("softL", 0.8) : T("soft", 0.7);
  const rollout = looksAhead ? T("rollL", 0) : T("roll", 0);
  return {
    exploration: looksAhead ? T("cL", 0.7) : T("c", 0.7),
    priors(context, world, seat, moves) {
      const chances = candidates(player, context, world.match, seat, moves, draws);
      draws = DRAWS.other;
      const weights = chances.map((chance) => chance ** softness);
      const total = weights.reduce((sum, weight) => sum + weight, 0);
      const floor = looksAhead ? T("floor", 0.1) : 0;
      return weights.map((weight) => ((1 - floor) * weight) / total + floor / weights.length);
    },
    value(context, world) {
      const { match } = world;
      const { evaluator, budget } = context;
      for (let left = rollout; left > 0 && match.outcome === null; left--) {
        playByPolicy(player, context, world);
        if (budget.action()) return null;
      }
      // The search's own rewards prove wins and losses, but give too little to the score of a team with no rival.
      const { outcome } = match;
      if (outcome !== null && !(evaluator.together && outcome.winners.length === 0))
        return evaluator.rewards(match, []);
      const values = player.judge(match);
      for (let seat = 0; seat < values.length; seat++) values[seat] = LOST + (WON - LOST) * values[seat];
      return values;
    },
  };
}

/** Replaces the drafts among `moves` by whole actions, and gives the chance of each move. */
function candidates(player: Player, context: SearchContext, match: Match, seat: Seat, moves: Move[], draws: number) {
  player.look(match, seat);
  if (!moves.some(isDraft)) return player.ply(moves).chances;
  const ply = player.ply(moves.flatMap((move) => (isDraft(move) ? player.movesOfForm(match, seat, move.type) : move)));
  const found = new Map<number, { action: Action; chance: number }>();
  for (const [place, move] of ply.moves.entries())
    if (!isDraft(move)) found.set(~place, { action: move, chance: ply.chances[place] });
  const listed = found.size;
  const forms = { ...ply, chances: ply.chances.map((chance, place) => (found.has(~place) ? 0 : chance + 1e-9)) };
  for (let n = 0; n < draws && listed < ply.moves.length && !(n > 0 && context.budget.position()); n++) {
    const drawn = player.draw(forms, match, seat, context.random, n === 0 ? Infinity : T("drawSharp", 0.7));
    if (drawn) found.set(hashAction(drawn.action, seat) >>> 0, drawn);
  }
  // Where the rules refused every try, the search fills the forms in by itself.
  if (found.size === 0) return moves.map(() => 1);
  moves.length = 0;
  return Array.from(found.values(), ({ action, chance }) => {
    moves.push(copy(action));
    return chance;
  });
}

function playByPolicy(player: Player, { random }: SearchContext, world: Simulation): void {
  const { match } = world;
  const [seat] = match.active;
  const moves = player.movesIn(world, seat, random);
  let action = moves.length === 1 && !isDraft(moves[0]) ? moves[0] : undefined;
  if (action === undefined && moves.length > 0) {
    player.look(match, seat);
    action = player.draw(player.ply(moves), match, seat, random, T("rollSharp", 2))?.action;
  }
  play(world, action ?? world.randomAction(random, seat), seat);
}
