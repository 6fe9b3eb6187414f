// Lets a seat see what its answer leads to, without showing it what a paused script holds.
//
// After the setup or an action that leaves a question open, each seat's side of it is played again on samples of what the
// seat knew before. The cascades of the samples that arrive where the seat now finds itself are its guesses. They are made
// from its own knowledge alone, so they cannot leak, and where nothing was hidden they are the truth.
import type { CompiledGame } from "../define/compile.ts";
import { copy, distinct, equal } from "../json/json.ts";
import { RESIGN } from "../model/built-in.ts";
import { emptyMatch, type Guess, type LiveMatch, pausedCascades } from "../model/engine-state.ts";
import type { Game, GameTypes } from "../model/game.ts";
import type { Match, Seat, Step } from "../model/match.ts";
import { KnockonError } from "../model/result.ts";
import { checkAction, pickAction } from "../play/legal.ts";
import { guessing, type Origin } from "../play/play.ts";
import { createRandom, forkState, type Random } from "../random/random.ts";
import { resolveAction, resolveResignation, resolveSetup } from "../resolve/action.ts";
import { Run } from "../resolve/run.ts";
import { canSample, choiceOf, type Situation, sampleMatch, situationOf, visibleCascade } from "./situation.ts";
import { viewOf, visibilityOf } from "./view.ts";

const TRIES = 32;
const KEPT = 4;

/** Plays the origin again on one guess at what a seat could not see. Null if that guess does not allow it. */
type Replay = (random: Random) => LiveMatch | null;

// A bundler keeps this file, and so this line, only for a program that uses `situationFor`.
guessing.add = addGuesses;

export function situationFor<T extends GameTypes>(
  game: Game<T>,
  match: Match<NoInfer<T["state"]>>,
  seat: Seat | null,
): Situation<T["view"]> {
  const live = match as LiveMatch;
  const guesses = seat === null ? undefined : live.engine.guesses?.[seat];
  return situationOf(game, match, seat, guesses && visibleCascade(game, live, seat) ? guesses : undefined);
}

function addGuesses(compiled: CompiledGame, origin: Origin, after: LiveMatch): void {
  const { game } = compiled;
  if (after.choice === null || !(game.view || game.viewEvent) || !canSample(game)) return;
  after.engine.guesses = Array.from({ length: after.seats }, (_, seat) => {
    const replay =
      "step" in origin
        ? actionReplay(compiled, origin.before, origin.step, seat)
        : setupReplay(compiled, origin.options, after.seats, seat);
    return guessesOf(game, replay, after, seat);
  });
}

function questionSeen(game: Game, match: LiveMatch, seat: Seat): unknown {
  const cascade = visibleCascade(game, match, seat);
  return cascade ? [match.active, choiceOf(cascade, seat)] : [match.active];
}

function guessesOf(game: Game, replay: Replay, after: LiveMatch, seat: Seat): Guess[] {
  const question = questionSeen(game, after, seat);
  const view = viewOf(game, after.state, seat);
  const random = createRandom("guess");
  const sameView: Guess[] = [];
  const sameQuestion: Guess[] = [];
  for (let i = 0; i < TRIES && sameView.length < KEPT; i++) {
    const match = attempt(replay, random);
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

/** Rules may well fail on a guess that the true match never comes to. */
function attempt(replay: Replay, random: Random): LiveMatch | null {
  try {
    return replay(random);
  } catch (error) {
    if (error instanceof KnockonError) return null;
    throw error;
  }
}

/** If the seat did not see which action it was, any stands in for it. */
function actionReplay(compiled: CompiledGame, before: LiveMatch, step: Step, seat: Seat): Replay {
  const { game } = compiled;
  const actor = step.seat as Seat;
  // A seat keeps guessing while others answer in private, since it may be asked next.
  const situation = situationOf(game, before, seat, before.engine.guesses?.[seat]);
  return (random) => {
    const match = sampleMatch(game, situation, random);
    const run = new Run(compiled, match, null);
    if (step.action?.type === RESIGN.type) {
      resolveResignation(run, actor, (step.action.input as Seat[] | null) ?? []);
      return match;
    }
    const wasSeen = !game.view || actor === seat || visibilityOf(game, step, seat) === true;
    const action = wasSeen ? step.action : pickAction(compiled, match, actor, random);
    const checked = checkAction(compiled, match, actor, action);
    if (!checked.ok) return null;
    resolveAction(run, actor, checked.value);
    return match;
  };
}

/** The opening state goes through the seat's view and a sample, in case the options have put a secret in it. */
function setupReplay(compiled: CompiledGame, options: unknown, seats: number, seat: Seat): Replay {
  const { game } = compiled;
  return (random) => {
    const setup: Game["setup"] = (ctx) => {
      const state = game.setup(ctx);
      return game.view && game.sample ? copy(game.sample(game.view(state, seat), seat, random)) : state;
    };
    const match = emptyMatch(seats, forkState(random));
    resolveSetup(new Run({ ...compiled, game: { ...game, setup } }, match, null), options);
    return match;
  };
}
