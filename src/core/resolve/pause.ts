// Stops a cascade at a question and takes it up again. Several can be paused at once, since the seats of a simultaneous
// turn, and anytime actions, do not wait for another seat's answer.
import { copy } from "../json/json.ts";
import type { Paused, Task } from "../model/engine-state.ts";
import type { Seat } from "../model/match.ts";
import { keysOf } from "./pair-guard.ts";
import { canAnswer, continueScript } from "./question.ts";
import { type Run, withoutCause } from "./run.ts";

/** A question, with who must still answer it. */
type Asking = Pick<Paused, "task" | "choice" | "waiting" | "answers" | "serial">;

/** Whether a cascade has nobody left to wait for. */
const isReady = (run: Run, { waiting, serial }: Asking): boolean =>
  waiting.length === 0 && !run.paused?.some(({ parent }) => parent === serial);

/** Sets the running cascade aside until its question is answered or, if it waits for nobody, lets it go on. */
export function pause(run: Run, { task, choice, waiting, answers, serial }: Asking): void {
  if (isReady(run, { task, choice, waiting, answers, serial })) {
    continueScript(run, task, answers);
    return;
  }
  const { guards, firings, halted, lead, acting, parent } = run;
  const cascade: Paused = {
    task: withoutCause(task),
    agenda: run.agenda.slice(run.head).map(withoutCause),
    fired: keysOf(run.fired),
    guards,
    firings,
    halted,
    memories: run.memories ?? [],
    lead,
    acting,
    active: run.match.active,
    pending: { ...run.pending },
    choice,
    waiting,
    answers,
    serial,
    parent,
  };
  run.paused = run.paused?.length ? [...run.paused, cascade].sort((a, b) => a.serial - b.serial) : [cascade];
  run.spareMemories = null;
  clearCascade(run);
}

/** Leaves the run with no cascade. */
export function clearCascade(run: Run): void {
  if (run.agenda.length > 0) run.agenda = [];
  run.head = run.guards = run.firings = run.pending.due = 0;
  run.fired = run.memories = run.parent = run.pending.nextSeat = run.pending.nextPhase = null;
  run.halted = false;
}

// Clones of a simulation share what is stored, and rules may change what they are given. A script's results are copied
// as they are given, so a long script is not copied again at each question.
function ownCopy<T extends Task>(task: T): T {
  if (task.kind === "script") return task;
  if (task.kind !== "firing") return task.kind === "question" ? { ...task, about: copy(task.about) } : copy(task);
  // A spread would give it a hidden class of its own, and the cascade is slower for each that it meets.
  const { kind, from, trigger, reactor, place, item, event, guard } = task;
  return { kind, from, trigger, reactor, place, item: copy(item), event: copy(event), guard } as T;
}

/** Puts a cascade into the run, and gives the task that had asked. */
function load(run: Run, cascade: Paused): Paused["task"] {
  run.agenda = cascade.agenda.map(ownCopy);
  run.head = 0;
  run.fired = cascade.fired.length > 0 ? new Set(cascade.fired) : null;
  run.guards = cascade.guards;
  run.firings = cascade.firings;
  run.halted = cascade.halted;
  run.lead = cascade.lead;
  run.acting = cascade.acting;
  run.parent = cascade.parent;
  run.memories = cascade.memories.length > 0 ? (copy(cascade.memories) as unknown[]) : null;
  run.pending.due = cascade.pending.due;
  run.pending.nextSeat = cascade.pending.nextSeat;
  run.pending.nextPhase = cascade.pending.nextPhase;
  return ownCopy(cascade.task);
}

/** Makes a paused cascade the running one, and gives the task that had asked. */
export function resume(run: Run, cascade: Paused): Paused["task"] {
  run.paused = (run.paused ?? []).filter((other) => other !== cascade);
  return load(run, cascade);
}

/** Takes a seat's answer to its open question. Returns the task that had asked, or null if the seat has no question. */
export function takeAnswer(run: Run, seat: Seat, input: unknown): Paused["task"] | null {
  const cascade = run.paused?.find(({ waiting }) => waiting.includes(seat));
  if (cascade === undefined) return null;
  const { task } = cascade;
  const script = task.kind === "question" && task.script;
  const answers: Paused["answers"] = script ? [...cascade.answers, [seat, copy(input)]] : [];
  if (task.kind === "firing" || task.seats === undefined) {
    const resumed = resume(run, cascade);
    continueScript(run, task, answers);
    return resumed;
  }
  // An answer to `askAll` is a cascade of its own, which may pause in its turn. The one that asked waits for them all.
  const waiting = cascade.waiting.filter((other) => other !== seat);
  run.paused = run.paused?.map((other) => (other === cascade ? { ...cascade, waiting, answers } : other)) ?? null;
  const pending = { due: 0, nextSeat: null, nextPhase: null };
  return load(run, { ...cascade, agenda: [], memories: [], pending, parent: cascade.serial });
}

/**
 * Called when the running cascade has ended or paused, and some are paused. Hands on the changes of turn that it has
 * left, which must wait for those too, and resumes one that is ready. False means that all still wait.
 * `justAsked` is the serial of a question that nothing has run since.
 */
export function resumeReady(run: Run, justAsked: number | null): boolean {
  const paused = run.paused as Paused[];
  const { due, nextSeat, nextPhase } = run.pending;
  if (due !== 0) {
    const place = Math.max(
      0,
      paused.findIndex(({ serial }) => serial === run.parent),
    );
    const own = paused[place].pending;
    const pending = { due: own.due | due, nextSeat: nextSeat ?? own.nextSeat, nextPhase: nextPhase ?? own.nextPhase };
    paused[place] = { ...paused[place], pending };
  }
  clearCascade(run);
  // Other seats may have taken the last option of a question since it was asked.
  for (const [place, cascade] of paused.entries()) {
    if (cascade.serial === justAsked) continue;
    const waiting = cascade.waiting.filter((seat) => canAnswer(run, cascade.choice, seat));
    paused[place] = { ...cascade, waiting };
  }
  const ready = paused.find((cascade) => isReady(run, cascade));
  if (ready === undefined) return false;
  resume(run, ready);
  run.seat = run.lead;
  run.compiled.driver?.begin(run);
  continueScript(run, ready.task, ready.answers);
  return true;
}
