// Makes the table fit its room. Every size on it is a multiple of one unit, which is lowered until nothing overflows.
import { type RefObject, useRef } from "react";
import { useLayoutEffect } from "../../react/layout-effect.ts";

/** In pixels. If the smallest is too large, the table scrolls. */
const UNITS = [22, 20.5, 19, 17.5, 16, 15, 14, 13, 12, 11, 10, 9.25, 8.5];

export function useFit(surface: RefObject<HTMLElement | null>, content: unknown): void {
  const level = useRef(0);

  useLayoutEffect(() => {
    const element = surface.current as HTMLElement;
    function fitsAt(candidate: number): boolean {
      element.style.fontSize = `${UNITS[candidate]}px`;
      return element.scrollHeight <= element.clientHeight && element.scrollWidth <= element.clientWidth;
    }
    function fit(): void {
      // It grows only when there is room to spare, so that cards do not change their size with every move.
      while (level.current > 1 && fitsAt(level.current - 2)) level.current--;
      while (!fitsAt(level.current) && level.current < UNITS.length - 1) level.current++;
      // A region that scrolls must be in the keyboard's reach.
      if (fitsAt(level.current)) element.removeAttribute("tabindex");
      // The viewer's own area is at the bottom.
      else if (element.tabIndex < 0) Object.assign(element, { tabIndex: 0, scrollTop: element.scrollHeight });
    }
    fit();
    // The observer's first call is for the size that has just been fitted.
    let size = `${element.offsetWidth} ${element.offsetHeight}`;
    const observer = new ResizeObserver(() => {
      const now = `${element.offsetWidth} ${element.offsetHeight}`;
      if (now !== size) fit();
      size = now;
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, [surface, content]);
}
