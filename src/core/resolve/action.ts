// The beginning of every list of steps: the setup, an action or a resignation. Each opens the first step, runs
// its rule, and leaves the rest to `runCascade`.
import { type CompiledAction, MAY_ACTION } from "../define/action.ts";
import { copy, quote } from "../json/json.ts";
import { checkedCopy, checkTree } from "../json/validate.ts";
import { MAY, type MayAbout, RESIGN } from "../model/built-in.ts";
import type { Firing, LiveMatch, Paused } from "../model/engine-state.ts";
import type { Action, Seat } from "../model/match.ts";
import { misuse } from "../model/result.ts";
import { aboutFor } from "../play/legal.ts";
import { reopen } from "./active.ts";
import { fire, runCascade } from "./cascade.ts";
import { switchRun } from "./context.ts";
import { beginMatch, eliminate } from "./flow.ts";
import { knownTo, spend, useKey } from "./limits.ts";
import { reactorNow } from "./listeners.ts";
import { clearCascade, pause, resume, takeAnswer } from "./pause.ts";
import type { Recorder } from "./recorder.ts";
import { NO_CAUSE, type Run } from "./run.ts";
import { isSettled, passTurnDirectly } from "./shortcut.ts";
import { closeStep, openStep } from "./step.ts";

/** Runs rules with `ctx` pointing at this run. */
function runRules<A, B>(run: Run, work: (run: Run, a: A, b: B) => void, a: A, b: B): void {
  const outer = switchRun(run);
  try {
    work(run, a, b);
  } catch (error) {
    throw run.blame(error);
  } finally {
    switchRun(outer);
  }
}

export function resolveSetup(run: Run, options: unknown): void {
  runRules(run, setUp, options, null);
}

/** The one path of every action, checked or not, recorded or not. */
export function resolveAction(run: Run, seat: Seat, action: Action): void {
  runRules(run, takeAction, seat, action);
}

/** `others` leave in the same step, so none of them outlasts another. */
export function resolveResignation(run: Run, seat: Seat, others: readonly Seat[]): void {
  runRules(run, resign, seat, others);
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

/** Readies the run for a new list of steps. */
function begin(run: Run, seat: Seat): void {
  run.lead = run.seat = seat;
  run.acting = true;
  run.pending.nextSeat = null;
}

function beginCascade(run: Run): void {
  run.serial = run.reads = 0;
  clearCascade(run);
  reopen(run);
}

/** Opens the list's first step. An answer carries on as the step that asked would have. */
function openFirstStep(run: Run, asker: Paused["task"] | null): void {
  run.compiled.driver?.begin(run);
  const from = asker?.kind === "question" ? asker.from : NO_CAUSE;
  if (run.recorder === null) run.from = from;
  else openStep(run, from.depth, from.guard, from.emitter, from.emitterId);
}

function recordAction(
  recorder: Recorder,
  match: LiveMatch,
  seat: Seat,
  { type, input }: Action,
  rule: CompiledAction,
): void {
  const about = aboutFor(rule, match, seat);
  const text = typeof rule.label === "string" ? rule.label : rule.label(match.state, input, seat, about);
  const step = recorder.openAction(text, seat, { type, input: checkedCopy(input, "input") });
  if (type !== MAY) return;
  step.label = `${(about as MayAbout).label}: ${input ? "yes" : "no"}`;
  step.rule = (about as MayAbout).trigger;
}

// What only some games need is in functions of its own, since V8 inlines just so much code into a playout's loop.
function takeAction(run: Run, seat: Seat, action: Action): void {
  const { type, input } = action;
  run.enter("action", type);
  const rule = run.rule.type === type ? run.rule : lookUpRule(run, type);
  if (run.recorder !== null) recordAction(run.recorder, run.match, seat, action, rule);
  begin(run, seat);
  const isQuiet = run.compiled.quiet === true;
  const asker = isQuiet ? null : openAction(run, rule, input);
  const about = asker?.kind === "question" ? asker.about : undefined;
  rule.apply(run.match.state, typeof input === "object" ? copyInput(rule, input) : input, run.ctx, about);
  // A quiet game is always settled, and has only a snapshot to take as its step closes.
  if (isQuiet && passTurnDirectly(run)) run.recorder?.close(run.match);
  else closeAction(run, asker, input);
}

const copyInput = (rule: CompiledAction, input: object | null): unknown =>
  input === null || Array.isArray(input) ? copy(input) : rule.copyInput(input);

function lookUpRule(run: Run, type: string): CompiledAction {
  run.rule =
    run.compiled.actions.get(type) ?? (type === MAY ? MAY_ACTION : misuse(`the game has no action ${quote(type)}.`));
  return run.rule;
}

/** Returns the task whose question the action answers, if it does. */
function openAction(run: Run, rule: CompiledAction, input: unknown): Paused["task"] | null {
  const { match, seat } = run;
  beginCascade(run);
  const asker = rule.asked === true ? takeAnswer(run, seat, input) : null;
  openFirstStep(run, asker);
  if (rule.limit !== undefined) spend(match, rule.limit, useKey("action", rule.type, seat), knownTo(rule.source, seat));
  return asker;
}

function closeAction(run: Run, asker: Paused["task"] | null, input: unknown): void {
  closeStep(run);
  run.seat = run.lead;
  if (asker?.kind === "firing" && input === true && run.match.outcome === null) accept(run, asker);
  if (!(isSettled(run) && passTurnDirectly(run))) runCascade(run);
}

/** Fires an optional trigger that its owner has said yes to. */
function accept(run: Run, firing: Firing): void {
  const trigger = run.compiled.triggers[firing.trigger];
  run.enter("trigger", trigger.id);
  const reactor = reactorNow(run, trigger, firing.event, firing.reactor);
  if (reactor !== null) fire(run, firing, reactor, run.from.cause);
}

function resign(run: Run, seat: Seat, others: readonly Seat[]): void {
  const { match } = run;
  run.enter("action", RESIGN.type);
  run.recorder?.openAction(RESIGN.type, seat, { type: RESIGN.type, input: others.length > 0 ? [...others] : null });
  begin(run, seat);
  beginCascade(run);
  // A question to another seat stays open, and what the resignation sets off waits behind it.
  const asking = run.paused?.[0];
  openFirstStep(run, asking ? resume(run, asking) : null);
  for (const leaver of [seat, ...others]) eliminate(run, leaver);
  closeStep(run);
  if (asking && match.outcome === null) {
    pause(run, { ...asking, waiting: asking.waiting.filter((other) => !match.eliminated.includes(other)) });
  }
  run.seat = run.lead;
  runCascade(run);
}
