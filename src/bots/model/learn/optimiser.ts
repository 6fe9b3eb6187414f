// Gradient descent on one example at a time. Some features are in every position and some in one of a million, so each
// row and each wide weight has a step of its own, which shrinks with the gradients that it has had (AdaGrad; Duchi,
// Hazan and Singer, 2011). Old gradients fade, since self-play keeps changing what there is to learn.

import type { Random } from "knockon";
import { mix } from "../../search/hash.ts";
import type { Features } from "../features/list.ts";
import { MOVE_ROWS } from "../features/moves.ts";
import { type Model, type ModelHeader, weightCount } from "../format.ts";
import { HEADS, HIDDEN, headRow, LEAK, moveRow, type Network, policyPlace, ROWS, WIDE_START } from "../network.ts";
import type { Player, Ply, Sides } from "../player.ts";

const RATE = { state: 0.012, move: 0.01, head: 0.012, policy: 0.08 };
/**
 * The rate of the value's wide weights, and how much the policy's error counts in the hidden layer. Where trials decide
 * the play and luck blurs the targets, the values of much alike positions are compared, and any noise in them costs most.
 */
const USUAL = { valueRate: 0.03, policyShare: 1 };
const CAREFUL = { valueRate: 0.0003, policyShare: 0.1 };
/** The value's wide weights move at their full rate in a position with up to this many. */
const FULL_RATE_FEATURES = 70;
/** How much the value's error counts in the hidden layer, beside the policy's. */
const VALUE_WEIGHT = 6;
/** A sum of squared gradients keeps this much at each step. */
const KEEP = 1 - 1 / 20_000;
/** Added to each sum, so that a weight's first small gradient does not take a whole step. */
const DAMPING = { row: 0.01, wide: 0.3 };
/** A file has no sums. Its weights are taken to have had this much, or their first steps would undo what they know. */
const RESUMED = { row: 1, wide: 20 };
const FIRST_SIZE = { state: 0.05, head: 0.2 };
/** A move with a smaller gradient than this is not worth the time of a step. */
const NEGLIGIBLE = 0.002;

/** One decision of self-play, and what to learn from it. */
export interface Example {
  readonly features: Features;
  readonly sides: Sides;
  /** Each seat's reward, as the rest of the match showed it. */
  targets: readonly number[];
  /** The moves to make likelier, if `weight` is above 0, or less likely. */
  path: readonly (readonly [Pick<Ply, "entries" | "ends" | "bias" | "chances">, number])[];
  weight: number;
}

const withSums = (header: ModelHeader): Float32Array => new Float32Array(2 * weightCount(header) - WIDE_START + ROWS);

export function firstWeights(header: ModelHeader, random: Random): Float32Array {
  const weights = withSums(header);
  for (let at = headRow(0) * HIDDEN; at < (headRow(0) + HEADS) * HIDDEN; at++)
    weights[at] = FIRST_SIZE.head * (2 * random.next() - 1);
  return weights;
}

/** A copy of a model's weights, followed by a sum for each row and each wide weight. */
export function weightsToTrain({ header, weights }: Model): Float32Array {
  const count = weightCount(header);
  if (weights.length > count) return weights.slice();
  const all = withSums(header);
  all.set(weights);
  for (let at = 0; at < count; at++) {
    if (weights[at] === 0) continue;
    if (at < WIDE_START) all[count + Math.floor(at / HIDDEN)] = RESUMED.row;
    else all[count + ROWS + at - WIDE_START] = RESUMED.wide;
  }
  return all;
}

export class Optimiser {
  private readonly player: Player;
  private readonly network: Network;
  private readonly weights: Float32Array;
  /** Where the rows' sums begin in `weights`, and how far each wide weight's sum lies beyond it. */
  private readonly rowSums: number;
  private readonly wideSums: number;
  private readonly pace: number;
  private readonly manner: typeof USUAL;
  /** The gradient at the hidden layer. */
  private readonly back = new Float64Array(HIDDEN);
  /** Of one ply: the gradient of each deep feature of its moves, and those that have one. */
  private readonly shares = new Float64Array(MOVE_ROWS);
  private readonly touched: number[] = [];

  /** `pace` scales every step. */
  constructor(player: Player, header: ModelHeader, pace: number) {
    this.player = player;
    this.network = player.network;
    this.weights = player.network.weights;
    this.rowSums = weightCount(header);
    this.wideSums = this.rowSums + ROWS - WIDE_START;
    this.pace = pace;
    this.manner = header.looksAhead && header.hasChance ? CAREFUL : USUAL;
  }

  /** `variety` is the reward for the policy's entropy. With `onPolicy`, the weight holds only near the chance that the move had. */
  learn(example: Example, variety: number, onPolicy: boolean): void {
    const { network, back } = this;
    network.read(example.features);
    back.fill(0);
    let power = 0;
    for (let unit = 0; unit < HIDDEN; unit++) power += network.hidden[unit] ** 2 / HIDDEN;
    this.learnValues(example, power);
    for (const [ply, place] of example.path) {
      const chances = network.chances(ply.entries, ply.ends, ply.bias);
      const ratio = chances[place] / ply.chances[place];
      // The clipped objective of PPO (Schulman and others, 2017).
      const isFarEnough = onPolicy && (example.weight > 0 ? ratio > 1.3 : ratio < 0.7);
      const weight = isFarEnough ? 0 : example.weight * (onPolicy ? Math.min(ratio, 2) : 1);
      this.learnPolicy(ply, chances, place, weight, variety, power);
    }
    this.learnHidden(example.features);
  }

