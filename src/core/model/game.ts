import type { Random } from "../random/random.ts";
import type { Context, SetupContext } from "./context.ts";
import type { Action, GameEvent, Seat } from "./match.ts";
import type { ActionRule, ChoiceRule, Replacer, Trigger, Watcher } from "./rules.ts";
import type { Script } from "./script.ts";

/** The part of the Standard Schema interface that the engine calls: zod, Valibot and ArkType fit. */
export interface OptionsSchema<Input = unknown, Output = Input> {
  readonly "~standard": {
    readonly validate: (value: unknown) => Validated<Output> | Promise<Validated<Output>>;
    readonly types?: { readonly input: Input; readonly output: Output } | undefined;
  };
}

type Validated<Output> =
  { readonly value: Output; readonly issues?: undefined } | { readonly issues: readonly Issue[] };

interface Issue {
  readonly message: string;
  readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[] | undefined;
}

export interface PhaseRule<ActionType extends string = string, Phase extends string = string> {
  /** The actions that are legal in this phase. By default all. */
  readonly actions?: readonly ActionType[];
  readonly simultaneous?: boolean;
  /** Where `endPhase()` leads. */
  readonly next?: Phase;
}

export interface CascadeSettings {
  /** "depth-first" by default. */
  readonly order?: "depth-first" | "queue";
  /** 20 by default. */
  readonly maxDepth?: number;
  /** 1000 by default. */
  readonly maxSteps?: number;
}

/** The fields of a game whose types do not depend on its actions. */
export interface GameBasics<State = unknown, View = unknown> {
  readonly id: string;
  /** Raise it whenever old records would replay differently. */
  readonly version: number;
  readonly title?: string;
  readonly seats: { readonly min: number; readonly max: number };
  readonly cascade?: CascadeSettings;
  /** Every seat acts in each turn, until it calls `endTurn`. A phase may say otherwise. */
  readonly simultaneous?: boolean;
  /** Whether a seat may take back its actions: within its "turn", or while they are the "last" taken. */
  readonly undo?: "turn" | "last";
  /** Seats for which this gives the same number win together. */
  team?(seat: Seat, seats: number): number;
  /** What a seat, or a spectator (null), may see. Left out, the state is public. */
  view?(state: State, seat: Seat | null): View;
  /** How well a seat stands, for bots. Higher is better, on any scale. */
  evaluate?(state: State, seat: Seat): number;
  /** Equal for equal positions and for no others, for bots' tables. */
  key?(state: State): string | number;
  /** More for a model to learn from, worked out from a seat's view: JSON of the same shape each time. */
  features?(view: View, seat: Seat): unknown;
  /** Loads the parsed file of a trained model, with which the bot `hard` searches. */
  readonly model?: (() => Promise<unknown>) | undefined;
}

/** The types that `rules.game` infers. */
export interface GameTypes {
  state: unknown;
  event: GameEvent;
  action: Action;
  view: unknown;
  viewEvent: GameEvent;
  options: unknown;
}

/** A game is a plain object. `Game` with no type argument is any game. */
export interface Game<T extends GameTypes = GameTypes> extends GameBasics<T["state"], T["view"]> {
  readonly options?: OptionsSchema;
  setup(ctx: SetupContext): T["state"];
  readonly actions: Readonly<Record<string, ActionRule | ChoiceRule>>;
  readonly triggers?: readonly Trigger[];
  readonly replacers?: readonly Replacer[];
  readonly scripts?: Readonly<Record<string, Script>>;
  onTimeout?(state: T["state"], seat: Seat): Action;
  readonly patterns?: readonly Watcher[];
  readonly phases?: Readonly<Record<string, PhaseRule>>;
  tidy?(state: T["state"], ctx: Context): void;
  viewEvent?(event: T["event"], seat: Seat | null): T["viewEvent"] | null | undefined;
  sample?(view: T["view"], seat: Seat | null, random: Random): T["state"];
  /** Set by `strict`. */
  readonly inspect?: { of(state: unknown): void }["of"];
  /** Never set: it carries the types. */
  readonly "~types"?: T;
}

type TypesOf<G extends Game> = NonNullable<G["~types"]>;

export type StateOf<G extends Game> = TypesOf<G>["state"];
export type EventOf<G extends Game> = TypesOf<G>["event"];
export type ActionOf<G extends Game> = TypesOf<G>["action"];
export type ViewOf<G extends Game> = TypesOf<G>["view"];
export type ViewEventOf<G extends Game> = TypesOf<G>["viewEvent"];
export type OptionsOf<G extends Game> = TypesOf<G>["options"];
