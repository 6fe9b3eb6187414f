// The features of one position. Each is a hash of where something is and what it is, so no vocabulary is stored.
// A deep feature has a row of weights that feeds the network's hidden layer. A wide one has a single weight.

import { mix } from "../../search/hash.ts";

export const STATE_ROWS = 8192;
/** So few deep features hardly move the hidden layer, which then learns a tiny game far too slowly. */
const FEW_FEATURES = 16;

/** A typed array with a buffer of its own is slow to make and to collect, so small copies share buffers of this size. */
const SHARED_BYTES = 1 << 18;
let shared = new ArrayBuffer(0);
let used = 0;

function copyOf<T extends Int32Array | Float32Array>(
  source: T,
  length: number,
  View: new (buffer: ArrayBuffer, offset: number, length: number) => T,
): T {
  if (used + 4 * length > shared.byteLength) {
    shared = new ArrayBuffer(Math.max(SHARED_BYTES, 4 * length));
    used = 0;
  }
  const copy = new View(shared, used, length);
  used += 4 * length;
  for (let i = 0; i < length; i++) copy[i] = source[i];
  return copy;
}

/** A list of integers that keeps its storage when it is emptied. */
export class Integers {
  items: Int32Array = new Int32Array(256);
  length = 0;

  push(value: number): void {
    if (this.length === this.items.length) {
      const larger = new Int32Array(2 * this.length);
      larger.set(this.items);
      this.items = larger;
    }
    this.items[this.length++] = value;
  }

  copy(): Int32Array {
    return copyOf(this.items, this.length, Int32Array);
  }
}

/** What the network reads of a position. */
export interface Features {
  readonly rows: Int32Array;
  readonly amounts: Float32Array;
  readonly count: number;
  readonly wide: Int32Array;
  readonly wideCount: number;
}

export class FeatureList implements Features {
  readonly rows = new Int32Array(STATE_ROWS);
  readonly amounts = new Float32Array(STATE_ROWS);
  count = 0;
  /** Whether it had no wide features and few deep ones. Each is then a wide one too, as is their whole, and moves pair with them. */
  isSmall = false;
  readonly hashes = new Integers();
  /** Each row's place in `rows`. It need not be cleared, since `rows` confirms it. */
  private readonly places = new Int32Array(STATE_ROWS);

  get wide(): Int32Array {
    return this.hashes.items;
  }

  get wideCount(): number {
    return this.hashes.length;
  }

  clear(): void {
    this.count = this.hashes.length = 0;
    this.isSmall = false;
  }

  add(hash: number, amount: number): void {
    const row = hash & (STATE_ROWS - 1);
    const place = this.places[row];
    if (place < this.count && this.rows[place] === row) this.amounts[place] += amount;
    else {
      this.places[row] = this.count;
      this.rows[this.count] = row;
      this.amounts[this.count++] = amount;
    }
  }

  amountOf(hash: number): number {
    const row = hash & (STATE_ROWS - 1);
    const place = this.places[row];
    return place < this.count && this.rows[place] === row ? this.amounts[place] : 0;
  }

  /** Takes the root of each amount above 1, so that a large count cannot drown the rest. */
  finish(): void {
    const { amounts, count } = this;
    for (let i = 0; i < count; i++) {
      const amount = amounts[i];
      if (amount > 1) amounts[i] = Math.sqrt(amount);
      else if (amount < -1) amounts[i] = -Math.sqrt(-amount);
    }
  }

  /** Sets `isSmall`. Call it after `finish`, unless there is a grid, which gives wide features as soon as it fills. */
  widenIfSmall(): void {
    const { amounts, count } = this;
    this.isSmall = this.wideCount === 0 && count <= FEW_FEATURES;
    if (!this.isSmall) return;
    let whole = 0;
    for (let i = 0; i < count; i++) {
      const hash = mix(this.rows[i], Math.round(64 * amounts[i]));
      this.hashes.push(hash);
      whole = mix(whole, hash);
    }
    this.hashes.push(whole);
  }

  copy(): Features {
    const { count, wideCount } = this;
    const rows = copyOf(this.rows, count, Int32Array);
    return { rows, amounts: copyOf(this.amounts, count, Float32Array), count, wide: this.hashes.copy(), wideCount };
  }
}
