// Puts a watcher's work on the cascade's agenda. A watcher, which watcher.ts makes, turns changes of a grid into steps.
import type { Context, GameEvent, Watcher } from "knockon";
import {
  admit,
  closeStep,
  type Driver,
  halt,
  type Lineage,
  openStep,
  type Run,
  scheduleFrom,
  type Watch,
} from "../core/internal.ts";

/** The rules of a chain that would not end. */
export interface Loop {
  readonly loop: string[];
}

/**
 * A watcher as the driver sees it. The jobs that it notices go on the agenda as a batch, and it looks
 * again when the last is done. Its memory and its jobs are JSON, since a choice may interrupt them.
 */
export interface Driven<
  State = unknown,
  Event = GameEvent,
  Memory = unknown,
  Job extends { readonly rule: string } = { readonly rule: string },
  Work = unknown,
> extends Watcher<State, Event> {
  /** Called before each action. In a simulation, `spare` is the memory of the action before, which it may use up. */
  remember(state: State, spare: Memory | undefined): Memory;
  /** Called with each event that is emitted. */
  readonly hear: ((event: Event, memory: Memory) => void) | undefined;
  /**
   * Called as each step closes or, with `again`, after a batch. It gives null if there is nothing to do, and a loop is
   * halted, by these names. `checking` says that the run is recorded, and so has time to check the author's shortcuts.
   */
  notice(state: State, memory: Memory, again: boolean, checking: boolean): Job[] | Loop | null;
  /** What `run` needs to do a job, or null if the job is out of date. */
  ready(state: State, job: Job, memory: Memory): Work | null;
  run(state: State, work: Work, ctx: Context<Event>, memory: Memory): void;
}

const watchersOf = (run: Run): readonly Driven[] => run.compiled.watchers as readonly Driven[];

/** Puts the work of a game's watchers through its cascade. */
export const driver: Driver<Run> = {
  begin(run) {
    const { looks } = run;
    if (looks !== null) for (let i = 0; i < looks.length; i++) looks[i] = undefined;
    // A cascade that a choice interrupted brings its own memories, unless it was guessed from a view.
    if (run.memories?.length) run.spareMemories = null;
    else {
      const watchers = watchersOf(run);
      const memories = run.spareMemories ?? new Array(watchers.length);
      for (let i = 0; i < watchers.length; i++) memories[i] = watchers[i].remember(run.match.state, memories[i]);
      run.memories = run.spareMemories = memories;
    }
    for (const task of run.agenda) if (task.kind === "watch" && task.job === null) awaitLook(run, task);
  },

  hear(run, event) {
    // Setup emits before there is a grid.
    if (run.memories === null) return;
    const watchers = watchersOf(run);
    for (let i = 0; i < watchers.length; i++) watchers[i].hear?.(event, run.memories[i]);
  },

  afterStep(run) {
    for (let watcher = 0; watcher < run.compiled.watchers.length; watcher++) {
      if (!run.looks?.[watcher]) look(run, watcher, run.from, false);
    }
  },

  perform(run, task) {
    const { job, watcher, from } = task;
    if (job === null) {
      const first = run.agenda.length;
      look(run, watcher, from, true);
      scheduleFrom(run, first);
      return;
    }
    const rule = watchersOf(run)[watcher];
    const memory = run.memories?.[watcher];
    run.enter("pattern", job.rule);
    const work = rule.ready(run.match.state, job, memory);
    if (work === null || !admit(run, task, job.rule)) return;
    if (run.recorder !== null) run.recorder.open("pattern", job.rule, from.cause).rule = job.rule;
    openStep(run, from.depth + 1, 0, -1, null);
    // The cause of the next batch is the last job of this one that ran.
    const next = run.looks?.[watcher];
    if (next) next.from = run.from;
    rule.run(run.match.state, work, run.ctx, memory);
    closeStep(run);
  },
};

/** Asks a watcher what has changed, and pushes its jobs onto the agenda, followed by its next look. */
function look(run: Run, watcher: number, from: Lineage, again: boolean): void {
  const rule = watchersOf(run)[watcher];
  run.enter("patterns", rule.id);
  const jobs = rule.notice(run.match.state, run.memories?.[watcher], again, run.recorder !== null);
  if (run.looks) run.looks[watcher] = undefined;
  if (jobs === null) return;
  if (!Array.isArray(jobs)) halt(run, from.cause, jobs.loop);
  else {
    for (let i = 0; i < jobs.length; i++) run.agenda.push({ kind: "watch", from, watcher, job: jobs[i] });
    const next: Watch = { kind: "watch", from, watcher, job: null };
    run.agenda.push(next);
    awaitLook(run, next);
  }
}

/** Notes that a watcher's next look is on the agenda, so that it need not look before then. */
function awaitLook(run: Run, next: Watch): void {
  run.looks ??= [];
  run.looks[next.watcher] = next;
}
