// Plays one match of a model against itself, and makes an example of each decision. There are two ways to decide:
//
// - With no secrets, it tries each action, plays the one whose result has the best value, and teaches that to the policy.
// - Otherwise a trial would show it the secrets, so it plays by the policy, and makes an action likelier if the match
//   then went better than its value had foretold (a policy gradient).
//
// Either way the value learns from the later values and the result, by TD(λ) (Sutton, 1988).

import { type Action, type Game, type Match, openActions, type Random, type Seat, type Simulation } from "knockon";
import { isAnytime, traitsOf } from "../../../core/internal.ts";
import { isDraft, type Move } from "../../moves/draft.ts";
import { DECLINE, play } from "../../moves/options.ts";
import type { ModelHeader } from "../format.ts";
import { type Player, type Ply, pickByWeight } from "../player.ts";
import { leadReward } from "../standings.ts";
import { type Effort, type Trial, Trials } from "../trials.ts";
import type { Example } from "./optimiser.ts";

const LAMBDA = { lookahead: 0.5, policy: 0.97 };
/**
 * An action's advantage is part how the whole match went, and this share how the next few decisions did. The first is
 * right in the end, as a deck-builder needs, and the second has far less noise, as a game of tricks needs.
 */
const SOON = { lambda: 0.75, share: 0.6 };
/** Each decision draws a reward this far towards a draw, so that a seat which is ahead gets on with it. */
const HASTE = 0.001;
/** When looking ahead: the share of actions that are not the best, and of matches that open at random. */
const EXPLORATION = 0.08;
const RANDOM_OPENINGS = 0.8;
const MAX_OPENING = 30;
/** An action of such an opening keeps at least this share of the best value. Outright blunders would end most matches before their middle. */
const PLAUSIBLE = 0.3;
const EFFORT: Effort = { likeliest: 30, all: 0, judged: 3, kept: 3 };
/** The policy is taught each action that was tried by a softmax of its value, with this share of their range as the temperature. */
const TEMPERATURE = 0.06;
/** Without lookahead, one position in this many at which there is no choice is kept for the value to learn from. */
const FORCED_STRIDE = 4;
/** At first half of a score's reward goes by `evaluate` just before the end, and after this many matches a quarter. */
const EVALUATE_MATCHES = 20_000;
const MAX_ASIDES = 2;
/**
 * Where rivals act at once, copies of one model settle on a habit that works only against itself. So in each match this
 * share of the seats keep to the policy only loosely at those decisions, and the others learn to meet that too.
 */
const STRAYS = 0.75;

export interface Decision extends Example {
  /** How far the value had moved by the next decision. */
  surprise: number;
  readonly values: readonly number[];
  /** If it explored: the values that its best action would have had. */
  forgone: readonly number[] | null;
}

/** Picks the seat to act next, giving the others their chances to act out of turn. */
export class TurnOrder {
  private asides = 0;

  next(game: Game, match: Match, random: Random): Seat {
    if (traitsOf(game).anytime && this.asides < MAX_ASIDES * match.seats && random.int(2) === 0) {
      const seat = random.int(match.seats);
      if (openActions(game, match, seat).length > 0) return seat;
    }
    return match.active.length === 1 ? match.active[0] : random.pick(match.active);
  }

  movesOf(player: Player, world: Simulation, seat: Seat, random: Random): Move[] {
    const { game } = player;
    const moves = player.movesIn(world, seat, random);
    if (!traitsOf(game).anytime) return moves;
    if (!world.match.active.includes(seat)) return [DECLINE, ...moves];
    return this.asides < MAX_ASIDES * world.match.seats ? moves : moves.filter(({ type }) => !isAnytime(game, type));
  }

  play(game: Game, world: Simulation, action: Action, seat: Seat): void {
    this.asides = action === DECLINE || isAnytime(game, action.type) ? this.asides + 1 : 0;
    play(world, action, seat);
  }
}

