// Runs scripts. A generator cannot be stored or cloned, so the match keeps each result that a script has been given.
// A run that lacks the generator makes a new one and feeds it those results, without running any step again.
import { copy, quote } from "../json/json.ts";
import type { Context } from "../model/context.ts";
import type { Boxed, ScriptTask } from "../model/engine-state.ts";
import type { Seat } from "../model/match.ts";
import { misuse } from "../model/result.ts";
import type { Scripted, ScriptFlow } from "../model/script.ts";
import { admit, halt, scheduleFirst } from "./agenda.ts";
import { makeQuestion, makeQuestionForAll } from "./question.ts";
import { type Run, withoutCause } from "./run.ts";
import { box, resultAt, resultCount, withResult } from "./script-task.ts";
import { closeStep, openStep } from "./step.ts";

/** A script may read, or pass over questions, this many times for each step that the cascade allows. */
const READS_PER_STEP = 100;

type Request =
  | { kind: "ask"; choice: object; seat: Seat; about: unknown }
  | { kind: "ask"; choice: object; seats: readonly Seat[]; about: unknown }
  | { kind: "step"; label: string; change(state: unknown, ctx: Context): unknown }
  | { kind: "read"; look(state: unknown, table: object): unknown };

export interface LiveScript {
  readonly generator: Scripted<unknown>;
  /** What it has yielded last, and how many results it has had. */
  last: IteratorResult<unknown>;
  given: number;
  /** Calls of `flow` that it has made and not run, which shows a forgotten `yield*`. */
  readonly calls: { unused: number };
}

function startScript(run: Run, { call }: ScriptTask): LiveScript {
  const calls = { unused: 0 };
  function* send(request: Request): Scripted<unknown> {
    calls.unused--;
    const result = yield request;
    return "seats" in request ? (result as Boxed[]).map(([answer]) => answer) : result;
  }
  const request = (made: Request): Scripted<unknown> => {
    calls.unused++;
    return send(made);
  };
  const flow = {
    ask: (choice: object, seat: Seat, about: unknown) => request({ kind: "ask", choice, seat, about }),
    askAll: (choice: object, seats: Seat[], about: unknown) => request({ kind: "ask", choice, seats, about }),
    step: (label: string, change: () => unknown) => request({ kind: "step", label, change }),
    read: (look: () => unknown) => request({ kind: "read", look }),
  };
  const script = run.compiled.game.scripts?.[call.name] ?? misuse("the game has no such script.");
  const generator = script.run(flow as unknown as ScriptFlow, copy(call.argument[0]));
  if (typeof generator?.[Symbol.iterator] !== "function")
    misuse("run must be a generator, *run(flow) {}, and not async.");
  return { generator, last: generator.next(), given: 0, calls };
}

/** Gives a script the results that it has not had. Returns what it wants next, or null once it has ended. */
function nextRequest(run: Run, task: ScriptTask): Request | null {
  run.scripts ??= new WeakMap();
  const live = run.scripts.get(task.call) ?? startScript(run, task);
  run.scripts.set(task.call, live);
  for (const count = resultCount(task); live.given < count; live.given++) {
    if (live.last.done)
      misuse("it took another path when it was run again. It may look at the match only through flow.");
    live.last = live.generator.next(copy(resultAt(task, live.given)[0]));
  }
  const request = live.last.value as Request;
  if (live.last.done ? live.calls.unused > 0 : typeof request?.kind !== "string") {
    misuse("each call of flow needs yield* before it.");
  }
  return live.last.done ? null : request;
}

/** Runs a script up to its next step or question, and puts the rest of it back on the agenda. */
export function performScript(run: Run, script: ScriptTask): void {
  const { from } = script;
  const { name } = script.call;
  run.enter("script", name);
  let task = script;
  for (let request = nextRequest(run, task); request !== null; request = nextRequest(run, task)) {
    if (request.kind === "step") {
      if (admit(run, task, name)) runStep(run, task, request);
      return;
    }
    if (++run.reads > (run.compiled.maxSteps + 1) * READS_PER_STEP) {
      halt(run, from.cause, name);
      return;
    }
    if (request.kind === "ask") {
      const question =
        "seats" in request
          ? makeQuestionForAll(run, from, request.choice, request.seats, request.about)
          : makeQuestion(run, from, request.choice, request.seat, request.about);
      scheduleFirst(run, { ...question, script: withoutCause(task) });
      return;
    }
    const { seats, turn, phase, eliminated, state } = run.match;
    const seen = request.look(state, { seat: run.seat, seats, turn, phase, eliminated });
    task = withResult(task, box(run, seen, "the result of flow.read"));
  }
}

function runStep(run: Run, task: ScriptTask, { label, change }: Request & { kind: "step" }): void {
  const { from, call } = task;
  if (typeof label !== "string" || typeof change !== "function") {
    misuse(`flow.step needs a label and a function, and got ${quote(label)} for the label.`);
  }
  if (run.recorder !== null) {
    const step = run.recorder.open("trigger", label, from.cause);
    step.rule = step.script = call.name;
  }
  openStep(run, from.depth + 1, 0, -1, null);
  const result = change(run.match.state, run.ctx);
  scheduleFirst(run, withResult(task, box(run, result, `the result of step "${label}"`)));
  closeStep(run);
}
