// Positions in a history, and what the screen shows at each of them.
import type { Update } from "../client.ts";
import type { PlayerState, Position } from "./types.ts";

type History = readonly Update[];

export const clamp = (value: number, least: number, most: number): number =>
  Math.max(least, Math.min(most, value || 0));

export const updateAt = (history: History, version: number): Update | undefined =>
  history[version - history[0]?.version];

/** The step after a position or, after none, the first. */
export function following(history: History, position: Position | null): Position | null {
  if (position && updateAt(history, position.version)?.steps[position.index + 1])
    return { version: position.version, index: position.index + 1 };
  const version = position ? position.version + 1 : history[0]?.version;
  return updateAt(history, version) ? { version, index: 0 } : null;
}

/** The nearest position that a history has. It must not be empty. */
export function nearest(history: History, version: number, index: number): Position {
  const update = history[Math.floor(clamp(version - history[0].version, 0, history.length - 1))];
  return { version: update.version, index: Math.floor(clamp(index, 0, update.steps.length - 1)) };
}

export const NO_SCENE = { view: null, step: null, position: null, coming: null, situation: null, caughtUp: false };

/** The screen at a step. Its update's situation holds only once the last step is `done`. */
export function sceneAt(history: History, position: Position, done: boolean): Pick<PlayerState, keyof typeof NO_SCENE> {
  const { steps, situation } = updateAt(history, position.version) as Update;
  const step = steps[position.index] ?? null;
  const view = step ? step.stateAfter : situation.view;
  const whole = done && position.index >= steps.length - 1;
  const earlier = updateAt(history, position.version - 1)?.situation ?? { ...situation, outcome: null };
  return {
    position,
    step,
    view,
    coming: null,
    situation: whole ? situation : { ...earlier, view, active: [], choice: null },
    caughtUp: whole && !following(history, position),
  };
}
