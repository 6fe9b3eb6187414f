/** A figure with its 95% interval. */
export interface Estimate {
  readonly value: number;
  readonly low: number;
  readonly high: number;
}

/** Student's t at 97.5%, by the first terms of its expansion about the normal quantile. */
function quantile(freedom: number): number {
  return 1.96 + 2.372 / freedom + 2.823 / freedom ** 2 + 2.556 / freedom ** 3;
}

/**
 * A running mean of values that come in groups, such as the matches of one seed. Values in a group
 * may depend on each other, so the spread is measured between groups. Groups must come one by one.
 */
export class Tally {
  count = 0;
  private sum = 0;
  private groups = 0;
  // Over the closed groups, with y a group's sum and m its count: Σy², Σym and Σm².
  private yy = 0;
  private ym = 0;
  private mm = 0;
  private open = { id: Number.NaN, y: 0, m: 0 };

  add(group: number, value: number): void {
    if (group !== this.open.id) {
      const { y, m } = this.open;
      this.yy += y * y;
      this.ym += y * m;
      this.mm += m * m;
      this.groups++;
      this.open = { id: group, y: 0, m: 0 };
    }
    this.open.y += value;
    this.open.m++;
    this.sum += value;
    this.count++;
  }

  get value(): number {
    return this.count === 0 ? 0 : this.sum / this.count;
  }

  /** Σ(y − about × m)², over all groups. */
  private scatter(about: number): number {
    const { y, m } = this.open;
    return Math.max(0, this.yy - 2 * about * this.ym + about * about * this.mm) + (y - about * m) ** 2;
  }

  /** For values on any scale. With fewer than two groups nothing is known of the spread. */
  mean(): Estimate | null {
    const { value, groups, count } = this;
    if (groups < 2) return null;
    const half = (quantile(groups - 1) * Math.sqrt((this.scatter(value) * groups) / (groups - 1))) / count;
    return { value, low: value - half, high: value + half };
  }

  /**
   * For values from 0 to 1: Wilson's interval, at the number of independent trials that would
   * scatter as these groups do. A made-up group of 0s and one of 1s join the scatter, so that a
   * short run in which every group came out alike does not claim certainty.
   */
  rate(): Estimate {
    const { value, groups, count } = this;
    if (count === 0) return { value: 0, low: 0, high: 1 };
    const size = count / groups;
    const padded = (this.sum + size) / (count + 2 * size);
    const scatter = this.scatter(padded) + size ** 2 * (padded ** 2 + (1 - padded) ** 2);
    const trials = (padded * (1 - padded) * (count + 2 * size) ** 2 * groups) / (scatter * (groups + 2));
    const k = 1.96 ** 2 / trials;
    const middle = (value + k / 2) / (1 + k);
    const half = Math.sqrt(Math.max(0, k * value * (1 - value)) + (k * k) / 4) / (1 + k);
    return {
      value,
      low: Math.max(0, Math.min(value, middle - half)),
      high: Math.min(1, Math.max(value, middle + half)),
    };
  }
}
