import type { Random } from "knockon";

/**
 * Marsaglia's xorshift128, for playouts. A match's generator must not be guessable; this one need only
 * be uniform and fast.
 */
export class QuickRandom implements Random {
  // The last four words, oldest first. Fields are quicker than a typed array, whose bounds are checked.
  private a = 0;
  private b = 0;
  private c = 0;
  private d = 0;

  constructor(seeder: Random) {
    [this.a, this.b, this.c, this.d] = Array.from({ length: 4 }, () => seeder.int(2 ** 32) | 1);
  }

  /** Signed, since a runtime keeps a larger number on the heap. */
  private word(): number {
    const mixed = this.a ^ (this.a << 11);
    const last = this.d;
    this.a = this.b;
    this.b = this.c;
    this.c = last;
    this.d = last ^ (last >>> 19) ^ mixed ^ (mixed >>> 8);
    return this.d;
  }

  next(): number {
    return (this.word() >>> 0) / 2 ** 32;
  }

  int(below: number): number {
    return (((this.word() >>> 0) / 2 ** 32) * below) >>> 0;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.int(items.length)];
  }

  shuffle<T>(items: T[]): T[] {
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.int(last + 1);
      const item = items[last];
      items[last] = items[other];
      items[other] = item;
    }
    return items;
  }
}
