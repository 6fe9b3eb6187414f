// Statistics about the game itself: by seat, by option and by length.

import { equal } from "../../core/internal.ts";
import { type Distribution, Histogram } from "../stats/histogram.ts";
import { type Estimate, Tally } from "../stats/tally.ts";
import type { Plan } from "./plan.ts";
import type { MatchResult } from "./play.ts";
import { type Points, tableScore } from "./points.ts";
import type { Fixture, Schedule } from "./schedule.ts";

interface SeatResult {
  readonly wins: number;
  readonly share: Estimate;
  /** The mean of the game's own scores, if it has any. */
  readonly score: Estimate | null;
}

/** The matches with one combination of the varied options. */
interface VariantResult {
  readonly options: Readonly<Record<string, unknown>>;
  readonly games: number;
  readonly seats: readonly SeatResult[];
  readonly drawRate: Estimate;
  readonly meanActions: number;
}

/** How a seat does with one value of an `eachSeat` option, in the matches in which some seat has another. */
interface SeatOptionResult {
  readonly option: string;
  readonly value: unknown;
  readonly games: number;
  readonly share: Estimate;
}

/** What the games say of the game itself, whoever played them. */
export interface BalanceResult {
  readonly games: number;
  /** Matches that were stopped at the limit on actions. They count as draws. */
  readonly unfinished: number;
  /** Of the first 1,000 matches, those that went exactly as an earlier one. */
  readonly repeats: number;
  readonly drawRate: Estimate;
  /** Only where no seat has a rival: how often the table won, and its mean score if the game has scores. */
  readonly cooperative?: { readonly wins: number; readonly winRate: Estimate; readonly score: Estimate | null };
  readonly seats: readonly SeatResult[];
  readonly length: { readonly actions: Distribution; readonly turns: Distribution };
  readonly seatOptions: readonly SeatOptionResult[];
  readonly variants: readonly VariantResult[];
}

const REMEMBERED = 1000;

class Outcomes {
  readonly draws = new Tally();
  readonly actions = new Tally();
  private readonly bySeat: readonly { wins: number; share: Tally; score: Tally }[];

  constructor(seats: number) {
    this.bySeat = Array.from({ length: seats }, () => ({ wins: 0, share: new Tally(), score: new Tally() }));
  }

  add(set: number, actions: number, { draw, shares, scores }: Points): void {
    this.draws.add(set, +draw);
    this.actions.add(set, actions);
    this.bySeat.forEach((tallies, seat) => {
      if (!draw && shares[seat] > 0) tallies.wins++;
      tallies.share.add(set, shares[seat]);
      if (scores) tallies.score.add(set, scores[seat]);
    });
  }

  seats(): SeatResult[] {
    return this.bySeat.map(({ wins, share, score }) => ({ wins, share: share.rate(), score: score.mean() }));
  }
}

export class Balance {
  private readonly schedule: Schedule;
  private readonly all: Outcomes;
  private readonly byVariant: readonly Outcomes[];
  private readonly byValue: readonly { option: string; value: unknown; games: number; share: Tally }[];
  private readonly actions = new Histogram();
  private readonly turns = new Histogram();
  private readonly courses = new Set<string>();
  private readonly tableScores: Tally | null;
  private unfinished = 0;

  constructor({ seats, cooperative, eachSeat = {} }: Plan, schedule: Schedule) {
    this.schedule = schedule;
    this.tableScores = cooperative ? new Tally() : null;
    this.all = new Outcomes(seats);
    this.byVariant = schedule.variants.length > 1 ? schedule.variants.map(() => new Outcomes(seats)) : [];
    this.byValue = Object.entries(eachSeat).flatMap(([option, values]) =>
      values.map((value) => ({ option, value, games: 0, share: new Tally() })),
    );
  }

  add({ set, variant }: Fixture, result: MatchResult, points: Points): void {
    this.all.add(set, result.actions, points);
    this.byVariant[variant]?.add(set, result.actions, points);
    if (points.scores) this.tableScores?.add(set, tableScore(points.scores));
    this.actions.add(result.actions);
    this.turns.add(result.turns);
    if (result.outcome === null) this.unfinished++;
    if (result.number < REMEMBERED) this.courses.add(result.course);
    for (const entry of this.byValue) {
      const given = this.schedule.variants[variant].varied[entry.option] as unknown[];
      const shares = points.shares.filter((_, seat) => equal(given[seat], entry.value));
      // A mirror match says nothing of a value, and would pull every share towards even.
      if (shares.length === 0 || (shares.length === given.length && given.length > 1)) continue;
      entry.games++;
      for (const share of shares) entry.share.add(set, share);
    }
  }

  results(): BalanceResult {
    const games = this.all.draws.count;
    const seats = this.all.seats();
    const [{ wins, share }] = seats;
    return {
      games,
      unfinished: this.unfinished,
      repeats: Math.min(games, REMEMBERED) - this.courses.size,
      drawRate: this.all.draws.rate(),
      ...(this.tableScores && { cooperative: { wins, winRate: share, score: this.tableScores.mean() } }),
      seats,
      length: { actions: this.actions.distribution(), turns: this.turns.distribution() },
      seatOptions: this.byValue
        .filter(({ games }) => games > 0)
        .map((entry) => ({ ...entry, share: entry.share.rate() })),
      variants: this.byVariant
        .map((outcomes, place) => ({
          options: this.schedule.variants[place].varied,
          games: outcomes.draws.count,
          seats: outcomes.seats(),
          drawRate: outcomes.draws.rate(),
          meanActions: outcomes.actions.value,
        }))
        .filter(({ games }) => games > 0),
    };
  }
}
