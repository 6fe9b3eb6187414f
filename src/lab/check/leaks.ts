// Finds leaks by playing an action again on states that a viewer cannot tell from the true one, and comparing what it is told.
// exposed-values.ts and side-channels.ts make the two kinds of comparison.

import { type Action, act, type Match, type Played, type Result, type Seat } from "knockon";
import { chanceUsed, equal, refusal, withOtherChance } from "../../core/internal.ts";
import { candidatesOf } from "./candidates.ts";
import { type Alternatives, checkExposure } from "./exposed-values.ts";
import type { CheckEnv } from "./finding.ts";
import { type Observed, observe } from "./observation.ts";
import { checkSideChannels } from "./side-channels.ts";

/** How many resampled states are tried. In most the action is illegal, since its card is in another hand. */
const TRIES = 3;

/** A spectator and two seats: this one, and another at random. */
export function viewersOf({ random }: CheckEnv, { seats }: Match, seat: Seat): (Seat | null)[] {
  return seats === 1 ? [null, seat] : [null, seat, (seat + 1 + random.int(seats - 1)) % seats];
}

function firstOf(next: () => Observed | undefined): Observed | undefined {
  for (let tries = 0; tries < TRIES; tries++) {
    const alternative = next();
    if (alternative) return alternative;
  }
  return undefined;
}

/** Undefined if the rules failed on a resampled state. `checkSample` is what reports that. */
function seenBy({ game }: CheckEnv, viewer: Seat | null, result: Result<Played>): Observed | undefined {
  try {
    return result.ok ? observe(game, result.value, viewer) : undefined;
  } catch {
    return undefined;
  }
}

/** Takes any action of the same type. */
function actAlike({ game, random }: CheckEnv, match: Match, seat: Seat, { type }: Action): Result<Played> {
  try {
    return act(game, match, seat, random.pick(candidatesOf(game, match, seat, type, random)));
  } catch (error) {
    return refusal(error);
  }
}

/** Plays an action again with other secrets, and plays other actions, to see what each viewer learns. */
export function checkActionLeaks(env: CheckEnv, before: Match, seat: Seat, action: Action, played: Played): void {
  const { game, random } = env;
  const others = candidatesOf(game, before, seat, action.type, random).filter(
    ({ input }) => !equal(input, action.input),
  );
  const usedChance = chanceUsed(played.match) !== chanceUsed(before);
  for (const viewer of viewersOf(env, before, seat)) {
    const truth = observe(game, played, viewer);
    const rerolled = (): Observed | undefined =>
      seenBy(env, viewer, act(game, withOtherChance(before, random), seat, action));
    const shared = { viewer, before: before.state, rerolled: usedChance ? rerolled : undefined };
    const next = (): Observed | undefined => {
      const state = env.resample(before.state, viewer);
      return state === undefined ? undefined : seenBy(env, viewer, act(game, { ...before, state }, seat, action));
    };
    const other = firstOf(next);
    // A paused cascade refers to the true state, so on a resampled one it may take other steps. So may other chance.
    if (other && before.choice === null && chanceUsed(other.match) === chanceUsed(truth.match))
      checkSideChannels(env, viewer, truth, other);
    if (other) checkExposure(env, truth, other, { ...shared, byAction: false, next });
    if (viewer !== seat && others.length > 0) {
      const other = seenBy(env, viewer, act(game, before, seat, random.pick(others)));
      // Other inputs alone give too few alternatives to rule out a coincidence, so the secrets are resampled too.
      const next = (): Observed | undefined => {
        const match = { ...before, state: env.resample(before.state, viewer) ?? before.state };
        return seenBy(env, viewer, actAlike(env, match, seat, action));
      };
      if (other) checkExposure(env, truth, other, { ...shared, byAction: true, next });
    }
  }
}

/** The same for a setup, whose alternatives are the setups of other seeds. */
export function checkSetupLeaks(env: CheckEnv, played: Played, restart: () => Result<Played>): void {
  for (const viewer of viewersOf(env, played.match, 0)) {
    const alternatives: Alternatives = {
      viewer,
      before: undefined,
      byAction: false,
      next: () => seenBy(env, viewer, restart()),
    };
    const other = alternatives.next();
    if (other) checkExposure(env, observe(env.game, played, viewer), other, alternatives);
  }
}
