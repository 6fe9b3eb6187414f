import type { RandomState } from "../random/random.ts";

/** Seats count from 0. */
export type Seat = number;

export type Id = string | number;

export interface Action<Type extends string = string, Input = unknown> {
  readonly type: Type;
  readonly input: Input;
}

export interface GameEvent {
  readonly type: string;
  /** The reactor that the event is about. It hears the event before all others. */
  readonly subject?: Id;
  /** What caused the event. Left out, it is the emitting trigger's reactor or, failing that, "system". */
  readonly source?: Id;
}

/** What the engine itself emits. Triggers hear these, but no step lists them. */
export type EngineEvent<Phase extends string = string> =
  | { type: "matchStarted" }
  | { type: "turnStarted"; seat: Seat }
  | { type: "turnEnded"; seat: Seat }
  | { type: "phaseStarted"; phase: Phase }
  | { type: "phaseEnded"; phase: Phase }
  | { type: "seatEliminated"; seat: Seat };

/** No winners is a draw. */
export interface Outcome {
  readonly winners: readonly Seat[];
  readonly scores?: readonly number[];
}

/** A question that holds up a cascade until `seat` answers with an action of this `type`. */
export interface OpenChoice {
  readonly seat: Seat;
  readonly type: string;
  readonly about: unknown;
}

/** What every seat knows of a match, whatever the game hides. */
export interface Flow {
  readonly seats: number;
  /** The seats that may act now. None once the match is over. */
  readonly active: readonly Seat[];
  readonly outcome: Outcome | null;
  /** Whose turn it is. In a simultaneous turn, the seat that leads it. */
  readonly current: Seat;
  /** Counts turns from 1. */
  readonly turn: number;
  readonly phase: string | null;
  readonly eliminated: readonly Seat[];
  readonly choice: OpenChoice | null;
}

/** A match is plain JSON at every point. It holds every secret: show `viewFor` to players. */
export interface Match<State = unknown> extends Flow {
  readonly state: State;
  /** The engine's own. Store it with the match, and do not read it. */
  readonly engine: unknown;
}

export interface Step<State = unknown, Event = GameEvent> {
  readonly type: "setup" | "action" | "trigger" | "pattern" | "halt";
  readonly label: string;
  readonly depth: number;
  /** The index, in the same list, of the step that set this one off. */
  readonly cause: number | null;
  readonly events: readonly Event[];
  readonly stateAfter: State;
  /** Action steps: who acted, and how. */
  readonly seat?: Seat;
  readonly action?: Action;
  /** Trigger steps. */
  readonly trigger?: string;
  readonly reactor?: Id;
  readonly source?: Id;
  /** Pattern steps: the rule that fired. The answer to an optional trigger: that trigger. */
  readonly rule?: string;
  /** Halt steps: the rules in the loop. */
  readonly rules?: readonly string[];
}

/** A match, and the steps that have just led to it. */
export interface Played<State = unknown, Event = GameEvent> {
  readonly match: Match<State>;
  readonly steps: readonly Step<State, Event>[];
}

/** Changes to the plain clockwise order of turns. */
export interface TurnOrder {
  readonly direction: number;
  readonly extra: readonly Seat[];
  readonly skips: readonly Seat[];
}

/** How often a limited rule has been used, until when that counts, and who knows of it. */
export interface Use {
  readonly count: number;
  readonly per: string;
  readonly knownTo: Seat | "all" | null;
}

/** `Match.engine`. Only `random` is changed in place, so a shallow copy shares the rest safely. */
export interface Books {
  random: RandomState;
  order: TurnOrder;
  uses: Readonly<Record<string, Use>>;
  paused: Paused | null;
}

/** A match as the engine works on it. */
export type LiveMatch = { -readonly [Key in keyof Flow]: Flow[Key] } & { state: unknown; engine: Books };

/** What the firings of one step inherit from it. */
export interface Lineage {
  cause: number | null;
  depth: number;
  /** The pair guard that they share. 0 where each event opens its own. */
  guard: number;
  /** The trigger and reactor whose effect is running. -1 and null outside one. */
  emitter: number;
  emitterId: Id | null;
}

export interface Firing {
  readonly kind: "firing";
  readonly from: Lineage;
  readonly trigger: number;
  readonly reactor: Id | null;
  /** For a trigger with `each`: which of the items, and the item. Otherwise 0 and null. */
  readonly place: number;
  readonly item: unknown;
  readonly event: GameEvent;
  readonly guard: number;
}

export interface Question extends OpenChoice {
  readonly kind: "question";
  readonly from: Lineage;
}

/** One piece of a watcher's work or, with no `job`, its look at what a batch of them has changed. */
export interface Watch {
  readonly kind: "watch";
  from: Lineage;
  readonly watcher: number;
  readonly job: { readonly rule: string } | null;
}

/** An entry of the agenda. */
export type Task = Firing | Question | Watch;

/** The flow calls that take effect once the agenda is empty. */
export interface Pending {
  due: number;
  nextSeat: Seat | null;
  nextPhase: string | null;
}

/** A cascade that waits for the answer to a choice. */
export interface Paused {
  readonly task: Firing | Question;
  readonly agenda: readonly Task[];
  readonly fired: readonly string[];
  readonly guards: number;
  readonly firings: number;
  readonly halted: boolean;
  readonly memories: readonly unknown[];
  readonly lead: Seat;
  readonly acting: boolean;
  readonly active: readonly Seat[];
  readonly pending: Pending;
}
