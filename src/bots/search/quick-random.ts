import type { Random } from "knockon";

/**
 * Marsaglia's xorshift128, for playouts. A match's generator must not be guessable; this one need only
 * be uniform and fast.
 */
export class QuickRandom implements Random {
  private readonly words = new Int32Array(4);

  constructor(seeder: Random) {
    for (let i = 0; i < 4; i++) this.words[i] = seeder.int(2 ** 32) | 1;
  }

  /** Signed, since a runtime keeps a larger number on the heap. */
  private word(): number {
    const { words } = this;
    const mixed = words[0] ^ (words[0] << 11);
    const last = words[3];
    words[0] = words[1];
    words[1] = words[2];
    words[2] = last;
    words[3] = last ^ (last >>> 19) ^ mixed ^ (mixed >>> 8);
    return words[3];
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
