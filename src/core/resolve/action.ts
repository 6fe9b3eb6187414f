// The beginning of every list of steps: the setup, an action or a resignation. Each opens the first step, runs
// its rule, and leaves the rest to `runCascade`.
import { type CompiledAction, MAY_ACTION } from "../define/action.ts";
import { copy, quote } from "../json/json.ts";
import { checkedCopy, checkTree } from "../json/validate.ts";
import { MAY, type MayAbout, RESIGN } from "../model/built-in.ts";
import type { Firing, LiveMatch, Paused } from "../model/engine-state.ts";
import type { Action, Seat } from "../model/match.ts";
import { blameOnce, misuse } from "../model/result.ts";
import { aboutFor } from "../play/legal.ts";
import { reopen } from "./active.ts";
import { fire, runCascade } from "./cascade.ts";
import { switchRun } from "./context.ts";
import { beginMatch, eliminate } from "./flow.ts";
import { knownTo, spend, useKey } from "./limits.ts";
import { reactorNow } from "./listeners.ts";
import { clearCascade, pause, resume, takeAnswer } from "./pause.ts";
import type { Recorder } from "./recorder.ts";
import type { Run } from "./run.ts";
import { passTurnDirectly } from "./shortcut.ts";
import { closeStep, openStep } from "./step.ts";

/** Runs rules with `ctx` pointing at this run. */
function runRules<A, B>(run: Run, work: (run: Run, a: A, b: B) => void, a: A, b: B): void {
  const outer = switchRun(run);
  try {
    work(run, a, b);
  } catch (error) {
    throw blameOnce(`${run.ruleKind} "${run.ruleId}"`, error);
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
  if (run.compiled.quiet) return;
  run.serial = run.reads = 0;
  clearCascade(run);
  reopen(run);
}

/** Opens the list's first step. An answer carries on as the step that asked would have. */
function openFirstStep(run: Run, asker: Paused["task"] | null): void {
  if (run.compiled.quiet) return;
  run.compiled.driver?.begin(run);
  if (asker?.kind === "question")
    openStep(run, asker.from.depth, asker.from.guard, asker.from.emitter, asker.from.emitterId);
  else openStep(run, 0, 0, -1, null);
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

function takeAction(run: Run, seat: Seat, action: Action): void {
  const { match, recorder } = run;
  const { type, input } = action;
  run.enter("action", type);
  const rule = run.actionOfType(type) ?? (type === MAY ? MAY_ACTION : misuse(`the game has no action ${quote(type)}.`));
  if (recorder !== null) recordAction(recorder, match, seat, action, rule);
  begin(run, seat);
  const asker = rule.asked ? takeAnswer(run, seat, input) : null;
  openFirstStep(run, asker);
  if (rule.limit) spend(match, rule.limit, useKey("action", type, seat), knownTo(rule.source, seat));
  rule.apply(match.state, copy(input), run.ctx, asker?.kind === "question" ? asker.about : undefined);
  if (passTurnDirectly(run)) return;
  closeStep(run);
  run.seat = run.lead;
  if (asker?.kind === "firing" && input === true && match.outcome === null) accept(run, asker);
  runCascade(run);
}

/** Fires an optional trigger that its owner has said yes to. */
function accept(run: Run, firing: Firing): void {
  const trigger = run.compiled.triggers[firing.trigger];
  run.enter("trigger", trigger.id);
  const reactor = reactorNow(run, trigger, firing.event, firing.reactor);
  if (reactor !== null)
    fire(run, { ...firing, from: { ...firing.from, cause: run.from.cause } }, firing.event, reactor);
}

function resign(run: Run, seat: Seat, others: readonly Seat[]): void {
  const { match } = run;
  run.enter("action", RESIGN.type);
  run.recorder?.openAction(RESIGN.type, seat, { type: RESIGN.type, input: others.length > 0 ? [...others] : null });
  begin(run, seat);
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
