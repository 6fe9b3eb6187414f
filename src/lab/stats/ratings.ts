// Elo ratings from the bots' results against each other, by a Bradley–Terry fit.
import type { Estimate } from "./tally.ts";

/** How one bot did against another: their matches, and its share of them. */
export interface Meeting {
  readonly count: number;
  readonly value: number;
}

const expected = (lead: number): number => 1 / (1 + 10 ** (-lead / 400));

/** A share as if one more match had been drawn, so that a clean sweep has a finite rating. */
const softened = (share: number, games: number): number => (share * games + 0.5) / (games + 1);

/** The lead in Elo points that a share of some matches stands for. */
export function eloLead(share: number, games: number): number {
  const soft = softened(share, games);
  return 400 * Math.log10(soft / (1 - soft));
}

/** The rating at which a bot would take this share against these opponents. */
function performance(share: number, row: readonly Meeting[], ratings: readonly number[]): number {
  const games = row.reduce((sum, { count }) => sum + count, 0);
  if (games === 0) return 0;
  let [low, high] = [-20_000, 20_000];
  while (high - low > 1e-4) {
    const middle = (low + high) / 2;
    const points = row.reduce((sum, { count }, other) => sum + count * expected(middle - ratings[other]), 0);
    if (points < softened(share, games) * games) low = middle;
    else high = middle;
  }
  return (low + high) / 2;
}

/**
 * Bradley–Terry ratings on the Elo scale, with a mean of 0. They fit all matches at once, so their
 * order does not matter. An interval is that of the bot's share, with the others' ratings moving
 * together to keep the mean at 0.
 */
export function rate(meetings: readonly (readonly Meeting[])[], shares: readonly Estimate[]): Estimate[] {
  let ratings = meetings.map(() => 0);
  for (let pass = 0, moved = 1; pass < 5000 && moved > 1e-4; pass++) {
    // Half a Newton step for all bots at once, which cannot overshoot as a whole one would.
    const steps = meetings.map((row, bot) => {
      let [surplus, slope] = [0, 0];
      row.forEach(({ count, value }, other) => {
        if (count === 0) return;
        const chance = expected(ratings[bot] - ratings[other]);
        surplus += (count + 1) * (softened(value, count) - chance);
        slope += (count + 1) * chance * (1 - chance);
      });
      return slope === 0 ? 0 : Math.max(-100, Math.min(100, (200 / Math.LN10) * (surplus / slope)));
    });
    ratings = ratings.map((rating, bot) => rating + steps[bot]);
    moved = Math.max(...steps.map(Math.abs));
  }
  const mean = ratings.reduce((sum, rating) => sum + rating, 0) / ratings.length;
  return ratings.map((rating, bot) => {
    const at = (share: number): number => performance(share, meetings[bot], ratings);
    const { value, low, high } = shares[bot];
    const moved = (share: number): number => rating - mean + (at(share) - at(value)) * (1 - 1 / ratings.length);
    return { value: rating - mean, low: moved(low), high: moved(high) };
  });
}
