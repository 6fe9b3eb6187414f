// Decides which of two bots is stronger, by a betting test that stays valid however often it is looked at.

/** "first" and "second" name the stronger bot. "even": the first's share is within the margin of a half. */
export type Verdict = "first" | "second" | "even" | "undecided";

/** The fractions of its wealth that each strategy bets. Small ones detect small differences. */
const STAKES = [0.02, 0.05, 0.1, 0.2, 0.4, 0.65, 0.9];

/** A mixture of betting strategies, whose wealth grows if values from 0 to 1 have a mean above `mean`. */
class Martingale {
  private readonly mean: number;
  private readonly wealth = STAKES.map(() => 0);
  /** The highest that their mean wealth has been, from a start of 1. */
  best = 1;

  constructor(mean: number) {
    this.mean = mean;
  }

  add(value: number): void {
    let total = 0;
    STAKES.forEach((stake, i) => {
      this.wealth[i] += Math.log1p(stake * (value / this.mean - 1));
      total += Math.exp(this.wealth[i]);
    });
    this.best = Math.max(this.best, total / STAKES.length);
  }
}

/**
 * A test that may be looked at after every value. Money staked at fair odds grows k times with a
 * chance of at most 1/k however long the betting goes on (Ville's inequality), whatever the
 * values' distribution. So each verdict is wrong in at most 5% of runs.
 */
export class SequentialTest {
  private readonly above = new Martingale(0.5);
  private readonly below = new Martingale(0.5);
  private readonly aboveFloor: Martingale;
  private readonly belowCeiling: Martingale;

  constructor(margin: number) {
    this.aboveFloor = new Martingale(0.5 - margin);
    this.belowCeiling = new Martingale(0.5 - margin);
  }

  /** Takes the first bot's share of one set of matches. Sets must be independent. */
  add(share: number): void {
    this.above.add(share);
    this.aboveFloor.add(share);
    this.below.add(1 - share);
    this.belowCeiling.add(1 - share);
  }

  get verdict(): Verdict {
    if (this.above.best >= 40) return "first";
    if (this.below.best >= 40) return "second";
    return this.aboveFloor.best >= 20 && this.belowCeiling.best >= 20 ? "even" : "undecided";
  }
}
