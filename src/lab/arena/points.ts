// Turns a match's outcome into each seat's share of one point.
import type { Game, Outcome } from "knockon";
import { isCooperative } from "../../core/internal.ts";

/** How a match came out for each seat. */
export interface Points {
  readonly draw: boolean;
  /** Each seat's part of the one point: winners split it, and in a draw all do. Seats with no rival each get all of it. */
  readonly shares: readonly number[];
  readonly scores: readonly number[] | undefined;
}

/** A match is a draw if it was stopped or, among rivals, if nobody wins it or all win together. */
export function pointsOf(game: Game, seats: number, outcome: Outcome | null): Points {
  const winners = new Set(outcome?.winners);
  const each = (share: (seat: number) => number): number[] => Array.from({ length: seats }, (_, seat) => share(seat));
  const scores = outcome?.scores;
  if (isCooperative(game, seats)) return { draw: outcome === null, shares: each(() => +(winners.size > 0)), scores };
  const draw = winners.size === 0 || winners.size === seats;
  return { draw, shares: each((seat) => (draw ? 1 / seats : winners.has(seat) ? 1 / winners.size : 0)), scores };
}

/** The score of a cooperative match: the mean of its seats' scores. */
export const tableScore = (scores: readonly number[]): number =>
  scores.reduce((sum, score) => sum + score, 0) / scores.length;
