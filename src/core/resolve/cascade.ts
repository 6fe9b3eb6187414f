// Takes tasks off the agenda one at a time, and decides for each trigger whether it fires.
import { copy } from "../json/json.ts";
import { MAY, type MayAbout } from "../model/built-in.ts";
import type { Firing, Question } from "../model/engine-state.ts";
import type { GameEvent } from "../model/match.ts";
import { misuse } from "../model/result.ts";
import type { Reactor } from "../model/rules.ts";
import { inputsOf } from "../play/legal.ts";
import { admit, nextTask, schedule } from "./agenda.ts";
import { advanceFlow } from "./flow.ts";
import { knownTo, spend, useKey } from "./limits.ts";
import { isUsedUp, reactorNow } from "./listeners.ts";
import { pause } from "./pause.ts";
import type { MissReason } from "./recorder.ts";
import { type Run, sourceOf } from "./run.ts";
import { closeStep, openStep, takeEmitted } from "./step.ts";

/** Works through the agenda and the changes of turn, until a seat must act or the match is over. */
export function runCascade(run: Run): void {
  const { match, pending } = run;
  while (match.outcome === null && match.choice === null) {
    const task = nextTask(run);
    if (task === undefined) {
      if (pending.due === 0) return;
      advanceFlow(run);
      if (run.emitted.length > 0) schedule(run, takeEmitted(run));
    } else if (task.kind === "firing") tryFiring(run, task);
    else if (task.kind === "question") ask(run, task);
    else run.compiled.driver?.perform(run, task);
  }
  if (match.outcome !== null) pending.due = 0;
}

function tryFiring(run: Run, firing: Firing): void {
  const trigger = run.compiled.triggers[firing.trigger];
  run.enter("trigger", trigger.id);
  // Each firing gets its own copy, since an effect may put a part of it into the state.
  const event = copy(firing.event);
  const reactor = reactorNow(run, trigger, event, firing.reactor);
  const miss = reactor === null ? "gone" : reasonToSkip(run, firing, event, reactor);
  if (reactor === null || miss !== null) {
    run.recorder?.miss(trigger.id, firing.reactor, event, miss ?? "gone");
  } else if (!trigger.optional) {
    fire(run, firing, event, reactor);
  } else {
    const about: MayAbout = {
      trigger: trigger.id,
      reactor: firing.reactor,
      label: labelOf(run, firing, event, reactor),
    };
    pause(run, firing, { seat: reactor?.owner ?? run.lead, type: MAY, about });
  }
}

/** Why a firing whose reactor is still there must not run. If nothing stops it, it counts as fired. */
function reasonToSkip(run: Run, firing: Firing, event: GameEvent, reactor: Reactor | undefined): MissReason | null {
  const trigger = run.compiled.triggers[firing.trigger];
  const { from } = firing;
  if (trigger.when && !trigger.when(run.match.state, event, reactor)) return "condition";
  if (isUsedUp(run, "trigger", trigger, firing.reactor)) return "limit";
  let pair: string | undefined;
  if (trigger.guard !== "none") {
    if (from.emitter === firing.trigger && from.emitterId === firing.reactor) return "own-event";
    pair = `${firing.guard} ${firing.trigger} ${firing.place} ${firing.reactor}\n${sourceOf(event, from)}`;
    if (run.fired?.has(pair)) return "pair-guard";
  }
  if (!admit(run, firing, trigger.id)) return from.depth >= run.compiled.maxDepth ? "too-deep" : "dropped";
  if (pair !== undefined) {
    run.fired ??= new Set();
    run.fired.add(pair);
  }
  return null;
}

export function fire(run: Run, firing: Firing, event: GameEvent, reactor: Reactor | undefined): void {
  const { match, recorder } = run;
  const { from } = firing;
  const trigger = run.compiled.triggers[firing.trigger];
  run.enter("trigger", trigger.id);
  if (trigger.limit) {
    spend(match, trigger.limit, useKey("trigger", trigger.id, firing.reactor), knownTo(trigger, reactor?.owner));
  }
  if (recorder !== null) {
    const step = recorder.open("trigger", labelOf(run, firing, event, reactor), from.cause);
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

function ask(run: Run, question: Question): void {
  const { seat, type, about } = question;
  const rule = run.compiled.actions.get(type);
  run.enter("choice", type);
  if (rule && inputsOf(rule, run.match, seat, about).length > 0) pause(run, question, { seat, type, about });
  else if (!(rule && "skipIfEmpty" in rule.source && rule.source.skipIfEmpty)) {
    misuse(`seat ${seat} was asked, but has no options. Ask only when it has one, or set skipIfEmpty.`);
  }
}
