import type { ActionOf } from "knockon";
import { ARROW_KEYS, useShortcuts, useStateFor, useTaps } from "knockon/board";
import type { BlocksState, blocks } from "knockon/games";
import { type ComponentProps, type RefObject, type SyntheticEvent, useRef, useState } from "react";

type Action = ActionOf<typeof blocks>;

/** What the player holds and aims at, and the handlers by which mouse, finger and keys change that. */
export interface Selection {
  /** The offered block that is held, unless one has been `lifted` from the grid. */
  readonly slot: number;
  readonly lifted: number | undefined;
  readonly tile: number;
  /** The empty cell that is aimed at, and the action that would put the block there. */
  readonly aim: number | null;
  readonly action: Action | null;
  /** The cell that the keyboard is on. */
  readonly cursor: number;
  /** Whether a finger has aimed, and must tap again. */
  readonly tapped: boolean;
  /** For the element around both the offer and the grid, which mark their buttons with `data-slot` and `data-piece`. */
  readonly handlers: ComponentProps<"div">;
}

function numberOn({ target }: SyntheticEvent, name: "piece" | "slot"): number | undefined {
  const text = (target as Element).closest(`[data-${name}]`)?.getAttribute(`data-${name}`);
  return text ? Number(text) : undefined;
}

/** `submit` is null while it is not this player's turn. */
export function useSelection(
  board: RefObject<HTMLElement | null>,
  view: BlocksState,
  moment: string,
  submit: ((action: Action) => void) | null,
): Selection {
  const { width, height, cells, offer } = view;
  const [slot, setSlot] = useState(0);
  const [cursor, setCursor] = useState((height >> 1) * width + (width >> 1));
  const [picked, lift] = useStateFor<number>(moment);
  const [pointed, point] = useStateFor<{ cell: number; tapped: boolean }>(moment);
  const pressed = useRef<{ cell: number | undefined; dragged: boolean }>(null);
  const { notePointer, isTap } = useTaps();
  const lifted = picked ?? undefined;
  const aim = submit && pointed && cells[pointed.cell] === 0 ? pointed.cell : null;

  const actionAt = (cell: number): Action =>
    lifted === undefined
      ? { type: "place", input: { tile: offer[slot], cell } }
      : { type: "move", input: { from: lifted, to: cell } };
  const hover = (cell: number | undefined): void => point(cell === undefined ? null : { cell, tapped: false });

  function take(place: number): void {
    setSlot(place);
    lift(null);
  }

  useShortcuts(board, (key) => {
    if (offer[Number(key) - 1] !== undefined) take(Number(key) - 1);
    else if (key === "escape") lift(null);
  });

  const handlers: Selection["handlers"] = {
    onClick(event) {
      const [place, cell] = [numberOn(event, "slot"), numberOn(event, "piece")];
      if (place !== undefined) take(place);
      if (cell === undefined || !submit) return;
      if (cells[cell] !== 0) {
        lift(cell === lifted ? null : cell);
        point(null);
      } else if (isTap(event) && cell !== aim) point({ cell, tapped: true });
      else submit(actionAt(cell));
    },
    onPointerDown(event) {
      notePointer(event);
      const [place, cell] = [numberOn(event, "slot"), numberOn(event, "piece")];
      const grabs =
        event.pointerType === "mouse" && event.button === 0 && (place !== undefined || cells[cell ?? -1] > 0);
      pressed.current = grabs ? { cell, dragged: false } : null;
      if (grabs && place !== undefined) take(place);
    },
    onPointerMove(event) {
      if (event.pointerType !== "mouse") return;
      const cell = numberOn(event, "piece");
      if (cell !== pointed?.cell) hover(cell);
      if (event.buttons !== 1) pressed.current = null;
      if (!submit || !pressed.current || pressed.current.dragged || cell === pressed.current.cell) return;
      pressed.current.dragged = true;
      lift(pressed.current.cell ?? null);
    },
    onPointerUp(event) {
      const cell = numberOn(event, "piece");
      if (pressed.current?.dragged && cell !== undefined && cells[cell] === 0) submit?.(actionAt(cell));
      pressed.current = null;
    },
    onPointerLeave: ({ pointerType }) => pointerType === "mouse" && point(null),
    onFocus(event) {
      const cell = numberOn(event, "piece");
      if (cell === undefined) return;
      setCursor(cell);
      if (event.target.matches(":focus-visible")) hover(cell);
    },
    onKeyDown(event) {
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      const direction = ARROW_KEYS[event.key];
      if (direction && !(event.target as Element).closest("ul")) {
        event.preventDefault();
        const y = Math.min(height - 1, Math.max(0, Math.floor(cursor / width) + direction[0]));
        const x = Math.min(width - 1, Math.max(0, (cursor % width) + direction[1]));
        event.currentTarget.querySelector<HTMLElement>(`[data-piece="${y * width + x}"]`)?.focus();
      }
    },
  };

  return {
    slot,
    lifted,
    tile: lifted === undefined ? offer[slot] : cells[lifted],
    aim,
    action: aim === null ? null : actionAt(aim),
    cursor,
    tapped: !!pointed?.tapped,
    handlers,
  };
}
