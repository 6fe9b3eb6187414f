// Notes why triggers did not fire. Only `explain` makes a log, so other programs do not load its code.
import { copy } from "../json/json.ts";
import type { GameEvent, Id } from "../model/match.ts";

export type MissReason =
  | "not-heard"
  | "other-phase"
  | "no-reactor"
  | "condition"
  | "gone"
  | "own-event"
  | "pair-guard"
  | "limit"
  | "too-deep"
  | "dropped"
  | "waiting";

/** One time that a trigger did not fire. */
export interface Miss {
  readonly trigger: string;
  readonly reactor: Id | null;
  /** The type of the event. */
  readonly event: string;
  readonly reason: MissReason;
}

/** What a miss was about. */
export interface MissPlace {
  /** The event that was heard, or null if none was. */
  readonly event: GameEvent | null;
  /** The index of the step that emitted it. Null for the engine's own events, and for those of an earlier action. */
  readonly step: number | null;
}

export type PlacedMiss = readonly [Miss, MissPlace];

export class MissLog {
  readonly heard: PlacedMiss[] = [];
  private readonly emitters = new Map<GameEvent, number>();

  /** Notes which step emitted the event that triggers are about to hear. */
  emitted(event: GameEvent, step: number): void {
    this.emitters.set(event, step);
  }

  /** A firing knows the `step` of its event. Without one, `event` must be the very object that `emitted` got. */
  add(trigger: string, reactor: Id | null, event: GameEvent, reason: MissReason, step?: number | null): void {
    this.heard.push([
      { trigger, reactor, event: event.type, reason },
      { event: copy(event), step: step ?? this.emitters.get(event) ?? null },
    ]);
  }
}
