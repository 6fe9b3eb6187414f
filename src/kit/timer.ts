import type { Context, GameEvent, Reactor, Trigger } from "knockon";

/** A delayed or expiring effect. It lives in the state, so views, samples and boards see it like anything else. */
export interface Countdown extends Reactor {
  /** How many more events it waits for. */
  left: number;
}

export interface TimerRule<
  State = unknown,
  Event = GameEvent,
  Heard = GameEvent,
  Item extends Countdown = Countdown,
  Phase extends string = string,
> extends Pick<
    Trigger<State, Event, Heard, Item, unknown, Phase>,
    "id" | "on" | "when" | "during" | "label" | "public"
  > {
  /** The list in the state that holds the countdowns. */
  list(state: State): Item[];
  /** What happens at zero, once the countdown has left the list. One that only expires needs none. */
  effect?(state: State, item: Item, ctx: Context<Event, Phase>): void;
}

export function timer({ list, effect, ...rest }: TimerRule): Trigger<unknown, GameEvent, GameEvent, Countdown> {
  return {
    ...rest,
    guard: "none",
    reactors: (state) => list(state),
    effect(state, _event, item, ctx) {
      if (--item.left > 0) return;
      const items = list(state);
      items.splice(items.indexOf(item), 1);
      effect?.(state, item, ctx);
    },
  };
}
