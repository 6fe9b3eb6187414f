// A step's `cause` is an index into its own action's steps. When a choice interrupts a cascade, the rest of it comes
// with the answer, and its causes lie in earlier actions. This finds them there by the event that each trigger heard.
import type { Game, Step } from "knockon";
import type { Position, Update } from "knockon/client";
import { updateAt } from "./positions.ts";

/** Where the step is that set off a trigger, if a choice came between the two. */
export function causeBeforeChoice(game: Game, history: readonly Update[], at: Position): Position | undefined {
  const { steps } = updateAt(history, at.version) as Update;
  const { trigger, cause, source } = steps[at.index];
  if (trigger === undefined || !(cause === null || (cause === 0 && steps[0].rule === trigger))) return undefined;
  const heard: unknown[] = [game.triggers?.find(({ id }) => id === trigger)?.on].flat();
  const emitsIt = (step: Step): boolean =>
    step.events.some((event) => heard.includes(event.type) && (event.source ?? step.reactor ?? "system") === source);
  for (let version = at.version - 1; updateAt(history, version)?.situation.choice; version--) {
    const index = updateAt(history, version)?.steps.findIndex(emitsIt) ?? -1;
    if (index >= 0) return { version, index };
  }
  return undefined;
}
