// The beginning of every list of steps: the setup, an action or a resignation. Each opens the first step, runs
// its rule, and leaves the rest to `runCascade`.
import type { CompiledAction } from "../define/compile.ts";
import { copy, quote } from "../json/json.ts";
import { checkTree } from "../json/validate.ts";
import { MAY, type MayAbout, RESIGN } from "../model/built-in.ts";
import type { Firing, Question } from "../model/engine-state.ts";
import type { Action, Match, Seat } from "../model/match.ts";
import { blame, KnockonError, misuse } from "../model/result.ts";
import { fire, runCascade } from "./cascade.ts";
import { switchRun } from "./context.ts";
import { beginMatch, eliminate } from "./flow.ts";
import { knownTo, spend, useKey } from "./limits.ts";
import { reactorNow } from "./listeners.ts";
import { pause, resume } from "./pause.ts";
import type { Recorder } from "./recorder.ts";
import { NO_CAUSE, type Run } from "./run.ts";
import { passTurnDirectly } from "./shortcut.ts";
import { closeStep, openStep } from "./step.ts";

/** Runs rules with `ctx` pointing at this run. */
function runRules<A, B>(run: Run, work: (run: Run, a: A, b: B) => void, a: A, b: B): void {
  const outer = switchRun(run);
  try {
    work(run, a, b);
  } catch (error) {
    throw nameRule(run, error);
  } finally {
    switchRun(outer);
  }
}

function nameRule(run: Run, error: unknown): KnockonError {
  // `choices` has named itself already.
  if (error instanceof KnockonError && error.cause !== undefined) return error;
  return blame(`${run.ruleKind} "${run.ruleId}"`, error);
}

export function resolveSetup(run: Run, options: unknown): void {
  runRules(run, setUp, options, null);
}

/** The one path of every action, checked or not, recorded or not. */
export function resolveAction(run: Run, seat: Seat, action: Action): void {
  runRules(run, takeAction, seat, action);
}

export function resolveResignation(run: Run, seat: Seat): void {
  runRules(run, resign, seat, null);
}

function setUp(run: Run, options: unknown): void {
  const { compiled, match, ctx } = run;
  run.enter("setup", compiled.game.id);
  beginMatch(run);
  run.recorder?.open("setup", "setup", null);
  openStep(run, 0, 0, -1, null);
  const state = compiled.game.setup({ seats: match.seats, options, random: run.random, emit: ctx.emit });
  checkTree(state, "state");
  // Setup may well return a constant, or the options.
  match.state = copy(state);
  compiled.driver?.begin(run);
  run.announce({ type: "matchStarted" });
  closeStep(run);
  runCascade(run);
}

/** Readies the run for a new list of steps. Returns the task that was waiting for an answer, if any. */
function begin(run: Run, seat: Seat, action: Action, rule: CompiledAction | undefined): Firing | Question | null {
  const { match, recorder, pending } = run;
  if (recorder !== null) recordAction(recorder, match, seat, action, rule);
  run.lead = run.seat = seat;
  run.acting = true;
  if (run.agenda.length > 0) run.agenda = [];
  run.head = run.guards = run.firings = pending.due = 0;
  run.fired = run.memories = pending.nextSeat = pending.nextPhase = null;
  run.halted = false;
  const waiting = match.engine.paused && resume(run, match.engine.paused);
  run.compiled.driver?.begin(run);
  // An answer carries on as the step that asked would have.
  const { depth, guard, emitter, emitterId } = waiting?.kind === "question" ? waiting.from : NO_CAUSE;
  openStep(run, depth, guard, emitter, emitterId);
  return waiting;
}

function recordAction(
  recorder: Recorder,
  { state, choice }: Match,
  seat: Seat,
  { type, input }: Action,
  rule?: CompiledAction,
): void {
  const label = rule ? rule.label : type;
  const text = typeof label === "string" ? label : label(state, input, seat, choice?.about);
  const step = recorder.openAction(text, seat, { type, input: copy(input) });
  if (type !== MAY || choice === null) return;
  const about = choice.about as MayAbout;
  step.label = `${about.label}: ${input ? "yes" : "no"}`;
  step.rule = about.trigger;
}

function takeAction(run: Run, seat: Seat, action: Action): void {
  const { match } = run;
  const rule = run.actionOfType(action.type);
  run.enter("action", action.type);
  const waiting = begin(run, seat, action, rule);
  if (waiting?.kind !== "firing") {
    if (rule === undefined) misuse(`the game has no action ${quote(action.type)}.`);
    if (rule.limit) spend(match, rule.limit, useKey("action", rule.type, seat), knownTo(rule.source, seat));
    rule.apply(match.state, copy(action.input), run.ctx, waiting?.about);
  }
  closeStep(run);
  run.seat = run.lead;
  if (waiting?.kind === "firing" && action.input === true && match.outcome === null) accept(run, waiting);
  if (!passTurnDirectly(run)) runCascade(run);
}

/** Fires an optional trigger that its owner has said yes to. */
function accept(run: Run, firing: Firing): void {
  const trigger = run.compiled.triggers[firing.trigger];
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
  runCascade(run);
}
