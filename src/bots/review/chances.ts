// Chances of winning as the rewards of a search. A bot's own rewards are relative to where its search began, and mix in
// scores, so they rank actions but do not say what one has cost.

import type { Game, Match, Outcome, Seat } from "knockon";
import { Evaluator } from "../search/evaluator.ts";

/** Each seat's chance of winning a match that is still going on. */
export type Forecast = (match: Match) => number[];

export const teamsOf = (game: Game, seats: number): number[] =>
  Array.from({ length: seats }, (_, seat) => game.team?.(seat, seats) ?? seat);

/** 1 for a win and 0 for a loss. Rivals who draw, or who win together, divide the 1 between them. */
export function finalChances(game: Game, { seats, eliminated }: Pick<Match, "seats" | "eliminated">, outcome: Outcome) {
  const teams = teamsOf(game, seats);
  const isDraw = outcome.winners.length === 0 && new Set(teams).size > 1;
  const winners = isDraw ? [...teams.keys()].filter((seat) => !eliminated.includes(seat)) : outcome.winners;
  const share = 1 / new Set(winners.map((seat) => teams[seat])).size;
  return teams.map((_, seat): number => (winners.includes(seat) ? share : 0));
}

export class ChanceEvaluator extends Evaluator {
  private readonly chancesIn: Forecast;

  constructor(game: Game, root: Match, forecast: Forecast) {
    super(game, root);
    this.chancesIn = (match) => (match.outcome ? finalChances(game, match, match.outcome) : forecast(match));
  }

  override reward(match: Match, seat: Seat): number {
    return this.chancesIn(match)[seat];
  }

  override rewards(match: Match, rewards: number[]): number[] {
    return Object.assign(rewards, this.chancesIn(match));
  }
}
