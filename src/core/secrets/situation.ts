// Turns a match into what one seat knows of it, and that back into a match by guessing the rest.
import { compiledOf } from "../define/compile.ts";
import { copy, equal } from "../json/json.ts";
import { MAY, type MayAbout } from "../model/built-in.ts";
import {
  cascadeAsking,
  type EngineState,
  type Guess,
  type LiveMatch,
  type Paused,
  pausedCascades,
  setCascades,
  withState,
} from "../model/engine-state.ts";
import type { Game, GameTypes } from "../model/game.ts";
import type { Flow, Match, OpenChoice, Seat } from "../model/match.ts";
import { blame, KnockonError } from "../model/result.ts";
import { InPlace, type Simulation } from "../play/simulation.ts";
import { forkState, type Random } from "../random/random.ts";
import { findIdleAgain } from "../resolve/active.ts";
import { keepUses } from "../resolve/limits.ts";
import { NO_CAUSE } from "../resolve/run.ts";
import { eventFor, viewFor } from "./view.ts";

/** All that one seat, or a spectator, knows of a match. It is JSON, and safe to send to that seat. */
export interface Situation<View = unknown> extends Flow {
  readonly seat: Seat | null;
  readonly view: View;
  /** The engine's own, as far as this seat knows it. */
  readonly engine: unknown;
}

/** `situationFor`, with these as the seat's guesses at the paused cascades. */
export function situationOf(game: Game, match: Match, seat: Seat | null, guesses?: readonly Guess[]): Situation {
  const { seats, active, outcome, current, turn, phase, eliminated } = match;
  const { order, uses, paused, alsoPaused, idle } = (match as LiveMatch).engine;
  const cascade = visibleCascade(game, match as LiveMatch, seat);
  const choice = cascade ? choiceOf(cascade, seat) : null;
  const engine: Omit<EngineState, "random"> = { order, uses, paused };
  if (idle) engine.idle = idle;
  if (game.view || game.viewEvent) {
    engine.uses = keepUses(uses, ({ knownTo }) => knownTo === "all" || (seat !== null && knownTo === seat));
    engine.paused = cascade ? withoutSecrets(game, cascade, seat) : null;
    if (guesses?.length) engine.guesses = [guesses];
  } else if (alsoPaused) engine.alsoPaused = alsoPaused;
  const view = viewFor(game, match, seat);
  return { seat, view, seats, active, outcome, current, turn, phase, eliminated, choice, engine };
}

/** The cascade whose question a viewer knows of: its own, or else the oldest public one. */
export function visibleCascade(game: Game, match: LiveMatch, seat: Seat | null): Paused | undefined {
  if (match.choice === null) return undefined;
  const isKnown = ({ choice, waiting }: Paused): boolean => waiting.length > 0 && isPublic(game, choice);
  return cascadeAsking(match, seat) ?? pausedCascades(match).find(isKnown);
}

export function choiceOf({ choice, waiting }: Paused, seat: Seat | null): OpenChoice {
  return { ...choice, seat: seat !== null && waiting.includes(seat) ? seat : waiting[0] };
}

function isPublic(game: Game, { type, about }: OpenChoice): boolean {
  if (!game.view && !game.viewEvent) return true;
  const rule = type === MAY ? game.triggers?.find(({ id }) => id === (about as MayAbout).trigger) : game.actions[type];
  return rule?.public === true;
}

/** A question without the rest of its cascade, which is as secret as the state. */
function withoutSecrets(game: Game, cascade: Paused, seat: Seat | null): Paused {
  const { task, lead, acting, pending, choice, waiting } = cascade;
  let known: Paused["task"];
  if (task.kind === "question") {
    const { script: _, ...question } = task;
    known = { ...question, from: NO_CAUSE };
  } else {
    const event = eventFor(game, task.event, seat) ?? { type: task.event.type };
    known = { ...task, from: NO_CAUSE, guard: 0, event, item: equal(event, task.event) ? task.item : null };
  }
  const nothing = { agenda: [], fired: [], guards: 0, firings: 0, halted: false, memories: [], answers: [] };
  return {
    task: known,
    ...nothing,
    lead,
    acting,
    active: cascade.active,
    pending,
    choice,
    waiting,
    serial: 0,
    parent: null,
  };
}

/** Whether a match can be made from a situation: the state is public, or the game has `sample`. */
export function canSample(game: Game): boolean {
  return !game.view || !!game.sample;
}

export function sampleMatch(game: Game, situation: Situation, random: Random): LiveMatch {
  if (!canSample(game))
    throw new KnockonError("no-sample", `${game.id} has view but no sample, so its secrets cannot be guessed at.`);
  let state = situation.view;
  try {
    if (game.view && game.sample) state = game.sample(state, situation.seat, random);
  } catch (error) {
    throw blame(`sample of ${game.id}`, error);
  }
  // A sample may share any part of the view.
  const known = situation as unknown as LiveMatch;
  const match = withState(known, copy(state), forkState(random));
  // A situation has the guesses of its own seat alone.
  if (known.engine.guesses) setCascades(match, random.pick(known.engine.guesses[0]));
  // A seat that has an action in the true match may have none in the sample.
  if (game.view) findIdleAgain(game, match, "active");
  return match;
}

/** A simulation of one match that agrees with a situation, with fresh randomness. */
export function imagine<T extends GameTypes>(
  game: Game<T>,
  situation: Situation<NoInfer<T["view"]>>,
  random: Random,
): Simulation<T["state"], T["action"]> {
  return new InPlace(compiledOf(game), sampleMatch(game, situation, random));
}
