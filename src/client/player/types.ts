import type { Game, Situation, ViewOf } from "knockon";
import type { StepOf, Update } from "../client.ts";
import type { Store } from "../store.ts";

export interface PlayerSettings {
  /** 1 by default. At 2, pauses and `Cue.duration` are half as long. */
  readonly speed: number;
  readonly paused: boolean;
  /** Runs no animations. Steps still come one at a time. */
  readonly reducedMotion: boolean;
  /** The rest after a step, at speed 1. 400 by default. */
  readonly pauseMs: number;
  /** How long an animation may take at speed 1 before the player goes on without it. 3000 by default. */
  readonly timeoutMs: number;
}

/** The step at `index` in the update of `version`. */
export interface Position {
  readonly version: number;
  readonly index: number;
}

export interface PlayerState<G extends Game = Game> extends PlayerSettings {
  /** What is on the screen. Null until the match has started. */
  readonly view: ViewOf<G> | null;
  /** The last step whose `stateAfter` has been shown, and its place. */
  readonly step: StepOf<G> | null;
  readonly position: Position | null;
  /** The step whose lead-in is running, on the view before it. */
  readonly coming: StepOf<G> | null;
  /** Where the last update that has been shown whole left the match. Until then, nobody is active. */
  readonly situation: Situation<ViewOf<G>> | null;
  /** The updates of the viewer that is being shown, later ones included. */
  readonly history: readonly Update<G>[];
  /** Whether every step has been shown, so that input may open. */
  readonly caughtUp: boolean;
}

/** What an animation is told. */
export interface Cue<G extends Game = Game> {
  readonly step: StepOf<G>;
  /** The view before the step: on the screen during a lead-in. Null for the setup. */
  readonly before: ViewOf<G> | null;
  /** Aborts when the player stops waiting: on a skip, a seek or the timeout. */
  readonly signal: AbortSignal;
  /** A length in milliseconds, at the player's speed. */
  duration(ms: number): number;
}

/** The player waits for what it returns, if that is a promise. */
export type StepAnimation<G extends Game = Game> = { run(cue: Cue<G>): unknown }["run"];

export interface Player<G extends Game = Game> extends Store<PlayerState<G>> {
  /**
   * Adds an animation for every step, until the function that it returns is called. "render" is for a
   * framework's binding: it settles once the step's view has been drawn, and runs with reduced motion too.
   */
  on(moment: "leadIn" | "render" | "follow", animation: StepAnimation<G>): () => void;
  set(settings: Partial<PlayerSettings>): void;
  /** Pauses, and plays one step. */
  next(): void;
  /** Pauses, and shows the step before. */
  back(): void;
  /** Shows the newest step at once. */
  skip(): void;
  /** Shows a step at once: by default the last of its version. */
  seek(version: number, index?: number): void;
}
