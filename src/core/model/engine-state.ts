// What the engine keeps in `Match.engine`. It is JSON, and servers store it, so a new field must be optional.
import type { RandomState } from "../random/random.ts";
import type { Flow, GameEvent, Id, OpenChoice, Seat } from "./match.ts";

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
export interface EngineState {
  random: RandomState;
  order: TurnOrder;
  uses: Readonly<Record<string, Use>>;
  paused: Paused | null;
}

/** A match as the engine works on it. */
export type LiveMatch = { -readonly [Key in keyof Flow]: Flow[Key] } & { state: unknown; engine: EngineState };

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
