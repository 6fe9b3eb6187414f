// Records the steps of one action, each with its events and a snapshot of the state. A simulation has no recorder.
import { checkedCopy } from "../json/validate.ts";
import type { LiveMatch } from "../model/engine-state.ts";
import type { Game } from "../model/game.ts";
import type { Action, GameEvent, Seat, Step } from "../model/match.ts";
import type { MissLog } from "./misses.ts";

type OpenStep = { -readonly [Key in keyof Step]: Step[Key] } & { events: GameEvent[] };

/** Keeps the steps of one list. */
export class Recorder {
  steps: OpenStep[] = [];
  /** The latest snapshot. */
  state: unknown;
  /** Kept only for `explain`. */
  misses: MissLog | null = null;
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

  close(match: LiveMatch): void {
    const last = this.steps.length - 1;
    this.inspect?.(match.state);
    this.steps[last].stateAfter = this.state = checkedCopy(match.state, "state", this.state);
    if (match.engine.random.drawn > this.drawn && last < this.chance) this.chance = last;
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
