import { useStep } from "knockon/react";
import { useRef } from "react";
import { useLayoutEffect } from "../../react/layout-effect.ts";

type Animate = (
  element: Element | null | undefined,
  frames: Keyframe[],
  timing: KeyframeAnimationOptions,
  signal: AbortSignal,
) => Promise<unknown>;

/**
 * Runs an animation for a step. Its last frame holds until another step is on the screen,
 * so that a lead-in hands over to the next view without a flash of the old one.
 */
export function useAnimate(): Animate {
  const { position } = useStep();
  const held = useRef<Animation[]>([]);
  useLayoutEffect(
    () => () => {
      for (const animation of held.current.splice(0)) animation.cancel();
    },
    [position?.version, position?.index],
  );
  return async (element, frames, timing, signal) => {
    if (!element) return;
    const animation = element.animate(frames, { fill: "both", ...timing });
    held.current.push(animation);
    signal.addEventListener("abort", () => animation.cancel());
    // It rejects when cancelled, which is an ordinary end.
    await animation.finished.catch(() => {});
  };
}
