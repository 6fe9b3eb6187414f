// Finds a hidden value that is copied into what a viewer is told, by following both through many resampled matches.
import type { Seat } from "knockon";
import { equal, isObject, quote } from "../../core/internal.ts";
import { type CheckEnv, nameOf } from "./finding.ts";
import { isAlwaysSampled, sampleShift } from "./known.ts";
import { type Observed, ruleOf, viewsChangeAlike } from "./observation.ts";
import { differences, type Path, patternOf, showPath, valueAt, withValueAt } from "./paths.ts";
import { sameView } from "./resample.ts";

/** A value that the viewer is told, and a place in the state that seems always to hold the same. */
interface Suspect {
  readonly told: Path;
  readonly secret: Path;
  /** In how many alternatives the secret had another value, and the viewer was told that value. */
  support: number;
  /** The sums of `sampleShift` over those alternatives. */
  shifts: number[];
}

export interface Alternatives {
  readonly viewer: Seat | null;
  /** The true state before the action. */
  readonly before: unknown;
  /** Whether the alternatives differ in the action's input, and not only in what was hidden. */
  readonly byAction: boolean;
  /** The viewer's observation of one more alternative, or undefined if this try found none. */
  next(): Observed | undefined;
  /** The same for the true match with other luck, if the action used any. */
  readonly rerolled?: (() => Observed | undefined) | undefined;
}

const TRIES = 200;
/** Two values that match half of the time pass this many alternatives about once in a million. */
const SUPPORT = 20;
const MAX_SUSPECTS = 200;
const MAX_SWAPS = 3;
/** A mean `sampleShift` above this shows that `sample` follows the secret. */
const FOLLOWED = 0.4;
/** A mean this high shows it after only `FEW` alternatives. */
const CLEARLY_FOLLOWED = 1.2;
const FEW = 3;

/** Whether a value is a secret, or text with the secret as a word in it. */
function mentions(told: unknown, secret: unknown): boolean {
  if (secret === undefined || secret === null || secret === "") return false;
  if (typeof told !== "string" || isObject(secret)) return equal(told, secret);
  const words = (text: string): string => ` ${text.toLowerCase().replace(/[^\p{L}\p{N}\p{S}]+/gu, " ")} `;
  return told === secret || words(told).includes(words(String(secret)));
}

// A shift below zero is knowledge too: the secret is a record of a card that the viewer now sees elsewhere.
const isFollowed = ({ shifts, support }: Suspect, least: number): boolean =>
  shifts.some((shift) => Math.abs(shift) / support >= least);

const toldIn = ({ view, seen, choice }: Observed) => ({
  view,
  about: choice?.about,
  steps: seen.map(({ events, label, action }) => ({ events, label, input: action?.input })),
});

/**
 * Looks for a copy of a secret in what a viewer is told: a value in its view, an event, a label or
 * an input that follows a hidden place of the state through many alternatives. One
 * would not be enough, since two cards are often alike by chance.
 */
export function checkExposure(env: CheckEnv, truth: Observed, other: Observed, alternatives: Alternatives): void {
  const { viewer } = alternatives;
  const told = toldIn(truth);
  // If the action revealed something in the view, its steps may name that too, so only the view is examined.
  const steps = viewsChangeAlike(truth, other);
  const shown = differences(told, toldIn(other)).filter(({ path }) => steps || path[0] === "view");
  if (shown.length === 0) return;
  let suspects: Suspect[] = [];
  const changes = differences(truth.match.state, other.match.state);
  for (const { path: secret, a, b } of changes) {
    if (suspects.length > MAX_SUSPECTS || equal(valueAt(truth.view, secret), a)) continue;
    for (const { path } of shown.filter((value) => mentions(value.a, a) && mentions(value.b, b))) {
      const holders = changes.filter((change) => equal(change.a, b)).map((change) => change.path);
      if (isSecret(env, truth, alternatives, { path, secret, instead: b, holders }))
        suspects.push({ told: path, secret, support: 1, shifts: sampleShift(env, viewer, secret, truth, other) });
    }
  }
  for (let tries = 0; tries < TRIES && suspects.some(({ support }) => support < SUPPORT); tries++) {
    const alternative = alternatives.next();
    if (!alternative) continue;
    const there = toldIn(alternative);
    suspects = suspects.filter((suspect) => {
      const value = valueAt(alternative.match.state, suspect.secret);
      if (!mentions(valueAt(there, suspect.told), value)) return false;
      if (equal(value, valueAt(truth.match.state, suspect.secret))) return true;
      suspect.support++;
      suspect.shifts = sampleShift(env, viewer, suspect.secret, truth, alternative).map(
        (shift, i) => shift + suspect.shifts[i],
      );
      return suspect.support < FEW || !isFollowed(suspect, CLEARLY_FOLLOWED);
    });
  }
  const found = suspects
    .filter((suspect) => suspect.support >= SUPPORT && !isFollowed(suspect, FOLLOWED))
    .find(
      (suspect) => !isAlwaysSampled(env, truth.match.state, viewer, suspect.secret) && !isLuck(suspect, alternatives),
    );
  if (found) report(env, truth, viewer, found);
}

