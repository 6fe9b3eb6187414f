import type { Game, Outcome } from "knockon";

/** How a match came out for each seat. */
export interface Points {
  readonly draw: boolean;
  /** Each seat's part of the one point: winners split it, and in a draw all do. */
  readonly shares: readonly number[];
  readonly scores: readonly number[] | undefined;
}

/** A match is a draw if nobody wins it, if all opponents win together, or if it was stopped. */
export function pointsOf(game: Game, seats: number, outcome: Outcome | null): Points {
  const winners = new Set(outcome?.winners);
  const sides = new Set(Array.from({ length: seats }, (_, seat) => game.team?.(seat, seats) ?? seat)).size;
  const draw = winners.size === 0 || (winners.size === seats && sides > 1);
  // With no opponent, there is nobody to split a draw with.
  const drawn = sides > 1 ? 1 / seats : 0;
  return {
    draw,
    shares: Array.from({ length: seats }, (_, seat) => (draw ? drawn : winners.has(seat) ? 1 / winners.size : 0)),
    scores: outcome?.scores,
  };
}
