import type { Game, Match } from "knockon";
import type { LiveMatch } from "../../core/internal.ts";
import { hashText } from "./hash.ts";

export const EXACT = 0;
export const AT_LEAST = 1;
export const AT_MOST = 2;

/** The depth of a result that no horizon has touched. */
export const COMPLETE = 2 ** 15 - 1;

/** Equal for two matches only if they will play alike. Rules can read the turn, so it is a part of that. */
export function keyOf(game: Game, match: Match): string {
  const { state, phase, choice, eliminated, engine } = match as LiveMatch;
  const key = game.key ? String(game.key(state)) : JSON.stringify(state);
  const { order, uses, paused, random } = engine;
  let plain = phase === null && choice === null && random.drawn === 0 && match.active.length === 1;
  plain &&= order.direction === 1 && eliminated.length + order.extra.length + order.skips.length === 0;
  for (const _ in uses) plain = false;
  return plain ? key : JSON.stringify([key, phase, match.active, match.current, order, uses, paused, random.drawn]);
}

/** A transposition table of fixed size. It keeps whole keys, so a collision costs time and never truth. */
export class Table {
  readonly bits: number;
  /** How many results it has been given. */
  claims = 0;
  readonly values: Float64Array;
  readonly depths: Int16Array;
  readonly bounds: Uint8Array;
  /** The place of the best action among the legal ones. */
  readonly places: Int32Array;
  private readonly keys: (string | undefined)[];
  private readonly moments: Int32Array;

  constructor(bits: number) {
    const size = 2 ** bits;
    this.bits = bits;
    this.values = new Float64Array(size);
    this.depths = new Int16Array(size);
    this.bounds = new Uint8Array(size);
    this.places = new Int32Array(size);
    this.keys = new Array(size);
    this.moments = new Int32Array(size);
  }

  /** `moment` tells apart the turn and the seat to act. */
  slotFor(key: string, moment: number): number {
    return hashText(moment, key) & (this.keys.length - 1);
  }

  holds(slot: number, key: string, moment: number): boolean {
    return this.moments[slot] === moment && this.keys[slot] === key;
  }

  claim(slot: number, key: string, moment: number): void {
    this.claims++;
    this.keys[slot] = key;
    this.moments[slot] = moment;
  }
}
