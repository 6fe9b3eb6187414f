import type { GameEvent, Rulebook, Seat, Trigger } from "knockon";
import type { Hearable, Heard } from "../core/internal.ts";
import { type Aura, derived } from "./aura.ts";
import { type EventForms, eventForms, type SeenEvent } from "./event-forms.ts";
import { type Countdown, type TimerRule, timer } from "./timer.ts";
import type {
  CardOf,
  CountedView,
  CountedZones,
  ListedZones,
  Secrets,
  ZoneAccess,
  ZoneKind,
  ZoneRules,
  ZoneView,
} from "./zone-types.ts";
import { zones } from "./zones.ts";

/** Helpers for common parts of a game. They return plain triggers and functions, which an author could also write. */
export interface Kit<State, Event extends GameEvent, Phase extends string> {
  /** A trigger that counts down the items of a list in the state, for delayed and expiring effects. */
  timer<Type extends Hearable<Event>, Item extends Countdown>(
    rule: TimerRule<State, Event, Heard<Event, Phase, Type>, Item, Phase> & { readonly on: Type | readonly Type[] },
  ): Trigger<State, Event, Heard<Event, Phase, Type>, Item, undefined, Phase> & { readonly optional?: false };

  aura<Target, Source, Value = number>(rule: Aura<State, Target, Value, Source>): Aura<State, Target, Value>;

  /** A function that gives `base`, changed by each aura in turn. */
  derived<Target, Value>(
    base: (state: State, target: Target) => Value,
    auras: readonly Aura<State, NoInfer<Target>, NoInfer<Value>>[],
  ): (state: State, target: Target) => Value;

  /** `view` and `sample` for cards in zones that every seat could count, such as a deck that grows. */
  zones<const Zones extends { readonly [Key in keyof State]?: ZoneAccess }, const PerSeat extends boolean = false>(
    rule: CountedZones<State, Zones, PerSeat>,
  ): Secrets<State, CountedView<State, Zones, PerSeat>>;
  /** `view` and `sample` for cards in zones, with what each seat knows of the hidden ones. */
  zones<const Zones extends { readonly [Key in keyof State]?: ZoneAccess }>(
    rule: ListedZones<State, Zones>,
  ): Secrets<State, ZoneView<State, Zones>>;
  /** `view` and `sample` for a game whose secrets are cards in zones. Spread it into the game. */
  zones<const Zones extends { readonly [Key in keyof State]?: ZoneKind }>(
    rule: ZoneRules<ZoneView<State, Zones>, Zones, CardOf<State, Zones>>,
  ): Secrets<State, ZoneView<State, Zones>>;

  /** A `viewEvent` from a table that says who sees each type of event. */
  eventForms<const Forms extends EventForms<Event>>(
    forms: Forms,
  ): (event: Event, seat: Seat | null) => SeenEvent<Event, Forms> | null;
}

const helpers: Record<keyof Kit<unknown, GameEvent, string>, unknown> = {
  timer,
  aura: (rule: Aura) => rule,
  derived,
  zones,
  eventForms,
};

/** The kit, with the types of a game's rulebook. */
export function kitFor<State, Event extends GameEvent, Phase extends string>(
  _rules: Rulebook<State, Event, Phase>,
): Kit<State, Event, Phase> {
  return helpers as Kit<State, Event, Phase>;
}
