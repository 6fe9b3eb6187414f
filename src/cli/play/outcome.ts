import type { Game, Match } from "knockon";
import { isCooperative } from "../../core/internal.ts";

export function describeOutcome(game: Game, { outcome, seats }: Match): string {
  if (outcome === null) return "The match is not over.";
  const { winners, scores } = outcome;
  let result = winners.length === 1 ? `Seat ${winners[0]} wins.` : `Seats ${winners.join(", ")} win.`;
  if (winners.length === 0) result = seats === 1 ? "Seat 0 loses." : "Nobody wins.";
  if (seats > 1 && isCooperative(game, seats)) {
    result = winners.length > 0 ? "The team wins." : "The team loses.";
    if (scores?.every((score) => score === scores[0])) return `${result} Score: ${scores[0]}.`;
  }
  return scores ? `${result} Scores: ${scores.join(", ")}.` : result;
}
