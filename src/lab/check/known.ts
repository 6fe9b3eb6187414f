// Tells a leak from something that the rules reveal on purpose, such as a hint or a card that is bought in the open.
// The author's `sample` decides: if a viewer's samples change along with a secret, the viewer is meant to know it.

import { createRandom, type Seat } from "knockon";
import { isObject } from "../../core/internal.ts";
import type { CheckEnv } from "./finding.ts";
import type { Observed } from "./observation.ts";
import { type Path, valueAt } from "./paths.ts";

const SEEDS = 3;
const SAMPLES = 12;

/** How often a value is in a state at places where the view does not show it. */
function hiddenCount(state: unknown, view: unknown, value: unknown): number {
  if (!isObject(state)) return Number(state === value && view !== value);
  let count = 0;
  for (const key in state) count += hiddenCount(state[key], isObject(view) ? view[key] : undefined, value);
  return count;
}

/** The list that a place is in, or the place itself if it is in none. */
function listOf(place: Path): Path {
  const last = place.findLastIndex((key) => typeof key === "number");
  return last === -1 ? place : place.slice(0, last);
}

/**
 * Compares samples of two views behind which a secret has different values, and counts how many more copies of its
 * own value each side's samples hold. That is between 1 and 2 if `sample` follows the secret, and 0 on average if not.
 * There is one figure for the secret's place, one for its list, and one for the whole state.
 */
export function sampleShift(env: CheckEnv, viewer: Seat | null, secret: Path, a: Observed, b: Observed): number[] {
  const scopes = [secret, listOf(secret), []];
  const shifts = scopes.map(() => 0);
  const [ofA, ofB] = [valueAt(a.match.state, secret), valueAt(b.match.state, secret)];
  try {
    for (let i = 0; env.game.sample && i < SEEDS; i++) {
      const seed = String(env.random.next());
      for (const [view, own, other] of [
        [a.view, ofA, ofB],
        [b.view, ofB, ofA],
      ]) {
        const sample = env.game.sample(view, viewer, createRandom(seed));
        for (const [place, scope] of scopes.entries()) {
          const [part, shown] = [valueAt(sample, scope), valueAt(view, scope)];
          shifts[place] += (hiddenCount(part, shown, own) - hiddenCount(part, shown, other)) / SEEDS;
        }
      }
    }
  } catch {
    // `checkSample` reports a sample that throws.
  }
  return shifts;
}

/** Whether every sample has the secret's value in its list just as often as the true state does. */
export function isAlwaysSampled(
  { game, resample }: CheckEnv,
  state: unknown,
  viewer: Seat | null,
  secret: Path,
): boolean {
  const value = valueAt(state, secret);
  if (!game.sample || isObject(value)) return false;
  const count = (within: unknown): number => hiddenCount(valueAt(within, listOf(secret)), undefined, value);
  const samples = Array.from({ length: SAMPLES }, () => resample(state, viewer)).filter((other) => other !== undefined);
  return samples.length > 0 && samples.every((other) => count(other) === count(state));
}
