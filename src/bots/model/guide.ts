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
import { Player, type Ply } from "./player.ts";
import { type Effort, isShort, Trials } from "./trials.ts";
import { T } from "./tune.ts";

/** At the root of the search, and below it. */
const EFFORT: Record<"root" | "other", Effort> = {
  root: { likeliest: T("root", 100), all: T("all", 5000), judged: T("rootJ", 100), kept: T("kept", 8) },
  other: { likeliest: T("oth", 40), all: 0, judged: 3, kept: 3 },
};

interface Candidate {
  readonly action: Action;
  readonly weight: number;
}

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
  const { settings, looksAhead, hasFeatures, volatility } = model.header;
  const isKnown = settings.every(([key, values]) => values.includes((turn.view as Fields)[key] ?? null));
  if (!isKnown) return null;
  player.look(turn.sample().match, turn.seat);
  if (!player.position.fits) return null;
  let effort = EFFORT.root;
  const rollout = looksAhead ? T("rollL", 0) : T("roll", 4);
  return {
    exploration: volatility * (looksAhead ? T("cL", 8) : T("c", 6)),
    priors(context, world, seat, moves) {
      player.look(world.match, seat);
      const ply = player.ply(moves.some(isDraft) ? withFormsListed(player, world.match, seat, moves) : moves.slice());
      const byPolicy = !looksAhead || (effort !== EFFORT.root && !hasFeatures && isShort(ply));
      const found = byPolicy
        ? drawn(player, context, world.match, ply, effort)
        : tried(player, context, world.match, ply, effort, volatility);
      effort = EFFORT.other;
      // Where the rules refused every try, the search fills the forms in by itself.
      if (found.length === 0) return moves.map(() => 1 / moves.length);
      const total = found.reduce((sum, { weight }) => sum + weight, 0);
      const floor = looksAhead ? T("floor", 0.02) : 0;
      moves.length = 0;
      return found.map(({ action, weight }) => {
        moves.push(action);
        return ((1 - floor) * weight) / total + floor / found.length;
      });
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
      budget.checkTime();
      for (let seat = 0; seat < values.length; seat++) values[seat] = LOST + (WON - LOST) * values[seat];
      return values;
    },
  };
}

const withFormsListed = (player: Player, match: Match, seat: Seat, moves: readonly Move[]): Move[] =>
  moves.flatMap((move) => (isDraft(move) ? player.movesOfForm(match, seat, move.type) : move));

/** Weighs the actions by the value of what they lead to. */
function tried(
  player: Player,
  context: SearchContext,
  match: Match,
  ply: Ply,
  effort: Effort,
  volatility: number,
): Candidate[] {
  const { seat } = player.position;
  const trials = new Trials(player, match, context.random, context.budget).run(ply, effort);
  const most = Math.max(...trials.map(({ values }) => values[seat]));
  const mixed = isShort(ply) ? T("mix", 0) : 0;
  return trials.map(({ action, values }, place) => ({
    action,
    weight: Math.exp((values[seat] - most) / (T("tau", 0.3) * volatility)) * (mixed ? ply.chances[place] ** mixed : 1),
  }));
}

/** Weighs the actions by the policy, which also fills in the large forms. */
function drawn(player: Player, context: SearchContext, match: Match, ply: Ply, effort: Effort): Candidate[] {
  const { seat } = player.position;
  const soften = (action: Action, chance: number): Candidate => ({ action, weight: chance ** T("soft", 0.7) });
  const listed = ply.moves.flatMap((move, place) => (isDraft(move) ? [] : soften(move, ply.chances[place])));
  if (listed.length === ply.moves.length) return listed;
  const forms = {
    ...ply,
    chances: ply.chances.map((chance, place) => (isDraft(ply.moves[place]) ? chance + 1e-9 : 0)),
  };
  const filled = new Map<number, Candidate>();
  for (let n = 0; n < effort.likeliest / 2 && !(n > 0 && context.budget.position()); n++) {
    const one = player.draw(forms, match, seat, context.random, n === 0 ? Infinity : T("drawSharp", 0.7));
    if (one) filled.set(hashAction(one.action, seat), soften(copy(one.action), one.chance));
  }
  return [...listed, ...filled.values()];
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
