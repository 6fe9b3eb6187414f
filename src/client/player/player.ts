// The step player. It follows a client's history and shows it one step at a time, waiting for each step's animations.
// One async loop plays the steps; a seek or a skip aborts that loop and starts another.
import type { Game } from "knockon";
import type { MatchClient } from "../client.ts";
import { makeStore } from "../store.ts";
import { waitAtMost } from "../wait.ts";
import { clamp, following, NO_SCENE, nearest, sceneAt, updateAt } from "./scene.ts";
import type { Cue, Player, PlayerSettings, PlayerState, Position, StepAnimation } from "./types.ts";

const SETTINGS: PlayerSettings = { speed: 1, paused: false, reducedMotion: false, pauseMs: 400, timeoutMs: 3000 };
const LAST = Number.POSITIVE_INFINITY;

/** Shows a client's updates one step at a time. It runs for as long as it has a subscriber. */
export function createPlayer<G extends Game>(
  client: MatchClient<G>,
  settings: Partial<PlayerSettings> = {},
): Player<G> {
  const store = makeStore<PlayerState>({ ...SETTINGS, paused: client.kind === "replay", ...NO_SCENE, history: [] });
  const animations: Record<string, Set<StepAnimation>> = { leadIn: new Set(), render: new Set(), follow: new Set() };
  let running: AbortController | null = null;
  /** The step that has been begun, which during its lead-in is ahead of the position. */
  let inProgress: Position | null = null;
  let restUntil = 0;
  let subscribers = 0;
  let unsubscribeFromClient = (): void => {};

  const duration = (ms: number): number => ms / store.get().speed;

  function interrupt(): void {
    const run = running;
    running = inProgress = null;
    run?.abort();
  }

  function seek(version: number, index = LAST, change: Partial<PlayerState> = {}): void {
    interrupt();
    const { history } = { ...store.get(), ...change };
    const scene = history.length > 0 && sceneAt(history, nearest(history, version, index), true);
    store.set({ ...scene, ...change });
    void play();
  }

  async function animate(moment: string, cue: Omit<Cue, "signal">, run: AbortSignal): Promise<void> {
    const { reducedMotion, timeoutMs } = store.get();
    if (run.aborted || (reducedMotion && moment !== "render")) return;
    await waitAtMost(Math.max(timeoutMs, duration(timeoutMs)), run, (signal) =>
      Promise.all([...animations[moment]].map((animation) => runAnimation(animation, { ...cue, signal }))),
    );
  }

  async function playStep(position: Position, run: AbortSignal): Promise<void> {
    const { history, view: before, situation, paused } = store.get();
    const step = updateAt(history, position.version)?.steps[position.index];
    if (!step) return seek(position.version);
    // The viewer's own action skips the pause: they have finished looking at the previous step.
    const own = client.kind !== "replay" && step.seat === situation?.seat;
    if (!own && !paused && restUntil > Date.now()) {
      await waitAtMost(restUntil - Date.now(), run);
      if (run.aborted || store.get().paused) return;
    }
    const cue = { step, before, duration };
    inProgress = position;
    store.set({ coming: step });
    await animate("leadIn", cue, run);
    if (run.aborted) return;
    store.set(sceneAt(store.get().history, position, false));
    await animate("render", cue, run);
    await animate("follow", cue, run);
    if (run.aborted) return;
    inProgress = null;
    restUntil = Date.now() + duration(store.get().pauseMs);
    store.set(sceneAt(store.get().history, position, true));
  }

  /** Plays until it is paused or has caught up. With `once`, it plays one step even if paused. */
  async function play(once = false): Promise<void> {
    if (running || subscribers === 0) return;
    const run = new AbortController();
    running = run;
    // A board that is being mounted adds its animations in this same task.
    await null;
    for (let due = once; running === run; due = false) {
      const { history, position, paused } = store.get();
      const next = following(history, position);
      // Even a paused player shows the first step, or the screen would be blank.
      if (next && (due || !paused || !position)) await playStep(next, run.signal);
      else running = null;
    }
  }

  function syncHistory(): void {
    const { history, seen } = client.get();
    const { history: old, position, situation } = store.get();
    if (history === old) return;
    const grown = old.length > 0 && history[old.length - 1] === old.at(-1);
    if (grown) store.set({ history, caughtUp: false });
    else if (client.kind === "replay" && position) {
      // Another viewer may have more or fewer steps in the same update.
      const whole = situation === updateAt(old, position.version)?.situation;
      seek(position.version, whole ? LAST : position.index, { history });
    } else if (history[0]?.version <= seen) seek(seen, LAST, { history });
    else {
      interrupt();
      store.set({ ...NO_SCENE, history });
    }
    void play();
  }

  function set(change: Partial<PlayerSettings>): void {
    const given = Object.fromEntries(Object.entries(change).filter(([, value]) => value !== undefined));
    store.set({ ...given, speed: clamp(change.speed ?? store.get().speed, 0.05, 1000) });
    void play();
  }

  set(settings);
  syncHistory();
  const player: Player = {
    get: store.get,
    subscribe(listener) {
      const unsubscribe = store.subscribe(listener);
      if (subscribers++ === 0) {
        unsubscribeFromClient = client.subscribe(syncHistory);
        syncHistory();
        // The last subscriber may have left in the middle of a step.
        const { position } = store.get();
        if (position) seek(position.version, position.index);
        void play();
      }
      let subscribed = true;
      return () => {
        if (!subscribed) return;
        subscribed = false;
        unsubscribe();
        if (--subscribers > 0) return;
        unsubscribeFromClient();
        interrupt();
      };
    },
    on(moment, animation) {
      animations[moment].add(animation);
      return () => void animations[moment].delete(animation);
    },
    set,
    next() {
      // A step that is under way is cut short, so that each call moves on by one.
      const scene = inProgress && sceneAt(store.get().history, inProgress, true);
      interrupt();
      store.set({ ...scene, paused: true });
      inProgress = following(store.get().history, store.get().position);
      void play(true);
    },
    back() {
      const { history, position } = store.get();
      if (!position) return;
      const within = position.index > 0 || !updateAt(history, position.version - 1);
      seek(position.version - (within ? 0 : 1), within ? position.index - 1 : LAST, { paused: true });
    },
    skip: () => seek(LAST),
    seek: (version, index) => seek(version, index),
  };
  return player as unknown as Player<G>;
}

async function runAnimation(animation: StepAnimation, cue: Cue): Promise<void> {
  try {
    await animation(cue);
  } catch (error) {
    // An animation that is cancelled rejects too, which is not an error.
    if (!cue.signal.aborted && (error as Error | null)?.name !== "AbortError")
      console.warn("An animation failed.", error);
  }
}
