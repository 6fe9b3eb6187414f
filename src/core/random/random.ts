import { misuse } from "../model/result.ts";
import { chacha8 } from "./chacha.ts";

/** Seeded randomness. Its values are part of the record format, and never change. */
export interface Random {
  /** A number from 0 up to, but not including, 1. */
  next(): number;
  /** A whole number from 0 up to, but not including, `below`. */
  int(below: number): number;
  pick<T>(items: readonly T[]): T;
  /** Shuffles `items` in place, and returns it. */
  shuffle<T>(items: T[]): T[];
}

/** A generator as JSON: a 256-bit key, and how many 32-bit words have been drawn from it. */
export interface RandomState {
  key: readonly number[];
  drawn: number;
}

const WORD = 2 ** 32;

/** A cipher's key stream, so that a player cannot work out the next value from those seen. */
export class Generator implements Random {
  private readonly state: RandomState;
  private block: Int32Array | null = null;
  /** The number of the first word in `block`. */
  private first = -16;

  constructor(state: RandomState) {
    this.state = state;
  }

  /** Signed, since a runtime keeps a larger number on the heap. */
  private word(): number {
    const drawn = this.state.drawn++;
    const block = drawn - (drawn & 15) === this.first ? (this.block as Int32Array) : this.refill(drawn);
    return block[drawn & 15];
  }

  private refill(drawn: number): Int32Array {
    this.block ??= new Int32Array(16);
    this.first = drawn - (drawn & 15);
    chacha8(this.state.key, this.first / 16, this.block);
    return this.block;
  }

  next(): number {
    return (this.word() >>> 0) / WORD;
  }

  int(below: number): number {
    if (!(below >= 1 && below < WORD && below >>> 0 === below))
      return below === WORD ? this.word() >>> 0 : refuseBound(below);
    for (;;) {
      const word = this.word() >>> 0;
      // The shifts tell the compiler that this is an integer division, which is far quicker.
      const rest = (word % (below >>> 0)) >>> 0;
      // Words in the last, partial run of `below` values would favour small results. The bound is 2^32 - below.
      if ((word - rest) >>> 0 <= (0 - below) >>> 0) return rest;
    }
  }

  pick<T>(items: readonly T[]): T {
    if (items.length === 0) misuse("random.pick needs at least one item.");
    return items[this.int(items.length)];
  }

  shuffle<T>(items: T[]): T[] {
    for (let i = items.length - 1; i > 0; i--) {
      const j = this.int(i + 1);
      const item = items[i];
      items[i] = items[j];
      items[j] = item;
    }
    return items;
  }
}

const refuseBound = (below: number): never =>
  misuse(`random.int needs a whole number from 1 to 2^32, and got ${below}.`);

/** Folds text into a key, eight UTF-16 code units at a time, through the cipher itself. */
export function seedState(seed: string): RandomState {
  const key = [0, 0, 0, 0, 0, 0, 0, 0];
  const block = new Int32Array(16);
  for (let at = 0; at <= seed.length; at += 8) {
    for (let i = 0; i < 8 && at + i < seed.length; i++) key[i] ^= seed.charCodeAt(at + i);
    chacha8(key, seed.length, block);
    for (let i = 0; i < 8; i++) key[i] = block[i];
  }
  return { key, drawn: 0 };
}

/** A new generator's state, drawn from another. Its words stay small integers, which are quicker. */
export function forkState(random: Random): RandomState {
  return { key: [random.int(2 ** 30), random.int(2 ** 30), 0, 0, 0, 0, 0, 0], drawn: 0 };
}

let fixed: { state: RandomState; random: Random } | undefined;

/** `createRandom("")`, without the cost of seeding. Each call starts the same generator again. */
export function fixedRandom(): Random {
  if (fixed === undefined) {
    const state = seedState("");
    fixed = { state, random: new Generator(state) };
  }
  fixed.state.drawn = 0;
  return fixed.random;
}

/** A generator of the kind that rules get, for bots, tests and tools. */
export function createRandom(seed: string): Random {
  return new Generator(seedState(seed));
}
