import type { EventOfType, GameEvent, Step } from "knockon";

/** The first event of a type in a step. */
export function eventIn<Event extends GameEvent, Type extends Event["type"]>(
  step: Step<unknown, Event> | null | undefined,
  type: Type,
): EventOfType<Event, Type> | undefined {
  return step?.events.find((event) => event.type === type) as EventOfType<Event, Type> | undefined;
}