/** Plays until the match ends or has had its most actions. `timeUp` cuts it short, and then there is nothing to learn. */
export function selfPlay(
  player: Player,
  header: ModelHeader,
  world: Simulation,
  random: Random,
  timeUp: () => boolean,
): Decision[] | null {
  const { game } = player;
  const { match } = world;
  const { looksAhead, maxActions } = header;
  const decisions: Decision[] = [];
  const order = new TurnOrder();
  const opening = looksAhead && random.next() < RANDOM_OPENINGS ? random.int(MAX_OPENING) : 0;
  const { together } = player.standings(match).evaluator;
  const sharpness = Array.from({ length: match.seats }, () =>
    !together && random.next() < STRAYS ? random.next() ** 3 : 1,
  );
  for (let taken = 0; match.outcome === null && taken < maxActions; taken++) {
    if (timeUp()) return null;
    const seat = order.next(game, match, random);
    const moves = order.movesOf(player, world, seat, random);
    const hasChoice = moves.length > 1 || moves.some(isDraft);
    let action = hasChoice ? undefined : (moves[0] as Action | undefined);
    if (hasChoice || looksAhead || random.int(FORCED_STRIDE) === 0) {
      player.look(match, seat);
      const sides = player.sides(match);
      const features = player.position.features.copy();
      const decision: Decision = {
        features,
        sides,
        values: player.values(sides),
        targets: [],
        path: [],
        weight: 0,
        surprise: 0,
        forgone: null,
      };
      decisions.push(decision);
      if (hasChoice && looksAhead)
        action = lookAhead(player, match, player.ply(moves), decision, taken < opening, random);
      else if (hasChoice) {
        const strays = match.active.length > 1 && sharpness[seat] < 1;
        const drawn = player.draw(player.ply(moves), match, seat, random, strays ? sharpness[seat] : 1);
        action = drawn?.action;
        if (drawn && !strays) decision.path = drawn.path;
      }
    }
    order.play(game, world, action ?? world.randomAction(random, seat), seat);
  }
  setTargets(decisions, finalRewards(player, header, match, decisions.at(-1)), looksAhead, together);
  return decisions;
}

function lookAhead(
  player: Player,
  match: Match,
  ply: Ply,
  decision: Decision,
  atRandom: boolean,
  random: Random,
): Action | undefined {
  const { seat } = decision.sides;
  const tried = new Trials(player, match, random).run(ply, EFFORT);
  if (tried.length === 0) return undefined;
  const own = tried.map(({ values }) => values[seat] + 1e-9 * random.next());
  const [least, most] = [Math.min(...own), Math.max(...own)];
  const weights = own.map((value) => Math.exp((value - most) / (TEMPERATURE * (most - least) + 1e-6)));
  decision.path = tried[pickByWeight(weights, random)].path;
  decision.weight = 1;
  const best = own.indexOf(most);
  let chosen = random.next() < EXPLORATION ? random.int(tried.length) : best;
  if (atRandom) chosen = random.pick([...own.keys()].filter((place) => own[place] >= PLAUSIBLE * most));
  // The value decides here, so a whim that only leans on the policy would change nothing. Every other one takes over.
  if (player.whim % 2 === 1) chosen = pickByWeight(tried.map(likingOf), random, 2);
  if (chosen !== best) decision.forgone = tried[best].values;
  return tried[chosen].action;
}

const likingOf = ({ path }: Trial): number =>
  Math.exp(path.reduce((sum, [ply, place]) => sum + (ply.bias?.[place] ?? 0), 0));

/** A match that was cut off is worth less than a draw even to the seat that leads, so that nobody learns to stall. */
function finalRewards(player: Player, { experience }: ModelHeader, match: Match, last: Decision | undefined): number[] {
  const standings = player.standings(match);
  if (match.outcome === null) return standings.leads(match).map((lead) => leadReward(lead) / 2);
  const rewards = standings.final(match);
  // Where poor play always ends alike, as with a score of 0, `evaluate` is all that tells better from worse.
  if (!last || !player.game.evaluate || !(match.outcome.scores || standings.evaluator.together)) return rewards;
  const share = 0.5 / (1 + experience / EVALUATE_MATCHES);
  return rewards.map((reward, seat) => (1 - share) * reward + share * leadReward(last.sides.leads[seat]));
}

function setTargets(decisions: Decision[], rewards: readonly number[], looksAhead: boolean, isOneTeam: boolean): void {
  const lambda = looksAhead ? LAMBDA.lookahead : LAMBDA.policy;
  const idle = isOneTeam ? 0 : 0.5;
  let ahead = rewards;
  let soon = rewards;
  for (let at = decisions.length - 1; at >= 0; at--) {
    const decision = decisions[at];
    const { values, forgone, sides } = decision;
    const targets = (forgone ?? ahead).map((reward) => reward + (isOneTeam ? 0.1 : 1) * HASTE * (idle - reward));
    decision.targets = targets;
    decision.surprise = (decisions[at + 1]?.values ?? rewards)[sides.seat] - values[sides.seat];
    if (!looksAhead) {
      const { seat } = sides;
      decision.weight = (1 - SOON.share) * (targets[seat] - values[seat]) + SOON.share * (soon[seat] - values[seat]);
      soon = soon.map((reward, each) => SOON.lambda * reward + (1 - SOON.lambda) * values[each]);
    }
    ahead = targets.map((target, seat) => lambda * target + (1 - lambda) * values[seat]);
  }
}
