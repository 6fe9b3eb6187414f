// A step is one rule's whole effect. Its events are heard only as it closes.
import { copy } from "../json/json.ts";
import type { Task } from "../model/engine-state.ts";
import type { Id } from "../model/match.ts";
import { misuse } from "../model/result.ts";
import { dropAgenda, schedule } from "./agenda.ts";
import { checkLastStanding } from "./flow.ts";
import { resetUses } from "./limits.ts";
import { candidatesFor } from "./listeners.ts";
import { type Emitted, NO_CAUSE, type Run } from "./run.ts";

const MAX_TIDIES = 100;
const ONCE: readonly unknown[] = [null];

/** Begins the step that the recorder, if there is one, has just opened. */
export function openStep(run: Run, depth: number, guard: number, emitter: number, emitterId: Id | null): void {
  const cause = run.recorder === null ? null : run.recorder.steps.length - 1;
  run.from = { cause, depth, guard, emitter, emitterId };
}

/** Tidies up, takes the snapshot, and puts all that the step has set off on the agenda. */
export function closeStep(run: Run): void {
  const { compiled, match, ruleKind, ruleId } = run;
  if (compiled.tidy) tidy(run, compiled.tidy);
  if (match.eliminated.length > 0) checkLastStanding(run);
  run.enter(ruleKind, ruleId);
  run.recorder?.close(match);
  if (match.outcome !== null) {
    run.emitted = [];
    dropAgenda(run);
    return;
  }
  if (run.emitted.length === 0 && !compiled.driver) return;
  const tasks = takeEmitted(run);
  compiled.driver?.afterStep(run, tasks);
  schedule(run, tasks);
}

// One unit's leaving can doom another, so the tidy-up repeats until it has nothing to tell.
function tidy(run: Run, rule: NonNullable<Run["compiled"]["tidy"]>): void {
  run.enter("tidy", run.compiled.game.id);
  run.tidying = true;
  for (let pass = 0, before = -1; before !== run.emissions; pass++) {
    if (pass === MAX_TIDIES) misuse(`it still emits events after ${MAX_TIDIES} passes.`);
    before = run.emissions;
    rule(run.match.state, run.ctx);
  }
  run.tidying = false;
}

/** The firings, questions and scripts of what has been emitted, in order. */
export function takeEmitted(run: Run): Task[] {
  const { emitted } = run;
  const tasks: Task[] = [];
  if (emitted.length > 0) run.emitted = [];
  for (const entry of emitted) {
    if (entry.kind === "emitted") addFirings(run, entry, tasks);
    else tasks.push(entry);
  }
  return tasks;
}

function addFirings(run: Run, { event, by }: Emitted, tasks: Task[]): void {
  const { compiled } = run;
  let from = by === "engine" ? NO_CAUSE : run.from;
  if (by === "tidy") from = { ...from, emitter: -1, emitterId: null };
  const guard = from.guard || ++run.guards;
  const first = tasks.length;
  if (compiled.limited) resetUses(run.match, event.type);
  for (const { place, reactor } of candidatesFor(run, "trigger", compiled.triggersOn.get(event.type) ?? [], event)) {
    const trigger = compiled.triggers[place];
    run.enter("trigger", trigger.id);
    const items = trigger.each ? run.keep(trigger.each(run.match.state, event, reactor), "each") : ONCE;
    const id = reactor?.id ?? null;
    for (let i = 0; i < items.length; i++) {
      // Each firing has an event of its own, since an effect may put a part of it into the state.
      const own = tasks.length === first ? event : copy(event);
      tasks.push({ kind: "firing", from, trigger: place, reactor: id, place: i, item: items[i], event: own, guard });
    }
  }
}
