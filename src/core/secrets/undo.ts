// Whether taking an action back would leave a seat knowing more than before.
import { equal } from "../json/json.ts";
import { MAY } from "../model/built-in.ts";
import type { LiveMatch } from "../model/engine-state.ts";
import type { Game } from "../model/game.ts";
import type { Action, Match, Seat } from "../model/match.ts";
import { KnockonError } from "../model/result.ts";
import { actWith } from "../play/play.ts";
import { createRandom } from "../random/random.ts";
import { Recorder } from "../resolve/recorder.ts";
import { readsHidden } from "./hidden-reads.ts";
import { SAMPLES } from "./preview.ts";
import { canSample, sampleMatch, situationOf } from "./situation.ts";
import { stepsFor } from "./view.ts";

interface Taken {
  readonly match: Match;
  readonly seat: Seat;
  readonly action: Action;
}

/** `past` is one seat's actions, each with the match before it. This is about the last. */
export function revealedSecret(game: Game, past: readonly Taken[]): boolean {
  const last = past[past.length - 1];
  // A paused cascade may hold a secret that it read earlier, so an answer is judged with the action that began it.
  const isAnswer = ({ action }: Taken): boolean => action.type === MAY || "asked" in game.actions[action.type];
  const first = past.findLastIndex((taken) => !isAnswer(taken));
  if (first < 0 || !canSample(game)) return true;
  try {
    const readHidden = past
      .slice(first)
      .some(({ match, seat, action }) => readsHidden(game, match as LiveMatch, seat, action));
    return readHidden || showedOwnSecret(game, last);
  } catch (error) {
    // A rule that fails on a sample, or on a watched state, proves nothing, so undo is refused.
    if (error instanceof KnockonError) return true;
    throw error;
  }
}

/** Whether spectators saw something that only the seat knew: the action looks different on a state that they could not tell from the true one. */
function showedOwnSecret(game: Game, { match, seat, action }: Taken): boolean {
  const seenFrom = (from: Match): unknown => {
    const recorder = new Recorder(game, from as LiveMatch);
    recorder.guessing = false;
    const played = actWith(recorder, game, from, seat, action);
    return played.ok && stepsFor(game, played.value.steps, null);
  };
  const truth = seenFrom(match);
  const situation = situationOf(game, match, null);
  const random = createRandom("preview");
  for (let i = 0; i < SAMPLES; i++) {
    const guessed = seenFrom({ ...match, state: sampleMatch(game, situation, random).state });
    if (!equal(truth, guessed)) return true;
  }
  return false;
}
