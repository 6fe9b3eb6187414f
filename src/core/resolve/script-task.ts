// A script as data: its name, its argument and its results so far. It is never changed in place, so clones share it.
import type { Boxed, ScriptTask } from "../model/engine-state.ts";
import { misuse } from "../model/result.ts";
import type { Run } from "./run.ts";

const CHUNK = 64;

export const box = (run: Run, value: unknown, name: string): Boxed =>
  value === undefined ? [] : [run.keep(value, name)];

export function makeScriptTask(run: Run, script: object, argument: unknown): ScriptTask {
  const name =
    run.compiled.scripts.get(script) ?? misuse("run needs a rules.script that is listed in the game's scripts.");
  // With no guard and no emitter, each of the script's steps is heard afresh, as an action's is.
  const from = { ...run.from, guard: 0, emitter: -1, emitterId: null };
  return { kind: "script", from, call: { name, argument: box(run, argument, "argument") }, earlier: [], recent: [] };
}

export function withResult(task: ScriptTask, result: Boxed): ScriptTask {
  if (task.recent.length < CHUNK) return { ...task, recent: [...task.recent, result] };
  return { ...task, earlier: [...task.earlier, task.recent], recent: [result] };
}

export const resultCount = ({ earlier, recent }: ScriptTask): number => earlier.length * CHUNK + recent.length;

export function resultAt({ earlier, recent }: ScriptTask, index: number): Boxed {
  return (earlier[Math.floor(index / CHUNK)] ?? recent)[index % CHUNK];
}
