import type { Listed } from "../define/catalog.ts";
import { copy, quote } from "../json/json.ts";
import { checkTree } from "../json/validate.ts";
import { MAY, type MayAbout, RESIGN } from "../model/built-in.ts";
import type { Action, Firing, Match, Question, Seat } from "../model/match.ts";
import { blame, KnockonError, misuse } from "../model/result.ts";
import { fire, settle } from "./cascade.ts";
import { beginMatch, checkLastStanding, eliminate, passQuietly } from "./flow.ts";
import { knownTo, spend, useKey } from "./limits.ts";
import { reactorNow } from "./listeners.ts";
import { pause, resume } from "./pause.ts";
import type { Recorder } from "./recorder.ts";
import { switchRun } from "./rule-context.ts";
import { ROOT, type Run } from "./run.ts";
import { closeStep, openStep } from "./step.ts";

/** Runs rules with `ctx` pointing at this run. */
function within<A, B>(run: Run, work: (run: Run, a: A, b: B) => void, a: A, b: B): void {
  const outer = switchRun(run);
  try {
    work(run, a, b);
  } catch (error) {
    throw named(run, error);
  } finally {
    switchRun(outer);
  }
}

function named(run: Run, error: unknown): KnockonError {
  // `choices` has named itself already.
  if (error instanceof KnockonError && error.cause !== undefined) return error;
  return blame(`${run.ruleKind} "${run.ruleId}"`, error);
}

export function resolveSetup(run: Run, options: unknown): void {
  within(run, setUp, options, null);
}

/** The one path of every action, checked or not, recorded or not. */
export function resolveAction(run: Run, seat: Seat, action: Action): void {
  const listed = run.listedAs(action.type);
  run.enter("action", action.type);
  if (run.catalog.quiet && run.recorder === null && listed) applyQuietly(run, seat, listed, action.input);
  else within(run, takeAction, seat, action);
}

/**
 * With nothing to hear an action or record it, all that is left of its cascade is to pass the turn.
 * Random playouts live here, so it spells `within` out, and stays small enough to be inlined.
 */
function applyQuietly(run: Run, seat: Seat, listed: Listed, input: unknown): void {
  const { match } = run;
  const outer = switchRun(run);
  run.lead = run.seat = seat;
  run.acting = true;
  try {
    listed.apply(match.state, typeof input === "object" ? copy(input) : input, run.ctx, null);
    if (match.eliminated.length > 0) checkLastStanding(run);
    if (!passQuietly(run)) settle(run);
  } catch (error) {
    switchRun(outer);
    throw named(run, error);
  }
  switchRun(outer);
}

export function resolveResignation(run: Run, seat: Seat): void {
  within(run, resign, seat, null);
}

function setUp(run: Run, options: unknown): void {
  const { catalog, match, ctx } = run;
  run.enter("setup", catalog.game.id);
  beginMatch(run);
  run.recorder?.open("setup", "setup", null);
  openStep(run, 0, 0, -1, null);
  const state = catalog.game.setup({ seats: match.seats, options, random: run.random, emit: ctx.emit });
  checkTree(state, "state");
  // Setup may well return a constant, or the options.
  match.state = copy(state);
  catalog.driver?.begin(run);
  run.announce({ type: "matchStarted" });
  closeStep(run);
  settle(run);
}

/** Readies the run for a new list of steps. Returns the task that was waiting for an answer, if any. */
function begin(run: Run, seat: Seat, action: Action, listed: Listed | undefined): Firing | Question | null {
  const { match, recorder, pending } = run;
  if (recorder !== null) recordAction(recorder, match, seat, action, listed);
  run.lead = run.seat = seat;
  run.acting = true;
  if (run.agenda.length > 0) run.agenda = [];
  run.head = run.guards = run.firings = pending.due = 0;
  run.fired = run.memories = pending.nextSeat = pending.nextPhase = null;
  run.halted = false;
  const waiting = match.engine.paused && resume(run, match.engine.paused);
  run.catalog.driver?.begin(run);
  // An answer carries on as the step that asked would have.
  const { depth, guard, emitter, emitterId } = waiting?.kind === "question" ? waiting.from : ROOT;
  openStep(run, depth, guard, emitter, emitterId);
  return waiting;
}

function recordAction(
  recorder: Recorder,
  { state, choice }: Match,
  seat: Seat,
  { type, input }: Action,
  listed?: Listed,
): void {
  const label = listed ? listed.label : type;
  const text = typeof label === "string" ? label : label(state, input, seat, choice?.about);
  const step = recorder.openAction(text, seat, { type, input: copy(input) });
  if (type !== MAY || choice === null) return;
  const about = choice.about as MayAbout;
  step.label = `${about.label}: ${input ? "yes" : "no"}`;
  step.rule = about.trigger;
}

function takeAction(run: Run, seat: Seat, action: Action): void {
  const { match } = run;
  const listed = run.listedAs(action.type);
  const waiting = begin(run, seat, action, listed);
  if (waiting?.kind !== "firing") {
    if (listed === undefined) misuse(`the game has no action ${quote(action.type)}.`);
    if (listed.limit) spend(match, listed.limit, useKey("action", listed.type, seat), knownTo(listed.rule, seat));
    listed.apply(match.state, copy(action.input), run.ctx, waiting?.about);
  }
  closeStep(run);
  run.seat = run.lead;
  if (waiting?.kind === "firing" && action.input === true && match.outcome === null) accept(run, waiting);
  if (!(run.catalog.quiet && passQuietly(run))) settle(run);
}

/** Fires an optional trigger that its owner has said yes to. */
function accept(run: Run, firing: Firing): void {
  const trigger = run.catalog.triggers[firing.trigger];
  run.enter("trigger", trigger.id);
  const reactor = reactorNow(run, trigger, firing.event, firing.reactor);
  if (reactor !== null)
    fire(run, { ...firing, from: { ...firing.from, cause: run.from.cause } }, firing.event, reactor);
}

function resign(run: Run, seat: Seat): void {
  const { match } = run;
  const { choice } = match;
  run.enter("action", RESIGN.type);
  const waiting = begin(run, seat, RESIGN, undefined);
  eliminate(run, seat);
  closeStep(run);
  // Another seat's question stays open, and what the resignation sets off waits behind it.
  if (waiting && choice && match.outcome === null) pause(run, waiting, choice);
  run.seat = run.lead;
  settle(run);
}
