// The agenda is the list of tasks that a cascade still has to do. It is data and not the call stack, so that a
// cascade can stop for a question and be stored.
import type { Task } from "../model/engine-state.ts";
import type { Run } from "./run.ts";

/**
 * New tasks are pushed onto the agenda in the order in which they are to run. This moves those from `first` on to where
 * they belong: the front of the agenda, or its back for a queue.
 */
export function scheduleFrom(run: Run, first: number): void {
  const { agenda, compiled } = run;
  if (compiled.queue === false) {
    for (let low = first, high = agenda.length - 1; low < high; low++, high--) {
      const task = agenda[low];
      agenda[low] = agenda[high];
      agenda[high] = task;
    }
  } else if (compiled.scripts.size > 0) passScript(run, first);
}

/** Even in a queue, a script that has begun waits for all that its last step sets off. */
function passScript({ agenda, head }: Run, first: number): void {
  const script = agenda.findIndex((task, i) => i >= head && i < first && hasBegun(task));
  if (script >= 0) for (const task of agenda.splice(script, first - script)) agenda.push(task);
}

const hasBegun = (task: Task): boolean => task.kind === "script" && task.recent.length > 0;

/** Makes a task the next one, whatever the order of the cascade. */
export function scheduleFirst(run: Run, task: Task): void {
  if (run.compiled.queue) run.agenda.splice(run.head, 0, task);
  else run.agenda.push(task);
}

export function nextTask(run: Run): Task | undefined {
  if (run.head === run.agenda.length) return undefined;
  return run.compiled.queue === true ? run.agenda[run.head++] : run.agenda.pop();
}

export function dropAgenda(run: Run): void {
  for (let task = nextTask(run); task !== undefined; task = nextTask(run)) {
    if (task.kind !== "firing") continue;
    run.recorder?.misses?.add(
      run.compiled.triggers[task.trigger].id,
      task.reactor,
      task.event,
      "dropped",
      task.from.cause,
    );
  }
  run.looks = null;
}

/** Adds the list's one halt step. */
export function halt(run: Run, cause: number | null, rule: string | readonly string[]): void {
  if (run.halted) return;
  run.halted = true;
  if (run.recorder === null) return;
  const rules = typeof rule === "string" ? run.recorder.loopBehind(cause, rule) : rule;
  run.recorder.open("halt", `halt: ${rules.join(", ")}`, cause).rules = rules;
}

/** Counts a firing against the cascade's limits. False means that it must not run. */
export function admit(run: Run, { from }: Task, rule: string): boolean {
  const tooDeep = from.depth >= run.compiled.maxDepth;
  if (!tooDeep && run.firings++ < run.compiled.maxSteps) return true;
  halt(run, from.cause, rule);
  if (!tooDeep) dropAgenda(run);
  return false;
}
