import type { Point } from "knockon/patterns";
import { type CSSProperties, type KeyboardEvent, type PointerEvent, type ReactNode, useRef, useState } from "react";
import { pointAt } from "./draft.ts";

export interface CellView {
  /** What the cell holds, in words. */
  readonly label: string;
  readonly content?: ReactNode;
  /** Words for the style sheet, such as "anchor" and "spoiler". */
  readonly marks?: readonly (string | false | undefined)[];
  /** The content slides in from this offset, in cells. */
  readonly slide?: Point | undefined;
}

export interface Stroke {
  /** The same for all the cells of one drag. */
  readonly gesture: string;
  readonly isDrag: boolean;
  /** By the right button or the Delete key. */
  readonly erases: boolean;
}

interface CellGridProps {
  label: string;
  width: number;
  height: number;
  cellAt(point: Point): CellView;
  onTouch(point: Point, stroke: Stroke): void;
}

const MOVES: Record<string, readonly [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

let strokes = 0;

/** Cells to paint: by click or drag, by tap, or by arrow keys and Enter. It is one stop for the Tab key. */
export function CellGrid({ label, width, height, cellAt, onTouch }: CellGridProps): ReactNode {
  const [focused, setFocused] = useState(0);
  // A mouse paints as it goes down. A finger paints by its click, so that it can still scroll the page.
  const isMouseDown = useRef(false);
  const pointer = useRef("");
  const begin = (point: Point, erases: boolean): void =>
    onTouch(point, { gesture: `stroke ${++strokes}`, isDrag: false, erases });

  function onPointerDown(event: PointerEvent, point: Point): void {
    pointer.current = event.pointerType;
    if (event.pointerType !== "mouse" || event.button === 1) return;
    isMouseDown.current = true;
    addEventListener("pointerup", () => Object.assign(isMouseDown, { current: false }), { once: true });
    begin(point, event.button === 2);
  }

  function onPointerEnter({ buttons }: PointerEvent, point: Point): void {
    if (isMouseDown.current && buttons !== 0)
      onTouch(point, { gesture: `stroke ${strokes}`, isDrag: true, erases: buttons === 2 });
  }

  function onKeyDown(event: KeyboardEvent<HTMLElement>, point: Point): void {
    const [dx, dy] = MOVES[event.key] ?? [];
    if (event.key === "Delete" || event.key === "Backspace") begin(point, true);
    if (dx === undefined || dy === undefined) return;
    event.preventDefault();
    const [x, y] = [Math.min(width - 1, Math.max(0, point.x + dx)), Math.min(height - 1, Math.max(0, point.y + dy))];
    event.currentTarget.parentElement?.querySelectorAll("button")[y * width + x]?.focus();
  }

  const points = Array.from({ length: width * height }, (_, cell) => pointAt(cell, width));
  return (
    <fieldset
      className="studio-grid"
      aria-label={label}
      style={{ "--columns": width, "--rows": height } as CSSProperties}
    >
      {points.map((point, cell) => {
        const view = cellAt(point);
        return (
          <button
            key={`${point.x} ${point.y}`}
            type="button"
            aria-label={`${point.x}, ${point.y}: ${view.label}`}
            title={`(${point.x}, ${point.y})`}
            data-marks={view.marks?.filter(Boolean).join(" ")}
            style={view.slide && ({ "--from-x": view.slide.x, "--from-y": view.slide.y } as CSSProperties)}
            data-slides={view.slide && true}
            tabIndex={cell === Math.min(focused, points.length - 1) ? 0 : -1}
            onFocus={() => setFocused(cell)}
            onPointerDown={(event) => onPointerDown(event, point)}
            onPointerEnter={(event) => onPointerEnter(event, point)}
            onClick={(event) => (event.detail === 0 || pointer.current !== "mouse") && begin(point, false)}
            onContextMenu={(event) => event.preventDefault()}
            onKeyDown={(event) => onKeyDown(event, point)}
          >
            {view.content}
          </button>
        );
      })}
    </fieldset>
  );
}
