// Movement between steps: the places of things are measured before a step is drawn, and afterwards each thing that has
// moved is animated from its old place to its new one.
import { useFollow, useLeadIn } from "knockon/react";
import { type RefObject, useRef } from "react";
import type { Movement } from "../infer/moves.ts";

const GLIDE = { duration: 280, easing: "cubic-bezier(0.3, 0.6, 0.3, 1)" };
const APPEAR_MS = 180;

/** Makes every element inside `board` that has a `data-piece` glide to wherever a step puts that piece. */
export function useMovement(board: RefObject<HTMLElement | null>): void {
  useMovements(board, "data-piece", (before, after) => after.map((id) => [before.includes(id) ? id : null, id]));
}

/** `pair` is given the values that `attribute` had before the step and has after it, and says what went where. */
export function useMovements(
  board: RefObject<HTMLElement | null>,
  attribute: string,
  pair: (before: readonly string[], after: readonly string[], viewBefore: unknown) => readonly Movement[],
): void {
  const places = useRef(new Map<string, DOMRect>());
  const elements = (): Map<string, Element> =>
    new Map(
      [...(board.current?.querySelectorAll(`[${attribute}]`) ?? [])].map((element) => [
        element.getAttribute(attribute) as string,
        // A cell and a pile stay where they are, and what lies on them moves.
        element.querySelector(".kt-piece:last-child, .kt-face") ?? element,
      ]),
    );

  useLeadIn(() => {
    places.current = new Map([...elements()].map(([key, element]) => [key, element.getBoundingClientRect()]));
  });

  useFollow(({ before, duration, signal }) => {
    if (before === null) return undefined;
    const now = elements();
    const moves = new Map(pair([...places.current.keys()], [...now.keys()], before).map(([from, to]) => [to, from]));
    const measured = [...moves].flatMap(([to, from]) => {
      const element = now.get(to);
      return element
        ? [{ element, end: element.getBoundingClientRect(), start: places.current.get(from as string) }]
        : [];
    });
    const animations = measured.flatMap(({ element, start, end }) => {
      if (!start) return element.animate({ scale: [0.4, 1], opacity: [0, 1] }, duration(APPEAR_MS));
      const [x, y] = [
        start.x + start.width / 2 - end.x - end.width / 2,
        start.y + start.height / 2 - end.y - end.height / 2,
      ];
      if (Math.hypot(x, y) < 1) return [];
      const frames = {
        translate: [`${x}px ${y}px`, "0 0"],
        scale: [start.height / (end.height || 1), 1],
        zIndex: [5, 5],
      };
      return element.animate(frames, { ...GLIDE, duration: duration(GLIDE.duration) });
    });
    signal.addEventListener("abort", () => {
      for (const animation of animations) animation.cancel();
    });
    return Promise.allSettled(animations.map(({ finished }) => finished));
  });
}
