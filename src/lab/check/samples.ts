// Checks a game's `sample` against its `view`, its deck and its rules.

import { createRandom, imagine, KnockonError, type Match, type Seat, situationFor, viewFor } from "knockon";
import { checkJson, copy, equal, questionFor, quote } from "../../core/internal.ts";
import { placeOf } from "../../node/place.ts";
import { candidates } from "./candidates.ts";
import { surplusIn } from "./duplicates.ts";
import { type CheckEnv, faultOf, nameOf } from "./finding.ts";
import { differences, patternOf, showPath, valueAt } from "./paths.ts";
import { brokenInvariant } from "./states.ts";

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
    else checkCopies(env, match, viewer, state);

    const simulation = imagine(game, situation, random);
    // Only the seat that was asked knows enough of a waiting cascade to play on.
    if (match.outcome !== null || (match.choice !== null && (viewer === null || !questionFor(game, match, viewer))))
      return;
    for (let i = 0; i < PLAYED_ON && simulation.match.outcome === null; i++) {
      const { active } = simulation.match;
      const seat = i === 0 && viewer !== null && active.includes(viewer) ? viewer : active[0];
      const legal = candidates(game, simulation.match, seat, random);
      if (legal.length > 0) simulation.apply(random.pick(legal), seat);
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

function checkCopies(env: CheckEnv, match: Match, viewer: Seat | null, sample: unknown): void {
  const deck = env.deck();
  // If the true state has more of some card than the setup had, cards can be gained, and counts prove nothing.
  const surplus = deck && !surplusIn(match.state, deck) && surplusIn(sample, deck);
  if (!surplus) return;
  const { card, held, copies } = surplus;
  env.report(
    "bad-sample",
    "duplicate card",
    `A sample for ${nameOf(viewer)} holds the card ${card} ${held === 2 ? "twice" : `${held} times`}, and the game has ${copies} of it. Deal each unseen card once, and none that is in sight.`,
  );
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
