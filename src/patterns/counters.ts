/** What one rule has done since counting began. */
export interface Counter {
  /** How often it was examined. A shape is examined only where the shared tests have not ruled it out. */
  tried: number;
  /** How often it was found. */
  matched: number;
  fired: number;
  beaten: number;
  /** Spent on examining it, in the units of `now`. 0 without a clock. */
  time: number;
}

export class RuleCounter implements Counter {
  tried = 0;
  matched = 0;
  fired = 0;
  beaten = 0;
  time = 0;
  private readonly now: () => number;

  constructor(now: () => number = () => 0) {
    this.now = now;
  }

  /** Counts one examination. */
  measure<T>(examine: () => T): T {
    const { now } = this;
    const began = now();
    const result = examine();
    this.time += now() - began;
    this.tried++;
    return result;
  }

  read(): Counter {
    const { tried, matched, fired, beaten, time } = this;
    return { tried, matched, fired, beaten, time };
  }
}
