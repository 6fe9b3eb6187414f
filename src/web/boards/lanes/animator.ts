import type { Cue } from "knockon/client";
import type { Lanes } from "./types.ts";

export interface Point {
  readonly x: number;
  readonly y: number;
}

export function centreOf(element: Element): Point {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2 };
}

/** A CSS translation by a share of the way from one point to another. */
export const towards = (from: Point, to: Point, share = 1): string =>
  `${(to.x - from.x) * share}px ${(to.y - from.y) * share}px`;

/** Helpers that animate the board during one step, at the player's speed. A skip ends them all. */
export interface Animator {
  find(selector: string): HTMLElement | null;
  piece(id: unknown): HTMLElement | null;
  /** With `hold`, the last frame stays until the next view is drawn. */
  animate(element: Element | null, frames: Keyframe[], ms: number, hold?: boolean): Promise<void>;
  /** Shows a passing effect, styled by `.lanes-KIND`, centred on an element. */
  flash(kind: string, at: Element | null, frames: Keyframe[], ms: number, text?: string): Promise<void>;
}

export function makeAnimator(board: HTMLElement, { signal, duration }: Cue<Lanes>, held: Animation[]): Animator {
  const animator: Animator = {
    find: (selector) => board.querySelector(selector),
    piece: (id) => animator.find(`[data-piece="${id}"]`),
    async animate(element, frames, ms, hold = false) {
      if (!element || signal.aborted) return;
      const timing = { duration: duration(ms), easing: "ease-in-out", fill: hold ? "forwards" : "none" } as const;
      const animation = element.animate(frames, timing);
      if (hold) held.push(animation);
      signal.addEventListener("abort", () => animation.cancel());
      // It rejects when it is cancelled.
      await animation.finished.catch(() => {});
    },
    async flash(kind, at, frames, ms, text = "") {
      if (!at) return;
      const { x, y } = centreOf(at);
      const { left, top } = board.getBoundingClientRect();
      const effect = Object.assign(document.createElement("span"), { className: `lanes-${kind}`, textContent: text });
      Object.assign(effect.style, { left: `${x - left}px`, top: `${y - top}px` });
      animator.find(".lanes-effects")?.append(effect);
      await animator.animate(effect, frames, ms);
      effect.remove();
    },
  };
  return animator;
}
