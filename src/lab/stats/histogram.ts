/** How often each whole number came up, as [number, times] in rising order. */
export type Counts = readonly (readonly [number, number])[];

/** Whole numbers, summed up. All figures are 0 if there were none. */
export interface Distribution {
  readonly count: number;
  readonly mean: number;
  /** The standard deviation. */
  readonly deviation: number;
  readonly min: number;
  readonly p10: number;
  readonly median: number;
  readonly p90: number;
  readonly max: number;
  readonly counts: Counts;
}

export class Histogram {
  private readonly times = new Map<number, number>();

  add(value: number, times = 1): void {
    this.times.set(value, (this.times.get(value) ?? 0) + times);
  }

  merge(counts: Counts): void {
    for (const [value, times] of counts) this.add(value, times);
  }

  counts(): Counts {
    return [...this.times].sort(([a], [b]) => a - b);
  }

  distribution(): Distribution {
    const counts = this.counts();
    const total = (of: (value: number) => number): number =>
      counts.reduce((sum, [value, times]) => sum + of(value) * times, 0);
    const count = total(() => 1);
    const mean = total((value) => value) / (count || 1);
    const at = (part: number): number => {
      let left = part * count;
      for (const [value, times] of counts) {
        left -= times;
        if (left <= 0) return value;
      }
      return 0;
    };
    const deviation = Math.sqrt(total((value) => (value - mean) ** 2) / (count || 1));
    return { count, mean, deviation, min: at(0), p10: at(0.1), median: at(0.5), p90: at(0.9), max: at(1), counts };
  }
}
