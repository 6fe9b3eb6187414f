import { type CSSProperties, type ReactNode, useRef, useState } from "react";
import { useLayoutEffect } from "../../react/layout-effect.ts";
import { Button } from "./button.tsx";

/** In pixels. Smaller cells than this are hard to hit. */
const SMALL_CELL = 26;

interface ViewportProps {
  /** The cells along a side of the square. */
  side: number;
  /** The cell to keep in sight while zoomed in. */
  focus: readonly [row: number, column: number];
  children: ReactNode;
}

/** A square board that fits its room and, where that makes its cells small, can be zoomed and scrolled. */
export function Viewport({ side, focus: [row, column], children }: ViewportProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(Number.POSITIVE_INFINITY);
  const [wanted, setWanted] = useState(false);
  const small = width / side < SMALL_CELL;
  const zoomed = small && wanted;

  useLayoutEffect(() => {
    const element = scroller.current as HTMLDivElement;
    const observer = new ResizeObserver(() => setWidth(element.offsetWidth));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element || !zoomed) return;
    const cell = element.scrollWidth / side;
    const reach = element.clientWidth / 2;
    const [left, top] = [column, row].map((place) => (place + 0.5) * cell - reach);
    const off = Math.max(Math.abs(left - element.scrollLeft), Math.abs(top - element.scrollTop));
    if (off > reach - cell / 2) element.scrollTo({ left, top });
  }, [zoomed, side, row, column]);

  return (
    <div className="viewport" data-zoomed={zoomed} style={{ "--side": side } as CSSProperties}>
      <div className="viewport-scroller" ref={scroller} tabIndex={zoomed ? 0 : undefined}>
        <div className="viewport-content">{children}</div>
      </div>
      {small && (
        <Button className="compact" aria-pressed={zoomed} onClick={() => setWanted(!zoomed)}>
          Zoom
        </Button>
      )}
    </div>
  );
}
