import { type MouseEvent, type PointerEvent, type RefObject, useEffect, useRef, useState } from "react";

/** State that belongs to one moment of a match. When `moment` changes it is null again, in the same render. */
export function useStateFor<T>(moment: unknown): [T | null, (value: T | null) => void] {
  const [kept, keep] = useState<{ moment: unknown; value: T | null }>({ moment, value: null });
  if (kept.moment !== moment) keep({ moment, value: null });
  return [kept.moment === moment ? kept.value : null, (value) => keep({ moment, value })];
}

/**
 * Tells a finger's tap from other clicks. A finger cannot hover, so its first tap previews and its second acts.
 * Not every browser says on a click what made it, so `notePointer` goes on an ancestor's `onPointerDown`.
 */
export function useTaps(): { notePointer(event: PointerEvent): void; isTap(event: MouseEvent): boolean } {
  const pointer = useRef("");
  return {
    notePointer({ pointerType }) {
      pointer.current = pointerType;
    },
    isTap: ({ detail }) => detail > 0 && pointer.current !== "mouse",
  };
}

/** Hears keys while the board has the focus or the pointer, and no text is being typed. */
export function useShortcuts(
  board: RefObject<HTMLElement | null>,
  onKey: (key: string, event: KeyboardEvent) => void,
): void {
  useEffect(() => {
    const listen = (event: KeyboardEvent): void => {
      if (
        event.altKey ||
        event.ctrlKey ||
        event.metaKey ||
        (event.target as Element).closest("input, textarea, select")
      )
        return;
      if (board.current?.matches(":hover, :focus-within")) onKey(event.key.toLowerCase(), event);
    };
    document.addEventListener("keydown", listen);
    return () => document.removeEventListener("keydown", listen);
  });
}

/** How far each arrow key moves on a grid, by `KeyboardEvent.key`. */
export const ARROW_KEYS: Readonly<Record<string, readonly [down: number, across: number] | undefined>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};
