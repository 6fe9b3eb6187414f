// Rewards for search. A finished match is ranked by its result, then by its true scores. One that is still going on is
// ranked by `evaluate`, between a loss and a win.

import type { Game, Match, Outcome, Seat } from "knockon";
import { isCooperative } from "../../core/internal.ts";

/** Rewards run from 0 to 1. Only a win that no rival shares lies above `WON`, and only a loss below `LOST`. */
export const WON = 0.95;
export const LOST = 0.05;
const DRAW = 0.5;
const SHARED_WIN = 0.9;

/** Maps a gain to between 0 and 1. The curve flattens slowly, so that two large gains can still be told apart. */
const squash = (gain: number, scale: number): number => 0.5 + (0.499 * gain) / (Math.abs(gain) + scale);

/** Infinity is a fair thing for `evaluate` to say, but differences of it are not numbers. */
const finite = (value: number): number => Math.max(-1e100, Math.min(1e100, value || 0));

/** Turns outcomes, scores and `evaluate` into rewards, for any number of seats and teams. */
export class Evaluator {
  /** The changes of lead that count as large, by `evaluate` and by final scores. A search measures both. */
  scale = 1;
  scoreScale = 0;
  /** No seat has a rival. */
  readonly together: boolean;
  private readonly game: Game;
  private readonly teams: number[];
  private readonly values: number[];
  /** Each seat's lead where the search began, and in the first final scores that it saw. */
  private readonly origins: number[];
  private scoreOrigins: number[] | null = null;

  constructor(game: Game, match: Match) {
    this.game = game;
    this.teams = Array.from({ length: match.seats }, (_, seat) => game.team?.(seat, match.seats) ?? seat);
    this.together = isCooperative(game, match.seats);
    this.values = this.teams.map(() => 0.5);
    this.measure(match);
    this.origins = this.teams.map((_, seat) => this.leadOf(seat, match));
  }

  areRivals(one: Seat, other: Seat): boolean {
    return this.teams[one] !== this.teams[other];
  }

  /** How far a seat's lead over its best rival is above its origin: by final scores if there are any. */
  gain(match: Match, seat: Seat): number {
    this.measure(match);
    return this.gainOf(match, seat);
  }

  reward(match: Match, seat: Seat): number {
    this.measure(match);
    return this.rewardOf(match, seat);
  }

  /** Every seat's reward, written into `rewards`. */
  rewards(match: Match, rewards: number[]): number[] {
    this.measure(match);
    for (let seat = 0; seat < this.teams.length; seat++) rewards[seat] = this.rewardOf(match, seat);
    return rewards;
  }

  /** Whether a seat wants a match with this final reward to end soon. A loser waits for its rival's mistake. */
  hurries(reward: number): boolean {
    return reward >= LOST || this.together;
  }

  private measure(match: Match): void {
    const { game, values } = this;
    const { state, outcome } = match;
    if (outcome === null) {
      for (let seat = 0; seat < values.length; seat++) values[seat] = finite(game.evaluate?.(state, seat) ?? 0);
    } else if (outcome.scores !== undefined) {
      for (let seat = 0; seat < values.length; seat++) values[seat] = finite(outcome.scores[seat]);
      this.scoreOrigins ??= values.map((_, seat) => this.leadOf(seat, match));
    }
  }

  private gainOf(match: Match, seat: Seat): number {
    return this.leadOf(seat, match) - ((match.outcome && this.scoreOrigins) ?? this.origins)[seat];
  }

  private leadOf(seat: Seat, { eliminated }: Match): number {
    const { teams, values } = this;
    let own = -Infinity;
    let rival = -Infinity;
    for (let other = 0; other < teams.length; other++) {
      if (teams[other] === teams[seat]) own = Math.max(own, values[other]);
      else if (eliminated.length === 0 || !eliminated.includes(other)) rival = Math.max(rival, values[other]);
    }
    return rival === -Infinity ? own : own - rival;
  }

  private rewardOf(match: Match, seat: Seat): number {
    const { outcome } = match;
    if (outcome === null) {
      if (this.isOut(match, seat) && !this.together) return 0;
      return LOST + (WON - LOST) * squash(this.gainOf(match, seat), this.scale);
    }
    const result = this.resultOf(match, outcome, seat);
    if (outcome.scores === undefined) return result;
    const scale = this.scoreScale || Math.abs(this.scoreOrigins?.[seat] ?? 0) + 1;
    return WON * result + LOST * squash(this.gainOf(match, seat), scale);
  }

  private resultOf(match: Match, { winners }: Outcome, seat: Seat): number {
    if (winners.length === 0) return this.together || this.isOut(match, seat) ? 0 : DRAW;
    if (winners.length === 1) return winners[0] === seat ? 1 : 0;
    if (!winners.includes(seat)) return 0;
    for (const winner of winners) if (this.areRivals(winner, seat)) return SHARED_WIN;
    return 1;
  }

  private isOut({ eliminated }: Match, seat: Seat): boolean {
    const { teams } = this;
    return eliminated.length > 0 && teams.every((team, other) => team !== teams[seat] || eliminated.includes(other));
  }
}
