// `rulebook`: the functions with which an author writes a game. Nearly all of this file is type inference.
import type { Context, EventOfType, SetupContext } from "../model/context.ts";
import type { Game, GameBasics, OptionsSchema, PhaseRule } from "../model/game.ts";
import type { Action, EngineEvent, GameEvent, Seat } from "../model/match.ts";
import type {
  ActionRule,
  ChoiceDefinition,
  ChoiceRule,
  Limit,
  Reactor,
  Replacer,
  Trigger,
  TypeOf,
  Watcher,
} from "../model/rules.ts";
import type { Script } from "../model/script.ts";
import { choicesOf, hasInput, withForm } from "../play/inputs.ts";
import { aboutFor, checkAction, legalActions, offeredTo } from "../play/legal.ts";
import type { Random } from "../random/random.ts";
import { compiledOf } from "./compile.ts";
import { ENGINE_REF, type EngineRef } from "./engine-ref.ts";

export type Heard<Event, Phase extends string, Type> = EventOfType<Event | EngineEvent<Phase>, Type> &
  Omit<GameEvent, "type">;

export type Hearable<Event> = TypeOf<Event | EngineEvent>;

interface Listening<Event, Type> {
  readonly on: Type | readonly Type[];
  readonly limit?: Limit<Hearable<Event>>;
}

type InputOf<Rule> = Rule extends { apply(state: never, input: infer Input, ...rest: never[]): void } ? Input : never;

/** The union of a game's actions, with the answer to "you may" if it has an optional trigger. */
export type ActionsOf<Actions, Optional> =
  | { [Type in keyof Actions & string]: Action<Type, InputOf<Actions[Type]>> }[keyof Actions & string]
  | (true extends Optional ? Action<"@may", boolean> : never);

export interface GameRules<State, Event, Phase extends string, Actions, View, ViewEvent, Input, Options, Optional>
  extends GameBasics<State, View> {
  /** Any Standard Schema. It checks the options given to `start`, and fills in their defaults. */
  readonly options?: OptionsSchema<Input, Options>;
  readonly setup: (ctx: SetupContext<Event, Options>) => State;
  readonly actions: Actions;
  readonly triggers?: readonly (Trigger<State, Event, GameEvent, Reactor | undefined, unknown, Phase> & {
    readonly optional?: Optional;
  })[];
  readonly replacers?: readonly Replacer<State, Event, GameEvent, Reactor | undefined, Phase>[];
  /** Every script that `ctx.run` may start, by name. */
  readonly scripts?: Readonly<Record<string, Script<State, Event, unknown, Phase>>>;
  /** What a clock with `onTimeout: "game"` plays for a seat whose time is up. */
  readonly onTimeout?: (state: State, seat: Seat) => NoInfer<ActionsOf<Actions, Optional>>;
  readonly patterns?: readonly Watcher<State, Event>[];
  /** The match begins in the first. */
  readonly phases?: Readonly<Record<Phase, PhaseRule<NoInfer<keyof Actions & string>, Phase>>>;
  /** Runs as each step closes, as a part of it, and again for as long as it emits events. */
  readonly tidy?: (state: State, ctx: Context<Event, Phase>) => void;
  /** The form in which a viewer sees an event, or null for none. */
  readonly viewEvent?: (event: Event, seat: Seat | null) => ViewEvent | null | undefined;
  /** One state that agrees with a view, for bots and previews. It must not change the view. */
  readonly sample?: (view: NoInfer<View>, seat: Seat | null, random: Random) => State;
}

/** Typed makers of one game's rules. Most only return what they are given. */
export interface Rulebook<State, Event extends GameEvent, Phase extends string> {
  action<Input = null>(rule: ActionRule<State, Event, Input, Phase>): NoInfer<ActionRule<State, Event, Input, Phase>>;

  /** An action that answers `ctx.ask`. Annotate `about` in `choices` to type what is asked about. */
  choice<Input, About = undefined, Skips extends boolean = false>(
    rule: ChoiceDefinition<State, Event, Input, About, Phase> & { readonly skipIfEmpty?: Skips },
  ): NoInfer<ChoiceRule<State, Event, Input, About, Phase> & { readonly skipIfEmpty?: Skips }>;
  /** The same, for a call that names its two types, from which `Skips` cannot be inferred. */
  choice<Input, About = undefined>(
    rule: Omit<ChoiceRule<State, Event, Input, About, Phase>, "asked">,
  ): NoInfer<ChoiceRule<State, Event, Input, About, Phase>>;

  /** An effect that is written as a generator. Annotate the second parameter of `run` to type its argument. */
  script<Argument = undefined>(
    script: Script<State, Event, Argument, Phase>,
  ): NoInfer<Script<State, Event, Argument, Phase>>;

  trigger<
    Type extends Hearable<Event>,
    R extends Reactor | undefined = undefined,
    Item = undefined,
    Optional extends boolean = false,
  >(
    rule: Trigger<State, Event, Heard<Event, Phase, Type>, R, Item, Phase> &
      Listening<Event, Type> & { readonly optional?: Optional },
  ): NoInfer<Trigger<State, Event, Heard<Event, Phase, Type>, R, Item, Phase> & { readonly optional?: Optional }>;

  replacer<Type extends TypeOf<Event>, R extends Reactor | undefined = undefined>(
    rule: Replacer<State, Event, Heard<Event, Phase, Type>, R, Phase> & Listening<Event, Type>,
  ): NoInfer<Replacer<State, Event, Heard<Event, Phase, Type>, R, Phase>>;

  /** Checks the whole, and throws a `KnockonError` with the code "bad-game" if it is ill-formed. */
  game<
    Actions extends Readonly<
      Record<string, ActionRule<State, Event, unknown, Phase> | ChoiceRule<State, Event, unknown, unknown, Phase>>
    >,
    View = State,
    ViewEvent extends GameEvent = Event,
    Input = unknown,
    Options = unknown,
    Optional extends boolean = false,
  >(
    game: GameRules<State, Event, Phase, Actions, View, ViewEvent, Input, Options, Optional>,
  ): Game<{
    state: State;
    event: Event;
    action: ActionsOf<Actions, Optional>;
    view: View;
    viewEvent: ViewEvent;
    options: Input;
  }>;
}

export const engineRef: EngineRef = {
  compiledOf,
  legalActions,
  offeredTo,
  aboutFor,
  checkAction,
  choicesOf,
  hasInput,
  withForm,
};

const same = <T>(rule: T): T => rule;

/** Where a game begins: its state, its events and, if it has any, the names of its phases. */
export function rulebook<State, Event extends GameEvent = never, Phase extends string = string>(): Rulebook<
  State,
  Event,
  Phase
> {
  const makers: Record<keyof Rulebook<State, Event, Phase>, unknown> = {
    action: same,
    choice: (rule: object) => ({ apply() {}, ...rule, asked: true }),
    script: same,
    trigger: same,
    replacer: same,
    game(game: Game) {
      compiledOf(game);
      Reflect.set(game, ENGINE_REF, engineRef);
      return game;
    },
  };
  // The interface only infers types; at run time every game's rules have the same few shapes.
  return makers as Rulebook<State, Event, Phase>;
}
