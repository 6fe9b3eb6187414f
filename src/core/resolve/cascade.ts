// Takes tasks off the agenda one at a time, and decides for each trigger whether it fires.
import { MAY, type MayAbout } from "../model/built-in.ts";
import type { Firing, Question, Task } from "../model/engine-state.ts";
import type { GameEvent, OpenChoice, Seat } from "../model/match.ts";
import { stuck } from "../model/result.ts";
import type { Reactor } from "../model/rules.ts";
import { leaveOutIdle, waitForAnswers } from "./active.ts";
import { admit, nextTask, scheduleFrom } from "./agenda.ts";
import { advanceFlow, END_TURN } from "./flow.ts";
import { knownTo, spend, useKey } from "./limits.ts";
import { isUsedUp, reactorNow } from "./listeners.ts";
import type { MissReason } from "./misses.ts";
import { hasFired, withFiring } from "./pair-guard.ts";
import { pause, resumeReady } from "./pause.ts";
import { seatsToAsk } from "./question.ts";
import { type Run, sourceOf } from "./run.ts";
import { performScript } from "./script.ts";
import { closeStep, hearEmitted, openStep } from "./step.ts";

/** How many simultaneous turns in a row may pass with nobody able to act. */
const MAX_EMPTY_TURNS = 100;

/** Works through the agenda and the changes of turn, until a seat must act or the match is over. */
export function runCascade(run: Run): void {
  const { match, pending } = run;
  let emptyTurns = 0;
  while (match.outcome === null) {
    const { serial } = run;
    const task = nextTask(run);
    if (task !== undefined) {
      perform(run, task);
      // A task that takes a serial has paused the cascade.
      if (run.serial === serial) continue;
    }
    if (run.paused !== null && run.paused.length > 0) {
      if (resumeReady(run, task === undefined ? null : serial)) continue;
      waitForAnswers(run);
      return;
    }
    if (pending.due !== 0) {
      do advanceFlow(run);
      while (pending.due !== 0 && run.emitted.length === 0);
      if (run.emitted.length > 0) scheduleFrom(run, hearEmitted(run));
    } else if (run.phase.simultaneous === false || leaveOutIdle(run)) {
      return;
    } else {
      if (++emptyTurns > MAX_EMPTY_TURNS) throw stuck(match);
      match.active = [];
      pending.due = END_TURN;
    }
  }
  pending.due = 0;
  run.paused = null;
}

function perform(run: Run, task: Task): void {
  if (task.kind === "firing") tryFiring(run, task);
  else if (task.kind === "script") performScript(run, task);
  else if (task.kind === "watch") run.compiled.driver?.perform(run, task);
  else ask(run, task, { seat: task.seat, type: task.type, about: task.about }, seatsToAsk(run, task));
}

function ask(run: Run, task: Firing | Question, choice: OpenChoice, waiting: readonly Seat[]): void {
  pause(run, { task, choice, waiting, answers: [], serial: waiting.length > 0 ? run.serial++ : -1 });
}

function tryFiring(run: Run, firing: Firing): void {
  const trigger = run.compiled.triggers[firing.trigger];
  run.enter("trigger", trigger.id);
  const { event } = firing;
  const reactor = reactorNow(run, trigger, event, firing.reactor);
  const miss = reactor === null ? "gone" : reasonToSkip(run, firing, event, reactor);
  if (reactor === null || miss !== null) {
    run.recorder?.misses?.add(trigger.id, firing.reactor, event, miss ?? "gone", firing.from.cause);
  } else if (trigger.optional === undefined) {
    fire(run, firing, reactor, firing.from.cause);
  } else {
    const about: MayAbout = {
      trigger: trigger.id,
      reactor: firing.reactor,
      label: labelOf(run, firing, event, reactor),
    };
    const seat = reactor?.owner ?? run.lead;
    ask(run, firing, { seat, type: MAY, about }, run.match.eliminated.includes(seat) ? [] : [seat]);
  }
}

/** Why a firing whose reactor is still there must not run. If nothing stops it, it counts as fired. */
function reasonToSkip(run: Run, firing: Firing, event: GameEvent, reactor: Reactor | undefined): MissReason | null {
  const trigger = run.compiled.triggers[firing.trigger];
  const { from } = firing;
  if (trigger.when !== undefined && !trigger.when(run.match.state, event, reactor)) return "condition";
  if (isUsedUp(run, "trigger", trigger, firing.reactor)) return "limit";
  const source = sourceOf(event, from);
  const isGuarded = trigger.guard !== "none";
  if (isGuarded) {
    if (from.emitter === firing.trigger && from.emitterId === firing.reactor) return "own-event";
    if (hasFired(run.fired, firing, source)) return "pair-guard";
  }
  if (!admit(run, firing, trigger.id)) return from.depth >= run.compiled.maxDepth ? "too-deep" : "dropped";
  if (isGuarded) run.fired = withFiring(run.fired, firing, source);
  return null;
}

export function fire(run: Run, firing: Firing, reactor: Reactor | undefined, cause: number | null): void {
  const { match, recorder } = run;
  const { from, event } = firing;
  const trigger = run.compiled.triggers[firing.trigger];
  run.enter("trigger", trigger.id);
  if (trigger.limit !== undefined) {
    spend(match, trigger.limit, useKey("trigger", trigger.id, firing.reactor), knownTo(trigger, reactor?.owner));
  }
  if (recorder !== null) {
    const step = recorder.open("trigger", labelOf(run, firing, event, reactor), cause);
    step.trigger = trigger.id;
    if (firing.reactor !== null) step.reactor = firing.reactor;
    step.source = sourceOf(event, from);
  }
  openStep(run, from.depth + 1, firing.guard, firing.trigger, firing.reactor);
  trigger.effect(match.state, event, reactor, run.ctx, firing.item);
  closeStep(run);
}

function labelOf({ compiled, match }: Run, firing: Firing, event: GameEvent, reactor: Reactor | undefined): string {
  const { id, label = id } = compiled.triggers[firing.trigger];
  return typeof label === "string" ? label : label(match.state, event, reactor, firing.item);
}
