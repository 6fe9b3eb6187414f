import type { Game, Match } from "knockon";
import { engineOf, positionOf } from "../../../core/internal.ts";
import { hashText } from "../hash.ts";

export const EXACT = 0;
export const AT_LEAST = 1;
export const AT_MOST = 2;

/** The depth of a result that was searched to the end of every line. */
export const COMPLETE = 2 ** 15 - 1;

/** Equal for two matches only if they will play alike. Rules can read the turn, so it is a part of that. */
export function keyOf(game: Game, match: Match): string {
  const { state, phase, choice, eliminated } = match;
  const key = game.key ? String(game.key(state)) : JSON.stringify(state);
  const { order, uses, random } = engineOf(match);
  let plain = phase === null && choice === null && random.drawn === 0 && match.active.length === 1;
  plain &&= order.direction === 1 && eliminated.length + order.extra.length + order.skips.length === 0;
  for (const _ in uses) plain = false;
  return plain ? key : JSON.stringify([key, positionOf(match), random.drawn]);
}

/** A transposition table of fixed size. It keeps whole keys, so a collision costs time but cannot give a wrong value. */
export class TranspositionTable {
  readonly bits: number;
  /** How many results it has been given. */
  stores = 0;
  readonly values: Float64Array;
  readonly depths: Int16Array;
  readonly bounds: Uint8Array;
  /** The place of the best action among the legal ones. */
  readonly places: Int32Array;
  private readonly keys: (string | undefined)[];
  private readonly turnKeys: Int32Array;

  constructor(bits: number) {
    const size = 2 ** bits;
    this.bits = bits;
    this.values = new Float64Array(size);
    this.depths = new Int16Array(size);
    this.bounds = new Uint8Array(size);
    this.places = new Int32Array(size);
    this.keys = new Array(size);
    this.turnKeys = new Int32Array(size);
  }

  /** `turnKey` tells apart the turn and the seat to act. */
  slotFor(key: string, turnKey: number): number {
    return hashText(turnKey, key) & (this.keys.length - 1);
  }

  holds(slot: number, key: string, turnKey: number): boolean {
    return this.turnKeys[slot] === turnKey && this.keys[slot] === key;
  }

  store(slot: number, key: string, turnKey: number): void {
    this.stores++;
    this.keys[slot] = key;
    this.turnKeys[slot] = turnKey;
  }
}
