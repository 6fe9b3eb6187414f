// Checks a game's `sample` against its `view`, and that a seat's legal actions follow from its view.

import {
  type Action,
  createRandom,
  imagine,
  KnockonError,
  legalActions,
  type Match,
  type Seat,
  situationFor,
  viewFor,
} from "knockon";
import { copy, equal, quote } from "../../core/internal.ts";
import { placeOf } from "../../node/place.ts";
import { nextToAct } from "../next-to-act.ts";
import { type CheckEnv, faultOf, nameOf } from "./finding.ts";
import { canonical, differences, patternOf, showPath, valueAt } from "./paths.ts";
import { brokenInvariant, checkJson } from "./states.ts";

const PLAYED_ON = 4;
const CONFIRMATIONS = 30;

/** Checks that a sample of one viewer's view looks like the match to that viewer, and can be played. */
export function checkSample(env: CheckEnv, match: Match, viewer: Seat | null): void {
  const { game, report, random } = env;
  const situation = situationFor(game, match, viewer);
  const { view } = situation;
  const seed = String(random.next());
  const sample = (name: string, given = copy(view)): unknown => game.sample?.(given, viewer, createRandom(name));
  try {
    const given = copy(view);
    const state = copy(sample(seed, given));
    if (!equal(given, view))
      report("bad-sample", "changed view", "sample changes the view that it is given. Copy what it fills in.");
    checkJson(sample(seed), "sample");
    if (!equal(state, sample(seed))) {
      report(
        "hidden-input",
        "sample",
        "sample gives two states for one view and one generator. Use only its arguments.",
      );
      return;
    }
    if (!checkView(env, match, viewer, view, state, (i) => sample(`${seed} ${i}`))) return;
    const broken = brokenInvariant(env, state);
    if (broken) report("bad-sample", "invariant", `A sample for ${nameOf(viewer)} breaks the invariant${broken}`);

    const simulation = imagine(game, situation, random);
    // Only the seat that was asked knows enough of a waiting cascade to play on.
    if (match.outcome !== null || (match.choice !== null && match.choice.seat !== viewer)) return;
    for (let i = 0; i < PLAYED_ON && simulation.match.outcome === null; i++) {
      const [seat, legal] = nextToAct(simulation.match.active, (active) => simulation.legalActions(active));
      if (seat !== undefined) simulation.apply(random.pick(legal), seat);
    }
  } catch (error) {
    if (!(error instanceof KnockonError)) {
      report(
        "bad-sample",
        "sample",
        `${placeOf(error)}sample, or view of its state, threw for ${nameOf(viewer)}: ${(error as Error)?.message}`,
      );
      return;
    }
    const fault = faultOf(error);
    report("bad-sample", fault.subject, `A sample for ${nameOf(viewer)} cannot be played. ${fault.message}`);
  }
}

function checkView(
  { game, report, reveals }: CheckEnv,
  match: Match,
  viewer: Seat | null,
  view: unknown,
  state: unknown,
  another: (number: number) => unknown,
): boolean {
  const [difference] = differences(view, game.view?.(state, viewer));
  if (!difference) return true;
  const { path, a, b } = difference;
  const place = showPath("view", path);
  const shownToAll = [null, ...Array(match.seats).keys()].every((other) =>
    equal(valueAt(viewFor(game, match, other), path), a),
  );
  const guessed = Array.from({ length: CONFIRMATIONS }).some(
    (_, i) => !equal(valueAt(game.view?.(another(i), viewer), path), b),
  );
  // The two functions disagree on what is secret. If everyone sees what sample guesses at, the fault is more likely in view.
  if (shownToAll && guessed && !reveals.includes(`view.${path[0]}`)) {
    report(
      "leak",
      patternOf("view", path),
      `Everyone sees ${place}, ${quote(a)}, but sample guesses at it as at a secret. Leave it out of the view or, if it is public, have sample keep it.`,
    );
  } else {
    report(
      "bad-sample",
      patternOf("view", path),
      `For ${nameOf(viewer)}, ${place} is ${quote(a)}, but in a sample of that view it is ${quote(b)}. Have sample keep it or, if it is a secret, leave it out of the view.`,
    );
  }
  return false;
}

/** A seat is sent its legal actions, so they must follow from its view. */
export function checkLegalActions(env: CheckEnv, match: Match, seat: Seat): void {
  const { game, report, reveals } = env;
  const texts = (actions: readonly Action[]): Map<string, Action> =>
    new Map(actions.map((action) => [`${action.type} ${canonical(action.input)}`, action]));
  const truth = texts(legalActions(game, match, seat));
  /** An action that is legal in just one of the match and a resampled one, null if there is none, or undefined if none could be made. */
  const odd = (): Action | null | undefined => {
    const state = env.resample(match.state, seat);
    if (state === undefined) return undefined;
    try {
      const other = texts(legalActions(game, { ...match, state }, seat));
      return [...truth, ...other].find(([text]) => truth.has(text) !== other.has(text))?.[1] ?? null;
    } catch {
      return undefined;
    }
  };
  const action = odd();
  if (!action || reveals.includes(action.type)) return;
  const what = `${action.type} ${quote(action.input)}`;
  const varies = Array.from({ length: CONFIRMATIONS }, odd).some(
    (other) => other !== undefined && !equal(other, action),
  );
  if (varies || !game.sample) {
    report(
      "leak",
      `choices of ${action.type}`,
      `Whether seat ${seat} may ${what} depends on what is hidden from it, so its legal actions tell it a secret.`,
    );
  } else {
    report(
      "bad-sample",
      `choices of ${action.type}`,
      `The match and its samples disagree on whether seat ${seat} may ${what}. Put what decides that into the view, and have sample keep it.`,
    );
  }
}
