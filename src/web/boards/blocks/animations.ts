import { eventIn, useAnimate } from "knockon/board";
import type { blocks } from "knockon/games";
import { useFollow, useLeadIn } from "knockon/react";
import type { RefObject } from "react";

const SPRING = "cubic-bezier(0.3, 1.6, 0.5, 1)";

type Blocks = typeof blocks;

/** The `translate` that takes one element's centre to another's. */
function offset(from: Element | null | undefined, to: Element | null | undefined): string {
  if (!from || !to) return "0 0";
  const [a, b] = [from.getBoundingClientRect(), to.getBoundingClientRect()];
  return `${b.x + b.width / 2 - a.x - a.width / 2}px ${b.y + b.height / 2 - a.y - a.height / 2}px`;
}

export function useBlocksAnimations(root: RefObject<HTMLElement | null>): void {
  const animate = useAnimate();
  const find = (selector: string): Element | null | undefined => root.current?.querySelector(selector);
  const cellAt = (cell: number): Element | null | undefined => find(`[data-piece="${cell}"]`);
  const blockAt = (cell: number): Element | null | undefined => cellAt(cell)?.firstElementChild;

  // The blocks of a shape swell together, and those that it uses up then gather where its product will be.
  useLeadIn<Blocks>(({ step, duration, signal }) => {
    const formed = eventIn(step, "formed");
    if (!formed) return undefined;
    const centre = cellAt(formed.product?.cell ?? formed.anchor);
    const consumed = new Set(formed.consumed);
    const timing = { duration: duration(620) };
    const ways = formed.cells.map((cell) => (consumed.has(cell) ? offset(cellAt(cell), centre) : null));
    const merges = formed.cells.map((cell, place) => {
      const translate = ways[place];
      const frames: Keyframe[] = [
        { scale: 1, translate: "0 0", opacity: 1, easing: "ease-out" },
        { scale: 1.12, translate: "0 0", offset: 0.25 },
        { scale: 1.08, translate: "0 0", opacity: 1, offset: 0.5, easing: "cubic-bezier(0.6, -0.3, 0.8, 0.5)" },
        translate ? { scale: 0.55, translate, opacity: 0.7 } : { scale: 1, translate: "0 0", opacity: 1 },
      ];
      return animate(blockAt(cell), frames, timing, signal);
    });
    return Promise.all(merges);
  });

  useFollow<Blocks>(({ step, duration, signal }) => {
    const play = (element: Element | null | undefined, frames: Keyframe[], ms: number, easing: string) =>
      animate(element, frames, { duration: duration(ms), easing }, signal);
    const pop = (element: Element | null | undefined): Promise<unknown> =>
      play(element, [{ scale: 0.3 }, { scale: 1 }], 340, SPRING);
    const fly = (from: Element | null | undefined, cell: number): Promise<unknown> => {
      const frames = [{ translate: offset(cellAt(cell), from), scale: 1.1 }, { scale: 1.25 }, { translate: "0 0" }];
      return play(blockAt(cell), frames, 300, "ease-in-out");
    };

    const animations = step.events.map((event) => {
      if (event.type === "moved") return fly(cellAt(event.from), event.to);
      if (event.type === "placed") return fly(find(`[data-slot="${event.slot}"]`), event.cell);
      if (event.type === "spawned") {
        const drop = [{ scale: 2.2, opacity: 0 }, { scale: 0.88, opacity: 1, offset: 0.7 }, { scale: 1 }];
        return play(blockAt(event.cell), drop, 380, "ease-in");
      }
      if (event.type !== "formed") return undefined;
      const burst = [
        { scale: 0.8, opacity: 1 },
        { scale: 2 + Math.min(event.wave, 4), opacity: 0 },
      ];
      return Promise.all([
        event.product && pop(blockAt(event.product.cell)),
        play(find(".blocks-burst"), burst, 520, "ease-out"),
        play(find(".blocks-pop"), [{ translate: "0 70%", scale: 0.4 }, { translate: "0 0" }], 420, SPRING),
      ]);
    });
    return Promise.all(animations);
  });
}
