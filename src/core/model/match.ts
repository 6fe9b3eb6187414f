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
  /** The seats that the match waits for. None once the match is over. */
  readonly active: readonly Seat[];
  readonly outcome: Outcome | null;
  /** Whose turn it is. In a simultaneous turn, the seat that leads it. */
  readonly current: Seat;
  /** Counts turns from 1. */
  readonly turn: number;
  readonly phase: string | null;
  readonly eliminated: readonly Seat[];
  /** The oldest open question. In a situation, the seat's own if it has one. */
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
  /** Pattern steps and a script's: the rule that ran. The answer to an optional trigger: that trigger. */
  readonly rule?: string;
  /** The steps of a script, whose type is "trigger": its name. */
  readonly script?: string;
  /** Halt steps: the rules in the loop. */
  readonly rules?: readonly string[];
}

/** A match, and the steps that have just led to it. */
export interface Played<State = unknown, Event = GameEvent> {
  readonly match: Match<State>;
  readonly steps: readonly Step<State, Event>[];
}
