// A step is one rule's whole effect. Its events are heard only as it closes.
import type { Placed } from "../define/compile.ts";
import { copy } from "../json/json.ts";
import type { Id } from "../model/match.ts";
import { misuse } from "../model/result.ts";
import type { Trigger } from "../model/rules.ts";
import { dropAgenda, scheduleFrom } from "./agenda.ts";
import { checkLastStanding } from "./flow.ts";
import { resetUses } from "./limits.ts";
import { type Candidate, candidatesFor } from "./listeners.ts";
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
  const { compiled, match } = run;
  if (compiled.tidy !== undefined) tidy(run, compiled.tidy);
  if (match.eliminated.length > 0) checkLastStanding(run);
  run.recorder?.close(match);
  if (match.outcome !== null) {
    forgetEmitted(run);
    dropAgenda(run);
    return;
  }
  const first = run.agenda.length;
  if (run.emitted.length > 0) hearEmitted(run);
  compiled.driver?.afterStep(run);
  if (run.agenda.length > first) scheduleFrom(run, first);
}

// Removing one unit can destroy another, so the tidy-up repeats until it emits nothing.
function tidy(run: Run, rule: NonNullable<Run["compiled"]["tidy"]>): void {
  const { ruleKind, ruleId } = run;
  run.enter("tidy", run.compiled.game.id);
  run.tidying = true;
  for (let pass = 0, before = -1; before !== run.emissions; pass++) {
    if (pass === MAX_TIDIES) misuse(`it still emits events after ${MAX_TIDIES} passes.`);
    before = run.emissions;
    rule(run.match.state, run.ctx);
  }
  run.tidying = false;
  run.enter(ruleKind, ruleId);
}

/** Pushes the firings, questions and scripts of what has been emitted onto the agenda. Returns the place of the first. */
export function hearEmitted(run: Run): number {
  const { emitted, agenda } = run;
  const first = agenda.length;
  // One event is the usual case, and needs no loop.
  if (emitted.length === 1) hear(run, emitted.pop() as Emitted);
  else {
    for (let i = 0; i < emitted.length; i++) hear(run, emitted[i]);
    forgetEmitted(run);
  }
  return first;
}

/** Setting the length to 0 would free the list's storage, which the next step needs. */
function forgetEmitted({ emitted }: Run): void {
  while (emitted.length > 0) emitted.pop();
}

function hear(run: Run, entry: Run["emitted"][number]): void {
  if (entry.kind !== "emitted") {
    run.agenda.push(entry);
    return;
  }
  const { event, audience } = entry;
  if (audience.resets === true) resetUses(run.match, event.type);
  const candidates = candidatesFor(run, "trigger", audience.triggers, event);
  if (candidates !== null) addFirings(run, entry, candidates);
}

function addFirings(run: Run, { event, by }: Emitted, candidates: readonly Candidate<Placed<Trigger>>[]): void {
  const { agenda } = run;
  let from = by === "engine" ? NO_CAUSE : run.from;
  if (by === "tidy") from = { cause: from.cause, depth: from.depth, guard: from.guard, emitter: -1, emitterId: null };
  const guard = from.guard || ++run.guards;
  const first = agenda.length;
  for (let c = 0; c < candidates.length; c++) {
    const { rule: trigger, reactor } = candidates[c];
    run.enter("trigger", trigger.id);
    const items = trigger.each === undefined ? ONCE : run.keep(trigger.each(run.match.state, event, reactor), "each");
    const id = reactor?.id ?? null;
    for (let i = 0; i < items.length; i++) {
      // Each firing has an event of its own, since an effect may put a part of it into the state.
      const own = agenda.length === first ? event : copy(event);
      agenda.push({
        kind: "firing",
        from,
        trigger: trigger.place,
        reactor: id,
        place: i,
        item: items[i],
        event: own,
        guard,
      });
    }
  }
}
