// Up to this many keys, looking through a list is quicker than keeping a set.
const FEW = 24;

/** A set of numbers that is cheap while it is small, as it nearly always is. */
export class SmallSet {
  private readonly few: number[] = [];
  // One Set cannot hold a key for every cell of the largest grid.
  private more: Set<number>[] | null = null;

  static of(keys: readonly number[]): SmallSet {
    const set = new SmallSet();
    for (const key of keys) set.add(key);
    return set;
  }

  has(key: number): boolean {
    return this.more?.[key >> 22]?.has(key) || this.few.includes(key);
  }

  add(key: number): void {
    if (this.few.length < FEW) this.few.push(key);
    else {
      this.more ??= [];
      this.more[key >> 22] ??= new Set();
      this.more[key >> 22].add(key);
    }
  }
}
