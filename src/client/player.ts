import type { Game, ViewOf } from "../core/game.ts";
import type { Situation } from "../core/situation.ts";
import type { MatchClient, StepOf, Update } from "./client.ts";
import { makeStore, type Store } from "./store.ts";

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
  /** Adds an animation for every step, until the function that it returns is called. */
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

const SETTINGS: PlayerSettings = { speed: 1, paused: false, reducedMotion: false, pauseMs: 400, timeoutMs: 3000 };

/** Shows a client's updates one step at a time. It runs for as long as it has a subscriber. */
export function createPlayer<G extends Game>(
  client: MatchClient<G>,
  settings: Partial<PlayerSettings> = {},
): Player<G> {
  const store = makeStore<PlayerState<G>>({
    ...SETTINGS,
    paused: client.kind === "replay",
    ...settings,
    ...{ view: null, step: null, position: null, coming: null, situation: null, history: [], caughtUp: false },
  });
  const animations = {
    leadIn: new Set<StepAnimation<G>>(),
    render: new Set<StepAnimation<G>>(),
    follow: new Set<StepAnimation<G>>(),
  };
  let running: AbortController | null = null;
  let restUntil = 0;
  let subscribers = 0;
  let leave = (): void => {};

  function updateAt(version: number): Update<G> | undefined {
    const { history } = store.get();
    return history[version - history[0]?.version];
  }

  function following(position = store.get().position): Position | null {
    if (position && updateAt(position.version)?.steps[position.index + 1])
      return { ...position, index: position.index + 1 };
    const version = position ? position.version + 1 : store.get().history[0]?.version;
    return updateAt(version) ? { version, index: 0 } : null;
  }

  /** The screen at a step. Its update's situation holds only once the last step is `done`. */
  function sceneAt(position: Position, done: boolean): Partial<PlayerState<G>> {
    const { steps, situation } = updateAt(position.version) as Update<G>;
    const step = steps[position.index] ?? null;
    const whole = done && position.index >= steps.length - 1;
    const earlier = updateAt(position.version - 1)?.situation ?? { ...situation, outcome: null };
    return {
      position,
      step,
      view: step ? step.stateAfter : situation.view,
      coming: null,
      situation: whole ? situation : { ...earlier, active: [], choice: null },
      caughtUp: whole && !following(position),
    };
  }

  function interrupt(): void {
    running?.abort();
    running = null;
  }

  function seek(wanted: number, index = Number.POSITIVE_INFINITY, change: Partial<PlayerState<G>> = {}): void {
    interrupt();
    const { history } = store.get();
    if (history.length === 0) return;
    const version = clamp(wanted, history[0].version, history[0].version + history.length - 1);
    const last = (updateAt(version) as Update<G>).steps.length - 1;
    store.set({ ...sceneAt({ version, index: clamp(index, 0, last) }, true), ...change });
    void play(false);
  }

  /** Waits for `work`, but no longer than `ms`, and not past an interruption. Failure is the same as success. */
  function bounded(
    ms: number,
    { signal }: AbortController,
    work?: (signal: AbortSignal) => Promise<unknown>,
  ): Promise<void> {
    return new Promise((resolve) => {
      const own = new AbortController();
      const finish = (): void => {
        clearTimeout(timer);
        signal.removeEventListener("abort", giveUp);
        resolve();
      };
      const giveUp = (): void => {
        own.abort();
        finish();
      };
      const timer = setTimeout(giveUp, ms);
      signal.addEventListener("abort", giveUp);
      work?.(own.signal).then(finish);
    });
  }

  async function playStep(position: Position, run: AbortController): Promise<void> {
    const step = updateAt(position.version)?.steps[position.index];
    const before = store.get().view;
    const duration = (ms: number): number => ms / store.get().speed;
    const animate = async (moment: keyof typeof animations): Promise<void> => {
      const { reducedMotion, timeoutMs } = store.get();
      if (!step || run.signal.aborted || (reducedMotion && moment !== "render")) return;
      await bounded(Math.max(timeoutMs, duration(timeoutMs)), run, (signal) =>
        Promise.allSettled(
          [...animations[moment]].map(async (animation) => animation({ step, before, signal, duration })),
        ),
      );
    };
    // Whoever has just acted has done looking at the step before.
    const rest = step?.seat === store.get().situation?.seat ? 0 : restUntil - Date.now();
    if (rest > 0 && !store.get().paused) {
      await bounded(rest, run);
      if (store.get().paused) return;
    }
    if (run.signal.aborted) return;
    store.set({ coming: step ?? null });
    await animate("leadIn");
    if (run.signal.aborted) return;
    store.set(sceneAt(position, false));
    await animate("render");
    await animate("follow");
    if (run.signal.aborted) return;
    restUntil = Date.now() + duration(store.get().pauseMs);
    store.set(sceneAt(position, true));
  }

  async function play(once: boolean): Promise<void> {
    if (running || subscribers === 0) return;
    const run = new AbortController();
    running = run;
    // A board that is being mounted adds its animations in this same task.
    await null;
    for (let due = once; running === run; due = false) {
      const position = following();
      if (position && (due || !store.get().paused)) await playStep(position, run);
      else running = null;
    }
  }

  function follow(): void {
    const { history, seen } = client.get();
    const { history: old, position, situation } = store.get();
    if (history === old) return;
    const grown = old.length > 0 && history[old.length - 1] === old.at(-1);
    // Another viewer's history must never be shown with this one's step, even between two changes.
    const blank = { view: null, step: null, position: null, coming: null, situation: null };
    if (!grown) interrupt();
    store.set({ ...(!grown && blank), history, caughtUp: false });
    if (grown || (history[0]?.version ?? 0) > seen) return void play(false);
    const stays = client.kind === "replay" && position;
    if (stays)
      seek(
        position.version,
        situation === old[position.version - old[0].version].situation ? undefined : position.index,
      );
    else seek(seen);
  }

  follow();
  return {
    get: store.get,
    subscribe(listener) {
      const unsubscribe = store.subscribe(listener);
      if (subscribers++ === 0) {
        leave = client.subscribe(follow);
        follow();
        const { position } = store.get();
        if (position) seek(position.version, position.index);
        else void play(false);
      }
      return () => {
        unsubscribe();
        if (--subscribers > 0) return;
        leave();
        interrupt();
      };
    },
    on(moment, animation) {
      animations[moment].add(animation);
      return () => void animations[moment].delete(animation);
    },
    set(change) {
      store.set({ ...change, speed: clamp(change.speed ?? store.get().speed, 0.05, 1000) });
      void play(false);
    },
    next() {
      const { coming, position } = store.get();
      const current = coming ? following() : position;
      // A step that is under way is cut short, so that each call moves on by one.
      if (running && current) seek(current.version, current.index, { paused: true });
      interrupt();
      store.set({ paused: true });
      void play(true);
    },
    back() {
      const { position } = store.get();
      if (!position) return;
      const within = position.index > 0 || !updateAt(position.version - 1);
      seek(position.version - (within ? 0 : 1), within ? position.index - 1 : undefined, { paused: true });
    },
    skip: () => seek(Number.POSITIVE_INFINITY),
    seek: (version, index) => seek(version, index),
  };
}

const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value || 0));
