// The network: one hidden layer over the deep features of a position, which both the value and the policy read.
//
//   hidden        = leaky(Σ amount × row of each deep feature)
//   a seat's value = logistic(its head · hidden ± Σ wide weights + a weight × its lead by `evaluate`)
//   a move's logit = Σ over its features of (a wide weight, or a row · hidden)

import { type Features, STATE_ROWS } from "./features/list.ts";
import { MOVE_ROWS } from "./features/moves.ts";

export const HIDDEN = 32;
/** One for each seat, counted from the viewer's. Any further seats share the last. */
export const HEADS = 8;
export const ROWS = STATE_ROWS + MOVE_ROWS + HEADS;
/** The slope of a hidden unit below 0. */
export const LEAK = 0.1;
/**
 * The rows come first in the weights, then the policy's wide weights, and then the value's. Those two have tables of their
 * own, since the policy's are far larger, and one that shared a place with the value's would be noise there.
 */
export const WIDE_START = ROWS * HIDDEN;
const POLICY_WEIGHTS = 2 ** 18;
export const VALUE_START = WIDE_START + POLICY_WEIGHTS;

export const policyPlace = (hash: number): number => WIDE_START + (hash & (POLICY_WEIGHTS - 1));
export const moveRow = (entry: number): number => STATE_ROWS + ~entry;
export const headRow = (relativeSeat: number): number => STATE_ROWS + MOVE_ROWS + Math.min(relativeSeat, HEADS - 1);
export const logistic = (x: number): number => 1 / (1 + Math.exp(-x));

export class Network {
  readonly weights: Float32Array;
  private readonly valueMask: number;
  /** Of the position that was last read. */
  readonly hidden = new Float64Array(HIDDEN);
  wideSum = 0;
  /** Many moves share a deep feature, so its product with `hidden` is kept while `stamps` says that it is current. */
  private readonly products = new Float64Array(MOVE_ROWS);
  private readonly stamps = new Float64Array(MOVE_ROWS);
  private stamp = 0;

  constructor(weights: Float32Array, valueWeights: number) {
    this.weights = weights;
    this.valueMask = valueWeights - 1;
  }

  read({ rows, amounts, count, wide, wideCount }: Features): void {
    const { weights, hidden, valueMask } = this;
    // Eight sums at a time stay in registers, which is twice as quick as adding each row to `hidden` in turn.
    for (let unit = 0; unit < HIDDEN; unit += 8) {
      let a = 0;
      let b = 0;
      let c = 0;
      let d = 0;
      let e = 0;
      let f = 0;
      let g = 0;
      let h = 0;
      for (let i = 0; i < count; i++) {
        const at = rows[i] * HIDDEN + unit;
        const amount = amounts[i];
        a += amount * weights[at];
        b += amount * weights[at + 1];
        c += amount * weights[at + 2];
        d += amount * weights[at + 3];
        e += amount * weights[at + 4];
        f += amount * weights[at + 5];
        g += amount * weights[at + 6];
        h += amount * weights[at + 7];
      }
      hidden[unit] = a;
      hidden[unit + 1] = b;
      hidden[unit + 2] = c;
      hidden[unit + 3] = d;
      hidden[unit + 4] = e;
      hidden[unit + 5] = f;
      hidden[unit + 6] = g;
      hidden[unit + 7] = h;
    }
    for (let unit = 0; unit < HIDDEN; unit++) if (hidden[unit] < 0) hidden[unit] *= LEAK;
    let sum = 0;
    for (let i = 0; i < wideCount; i++) sum += weights[VALUE_START + (wide[i] & valueMask)];
    this.wideSum = sum;
    this.stamp++;
  }

  valuePlace(hash: number): number {
    return VALUE_START + (hash & this.valueMask);
  }

  product(row: number): number {
    const { weights, hidden } = this;
    let even = 0;
    let odd = 0;
    for (let unit = 0, at = row * HIDDEN; unit < HIDDEN; unit += 2, at += 2) {
      even += weights[at] * hidden[unit];
      odd += weights[at + 1] * hidden[unit + 1];
    }
    return even + odd;
  }

  /** The chance of each move, whose features run in `entries` up to its number in `ends`. */
  chances(entries: Int32Array, ends: readonly number[], bias: readonly number[] | null): number[] {
    const { weights, products, stamps, stamp } = this;
    const chances: number[] = [];
    let most = -Infinity;
    for (let move = 0, at = 0; move < ends.length; move++) {
      let logit = bias === null ? 0 : bias[move];
      for (const end = ends[move]; at < end; at++) {
        const entry = entries[at];
        if (entry >= 0) logit += weights[policyPlace(entry)];
        else {
          if (stamps[~entry] !== stamp) {
            stamps[~entry] = stamp;
            products[~entry] = this.product(moveRow(entry));
          }
          logit += products[~entry];
        }
      }
      chances.push(logit);
      if (logit > most) most = logit;
    }
    let total = 0;
    for (let move = 0; move < chances.length; move++) total += chances[move] = Math.exp(chances[move] - most);
    for (let move = 0; move < chances.length; move++) chances[move] /= total;
    return chances;
  }
}
