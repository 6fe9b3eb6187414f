// A seat is sent its legal actions and its prompts, so they must follow from its view. These checks compare them between
// the true match and matches that the seat cannot tell from it.

import { type Action, createRandom, type Match, openActions, promptFor, type Seat } from "knockon";
import { equal, quote } from "../../core/internal.ts";
import { candidates, offeredTo } from "./candidates.ts";
import type { CheckEnv } from "./finding.ts";
import { canonical } from "./paths.ts";

const CONFIRMATIONS = 30;

/** Compares the true match with a resampled one. Undefined if none could be made, or if the rules throw on it. */
function compare<T>(env: CheckEnv, match: Match, seat: Seat, differ: (other: Match) => T): T | undefined {
  const state = env.resample(match.state, seat);
  try {
    return state === undefined ? undefined : differ({ ...match, state });
  } catch {
    return undefined;
  }
}

/** True if no difference was found. */
export function checkLegalActions(env: CheckEnv, match: Match, seat: Seat): boolean {
  const { game, report, reveals } = env;
  // The same walks each time, so that a difference between two tries comes from the samples.
  const seed = String(env.random.next());
  const tried = (within: Match): Action[] => candidates(game, within, seat, createRandom(seed));
  const [truth, isOffered] = [tried(match), offeredTo(game, match, seat)];
  /** An action that is legal in just one of the two matches, or null if there is none. */
  const odd = (): Action | null | undefined =>
    compare(env, match, seat, (other) => {
      const isOfferedThere = offeredTo(game, other, seat);
      return (
        truth.find((action) => !isOfferedThere(action)) ?? tried(other).find((action) => !isOffered(action)) ?? null
      );
    });
  const action = odd();
  if (!action || reveals.includes(action.type)) return !action;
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
  return false;
}

/** The same for the words of each form's first prompt. */
export function checkPrompts(env: CheckEnv, match: Match, seat: Seat): void {
  const { game, report, reveals } = env;
  for (const { type, form } of openActions(game, match, seat)) {
    if (!form || reveals.includes(type)) continue;
    const wordsIn = (within: Match): string[] => {
      const first = promptFor(game, within, seat, type, []);
      const prompt = first.ok ? first.value.prompt : undefined;
      const words = !prompt || prompt.kind === "number" ? [] : prompt.kind === "text" ? prompt.suggest : prompt.labels;
      return [prompt?.text ?? "", ...(words ?? [])].map(canonical);
    };
    const other = compare(env, match, seat, wordsIn);
    const word = other && wordsIn(match).find((own) => !other.includes(own));
    if (word)
      report(
        "leak",
        `prompt of ${type}`,
        `The form of "${type}" shows seat ${seat} ${word}, which depends on what is hidden from it.`,
      );
  }
}
