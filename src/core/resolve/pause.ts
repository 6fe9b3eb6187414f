import { copy } from "../json/json.ts";
import type { Firing, Paused, Question, Task } from "../model/engine-state.ts";
import type { OpenChoice } from "../model/match.ts";
import type { Run } from "./run.ts";

// The answer begins a new list of steps, in which an index into this one would mean nothing.
const withoutCause = <T extends Task>(task: T): T => ({ ...task, from: { ...task.from, cause: null } });

/** Opens a choice, and stores the rest of the cascade in the match. A seat that is out is not asked. */
export function pause(run: Run, task: Firing | Question, choice: OpenChoice): void {
  const { match, guards, firings, halted, lead, acting } = run;
  if (match.eliminated.includes(choice.seat)) return;
  match.engine.paused = {
    task: withoutCause(task),
    agenda: run.agenda.slice(run.head).map(withoutCause),
    fired: [...(run.fired ?? [])],
    guards,
    firings,
    halted,
    memories: run.memories ?? [],
    lead,
    acting,
    active: match.active.slice(),
    pending: { ...run.pending },
  };
  match.choice = choice;
  match.active = [choice.seat];
}

/** Closes the open choice, and takes the cascade up again. Returns the task that had asked. */
export function resume(run: Run, stored: Paused): Firing | Question {
  const { match } = run;
  // Clones of a simulation share the stored cascade.
  const paused = copy(stored);
  run.agenda = [...paused.agenda];
  run.fired = new Set(paused.fired);
  run.guards = paused.guards;
  run.firings = paused.firings;
  run.halted = paused.halted;
  run.lead = paused.lead;
  run.acting = paused.acting;
  run.memories = [...paused.memories];
  Object.assign(run.pending, paused.pending);
  match.active = paused.active;
  match.choice = match.engine.paused = null;
  return paused.task;
}
