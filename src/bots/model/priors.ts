// The actions that a search with a model considers at a position, and how likely each is to be the best.

import type { Action, Match, Seat } from "knockon";
import { copy } from "../../core/internal.ts";
import { isDraft, type Move } from "../moves/draft.ts";
import type { SearchContext } from "../search/context.ts";
import { hashAction } from "../search/hash.ts";
import type { ModelHeader } from "./format.ts";
import type { Player, Ply } from "./player.ts";
import { type Effort, isShort, type Trial, Trials } from "./trials.ts";

const TRIALS: Record<"root" | "below", Effort> = {
  root: { likeliest: 100, all: 5000, judged: 100, kept: 4 },
  below: { likeliest: 40, all: 0, judged: 3, kept: 3 },
};
/**
 * With trials: an action whose value is `temperature` volatilities below the best is e times less likely, and a share of
 * the priors is spread evenly. Without chance the search goes deep, and often proves the first impression wrong. With
 * chance it stays shallow, and would only average in the bad replies. At the root each prior is also blurred by a factor of up to e
 * to the power `blur`, since without chance the bot would otherwise play the same match every time.
 */
const DOUBT = {
  certain: { temperature: 1.5, even: 0.35, blur: 1.2 },
  withChance: { temperature: 0.3, even: 0.02, blur: 0 },
};
/** How many times the policy fills in a large form. */
const DRAWS = { root: 50, below: 20 };
/** The policy's chances are raised to this power, so that the search tries more than its first choice. */
const SOFTNESS = 0.7;
/**
 * Partners learn conventions, such as what a hint asks for. Samples know nothing of those, so a long search would
 * break them. It may choose only among the actions that have at least this share of the likeliest one's weight.
 */
const CONVENTIONAL = 0.25;

export interface Candidate {
  readonly action: Action;
  readonly prior: number;
}

/** Empty if the rules refused every way in which the policy filled in the forms. */
export function candidatesOf(
  player: Player,
  { looksAhead, hasChance, hasFeatures, volatility }: ModelHeader,
  context: SearchContext,
  { match, seat, moves, isRoot }: { match: Match; seat: Seat; moves: readonly Move[]; isRoot: boolean },
): Candidate[] {
  const place = isRoot ? "root" : "below";
  const doubt = hasChance ? DOUBT.withChance : DOUBT.certain;
  player.look(match, seat);
  const ply = player.ply(
    moves.some(isDraft)
      ? moves.flatMap((move) => (isDraft(move) ? player.movesOfForm(match, seat, move.type) : move))
      : moves,
  );
  // The policy is several times as quick as trials, but cannot foresee what an action does to the author's features.
  const takesTrials = looksAhead && (isRoot || hasFeatures || !isShort(ply));
  let found = takesTrials
    ? byTrials(
        new Trials(player, match, context.random, context.budget).run(ply, TRIALS[place]),
        seat,
        doubt.temperature * volatility,
      )
    : byPolicy(player, context, match, ply, DRAWS[place]);
  if (context.game.view && context.evaluator.together && match.seats > 1) {
    const most = Math.max(...found.map(({ prior }) => prior));
    found = found.filter(({ prior }) => prior >= CONVENTIONAL * most);
  }
  const { even, blur } = looksAhead ? doubt : { even: 0, blur: 0 };
  const total = found.reduce((sum, { prior }) => sum + prior, 0);
  const weights = found.map(({ prior }) => {
    const weight = ((1 - even) * prior) / total + even / found.length;
    return blur > 0 && isRoot ? weight * Math.exp(blur * context.random.next()) : weight;
  });
  const sum = weights.reduce((all, weight) => all + weight, 0);
  return found.map(({ action }, each) => ({ action, prior: weights[each] / sum }));
}

function byTrials(trials: readonly Trial[], seat: Seat, temperature: number): Candidate[] {
  const most = Math.max(...trials.map(({ values }) => values[seat]));
  return trials.map(({ action, values }) => ({
    action,
    prior: Math.exp((values[seat] - most) / temperature),
  }));
}

function byPolicy(
  player: Player,
  { random, budget }: SearchContext,
  match: Match,
  ply: Ply,
  draws: number,
): Candidate[] {
  const { moves, chances } = ply;
  const { seat } = player.position;
  const soften = (action: Action, chance: number): Candidate => ({ action, prior: chance ** SOFTNESS });
  const listed = moves.flatMap((move, place) => (isDraft(move) ? [] : soften(move, chances[place])));
  if (listed.length === moves.length) return listed;
  const forms = { ...ply, chances: chances.map((chance, place) => (isDraft(moves[place]) ? chance + 1e-9 : 0)) };
  const filled = new Map<number, Candidate>();
  for (let n = 0; n < draws && !(n > 0 && budget.position()); n++) {
    const drawn = player.draw(forms, match, seat, random, n === 0 ? Infinity : SOFTNESS);
    if (drawn) filled.set(hashAction(drawn.action, seat), soften(copy(drawn.action), drawn.chance));
  }
  return [...listed, ...filled.values()];
}
