// Looks up updates and steps in a history, which need not begin at version 0.
import type { Step } from "knockon";
import type { Position, Update } from "knockon/client";

export function updateAt(history: readonly Update[], version: number): Update | undefined {
  return history[version - history[0].version];
}

export function stepBefore(history: readonly Update[], { version, index }: Position): Step | undefined {
  return updateAt(history, version)?.steps[index - 1] ?? updateAt(history, version - 1)?.steps.at(-1);
}
