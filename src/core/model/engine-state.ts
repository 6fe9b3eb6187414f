// What the engine keeps in `Match.engine`. It is JSON, and servers store it, so a new field must be optional.
import { copy } from "../json/json.ts";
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
  /** The oldest cascade that waits for an answer, and any later ones. Read them through `pausedCascades`. */
  paused: Paused | null;
  alsoPaused?: readonly Paused[];
  /** While nothing is paused: the seats that have not ended this simultaneous turn, but have no legal action. */
  idle?: readonly Seat[];
  /** For each seat, what the paused cascades may be, as far as it can tell. See secrets/guess.ts. */
  guesses?: readonly (readonly Guess[])[];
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
  /** For `askAll`: all who are asked. */
  readonly seats?: readonly Seat[];
  /** The script that waits for the answer. */
  readonly script?: ScriptTask;
}

/** A value in a list, since JSON has no undefined. */
export type Boxed = readonly [] | readonly [value: unknown];

/** A script as far as it has run: how it was called, and what each call of `flow` has given it. */
export interface ScriptTask {
  readonly kind: "script";
  readonly from: Lineage;
  readonly call: { readonly name: string; readonly argument: Boxed };
  /** The results are kept in chunks, so that adding one to a long script copies only `recent`. */
  readonly earlier: readonly (readonly Boxed[])[];
  readonly recent: readonly Boxed[];
}

/** One piece of a watcher's work or, with no `job`, its look at what a batch of them has changed. */
export interface Watch {
  readonly kind: "watch";
  from: Lineage;
  readonly watcher: number;
  readonly job: { readonly rule: string } | null;
}

/** An entry of the agenda. */
export type Task = Firing | Question | Watch | ScriptTask;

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
  /** The seats whose turn is not over. */
  readonly active: readonly Seat[];
  readonly pending: Pending;
  /** The question, and the seats that have yet to answer it. */
  readonly choice: OpenChoice;
  readonly waiting: readonly Seat[];
  /** For a script's `askAll`: the answers so far. */
  readonly answers: readonly (readonly [Seat, unknown])[];
  /** Higher than that of any cascade which was paused when the action that asked began. */
  readonly serial: number;
  /** For a cascade that an answer to `askAll` set off: the `serial` of the one that waits for it to end. */
  readonly parent: number | null;
}

export type Guess = readonly Paused[];

const NONE: readonly Paused[] = [];

/** The cascades that wait for an answer, oldest first. */
export function pausedCascades({
  choice,
  engine: { paused, alsoPaused = NONE },
}: Omit<LiveMatch, "state">): readonly Paused[] {
  if (paused === null || choice === null) return NONE;
  if (paused.waiting !== undefined) return [paused, ...alsoPaused];
  // Release 1.0 had at most one question open, and stored it in `choice` alone.
  return [{ ...paused, choice, waiting: [choice.seat], answers: [], serial: 0, parent: null }];
}

/** The cascade whose question a seat must answer now. */
export function cascadeAsking(match: Omit<LiveMatch, "state">, seat: Seat | null): Paused | undefined {
  const { paused } = match.engine;
  // Nearly always it is the oldest, which is then found without making a list.
  if (match.choice !== null && paused?.waiting?.includes(seat as Seat)) return paused;
  return pausedCascades(match).find(({ waiting }) => waiting.includes(seat as Seat));
}

/** Stores cascades in a match that has none, and opens the oldest question among them. */
export function setCascades(match: LiveMatch, cascades: readonly Paused[]): void {
  const asking = cascades.find(({ waiting }) => waiting.length > 0) as Paused;
  match.choice = { ...asking.choice, seat: asking.waiting[0] };
  match.engine.paused = cascades[0];
  if (cascades.length > 1) match.engine.alsoPaused = cascades.slice(1);
}

/** A match that can be worked on in place without touching `match`. It takes `state` as its own, and has no guesses. */
export function withState(
  match: Omit<LiveMatch, "state">,
  state: unknown,
  random: RandomState = match.engine.random,
): LiveMatch {
  // The engine replaces its lists of seats and never changes them, so they can be shared.
  const { seats, active, outcome, current, turn, phase, eliminated } = match;
  const { order, uses, paused, alsoPaused, idle } = match.engine;
  const engine: EngineState = { random: { key: random.key, drawn: random.drawn }, order, uses, paused };
  if (alsoPaused) engine.alsoPaused = alsoPaused;
  if (idle) engine.idle = idle;
  return { state, seats, active, outcome, current, turn, phase, eliminated, choice: copy(match.choice), engine };
}

/** A match before its setup. */
export function emptyMatch(seats: number, random: RandomState): LiveMatch {
  return {
    state: null,
    seats,
    active: [0],
    outcome: null,
    current: 0,
    turn: 1,
    phase: null,
    eliminated: [],
    choice: null,
    engine: { random, order: { direction: 1, extra: [], skips: [] }, uses: {}, paused: null },
  };
}
