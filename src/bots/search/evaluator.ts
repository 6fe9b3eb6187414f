import type { Game, Match, Outcome, Seat } from "knockon";

/** Rewards run from 0 to 1. Only a sole win lies above `WON`, and only a loss below `LOST`. */
export const WON = 0.95;
export const LOST = 0.05;

/** Turns outcomes, scores and `evaluate` into rewards, for any number of seats and teams. */
export class Evaluator {
  /** The change of lead that counts as large. `evaluate` has no set scale, so a search measures it. */
  scale = 1;
  private readonly game: Game;
  private readonly teams: number[];
  /** No seat has a rival, so scores are all that there is to play for. */
  private readonly together: boolean;
  private readonly values: number[];
  /** Each seat's lead where the search began. */
  private readonly origins: number[];

  constructor(game: Game, match: Match) {
    this.game = game;
    this.teams = Array.from({ length: match.seats }, (_, seat) => game.team?.(seat, match.seats) ?? seat);
    this.together = new Set(this.teams).size === 1;
    this.values = this.teams.map(() => 0.5);
    this.measure(match);
    this.origins = this.teams.map((_, seat) => this.leadOf(seat, match));
  }

  /** How much further a seat's side is ahead of its best rival than it was at first. */
  gain(match: Match, seat: Seat): number {
    this.measure(match);
    return this.leadOf(seat, match) - this.origins[seat];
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

  private measure({ state, outcome }: Match): void {
    const { game, values } = this;
    if (outcome !== null && outcome.scores === undefined) return;
    for (let seat = 0; seat < values.length; seat++) {
      const value = game.evaluate ? game.evaluate(state, seat) : (outcome?.scores?.[seat] ?? 0);
      // Infinity is a fair thing for `evaluate` to say, but differences of it are not numbers.
      values[seat] = Math.max(-1e100, Math.min(1e100, value || 0));
    }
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
    if (outcome !== null && outcome.scores === undefined) return this.resultOf(match, outcome, seat);
    const gain = this.leadOf(seat, match) - this.origins[seat];
    // This curve flattens slowly, so that two large gains can still be told apart.
    const standing = 0.5 + (0.499 * gain) / (Math.abs(gain) + this.scale);
    if (outcome !== null && !this.together) return WON * this.resultOf(match, outcome, seat) + LOST * standing;
    return this.isOut(match, seat) && !this.together ? 0 : LOST + (WON - LOST) * standing;
  }

  private resultOf(match: Match, { winners }: Outcome, seat: Seat): number {
    if (winners.length === 0) return this.together || this.isOut(match, seat) ? 0 : 0.5;
    if (!winners.includes(seat)) return 0;
    for (const winner of winners) {
      if (this.teams[winner] !== this.teams[seat]) return 1 - (0.5 * winners.length) / this.teams.length;
    }
    return 1;
  }

  private isOut({ eliminated }: Match, seat: Seat): boolean {
    const { teams } = this;
    return eliminated.length > 0 && teams.every((team, other) => team !== teams[seat] || eliminated.includes(other));
  }
}
