// Records the steps of one action, each with its events and a snapshot of the state. A simulation has no recorder.
import { copy } from "../json/json.ts";
import { checkedCopy } from "../json/validate.ts";
import type { LiveMatch } from "../model/engine-state.ts";
import type { Game } from "../model/game.ts";
import type { Action, GameEvent, Id, Seat, Step } from "../model/match.ts";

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

type OpenStep = { -readonly [Key in keyof Step]: Step[Key] } & { events: GameEvent[] };

/** Keeps the steps of one list. */
export class Recorder {
  steps: OpenStep[] = [];
  /** The latest snapshot. */
  state: unknown;
  /** Kept only for `explain`. */
  misses: PlacedMiss[] | null = null;
  private emitters: Map<GameEvent, number> | null = null;
  /** The first step by whose end randomness had been used. */
  chance = Number.POSITIVE_INFINITY;
  /** The action is from a log, which an earlier release may have written with fewer checks. */
  fromLog = false;
  /** False where only the steps are wanted, and not a match to play on from. */
  guessing = true;
  private readonly drawn: number;
  private readonly inspect: Game["inspect"];

  constructor(game: Game, before: LiveMatch) {
    this.state = before.state;
    this.drawn = before.engine.random.drawn;
    this.inspect = game.inspect;
  }

  open(type: Step["type"], label: string, cause: number | null): OpenStep {
    const root = this.steps.length === 0;
    const depth = root ? 0 : cause === null ? 1 : this.steps[cause].depth + 1;
    const step: OpenStep = { type, label, depth, cause, events: [], stateAfter: this.state };
    this.steps.push(step);
    return step;
  }

  /** Begins the list with an action's step. */
  openAction(label: string, seat: Seat, action: Action): OpenStep {
    const step: OpenStep = {
      type: "action",
      label,
      depth: 0,
      cause: null,
      events: [],
      stateAfter: this.state,
      seat,
      action,
    };
    this.steps = [step];
    return step;
  }

  emit(event: GameEvent): void {
    const step = this.steps[this.steps.length - 1];
    const kept = checkedCopy(event, "event");
    // Most steps have one event, and a first `push` would make room for many.
    if (step.events.length === 0) step.events = [kept];
    else step.events.push(kept);
  }

  /** Notes that the open step emitted the event that triggers are about to hear. */
  announce(event: GameEvent): void {
    if (this.misses === null) return;
    this.emitters ??= new Map();
    this.emitters.set(event, this.steps.length - 1);
  }

  close(match: LiveMatch): void {
    const last = this.steps.length - 1;
    this.inspect?.(match.state);
    this.steps[last].stateAfter = this.state = checkedCopy(match.state, "state", this.state);
    if (match.engine.random.drawn > this.drawn && last < this.chance) this.chance = last;
  }

  /** A firing knows the `step` of its event. Without one, `event` must be the very object that `announce` got. */
  miss(trigger: string, reactor: Id | null, event: GameEvent, reason: MissReason, step?: number | null): void {
    this.misses?.push([
      { trigger, reactor, event: event.type, reason },
      { event: copy(event), step: step ?? this.emitters?.get(event) ?? null },
    ]);
  }

  /** The rules that led to a step more than once, or else all that led to it. */
  loopBehind(cause: number | null, last: string): string[] {
    const trail = [last];
    for (let at = cause; at !== null; at = this.steps[at].cause) {
      const rule = this.steps[at].trigger ?? this.steps[at].rule;
      if (rule !== undefined) trail.push(rule);
    }
    // Turn and phase events have no cause, so a loop through them shows only in the whole list.
    if (cause === null) for (const step of this.steps.slice(-40)) if (step.trigger) trail.push(step.trigger);
    const names = [...new Set(trail)];
    const repeated = names.filter((name) => trail.indexOf(name) !== trail.lastIndexOf(name));
    return (repeated.length > 0 ? repeated : names).sort();
  }
}
