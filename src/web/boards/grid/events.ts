import type { EventOfType, GameEvent, Step } from "knockon";

export function eventIn<Event extends GameEvent, Type extends Event["type"]>(
  step: Step<unknown, Event> | null | undefined,
  type: Type,
): EventOfType<Event, Type> | undefined {
  return step?.events.find((event) => event.type === type) as EventOfType<Event, Type> | undefined;
}

export const ARROWS: Readonly<Record<string, readonly [down: number, across: number] | undefined>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};
