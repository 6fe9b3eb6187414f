// Measures one model against another in quick matches, with no search.

import { createRandom, type Game, type Match, type Random, type Seat, type Simulation } from "knockon";
import { isDraft, type Move } from "../../moves/draft.ts";
import { QuickRandom } from "../../search/quick-random.ts";
import type { Model } from "../format.ts";
import { Player, pickByWeight, WHOLE } from "../player.ts";
import { TurnOrder } from "./self-play.ts";
import { begin } from "./survey.ts";

/** Near to the policy's first choice, but varied enough that a game with no chance is not the same each time. */
const SHARPNESS = 2;
const RANDOM_OPENING = 2;

export interface Comparison {
  readonly games: number;
  /** The mean, from 0 to 1, with 0.5 for equals. Where all seats are one team, the mean reward. */
  readonly points: number;
  /** Where all seats are one team, the mean final score. */
  readonly score: number | null;
}

/** The model takes one team, and its rival the others. A rival of null plays at random. */
export function compare(
  game: Game,
  model: Model,
  rival: Model | null,
  { seed, games, timeUp }: { seed: string; games: number; timeUp?: (() => boolean) | undefined },
): Comparison {
  const { seats, options, maxActions, looksAhead } = model.header;
  const [own, other] = [new Player(game, model), rival && new Player(game, rival)];
  const random = new QuickRandom(createRandom(seed));
  // One seat alone has no rival to be measured against.
  const count = seats.find((each) => each > 1) ?? 1;
  const scores: number[] = [];
  let [played, points] = [0, 0];
  matches: for (; played < games; played++) {
    const deal = Math.floor(played / count);
    const world = begin(game, count, options[deal % options.length], `${seed} ${deal}`);
    const { match } = world;
    const { evaluator } = own.standings(match);
    const hero = played % count;
    const order = new TurnOrder();
    for (let taken = 0; match.outcome === null && taken < maxActions; taken++) {
      if (timeUp?.() && played > 0) break matches;
      const seat = order.next(game, match, random);
      // One team's score is reported as it is, so no random action may lower it.
      const atRandom = looksAhead && !evaluator.together && taken < RANDOM_OPENING;
      const player = atRandom ? null : evaluator.areRivals(hero, seat) ? other : own;
      const moves = order.movesOf(own, world, seat, random);
      const action = player && moves.length > 0 ? choose(player, world, seat, moves, looksAhead, random) : undefined;
      order.play(game, world, action ?? world.randomAction(random, seat), seat);
    }
    points += pointsOf(own, match, hero);
    if (evaluator.together && match.outcome?.scores) scores.push(match.outcome.scores[hero]);
  }
  const score = scores.length > 0 ? scores.reduce((sum, each) => sum + each, 0) / scores.length : null;
  return { games: played, points: points / played, score };
}

function choose(player: Player, world: Simulation, seat: Seat, moves: Move[], looksAhead: boolean, random: Random) {
  const { match } = world;
  const actions = moves.filter((move) => !isDraft(move)) as Exclude<Move, { answers: unknown }>[];
  if (moves.length === 1 && actions.length === 1) return actions[0];
  // Where the policy only copies what the value chose, the value is the better measure.
  if (looksAhead && actions.length === moves.length && moves.length <= WHOLE) {
    const values = actions.map((action) => {
      const next = world.clone();
      next.apply(action, seat);
      return player.judge(next.match)[seat];
    });
    return actions[pickByWeight(values, random, Infinity)];
  }
  player.look(match, seat);
  return player.draw(player.ply(moves), match, seat, random, SHARPNESS)?.action;
}

/** Against rivals: a half, plus half of how far its result is above their mean. */
function pointsOf(player: Player, match: Match, hero: Seat): number {
  const standings = player.standings(match);
  const { evaluator } = standings;
  if (evaluator.together) return match.outcome ? standings.final(match)[hero] : 0;
  if (match.outcome === null) return 0.5;
  const results = evaluator.rewards({ ...match, outcome: { winners: match.outcome.winners } }, []);
  const rivals = results.filter((_, seat) => evaluator.areRivals(hero, seat));
  return 0.5 + (results[hero] - rivals.reduce((sum, result) => sum + result, 0) / rivals.length) / 2;
}
