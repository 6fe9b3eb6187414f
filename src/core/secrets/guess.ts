// Lets a seat see what its answer leads to, without showing it what a paused script holds.
//
// After each action that leaves a question open, each seat's side of that action is played again on samples of what the
// seat knew before. The cascades of the samples that arrive where the seat now finds itself are its guesses. They are made
// from its own knowledge alone, so they cannot leak, and where nothing was hidden they are the truth.
import type { CompiledGame } from "../define/compile.ts";
import { copy, distinct, equal } from "../json/json.ts";
import { RESIGN } from "../model/built-in.ts";
import { type Guess, type LiveMatch, pausedCascades } from "../model/engine-state.ts";
import type { Game } from "../model/game.ts";
import type { Seat, Step } from "../model/match.ts";
import { KnockonError } from "../model/result.ts";
import { checkAction, pickAction } from "../play/legal.ts";
import { createRandom, type Random } from "../random/random.ts";
import { resolveAction, resolveResignation } from "../resolve/action.ts";
import { Run } from "../resolve/run.ts";
import { canSample, choiceOf, type Situation, sampleMatch, situationFor, visibleCascade } from "./situation.ts";
import { viewOf, visibilityOf } from "./view.ts";

const TRIES = 32;
const KEPT = 4;

/** `step` is the action that led from `before` to `after`. A question that the setup asks has no guesses. */
export function addGuesses(compiled: CompiledGame, before: LiveMatch | null, step: Step, after: LiveMatch): void {
  const { game } = compiled;
  if (before === null || after.choice === null || !(game.view || game.viewEvent) || !canSample(game)) return;
  after.engine.guesses = Array.from({ length: after.seats }, (_, seat) =>
    guessesOf(compiled, before, step, after, seat),
  );
}

function questionSeen(game: Game, match: LiveMatch, seat: Seat): unknown {
  const cascade = visibleCascade(game, match, seat);
  return cascade ? [match.active, choiceOf(cascade, seat)] : [match.active];
}

function guessesOf(compiled: CompiledGame, before: LiveMatch, step: Step, after: LiveMatch, seat: Seat): Guess[] {
  const { game } = compiled;
  const known = situationFor(game, before, seat);
  // A seat keeps guessing while others answer in private, since it may be asked next.
  const earlier = before.engine.guesses?.[seat];
  const situation = earlier?.length ? { ...known, engine: { ...(known.engine as object), guesses: [earlier] } } : known;
  const question = questionSeen(game, after, seat);
  const view = viewOf(game, after.state, seat);
  const random = createRandom("guess");
  const sameView: Guess[] = [];
  const sameQuestion: Guess[] = [];
  for (let i = 0; i < TRIES && sameView.length < KEPT; i++) {
    const match = playAgain(compiled, situation, step, random);
    if (!match?.choice || !equal(questionSeen(game, match, seat), question)) continue;
    (equal(viewOf(game, match.state, seat), view) ? sameView : sameQuestion).push(copy(pausedCascades(match)));
  }
  if (sameView.length > 0) return distinct(sameView);
  // Chance has shown the seat something that no sample met. A cascade will still do if it is the same whatever chance
  // gave, or if its question has named what matters.
  const guesses = distinct(sameQuestion);
  const about = visibleCascade(game, after, seat)?.choice.about ?? null;
  return about !== null || (guesses.length === 1 && sameQuestion.length > 1) ? guesses.slice(0, KEPT) : [];
}

/** Plays an action on one sample. If the viewer did not see which action it was, any stands in for it. */
function playAgain(compiled: CompiledGame, situation: Situation, step: Step, random: Random): LiveMatch | null {
  const { game } = compiled;
  const actor = step.seat as Seat;
  try {
    const match = sampleMatch(game, situation, random);
    const run = new Run(compiled, match, null);
    if (step.action?.type === RESIGN.type) {
      resolveResignation(run, actor, (step.action.input as Seat[] | null) ?? []);
      return match;
    }
    const wasSeen = !game.view || actor === situation.seat || visibilityOf(game, step, situation.seat) === true;
    const checked = checkAction(
      compiled,
      match,
      actor,
      wasSeen ? step.action : pickAction(compiled, match, actor, random),
    );
    if (!checked.ok) return null;
    resolveAction(run, actor, checked.value);
    return match;
  } catch (error) {
    if (error instanceof KnockonError) return null;
    throw error;
  }
}
