// Turns `evaluate`, which may be on any scale, into chances of winning. It plays a few quick matches, and fits
//
//   chance of a team ∝ exp(weight × (1 + growth × progress) × its value)
//
// to their results by maximum likelihood. Progress runs from 0 to 1 over a match of the usual length, since the same lead
// is often worth more late than early. Where all seats are one team, its rival is the value that is usual at that progress.

import { createRandom, type Game, imagine, type Match, type Random, type Simulation, type Situation } from "knockon";
import { type Forecast, finalChances, teamsOf } from "./chances.ts";

const MATCHES = 24;
const MAX_LENGTH = 400;
/** Each action of those matches is the best by `evaluate` of this many random ones. */
const TRIES = 4;
/** One position in this many is kept, since neighbours say much the same. */
const STRIDE = 3;
/** The weights that are tried, as powers of 2 times the one at which the median lead gives odds of e to 1. */
const POWERS = [-3, -2.5, -2, -1.5, -1, -0.5, 0, 0.5, 1, 1.5, 2];
const GROWTHS = [0, 1, 3, 7];
/** The standard deviation of the prior on that power. It decides where few matches have a winner. */
const POWER_SPREAD = 1.5;
const HUGE = 1e100;

interface Position {
  readonly turn: number;
  /** By team: its best seat's `evaluate`, or -Infinity if it is out. */
  readonly values: readonly number[];
}

interface Trial {
  readonly positions: readonly Position[];
  /** By team, or null if the match was drawn or did not end. */
  readonly result: readonly number[] | null;
}

const sum = (numbers: readonly number[]): number => numbers.reduce((total, number) => total + number, 0);
const median = (numbers: number[]): number | undefined => numbers.sort((a, b) => a - b)[numbers.length >> 1];

/** It learns from samples of `opening`, so it knows no more than that situation's seat. Nothing is played until it is used. */
export function forecastFrom(game: Game, opening: Situation): Forecast {
  const ids = teamsOf(game, opening.seats);
  const distinct = [...new Set(ids)];
  const teams = ids.map((id) => distinct.indexOf(id));
  let predict: ((position: Position) => number[]) | undefined;
  return (match) => {
    predict ??= fit(game.evaluate ? playTrials(game, opening, teams) : [], distinct.length === 1);
    const chances = predict(positionOf(game, match, teams));
    return teams.map((team) => chances[team]);
  };
}

function positionOf(game: Game, { state, turn, eliminated }: Match, teams: readonly number[]): Position {
  const values: number[] = [];
  for (const [seat, team] of teams.entries()) {
    const value = Math.max(-HUGE, Math.min(HUGE, game.evaluate?.(state, seat) || 0));
    values[team] = Math.max(values[team] ?? -Infinity, eliminated.includes(seat) ? -Infinity : value);
  }
  return { turn, values };
}

function leadOf({ values }: Position, team: number): number {
  return values[team] - (values.length === 1 ? 0 : Math.max(...values.filter((_, other) => other !== team)));
}

function playTrials(game: Game, opening: Situation, teams: readonly number[]): Trial[] {
  const random = createRandom("forecast");
  return Array.from({ length: MATCHES }, () => {
    let world = imagine(game, opening, random);
    const positions: Position[] = [];
    for (let taken = 0; taken < MAX_LENGTH && world.match.outcome === null; taken++) {
      if (taken % STRIDE === 0) positions.push(positionOf(game, world.match, teams));
      world = quickAction(game, world, teams, random);
    }
    const { outcome } = world.match;
    // Weak play draws many matches that were won, so a draw says little about a lead.
    if (!outcome || (outcome.winners.length === 0 && teams.includes(1))) return { positions, result: null };
    const result: number[] = [];
    for (const [seat, chance] of finalChances(game, world.match, outcome).entries())
      result[teams[seat]] = Math.max(result[teams[seat]] ?? 0, chance);
    return { positions, result };
  });
}

/** The world after a sensible action, found cheaply. */
function quickAction(game: Game, world: Simulation, teams: readonly number[], random: Random): Simulation {
  const seat = random.pick(world.match.active);
  const tries = Array.from({ length: TRIES }, () => {
    const next = world.clone();
    next.apply(next.randomAction(random, seat), seat);
    const { outcome } = next.match;
    const ending = outcome && (outcome.winners.includes(seat) ? Infinity : -Infinity);
    return { next, worth: ending ?? leadOf(positionOf(game, next.match, teams), teams[seat]) };
  });
  return tries.reduce((best, other) => (other.worth > best.worth ? other : best)).next;
}

function fit(trials: readonly Trial[], together: boolean): (position: Position) => number[] {
  const positions = trials.flatMap((trial) => trial.positions);
  const decided = trials.flatMap(({ positions, result }) => (result ? { positions, result } : []));
  const length = median(trials.map((trial) => trial.positions.at(-1)?.turn ?? 1)) ?? 1;
  const progressOf = ({ turn }: Position): number => Math.min(1, turn / length);
  const usualAt = (isThen: (progress: number) => boolean): number =>
    median(positions.filter((position) => isThen(progressOf(position))).map(({ values }) => values[0])) ?? 0;
  // A line through the medians of the first and the second half of a match.
  const [early, late] = [usualAt((progress) => progress <= 0.5), usualAt((progress) => progress > 0.5)];
  const withRival = (position: Position): readonly number[] =>
    together ? [position.values[0], early + (late - early) * (2 * progressOf(position) - 0.5)] : position.values;
  const wins = sum(decided.map(({ result }) => result[0]));
  const odds = together ? (wins + 0.5) / (decided.length - wins + 0.5) : 1;

  const leads = positions.map((position) => Math.abs(leadOf({ ...position, values: withRival(position) }, 0)));
  const unit = median(leads.filter((lead) => lead > 0 && lead < HUGE)) ?? 1;
  const predictor = (power: number, growth: number) => (position: Position) => {
    const values = withRival(position);
    const weight = (2 ** power / unit) * (1 + growth * progressOf(position));
    const top = Math.max(...values);
    const shares = values.map((value, team) => Math.exp(weight * (value - top)) * (team === 0 ? odds : 1));
    const total = sum(shares);
    return shares.map((share) => share / total);
  };

  const candidates = POWERS.flatMap((power) =>
    GROWTHS.map((growth) => {
      const predict = predictor(power, growth);
      // A match counts once, however many positions it has.
      const fits = decided.map(({ positions, result }) => {
        const shares = together ? [result[0], 1 - result[0]] : result;
        const logs = positions.map((one) => sum(predict(one).map((p, team) => shares[team] * Math.log(p + 1e-6))));
        return sum(logs) / Math.max(1, logs.length);
      });
      return { predict, score: sum(fits) - (power / POWER_SPREAD) ** 2 / 2 };
    }),
  );
  return candidates.reduce((best, other) => (other.score > best.score ? other : best)).predict;
}
