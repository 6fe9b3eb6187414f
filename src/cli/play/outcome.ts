import type { Game, Match } from "knockon";

export function describeOutcome(game: Game, { outcome, seats }: Match): string {
  if (outcome === null) return "The match is not over.";
  const { winners, scores } = outcome;
  const teams = new Set(Array.from({ length: seats }, (_, seat) => game.team?.(seat, seats) ?? seat));
  let result = winners.length === 1 ? `Seat ${winners[0]} wins.` : `Seats ${winners.join(", ")} win.`;
  if (winners.length === 0) result = seats === 1 ? "Seat 0 loses." : "Nobody wins.";
  if (seats > 1 && teams.size === 1) {
    result = winners.length > 0 ? "The team wins." : "The team loses.";
    if (scores?.every((score) => score === scores[0])) return `${result} Score: ${scores[0]}.`;
  }
  return scores ? `${result} Scores: ${scores.join(", ")}.` : result;
}
