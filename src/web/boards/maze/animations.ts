import { eventIn, useAnimate } from "knockon/board";
import type { MazeShift, maze } from "knockon/games";
import { useFollow, useLeadIn } from "knockon/react";
import type { RefObject } from "react";
import { UNIT } from "./art.tsx";
import { same } from "./geometry.ts";

const SPRING = "cubic-bezier(0.3, 1.6, 0.5, 1)";

type Maze = typeof maze;

export const SLIDE_MS = 520;

/** `previewed` is a shift whose line is already drawn in its new place. */
export function useMazeAnimations(root: RefObject<HTMLElement | null>, previewed: MazeShift | null): void {
  const animate = useAnimate();
  const find = (selector: string): Element | null | undefined => root.current?.querySelector(selector);

  useLeadIn<Maze>(({ step, duration, signal }) => {
    const shifted = eventIn(step, "shifted");
    // The style sheet slides the line. This only gives it the time.
    if (shifted && !same(previewed?.insert, shifted.insert))
      return animate(root.current, [], { duration: duration(SLIDE_MS + 120) }, signal);

    const walked = eventIn(step, "walked");
    if (!walked) return undefined;
    const { seat, path } = walked;
    const [[top, left]] = path;
    const steps = Math.max(1, path.length - 1);
    const time = duration(Math.min(1800, 160 + 130 * steps));
    const frames = path.map(([row, column]) => ({ translate: `${(column - left) * UNIT}px ${(row - top) * UNIT}px` }));
    const hop = [{ translate: "0 0" }, { translate: "0 -13px" }, { translate: "0 0" }];
    const pawn = `[data-piece="pawn-${seat}"]`;
    return Promise.all([
      animate(find(pawn), frames, { duration: time }, signal),
      animate(find(`${pawn} .maze-pawn`), hop, { duration: time / steps, iterations: steps }, signal),
    ]);
  });

  useFollow<Maze>(({ step, duration, signal }) => {
    const play = (selector: string, frames: Keyframe[], ms: number, easing = "ease-out"): Promise<unknown> =>
      animate(find(`.maze-objective ${selector}`), frames, { duration: duration(ms), easing }, signal);
    const rise = (to: string, scale: number): Keyframe[] =>
      [1, 1, 0].map((opacity, i) => ({ opacity, translate: i ? to : "0 0", scale: i ? scale : 1 }));
    const ripple = [
      { opacity: 1, scale: 0.6 },
      { opacity: 0, scale: 3 },
    ];
    if (eventIn(step, "scored")) {
      return Promise.all([
        play(".maze-gem", rise("0 -62px", 1.35), 900),
        play(".maze-point", rise("58px -44px", 1), 900),
        play(".maze-halo", ripple, 700),
      ]);
    }
    if (!eventIn(step, "objectiveDrawn")) return undefined;
    return Promise.all([
      play(".maze-gem", [{ scale: 0 }, { scale: 1 }], 480, SPRING),
      play(".maze-halo", [{ opacity: 0, scale: 4 }, { scale: 1 }], 560),
    ]);
  });
}
