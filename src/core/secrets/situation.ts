// Turns a match into what one seat knows of it, and that back into a match by guessing the rest.
import { compiledOf } from "../define/compile.ts";
import { copy, equal } from "../json/json.ts";
import { MAY, type MayAbout } from "../model/built-in.ts";
import type { LiveMatch, Paused } from "../model/engine-state.ts";
import type { Game, GameTypes } from "../model/game.ts";
import type { Flow, Match, OpenChoice, Seat } from "../model/match.ts";
import { blame, KnockonError } from "../model/result.ts";
import { withState } from "../play/play.ts";
import { InPlace, type Simulation } from "../play/simulation.ts";
import { forkState, type Random } from "../random/random.ts";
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

export function situationFor<T extends GameTypes>(
  game: Game<T>,
  match: Match<NoInfer<T["state"]>>,
  seat: Seat | null,
): Situation<T["view"]> {
  const { seats, active, outcome, current, turn, phase, eliminated } = match;
  let { choice } = match;
  let { order, uses, paused } = (match as LiveMatch).engine;
  if (game.view || game.viewEvent) {
    uses = keepUses(uses, ({ knownTo }) => knownTo === "all" || (seat !== null && knownTo === seat));
    if (choice && choice.seat !== seat && !isPublic(game, choice)) choice = null;
    paused = choice && paused && pausedFor(game, paused, seat);
  }
  const view = viewFor(game, match, seat);
  return {
    seat,
    view,
    seats,
    active,
    outcome,
    current,
    turn,
    phase,
    eliminated,
    choice,
    engine: { order, uses, paused },
  };
}

function isPublic(game: Game, { type, about }: OpenChoice): boolean {
  const rule = type === MAY ? game.triggers?.find(({ id }) => id === (about as MayAbout).trigger) : game.actions[type];
  return rule?.public === true;
}

/** The question that a seat was asked, without the rest of the cascade, which is as secret as the state. */
function pausedFor(game: Game, { task, lead, acting, active, pending }: Paused, seat: Seat | null): Paused {
  const known = { ...task, from: NO_CAUSE };
  if (known.kind === "firing") {
    const event = eventFor(game, known.event, seat) ?? { type: known.event.type };
    Object.assign(known, { guard: 0, event, item: equal(event, known.event) ? known.item : null });
  }
  return {
    task: known,
    agenda: [],
    fired: [],
    guards: 0,
    firings: 0,
    halted: false,
    memories: [],
    lead,
    acting,
    active,
    pending,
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
  return withState(situation as unknown as LiveMatch, copy(state), forkState(random));
}

/** A simulation of one match that agrees with a situation, with fresh randomness. */
export function imagine<T extends GameTypes>(
  game: Game<T>,
  situation: Situation<NoInfer<T["view"]>>,
  random: Random,
): Simulation<T["state"], T["action"]> {
  return new InPlace(compiledOf(game), sampleMatch(game, situation, random));
}