  private learnValues({ features, sides, targets }: Example, power: number): void {
    const { seat, leads, signs, leadHash } = sides;
    const values = this.player.values(sides);
    let ofSum = 0;
    let ofLead = 0;
    for (let other = 0; other < values.length; other++) {
      const error = (targets[other] - values[other]) / values.length;
      this.stepOutput(
        headRow((other - seat + values.length) % values.length),
        VALUE_WEIGHT * error,
        power,
        RATE.head,
        1,
      );
      ofSum += error * signs[other];
      ofLead += error * leads[other];
    }
    this.stepWide(this.network.valuePlace(leadHash), ofLead, RATE.policy);
    // A pattern that occurs many times takes one step, and the more features share an error, the less each moves.
    const wide = features.wide.sort();
    const rate = this.manner.valueRate * Math.min(1, FULL_RATE_FEATURES / wide.length);
    for (let from = 0, to = 1; from < wide.length; from = to++) {
      while (wide[to] === wide[from]) to++;
      this.stepWide(this.network.valuePlace(wide[from]), ofSum * (to - from), rate);
    }
  }

  private learnPolicy(
    { entries, ends }: Pick<Ply, "entries" | "ends">,
    chances: readonly number[],
    taken: number,
    weight: number,
    variety: number,
    power: number,
  ): void {
    const { shares, touched } = this;
    let entropy = 0;
    if (variety > 0) for (const chance of chances) entropy -= chance * Math.log(chance + 1e-12);
    for (let move = 0; move < chances.length; move++) {
      const chance = chances[move];
      let gradient = weight * ((move === taken ? 1 : 0) - chance);
      if (variety > 0) gradient -= variety * chance * (Math.log(chance + 1e-12) + entropy);
      if (
        Math.abs(gradient) < NEGLIGIBLE * variety ||
        gradient === 0 ||
        (variety === 0 && Math.abs(gradient) < NEGLIGIBLE)
      )
        continue;
      for (let at = move === 0 ? 0 : ends[move - 1]; at < ends[move]; at++) {
        const entry = entries[at];
        if (entry >= 0) this.stepWide(policyPlace(entry), gradient, RATE.policy);
        else {
          if (shares[~entry] === 0) touched.push(entry);
          shares[~entry] += gradient;
        }
      }
    }
    for (let entry = touched.pop(); entry !== undefined; entry = touched.pop()) {
      if (Math.abs(shares[~entry]) > 1e-4)
        this.stepOutput(moveRow(entry), shares[~entry], power, RATE.move, this.manner.policyShare);
      shares[~entry] = 0;
    }
  }

  private stepWide(at: number, gradient: number, rate: number): void {
    const { weights } = this;
    const sum = weights[at + this.wideSums] * KEEP + gradient * gradient;
    weights[at + this.wideSums] = sum;
    weights[at] += (this.pace * rate * gradient) / Math.sqrt(sum + DAMPING.wide);
  }

  private stepSize(row: number, squared: number, rate: number): number {
    const sum = this.weights[this.rowSums + row] * KEEP + squared;
    this.weights[this.rowSums + row] = sum;
    return (this.pace * rate) / Math.sqrt(sum + DAMPING.row);
  }

  /** Steps a row that is multiplied by the hidden layer, whose mean square is `power`, and passes back a `share` of the gradient. */
  private stepOutput(row: number, gradient: number, power: number, rate: number, share: number): void {
    const { weights, back } = this;
    const { hidden } = this.network;
    const step = gradient * this.stepSize(row, gradient * gradient * power, rate);
    for (let unit = 0, at = row * HIDDEN; unit < HIDDEN; unit++, at++) {
      const weight = weights[at];
      back[unit] += share * gradient * weight;
      weights[at] = weight + step * hidden[unit];
    }
  }

  private learnHidden({ rows, amounts, count }: Features): void {
    const { weights, back } = this;
    const { hidden } = this.network;
    let power = 0;
    for (let unit = 0; unit < HIDDEN; unit++) {
      if (hidden[unit] < 0) back[unit] *= LEAK;
      power += back[unit] ** 2 / HIDDEN;
    }
    for (let i = 0; i < count; i++) {
      const row = rows[i];
      // A row stays 0 until its feature is first met, so that one which is never met adds no noise.
      if (weights[this.rowSums + row] === 0)
        for (let unit = 0; unit < HIDDEN; unit++)
          weights[row * HIDDEN + unit] = (FIRST_SIZE.state * mix(mix(1, row), unit)) / 2 ** 31;
      const amount = amounts[i];
      const step = amount * this.stepSize(row, amount * amount * power + 1e-12, RATE.state);
      for (let unit = 0, at = row * HIDDEN; unit < HIDDEN; unit += 4, at += 4) {
        weights[at] += step * back[unit];
        weights[at + 1] += step * back[unit + 1];
        weights[at + 2] += step * back[unit + 2];
        weights[at + 3] += step * back[unit + 3];
      }
    }
  }
}
