// The types of the rules that an author writes: actions, choices, triggers and replacers.
import type { Random } from "../random/random.ts";
import type { Context } from "./context.ts";
import type { Form } from "./form.ts";
import type { GameEvent, Id, Seat, Step } from "./match.ts";

// Rules are declared with method syntax, so that any game's rule fits these types' defaults.

/** Whatever a trigger fires for: a unit, a card, a seat. */
export interface Reactor {
  readonly id: Id;
  readonly owner?: Seat | null;
  readonly position?: number;
}

/** The count starts again with each turn, phase or round of the table, never, or at each event of a type. */
export interface Limit<Type extends string = string> {
  /** 1 by default. */
  readonly times?: number;
  readonly per: "turn" | "phase" | "round" | "match" | Type;
}

export interface Visible<State = unknown, Event = GameEvent> {
  /** In a game with `view`: whether others may see this rule's steps by name, or who may. "type" names an action, without its input. */
  readonly public?: boolean | "type" | { is(step: Step<State, Event>, viewer: Seat | null): boolean }["is"];
}

export interface ActionRule<State = unknown, Event = GameEvent, Input = unknown, Phase extends string = string>
  extends Visible<State, Event> {
  /** Every legal input. Left out, the action is always legal and its input is null. */
  choices?(state: State, seat: Seat): readonly Input[];
  /** In place of `choices`: a form that describes the legal inputs, or null if there is none now. */
  input?(state: State, seat: Seat): Form<Input> | null;
  /** The last word on an input that `choices` or the form allows: the reason, for the player, why it is not legal. */
  refuse?(state: State, input: NoInfer<Input>, seat: Seat): string | undefined;
  /** Open to every seat that is still in and has an input for it, whoever's turn it is. */
  readonly anytime?: boolean;
  apply(state: State, input: Input, ctx: Context<Event, Phase>): void;
  /** The step's label, from the state before it. By default the action's type. */
  label?: string | { of(state: State, input: Input, seat: Seat): string }["of"];
  /** Counted for each seat. */
  readonly limit?: Limit<TypeOf<Event>>;
  /** A shortcut for long lists: whether `choices` has this input, which a stranger may have sent. */
  allows?(state: State, input: unknown, seat: Seat): boolean;
  /** A shortcut for long lists: one of `choices` at random, or undefined if there is none. */
  pick?(state: State, seat: Seat, random: Random): Input | undefined;
}

/** An action that is legal only in answer to `ctx.ask`. The seat asked sees `about`; if public, all do. */
export interface ChoiceRule<
  State = unknown,
  Event = GameEvent,
  Input = unknown,
  About = unknown,
  Phase extends string = string,
> {
  readonly asked: true;
  choices(state: State, seat: Seat, about: About): readonly Input[];
  apply(state: State, input: Input, ctx: Context<Event, Phase>, about: About): void;
  label?: string | { of(state: State, input: Input, seat: Seat, about: About): string }["of"];
  readonly public?: Visible<State, Event>["public"];
  /** Passes over the question when it has no options. Otherwise that is an error. */
  readonly skipIfEmpty?: boolean;
  input?(state: State, seat: Seat, about: About): Form<Input> | null;
  refuse?(state: State, input: NoInfer<Input>, seat: Seat, about: About): string | undefined;
  allows?(state: State, input: unknown, seat: Seat, about: About): boolean;
  pick?(state: State, seat: Seat, random: Random, about: About): NoInfer<Input> | undefined;
  /** After this time, the server or local play answers with `otherwise`. */
  readonly withinMs?: number;
  otherwise?(state: State, seat: Seat, about: About): NoInfer<Input>;
}

/** What `rules.choice` takes: `choices` or `input`, and an `apply` only if the answer itself changes something. */
export type ChoiceDefinition<State, Event, Input, About, Phase extends string> = Partial<
  Omit<ChoiceRule<State, Event, Input, About, Phase>, "asked">
> &
  ({ readonly choices: unknown } | { readonly input: unknown });

/** What triggers and replacers have in common: whom an event concerns. */
export interface Listener<State = unknown, Heard = GameEvent, R = Reactor | undefined, Phase extends string = string> {
  readonly id: string;
  readonly on: string | readonly string[];
  /** Who reacts now. Left out, the rule belongs to the game and fires once. */
  reactors?(state: State, event: Heard): readonly R[];
  /** A shortcut for long lists: the one of `reactors` that has this id, if any. */
  find?(state: State, event: Heard, id: Id): R | undefined;
  /** A condition, checked when the event is heard and again when the rule's turn comes. */
  when?(state: State, event: Heard, reactor: R): boolean;
  /** Listens in these phases only. */
  readonly during?: Phase | readonly Phase[];
  /** Counted for each reactor. */
  readonly limit?: Limit;
}

export interface Trigger<
  State = unknown,
  Event = GameEvent,
  Heard = GameEvent,
  R = Reactor | undefined,
  Item = unknown,
  Phase extends string = string,
> extends Listener<State, Heard, R, Phase>,
    Visible<State, Event> {
  /** Fires once for each of these items, as they were when the event was heard, not once for the event. */
  each?(state: State, event: Heard, reactor: R): readonly Item[];
  effect(state: State, event: Heard, reactor: R, ctx: Context<Event, Phase>, item: Item): void;
  readonly guard?: "pair" | "none";
  /** The step's label, from the state before it. By default the trigger's id. */
  label?: string | { of(state: State, event: Heard, reactor: R, item: Item): string }["of"];
  /** "You may": the reactor's owner answers `{ type: "@may", input: true | false }` first. */
  readonly optional?: boolean;
}

export interface Replacer<
  State = unknown,
  Event = GameEvent,
  Heard = GameEvent,
  R = Reactor | undefined,
  Phase extends string = string,
> extends Listener<State, Heard, R, Phase> {
  /** In a game with `view`: whether every seat knows how much of its `limit` is spent. */
  readonly public?: boolean;
  /** What happens instead, of the same type, or null to prevent it. */
  replace(state: State, event: Heard, reactor: R, ctx: Context<Event, Phase>): Heard | null;
}

/** What turns changes of the state into `pattern` steps. `gridPatterns` of `knockon/patterns` makes one. */
export interface Watcher<State = unknown, Event = GameEvent> extends Visible<State, Event> {
  readonly id: string;
  /** The ids of its rules, so that the lab can tell which never fire. */
  rules(state: State): readonly string[];
  /** The engine's own. */
  readonly "~driver": unknown;
}

export type TypeOf<Event> = Event extends { type: infer Type extends string } ? Type : never;
