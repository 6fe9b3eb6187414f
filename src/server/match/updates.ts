// Builds the `update` messages: one version of a match, filtered for each viewer and sent as patches.

import { canUndo, type Game, legalActions, openActions, type Seat, type Step, situationFor, stepsFor } from "knockon";
import { checkJson, traitsOf } from "../../core/internal.ts";
import { deadlinesFor } from "../../host/deadlines.ts";
import type { PackedStep, PackedUpdate, Prospects } from "../../protocol/messages.ts";
import { makePatch, packActions } from "../../protocol/patch.ts";
import { type Position, type Transition, timeLeft } from "./position.ts";

/** A longer list of legal actions would be larger than the rest of the update, so the client asks for it. */
const MAX_PUSHED = 200;

/** How an update is made. */
interface UpdateOptions {
  /** The most that its steps may take. */
  readonly maxBytes: number;
  readonly fallback?: string | null | undefined;
  /** Whether to throw on a value that JSON would change. An action that is in the log already is not checked. */
  readonly checked?: boolean;
}

function packStep({ stateAfter, ...step }: Step, before: unknown): PackedStep {
  const patch = makePatch(before, stateAfter);
  if (patch !== undefined) (step as { patch?: unknown }).patch = patch;
  return step;
}

/**
 * Each step as JSON. Of steps that do not fit, it keeps the first ones and the last, whose patch then leads to the final
 * view, so that a client which knows nothing of this still ends up right. Only a view's own size can exceed the limit.
 */
function packSteps(
  steps: readonly Step[],
  before: unknown,
  maxBytes: number,
  check: (step: PackedStep) => void,
): string[] {
  function textOf(step: Step, view: unknown): string {
    const packed = packStep(step, view);
    check(packed);
    return JSON.stringify(packed);
  }
  const texts: string[] = [];
  const viewAfterTexts = (): unknown => (texts.length === 0 ? before : steps[texts.length - 1].stateAfter);
  let room = maxBytes;
  for (const step of steps) {
    const text = textOf(step, viewAfterTexts());
    const bytes = Buffer.byteLength(text) + 1;
    if (bytes > room) break;
    texts.push(text);
    room -= bytes;
  }
  if (texts.length === steps.length) return texts;

  const last = steps[steps.length - 1];
  const lastText = (view: unknown, events: Step["events"]): string =>
    textOf({ ...last, cause: (last.cause ?? 0) < texts.length ? last.cause : null, events }, view);
  // Each try costs a patch of the whole view, so it halves the list, and does not take off a step at a time.
  while (texts.length > 0) {
    const text = lastText(viewAfterTexts(), last.events);
    if (Buffer.byteLength(text) < room) return [...texts, text];
    for (const dropped of texts.splice(texts.length >> 1)) room += Buffer.byteLength(dropped) + 1;
  }
  // The first step says who acted, so it stays, if only as a heading.
  if (steps.length > 1) texts.push(textOf({ ...steps[0], events: [], stateAfter: before }, before));
  return [...texts, lastText(before, [])];
}

/** The fields of a `PackedUpdate` as JSON: one version as one viewer sees it. All of it has passed the viewer's filter. */
export function updateFields(
  game: Game,
  before: Position | null,
  { position, steps }: Transition,
  seat: Seat | null,
  { maxBytes, fallback, checked }: UpdateOptions,
): string {
  const old = before && situationFor(game, before.match, seat);
  const now = situationFor(game, position.match, seat);
  const seen = stepsFor(game, steps, seat);
  const texts = packSteps(seen, old ? old.view : null, maxBytes, (step) => {
    // The engine has checked the state and its events, so only what the game makes of them is new.
    if (checked && (game.view || game.viewEvent)) checkStep(step, seat);
  });
  const rest = fieldsOf({
    // The steps carry the view, so here it counts as unchanged.
    flow: makePatch(old, { ...now, view: old?.view }),
    fallback: fallback ?? undefined,
    omitted: seen.length - texts.length || undefined,
  } satisfies Partial<PackedUpdate>);
  return `"version":${position.version},"steps":[${texts.join()}]${rest && ","}${rest}`;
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
 */
export function framesFor(
  game: Game,
  before: Position | null,
  transition: Transition,
  now: number,
  options: UpdateOptions,
): string[] {
  const { seats } = transition.position.match;
  const alike = before !== null && !game.view && !game.viewEvent;
  let shared = "";
  return Array.from({ length: seats + 1 }, (_, index) => {
    const seat = index < seats ? index : null;
    if (index === 0 || !alike) shared = updateFields(game, before, transition, seat, options);
    const prospects = prospectsFor(game, transition.position, seat, now);
    if (options.checked)
      for (const [type, inputs] of prospects.inputs ?? []) checkJson(inputs, `the choices of "${type}"`);
    const own = fieldsOf(prospects);
    return `{"type":"update",${shared}${own && ","}${own}}`;
  });
}

/** A patch holds all that is new in a view, so the rest need not be checked again. */
function checkStep({ patch = null, events }: PackedStep, seat: Seat | null): void {
  const viewer = seat === null ? "a spectator" : `seat ${seat}`;
  checkJson(patch, `For ${viewer}, view`);
  checkJson(events, `For ${viewer}, events`);
}

/** An object's JSON without its braces. */
const fieldsOf = (value: object): string => JSON.stringify(value).slice(1, -1);
