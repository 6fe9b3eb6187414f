import { type Action, act, legalActions, type Match, type Played, type Result, type Seat } from "knockon";
import { chanceUsed, equal, refusal } from "../../core/internal.ts";
import { type Alternatives, checkCopies } from "./copies.ts";
import type { Probe } from "./finding.ts";
import { type World, worldOf } from "./sight.ts";
import { checkTells } from "./tells.ts";

/** How often another world is sought before giving up. In most, the action's card is in another hand. */
const TRIES = 3;

/** A spectator and two seats: this one, and another at random. */
export function viewersOf({ random }: Probe, { seats }: Match, seat: Seat): (Seat | null)[] {
  return seats === 1 ? [null, seat] : [null, seat, (seat + 1 + random.int(seats - 1)) % seats];
}

function firstOf(next: () => World | undefined): World | undefined {
  for (let tries = 0; tries < TRIES; tries++) {
    const world = next();
    if (world) return world;
  }
  return undefined;
}

/** Rules may fail on a state that was made up. That is for the check of `sample` to say. */
function seenBy({ game }: Probe, viewer: Seat | null, result: Result<Played>): World | undefined {
  try {
    return result.ok ? worldOf(game, result.value, viewer) : undefined;
  } catch {
    return undefined;
  }
}

/** Takes any action of the same type. */
function actAlike({ game, random }: Probe, match: Match, seat: Seat, { type }: Action): Result<Played> {
  try {
    return act(game, match, seat, random.pick(legalActions(game, match, seat).filter((other) => other.type === type)));
  } catch (error) {
    return refusal(error);
  }
}

/** Plays an action again with other secrets, and plays other actions, to see what each viewer learns. */
export function checkActionLeaks(probe: Probe, before: Match, seat: Seat, action: Action, played: Played): void {
  const { game, random } = probe;
  const others = legalActions(game, before, seat).filter(
    ({ type, input }) => type === action.type && !equal(input, action.input),
  );
  for (const viewer of viewersOf(probe, before, seat)) {
    const truth = worldOf(game, played, viewer);
    // A cascade that waits for an answer belongs to the true state, and would not fit another.
    if (before.choice === null) {
      const next = (): World | undefined => {
        const state = probe.twin(before.state, viewer);
        return state === undefined ? undefined : seenBy(probe, viewer, act(game, { ...before, state }, seat, action));
      };
      const other = firstOf(next);
      // With other rolls of the dice, anything may differ.
      if (other && chanceUsed(other.match) === chanceUsed(truth.match)) checkTells(probe, viewer, truth, other);
      if (other) checkCopies(probe, truth, other, { viewer, before: before.state, byAction: false, next });
    }
    if (viewer !== seat && others.length > 0) {
      const other = seenBy(probe, viewer, act(game, before, seat, random.pick(others)));
      // A few inputs are too few worlds: hands shift as cards leave them, and match by luck. So the secrets change too.
      const next = (): World | undefined => {
        const match = { ...before, state: probe.twin(before.state, viewer) ?? before.state };
        return seenBy(probe, viewer, actAlike(probe, match, seat, action));
      };
      if (other) checkCopies(probe, truth, other, { viewer, before: before.state, byAction: true, next });
    }
  }
}

/** The same for a setup, whose other worlds are those of other seeds. */
export function checkSetupLeaks(probe: Probe, played: Played, restart: () => Result<Played>): void {
  for (const viewer of viewersOf(probe, played.match, 0)) {
    const alternatives: Alternatives = {
      viewer,
      before: undefined,
      byAction: false,
      next: () => seenBy(probe, viewer, restart()),
    };
    const other = alternatives.next();
    if (other) checkCopies(probe, worldOf(probe.game, played, viewer), other, alternatives);
  }
}
