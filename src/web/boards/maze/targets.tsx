import { ARROW_KEYS, useTaps } from "knockon/board";
import type { MazeCell, MazeShift, MazeState } from "knockon/games";
import { type CSSProperties, type KeyboardEvent, type ReactNode, useLayoutEffect, useRef } from "react";
import {
  describeCell,
  describeLine,
  directionOf,
  insertionsOf,
  isInLine,
  nearestToward,
  outside,
  same,
} from "./geometry.ts";

/** A button over the drawing: an arrow in the margin, or a cell to walk to. */
interface Target {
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

export function arrowsOf(view: MazeState, slide: MazeShift | null): Target[] {
  return insertionsOf(view).map((cell) => {
    const [down, across] = directionOf(cell, view.size);
    const barred = same(view.forbidden, cell);
    return {
      cell,
      place: outside(cell, view.size),
      kind: barred ? "barred" : "arrow",
      label: `Push ${describeLine(cell, view.size)}${barred ? ": not allowed, as it would undo the last shift" : ""}`,
      degrees: down === 0 ? -90 * across : 90 - 90 * down,
      covered: slide !== null && isInLine(cell, slide.insert) && !same(cell, slide.insert),
    };
  });
}

export function destinationsOf({ pawns, mover, objective }: MazeState, cells: readonly MazeCell[]): Target[] {
  return cells.map((cell) => {
    const verb = same(objective, cell) ? "Take the gem at" : same(pawns[mover], cell) ? "Stay at" : "Walk to";
    return { cell, place: cell, kind: "cell", label: `${verb} ${describeCell(cell)}` };
  });
}

interface TargetsProps {
  targets: readonly Target[];
  /** The kind that can be used now. The others are drawn all the same. */
  open: "arrow" | "cell" | undefined;
  aim: MazeCell | null;
  /** The target that a review points at. */
  suggested: { readonly kind: string; readonly cell: MazeCell } | undefined;
  onAim(cell: MazeCell | null): void;
  onChoose(cell: MazeCell): void;
  /** A right click on an arrow. */
  onTurn(): void;
}

export function Targets({ targets, open, aim, suggested, onAim, onChoose, onTurn }: TargetsProps): ReactNode {
  const group = useRef<HTMLFieldSetElement>(null);
  const { notePointer, isTap } = useTaps();
  const usable = targets.filter(({ kind }) => kind === open);
  const entry = usable.find(({ cell }) => same(aim, cell)) ?? usable[0];
  const buttons = (): HTMLElement[] => [...(group.current?.querySelectorAll<HTMLElement>("button:enabled") ?? [])];

  // The pressed button is removed when the stage of the turn changes, so the group holds the focus meanwhile.
  // Focusing an arrow previews its shift, so only a hint moves the focus to one.
  useLayoutEffect(() => {
    const waits = document.activeElement === group.current;
    if (!group.current?.matches(":focus-visible, :has(:focus-visible)")) return;
    if (aim || (waits && open === "cell")) buttons()[usable.indexOf(entry)]?.focus();
  });

  function onKeyDown(event: KeyboardEvent): void {
    const direction = ARROW_KEYS[event.key];
    if (!direction) return;
    event.preventDefault();
    const places = usable.map(({ place }) => place);
    const from = places[buttons().indexOf(event.target as HTMLElement)];
    const next = from ? nearestToward(places, from, direction) : 0;
    buttons()[next]?.focus();
  }

  return (
    <fieldset
      className="maze-targets"
      aria-label="Your choices"
      ref={group}
      tabIndex={-1}
      onPointerDown={notePointer}
      onKeyDown={onKeyDown}
    >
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
            data-aimed={usable.includes(target) && same(aim, cell)}
            data-suggested={(suggested?.kind === kind && same(suggested.cell, cell)) || undefined}
            data-covered={covered}
            disabled={!usable.includes(target)}
            tabIndex={target === entry ? 0 : -1}
            onFocus={(event) => event.target.matches(":focus-visible") && !same(aim, cell) && onAim(cell)}
            onPointerMove={({ pointerType }) =>
              pointerType === "mouse" && usable.includes(target) && !same(aim, cell) && onAim(cell)
            }
            onPointerLeave={({ pointerType }) => pointerType === "mouse" && usable.includes(target) && onAim(null)}
            onContextMenu={(event) => {
              if (kind !== "arrow") return;
              event.preventDefault();
              onTurn();
            }}
            onClick={(event) => {
              if (kind === "arrow" && isTap(event) && !same(aim, cell)) return onAim(cell);
              if (event.detail === 0) group.current?.focus({ preventScroll: true });
              onChoose(cell);
            }}
          >
            {kind !== "cell" && (
              <svg viewBox="-50 -50 100 100" aria-hidden="true">
                <path d={kind === "arrow" ? "M-16-4H16L0 18Z" : "M-13-8 13 18M0-13A18 18 0 1 0 .01-13"} />
              </svg>
            )}
          </button>
        );
      })}
    </fieldset>
  );
}
