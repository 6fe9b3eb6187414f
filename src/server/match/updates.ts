import { canUndo, type Game, legalActions, type Seat, type Step, situationFor, stepsFor } from "knockon";
import type { PackedActions, PackedStep, Prospects, Update } from "../../protocol/messages.ts";
import { makePatch, packActions } from "../../protocol/patch.ts";
import { type Move, type Progress, timeLeft } from "./progress.ts";

/** A longer list of legal actions would outweigh the move that it follows. */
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
  before: Progress | null,
  { progress, steps }: Move,
  seat: Seat | null,
  fallback: string | null,
): Update {
  const old = before && situationFor(game, before.match, seat);
  const now = situationFor(game, progress.match, seat);
  return {
    version: progress.version,
    steps: pack(stepsFor(game, steps, seat), old ? old.view : null),
    // The steps carry the view, so here it counts as unchanged.
    flow: makePatch(old, { ...now, view: old?.view }),
    fallback: fallback ?? undefined,
  };
}

/** A rule has `allows` because its inputs are too many to list on every move. */
export function hasLongLists({ actions }: Game): boolean {
  for (const type in actions) if ((actions[type] as { allows?: unknown }).allows) return true;
  return false;
}

function pushedActions(game: Game, progress: Progress, seat: Seat): PackedActions | null {
  if (hasLongLists(game)) return null;
  const legal = legalActions(game, progress.match, seat);
  return legal.length > MAX_PUSHED ? null : packActions(legal);
}

export function prospectsFor(game: Game, progress: Progress, seat: Seat | null, now: number): Prospects {
  const active = seat !== null && progress.match.active.includes(seat);
  return {
    inputs: active ? pushedActions(game, progress, seat) : undefined,
    canUndo: (seat !== null && canUndo(game, progress, seat)) || undefined,
    timeLeft: timeLeft(progress, now),
  };
}

/**
 * The `update` message for each seat and, last, for spectators. It is made for all of them before the commit, whoever
 * is listening, so that a view that throws refuses the action. A game without secrets is serialised once for all.
 */
export function framesFor(
  game: Game,
  before: Progress | null,
  move: Move,
  fallback: string | null,
  now: number,
): string[] {
  const { seats } = move.progress.match;
  const alike = before !== null && !game.view && !game.viewEvent;
  const frames: string[] = [];
  let fields = "";
  for (let place = 0; place <= seats; place++) {
    const seat = place < seats ? place : null;
    if (place === 0 || !alike) fields = JSON.stringify(updateFor(game, before, move, seat, fallback)).slice(1, -1);
    const prospects = prospectsFor(game, move.progress, seat, now);
    const none = prospects.inputs === undefined && !prospects.canUndo && !prospects.timeLeft;
    frames.push(`{"type":"update",${fields}${none ? "}" : `,${JSON.stringify(prospects).slice(1)}`}`);
  }
  return frames;
}