/** The alternatives share one generator, so a secret that is picked from a public list has the same index in all of them. */
function isLuck({ told, secret }: Suspect, { rerolled }: Alternatives): boolean {
  for (let tries = 0; rerolled && tries < SUPPORT; tries++) {
    const other = rerolled();
    const [shown, value] = other ? [valueAt(toldIn(other), told), valueAt(other.match.state, secret)] : [];
    // Other luck may lead to other steps, which proves nothing.
    if (shown !== undefined && value !== undefined && value !== null && !mentions(shown, value)) return true;
  }
  return false;
}

function isSecret(
  { game, reveals }: CheckEnv,
  truth: Observed,
  { viewer, before, byAction }: Alternatives,
  { path, secret, instead, holders }: { path: Path; secret: Path; instead: unknown; holders: readonly Path[] },
): boolean {
  const { state, seats, outcome } = truth.match;
  if (outcome !== null || channelOf(truth, path).names.some((name) => reveals.includes(name))) return false;
  // A view that goes on showing an old value has been examined when the value was new.
  if (path[0] === "view" && equal(valueAt(before, secret), valueAt(state, secret))) return false;
  const replaced = withValueAt(state, secret, instead);
  // A view may count the hidden cards. Then it notices one that is replaced, but not two that are swapped.
  const swapped = holders.slice(0, MAX_SWAPS).map((holder) => withValueAt(replaced, holder, valueAt(state, secret)));
  const changed = [replaced, ...swapped].find((other) => sameView(game, state, other, viewer));
  if (changed === undefined) return false;
  // A state may record public facts in a field that no view shows. So this counts as a secret only if some seat sees it.
  if (path[0] !== "view" && !byAction) return true;
  return Array.from({ length: seats }).some((_, seat) => !sameView(game, state, changed, seat));
}

function channelOf({ seen, choice }: Observed, path: Path): { names: string[]; subject: string; fix: string } {
  const [root, place, part, index, ...rest] = path;
  if (root === "view") {
    return { names: [`view.${place}`], subject: patternOf("view", path.slice(1)), fix: "Leave it out of the view." };
  }
  if (root === "about") {
    const type = choice?.type ?? "a question";
    return { names: [type], subject: `about of ${type}`, fix: "Leave it out of about, or make the choice private." };
  }
  const step = seen[place as number];
  const rule = step ? ruleOf(step) : "a step";
  if (part !== "events") return { names: [rule], subject: `${part} of ${rule}`, fix: "Make the rule private." };
  const type = step.events[index as number]?.type;
  return { names: [rule, type], subject: patternOf(`event ${type}`, rest), fix: "Hide it in viewEvent." };
}

function report(env: CheckEnv, truth: Observed, viewer: Seat | null, { told, secret }: Suspect): void {
  const { subject, fix } = channelOf(truth, told);
  const value = quote(valueAt(truth.match.state, secret));
  env.report(
    "leak",
    subject,
    `${showPath("state", secret)} is hidden from ${nameOf(viewer)}, but its value, ${value}, shows in ${subject}. ${fix}`,
  );
}
