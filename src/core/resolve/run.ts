// `Run`: the mutable state that all the functions of this folder work on.
import { type CompiledAction, MAY_ACTION } from "../define/action.ts";
import { type Audience, audienceOf, type CompiledGame, type CompiledPhase, phaseOf } from "../define/compile.ts";
import { copy } from "../json/json.ts";
import { checkedCopy } from "../json/validate.ts";
import type { Lineage, LiveMatch, Paused, Pending, Question, ScriptTask, Task, Watch } from "../model/engine-state.ts";
import type { GameEvent, Id, Seat } from "../model/match.ts";
import { blameOnce } from "../model/result.ts";
import { Generator } from "../random/random.ts";
import { RuleContext } from "./context.ts";
import type { Fired } from "./pair-guard.ts";
import type { Recorder } from "./recorder.ts";
import type { LiveScript } from "./script.ts";

/** An event that waits for its step to close. The engine's and the tidy-up's have no emitter. */
export interface Emitted {
  readonly kind: "emitted";
  readonly event: GameEvent;
  readonly audience: Audience;
  readonly by: "rule" | "tidy" | "engine";
}

export const NO_CAUSE: Lineage = { cause: null, depth: 0, guard: 0, emitter: -1, emitterId: null };

/**
 * The working memory of one match as it resolves actions in place. `act` makes one with a
 * recorder for each action, and a simulation keeps one without; nothing else differs.
 */
export class Run {
  readonly compiled: CompiledGame;
  readonly match: LiveMatch;
  readonly recorder: Recorder | null;
  readonly random: Generator;
  readonly ctx: RuleContext = new RuleContext(this);
  readonly pending: Pending = { due: 0, nextSeat: null, nextPhase: null };

  /** The compiled form of `match.phase`, and where to look up who hears an event. */
  declare phase: CompiledPhase;
  declare hearing: CompiledPhase;
  /** The seat that leads the order of firings, and the one that rules see as `ctx.seat`. */
  lead: Seat = 0;
  seat: Seat = 0;
  /** Whether the cascade is still that of the lead's action, and not of a turn or phase starting. */
  acting = false;
  /** The rule that is running, for errors. */
  ruleKind = "";
  ruleId = "";
  /** The last action's rule, which spares most look-ups. */
  rule: CompiledAction = MAY_ACTION;

  /** The step that is open. */
  from: Lineage = NO_CAUSE;
  readonly emitted: (Emitted | Question | ScriptTask)[] = [];
  emissions = 0;
  tidying = false;
  /** The replacers that are running, which a proposal of their own does not meet again. */
  replacing: readonly string[] | null = null;

  /** Depth-first, a stack whose front is its end. As a queue, its front is at `head`. */
  agenda: Task[] = [];
  head = 0;
  /** The pair guards: who has fired under which, and how many have been opened. */
  fired: Fired = null;
  guards = 0;
  firings = 0;
  /** How often scripts have read or asked since the last action. */
  reads = 0;
  halted = false;

  /** The cascades that wait for answers. While a run is at work they are here, and not in the match. */
  paused: Paused[] | null = null;
  /** The `serial` for the next cascade to pause, and the `parent` of the one that is running. */
  serial = 0;
  parent: number | null = null;
  /** The scripts whose generators are alive, so that a simulation need not run them again from the start. */
  scripts: WeakMap<ScriptTask["call"], LiveScript> | null = null;
  /** The seat whose legal actions are being looked at, to tell whether it is idle. */
  checking: Seat | null = null;

  /** For each watcher, its memory, and the look that follows its batch on the agenda. */
  memories: unknown[] | null = null;
  looks: (Watch | undefined)[] | null = null;
  /** The memories of the last cascade, if no paused cascade holds them. */
  spareMemories: unknown[] | null = null;

  constructor(compiled: CompiledGame, match: LiveMatch, recorder: Recorder | null) {
    this.compiled = compiled;
    this.match = match;
    this.recorder = recorder;
    this.random = new Generator(match.engine.random);
    this.setPhase(match.phase);
  }

  setPhase(name: string | null): void {
    this.match.phase = name;
    this.phase = phaseOf(this.compiled, name);
    // `explain` also tells of the triggers that listen in other phases.
    this.hearing = this.recorder?.misses ? this.compiled.always : this.phase;
  }

  /** A copy of a value that the match will keep. Only a recorded run checks it, since a search has no time to. */
  keep<T>(value: T, name: string): T {
    return this.recorder === null || this.recorder.fromLog ? copy(value) : checkedCopy(value, name);
  }

  enter(kind: string, id: string): void {
    this.ruleKind = kind;
    this.ruleId = id;
  }

  /** Names the running rule in an error. */
  blame(error: unknown): Error {
    return blameOnce(`${this.ruleKind} "${this.ruleId}"`, error);
  }

  /** Emits one of the engine's own events, if anything would hear it. */
  announce(
    event: GameEvent & { seat?: Seat; phase?: string },
    audience = audienceOf(this.hearing.audiences, event.type),
  ): void {
    if (audience !== undefined) this.emitted.push({ kind: "emitted", event, audience, by: "engine" });
  }
}

export function sourceOf(event: GameEvent, from: Lineage): Id {
  return event.source ?? from.emitterId ?? "system";
}

// The answer begins a new list of steps, in which an index into this one would mean nothing.
export const withoutCause = <T extends Task>(task: T): T =>
  task.from.cause === null ? task : { ...task, from: { ...task.from, cause: null } };
