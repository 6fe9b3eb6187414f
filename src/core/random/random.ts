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
  readonly key: readonly number[];
  drawn: number;
}

const WORD = 2 ** 32;

/** A cipher's key stream, so that a player cannot work out the next value from those seen. */
export class Generator implements Random {
  private readonly state: RandomState;
  private block: Int32Array | null = null;

  constructor(state: RandomState) {
    this.state = state;
  }

  private word(): number {
    const drawn = this.state.drawn++;
    if (this.block === null || (drawn & 15) === 0) {
      this.block ??= new Int32Array(16);
      chacha8(this.state.key, Math.floor(drawn / 16), this.block);
    }
    return this.block[drawn & 15] >>> 0;
  }

  next(): number {
    return this.word() / WORD;
  }

  int(below: number): number {
    if (!(below >= 1 && below <= WORD && Number.isInteger(below))) {
      misuse(`random.int needs a whole number from 1 to 2^32, and got ${below}.`);
    }
    for (;;) {
      const word = this.word();
      // The shifts tell the compiler that this is an integer division, which is far quicker.
      const rest = below === WORD ? word : (word % (below >>> 0)) >>> 0;
      // Words in the last, partial run of `below` values would favour small results.
      if (word - rest + below <= WORD) return rest;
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
  const key: number[] = [];
  for (let i = 0; i < 8; i++) key.push(i < 2 ? random.int(2 ** 30) : 0);
  return { key, drawn: 0 };
}

let emptySeed: RandomState | undefined;

/** `createRandom("")`, without the cost of seeding. */
export function fixedRandom(): Random {
  emptySeed ??= seedState("");
  return new Generator({ key: emptySeed.key, drawn: 0 });
}

/** A generator of the kind that rules get, for bots, tests and tools. */
export function createRandom(seed: string): Random {
  return new Generator(seedState(seed));
}
