// How the seats stand, as numbers for a model to learn. A search's `Evaluator` measures from wherever the search
// began; a model needs the same scale in every match, so the survey fixes one.

import type { Game, Match, Seat } from "knockon";
import { Evaluator } from "../search/evaluator.ts";

/** What counts as an ordinary lead and as a large difference from it: by `evaluate`, and by final scores. */
export interface Scales {
  readonly evaluated: { readonly origin: number; readonly spread: number };
  readonly scored: { readonly origin: number; readonly spread: number };
}

/** The share of a final reward that goes by the scores, which tell more about a match than who won it does. */
const SCORE_SHARE = 0.5;
const ONE_TEAM_SCORE_SHARE = 0.9;
/** The part of a win that is not split, so that a win which all share is still better than a draw. */
const WIN_BONUS = 0.1;
const MAX_LEAD = 6;

/** Maps a lead to between 0 and 1. The curve flattens slowly, since skilled leads outgrow those of the survey. */
export const leadReward = (lead: number): number => 0.5 + (0.5 * lead) / (Math.abs(lead) + 2);

export class Standings {
  readonly evaluator: Evaluator;
  private readonly game: Game;
  private readonly scales: Scales;
  private readonly seats: Seat[];

  constructor(game: Game, match: Match, scales: Scales) {
    this.game = game;
    this.scales = scales;
    this.evaluator = new Evaluator(game, match);
    this.seats = Array.from({ length: match.seats }, (_, seat) => seat);
  }

  /** Each seat's lead by `evaluate`, in spreads. All are 0 in a game without it. */
  leads(match: Match): number[] {
    const { game } = this;
    const values = this.seats.map((seat) => game.evaluate?.(match.state, seat) ?? 0);
    return this.leadsOf(values, this.scales.evaluated).map((lead) => Math.max(-MAX_LEAD, Math.min(MAX_LEAD, lead)));
  }

  /** Each seat's reward from 0 to 1, for a match that has ended. */
  final(match: Match): number[] {
    const { winners, scores } = match.outcome as NonNullable<Match["outcome"]>;
    const results = this.results(match, winners);
    if (scores === undefined) return results;
    const share = this.evaluator.together ? ONE_TEAM_SCORE_SHARE : SCORE_SHARE;
    return this.leadsOf(scores, this.scales.scored).map(
      (lead, seat) => (1 - share) * results[seat] + share * leadReward(lead),
    );
  }

  /** The search's rewards, but that a shared win or a draw is split. Otherwise rivals would learn to agree on one. */
  private results(match: Match, winners: readonly Seat[]): number[] {
    const { evaluator, seats } = this;
    const results = evaluator.rewards({ ...match, outcome: { winners: [...winners] } }, []);
    if (evaluator.together) return results;
    const sharers = winners.length > 0 ? winners : seats.filter((seat) => results[seat] > 0);
    const teams = sharers.filter((seat) => sharers.find((other) => !evaluator.areRivals(seat, other)) === seat).length;
    const bonus = winners.length > 0 ? WIN_BONUS : 0;
    return results.map((result) => (result > 0 ? bonus + (1 - bonus) / teams : 0));
  }

  /** How far each seat's team is ahead of its best rival or, with no rival, above the origin. */
  leadsOf(values: readonly number[], { origin, spread }: Scales["scored"]): number[] {
    const { evaluator, seats } = this;
    return seats.map((seat) => {
      let own = -Infinity;
      let rival = -Infinity;
      for (let other = 0; other < seats.length; other++) {
        if (evaluator.areRivals(seat, other)) rival = Math.max(rival, values[other]);
        else own = Math.max(own, values[other]);
      }
      const lead = (own - (evaluator.together ? origin : rival)) / spread;
      return Math.max(-1e9, Math.min(1e9, lead)) || 0;
    });
  }
}
