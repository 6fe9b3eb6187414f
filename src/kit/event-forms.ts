import type { EventOfType, GameEvent, Seat } from "knockon";
import { asList, type Tree, type TypeOf } from "../core/internal.ts";

/** Who sees an event: everybody, nobody, or some seats, while the others see it without `hide`, or not at all. */
export type EventForm<Event = Tree> =
  | "public"
  | "hidden"
  | { seenBy(event: Event): Seat | readonly Seat[]; readonly hide?: readonly Exclude<keyof Event, "type">[] };

export type EventForms<Event> = { readonly [Type in TypeOf<Event>]: EventForm<EventOfType<Event, Type>> };

/** The events that a viewer may get: a field that is hidden from some is optional. */
export type SeenEvent<Event, Forms> = Event extends { type: infer Type extends keyof Forms }
  ? Forms[Type] extends "hidden"
    ? never
    : Forms[Type] extends { hide: readonly (infer Key extends keyof Event)[] }
      ? Omit<Event, Key> & Partial<Pick<Event, Key>>
      : Event
  : never;

export function eventForms(
  forms: Readonly<Record<string, EventForm<GameEvent>>>,
): (event: GameEvent, seat: Seat | null) => object | null {
  return (event, seat) => {
    const form = Object.hasOwn(forms, event.type) ? forms[event.type] : "hidden";
    if (typeof form === "string") return form === "public" ? event : null;
    if (asList<Seat | null>(form.seenBy(event)).includes(seat)) return event;
    const hide: readonly string[] | undefined = form.hide;
    return hide ? Object.fromEntries(Object.entries(event).filter(([key]) => !hide.includes(key))) : null;
  };
}
