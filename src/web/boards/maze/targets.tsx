import type { MazeCell } from "knockon/games";
import { type CSSProperties, type KeyboardEvent, type ReactNode, useLayoutEffect, useRef } from "react";
import { ARROWS } from "../grid/events.ts";
import { useTaps } from "../grid/input.ts";
import { nearestToward, same } from "./geometry.ts";

/** A button over the drawing: an arrow in the margin, or a cell to walk to. */
export interface Target {
  /** The cell that it stands for, and the one where it is drawn. */
  readonly cell: MazeCell;
  readonly place: MazeCell;
  readonly kind: "arrow" | "barred" | "cell";
  readonly label: string;
  /** Clockwise from pointing down, for an arrow. */
  readonly degrees?: number;
  /** The tile that falls out is drawn in its place. */
  readonly covered?: boolean;
}

interface TargetsProps {
  targets: readonly Target[];
  /** Whether they can be used now. Arrows are drawn all the same. */
  open: boolean;
  aim: MazeCell | null;
  onAim(cell: MazeCell | null): void;
  onChoose(cell: MazeCell): void;
}

export function Targets({ targets, open, aim, onAim, onChoose }: TargetsProps): ReactNode {
  const group = useRef<HTMLFieldSetElement>(null);
  const { notePointer, isTap } = useTaps();
  const usable = targets.filter(({ kind }) => open && kind !== "barred");
  const entry = usable.find(({ cell }) => same(aim, cell)) ?? usable[0];
  const buttons = (): HTMLElement[] => [...(group.current?.querySelectorAll<HTMLElement>("button:enabled") ?? [])];

  // The button that was pressed goes with its stage of the turn, so the group keeps the focus until the next stage.
  useLayoutEffect(() => {
    if (open && document.activeElement === group.current) buttons()[0]?.focus({ preventScroll: true });
  });

  function onKeyDown(event: KeyboardEvent, from: Target): void {
    const direction = ARROWS[event.key];
    if (!direction) return;
    event.preventDefault();
    const places = usable.map(({ place }) => place);
    buttons()[nearestToward(places, from.place, direction)]?.focus();
  }

  return (
    <fieldset className="maze-targets" aria-label="Your choices" ref={group} tabIndex={-1} onPointerDown={notePointer}>
      {targets.map((target) => {
        const { cell, place, kind, label, degrees = 0, covered } = target;
        return (
          <button
            key={`${kind} ${cell}`}
            type="button"
            className={`maze-${kind}`}
            style={{ "--row": place[0], "--column": place[1], "--turn": `${degrees}deg` } as CSSProperties}
            aria-label={label}
            title={kind === "barred" ? label : undefined}
            data-aimed={same(aim, cell)}
            data-covered={covered}
            disabled={!usable.includes(target)}
            tabIndex={target === entry ? 0 : -1}
            onKeyDown={(event) => onKeyDown(event, target)}
            onFocus={(event) => event.target.matches(":focus-visible") && onAim(cell)}
            onPointerEnter={({ pointerType }) => pointerType === "mouse" && usable.includes(target) && onAim(cell)}
            onPointerLeave={({ pointerType }) => pointerType === "mouse" && usable.includes(target) && onAim(null)}
            onClick={(event) => {
              if (kind === "arrow" && isTap(event) && !same(aim, cell)) return onAim(cell);
              if (event.detail === 0) group.current?.focus({ preventScroll: true });
              onChoose(cell);
            }}
          >
            {kind !== "cell" && (
              <svg viewBox="-50 -50 100 100" aria-hidden="true">
                <path d={kind === "arrow" ? "M-21-10H21L0 20Z" : "M-13-8 13 18M0-13A18 18 0 1 0 .01-13"} />
              </svg>
            )}
          </button>
        );
      })}
    </fieldset>
  );
}
