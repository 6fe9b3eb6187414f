import type { Outcome } from "knockon";

export function describeOutcome(outcome: Outcome | null): string {
  if (outcome === null) return "The match is not over.";
  const { winners, scores } = outcome;
  const who = winners.length === 1 ? `Seat ${winners[0]} wins.` : `Seats ${winners.join(", ")} win.`;
  const result = winners.length === 0 ? "Nobody wins." : who;
  return scores ? `${result} Scores: ${scores.join(", ")}.` : result;
}
