import { Children, type KeyboardEvent, type PointerEvent, type ReactNode, useRef } from "react";
import { useLayoutEffect } from "../../react/layout-effect.ts";
import { ARROW_KEYS } from "../hooks/input.ts";
import type { Face } from "../infer/faces.ts";
import { longestWord, seatColour, Thing, type ThingProps, variables } from "./thing.tsx";

/** In pixels: a pointer that has moved further is dragging. */
const DRAG_FROM = 8;

export interface GridProps {
  readonly label: string;
  /** The names of the columns from the left, and of the rows from the top. */
  readonly columns: readonly string[];
  readonly rows: readonly string[];
  readonly checkered?: boolean | undefined;
  /** Shows it from its far side. */
  readonly flipped?: boolean | undefined;
  /** A `Cell` for each cell, row by row. */
  readonly children: ReactNode;
}

/** Cells with coordinates, as large as their room allows. Arrow keys move between them, and a drag is two clicks. */
export function Grid({ label, columns, rows, checkered, flipped, children }: GridProps): ReactNode {
  const box = useRef<HTMLFieldSetElement>(null);
  const cells = (): HTMLElement[] => [...(box.current?.querySelectorAll<HTMLElement>(".kt-cell") ?? [])];
  const turned = <Item,>(items: readonly Item[]): readonly Item[] => (flipped ? items.toReversed() : items);

  // The whole grid is one stop for the Tab key.
  useLayoutEffect(() => {
    const all = cells();
    const stop = [":focus", "[aria-pressed=true]", "[data-offered]"]
      .map((state) => all.find((cell) => cell.matches(state)))
      .find(Boolean);
    for (const [index, cell] of all.entries()) {
      cell.tabIndex = cell === stop ? 0 : -1;
      cell.toggleAttribute(
        "data-dark",
        !!checkered && (Math.floor(index / columns.length) + (index % columns.length)) % 2 === 1,
      );
    }
  });

  function moveFocus(event: KeyboardEvent): void {
    const [down, across] = ARROW_KEYS[event.key] ?? [];
    if (down === undefined || across === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    const all = cells();
    const from = all.indexOf(event.target as HTMLElement);
    const column = (from % columns.length) + across;
    const next = column >= 0 && column < columns.length ? all[from + across + down * columns.length] : undefined;
    if (!next) return;
    [all[from].tabIndex, next.tabIndex] = [-1, 0];
    next.focus();
  }

  const names = (labels: readonly string[], className: string): ReactNode => (
    <div className={className} aria-hidden="true">
      {[...turned(labels).entries()].map(([place, name]) => (
        <span key={place}>{name}</span>
      ))}
    </div>
  );
  return (
    <div className="kt-grid-room" style={variables({ "--columns": columns.length, "--rows": rows.length })}>
      <div className="kt-grid">
        {names(rows, "kt-row-names")}
        <fieldset
          className="kt-cells"
          aria-label={label}
          data-checkered={checkered || undefined}
          ref={box}
          onKeyDown={moveFocus}
          onPointerDown={drag}
        >
          {turned(Children.toArray(children))}
        </fieldset>
        {names(columns, "kt-column-names")}
      </div>
    </div>
  );
}

/** Clicks the cell that a drag leaves, and then the one that it ends on. */
function drag({ target, clientX, clientY, button }: PointerEvent): void {
  const cell = (target as Element).closest<HTMLElement>(".kt-cell:is([data-offered], [aria-pressed=true])");
  const piece = cell?.querySelector<HTMLElement>(".kt-piece:last-child");
  if (!cell || !piece || button !== 0) return;
  const control = new AbortController();
  let dragging = false;
  const follow = (event: globalThis.PointerEvent): void => {
    const [x, y] = [event.clientX - clientX, event.clientY - clientY];
    if (!dragging && Math.hypot(x, y) < Math.max(DRAG_FROM, cell.offsetWidth / 3)) return;
    if (!dragging && !cell.matches("[aria-pressed=true]")) cell.click();
    dragging = true;
    Object.assign(piece.style, { translate: `${x}px ${y}px`, zIndex: 5 });
  };
  const drop = (event: globalThis.PointerEvent): void => {
    control.abort();
    Object.assign(piece.style, { translate: "", zIndex: "" });
    const under = document
      .elementFromPoint(event.clientX, event.clientY)
      ?.closest<HTMLElement>(".kt-cell[data-offered]");
    if (dragging && event.type === "pointerup" && under !== cell) under?.click();
  };
  addEventListener("pointermove", follow, control);
  addEventListener("pointerup", drop, control);
  addEventListener("pointercancel", drop, control);
}

export interface CellProps extends ThingProps {
  /** Its name and what is on it, for those who cannot see it. */
  readonly label: string;
  /** Marks it as part of the last move. */
  readonly changed?: boolean | undefined;
}

export function Cell({ label, changed, ...rest }: CellProps): ReactNode {
  return <Thing className="kt-cell" aria-label={label} data-changed={changed || undefined} {...rest} />;
}

/** What stands on a cell: a disc with a glyph or a name, or a glyph or a picture alone. */
export function Piece({ face }: { readonly face: Face }): ReactNode {
  const { title, glyph = title, colour, ink, picture, seat, notes = [] } = face;
  const style = variables({ "--tint": colour, "--ink": ink, "--letters": longestWord(glyph) });
  const badge = notes.flatMap(({ values }) => values.filter((value) => /^\d+$/.test(value))).slice(0, 2);
  return (
    <span
      className="kt-piece"
      data-disc={colour !== undefined || seat !== undefined || undefined}
      data-seat={seatColour(seat)}
      data-inked={ink !== undefined || undefined}
      style={style}
    >
      {picture ? <img src={picture} alt="" draggable={false} /> : glyph}
      {badge.length > 0 && <span className="kt-count">{badge.join("/")}</span>}
    </span>
  );
}
