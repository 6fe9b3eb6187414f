// Builds the `update` messages: one version of a match, filtered for each viewer and sent as patches.

import { canUndo, type Game, legalActions, openActions, type Seat, type Step, situationFor, stepsFor } from "knockon";
import { checkJson, traitsOf } from "../../core/internal.ts";
import { deadlinesFor } from "../../host/deadlines.ts";
import type { PackedStep, PackedUpdate, Prospects } from "../../protocol/messages.ts";
import { makePatch, packActions } from "../../protocol/patch.ts";
import { type Position, type Transition, timeLeft } from "./position.ts";

/** A longer list of legal actions would be larger than the rest of the update, so the client asks for it. */
const MAX_PUSHED = 200;

function pack(steps: readonly Step[], before: unknown): PackedStep[] {
  let view = before;
  return steps.map(({ stateAfter, ...step }) => {
    const patch = makePatch(view, stateAfter);
    view = stateAfter;
    if (patch !== undefined) (step as { patch?: unknown }).patch = patch;
    return step;
  });
}

/** One version as one viewer sees it. All that goes into it has passed the viewer's filter. */
export function updateFor(
  game: Game,
  before: Position | null,
  { position, steps }: Transition,
  seat: Seat | null,
  fallback: string | null,
): PackedUpdate {
  const old = before && situationFor(game, before.match, seat);
  const now = situationFor(game, position.match, seat);
  return {
    version: position.version,
    steps: pack(stepsFor(game, steps, seat), old ? old.view : null),
    // The steps carry the view, so here it counts as unchanged.
    flow: makePatch(old, { ...now, view: old?.view }),
    fallback: fallback ?? undefined,
  };
}

/** A rule has `allows` because its inputs are too many to list on every move. */
const hasLongLists = ({ actions }: Game): boolean =>
  Object.values(actions).some((action) => (action as { allows?: unknown }).allows);

function pushedActions(game: Game, { match }: Position, seat: Seat): Prospects["inputs"] {
  const { forms, anytime } = traitsOf(game);
  const active = match.active.includes(seat);
  const open = forms || (anytime && !active) ? openActions(game, match, seat) : [];
  if (!active && open.length === 0) return undefined;
  if (open.some(({ form }) => form) || hasLongLists(game)) return null;
  const legal = legalActions(game, match, seat);
  return legal.length > MAX_PUSHED ? null : packActions(legal);
}

/** What a viewer can do at a position, and the time that is left for it. */
export function prospectsFor(game: Game, position: Position, seat: Seat | null, now: number): Prospects {
  return {
    inputs: seat === null ? undefined : pushedActions(game, position, seat),
    canUndo: (seat !== null && canUndo(game, position, seat)) || undefined,
    timeLeft: timeLeft(position, now),
    deadlines: deadlinesFor(game, position, seat, now),
  };
}

/**
 * The `update` message for each seat and, last, for spectators. It is made for all of them before the commit, whoever
 * is listening, so that a view that throws refuses the action. A game without secrets is serialised once for all.
 * With `checked`, so does a value that JSON would change. An action that is in the log already is not checked.
 */
export function framesFor(
  game: Game,
  before: Position | null,
  transition: Transition,
  fallback: string | null,
  now: number,
  checked = false,
): string[] {
  const { seats } = transition.position.match;
  const alike = before !== null && !game.view && !game.viewEvent;
  let shared = "";
  return Array.from({ length: seats + 1 }, (_, index) => {
    const seat = index < seats ? index : null;
    if (index === 0 || !alike) {
      const update = updateFor(game, before, transition, seat, fallback);
      // The engine has checked the state and its events, so only what the game makes of them is new.
      if (checked && (game.view || game.viewEvent)) checkSteps(update.steps, seat);
      shared = fieldsOf(update);
    }
    const prospects = prospectsFor(game, transition.position, seat, now);
    if (checked) for (const [type, inputs] of prospects.inputs ?? []) checkJson(inputs, `the choices of "${type}"`);
    const own = fieldsOf(prospects);
    return `{"type":"update",${shared}${own && ","}${own}}`;
  });
}

/** A patch holds all that is new in a view, so the rest need not be checked again. */
function checkSteps(steps: readonly PackedStep[], seat: Seat | null): void {
  const viewer = seat === null ? "a spectator" : `seat ${seat}`;
  for (const { patch = null, events } of steps) {
    checkJson(patch, `For ${viewer}, view`);
    checkJson(events, `For ${viewer}, events`);
  }
}

/** An object's JSON without its braces. */
const fieldsOf = (value: object): string => JSON.stringify(value).slice(1, -1);
