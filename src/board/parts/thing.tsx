import type { Id } from "knockon";
import type { ComponentProps, CSSProperties, ReactNode } from "react";

/** What cards, piles, cells and counters share. Each is a button, and takes a button's props. */
export interface ThingProps extends Omit<ComponentProps<"button">, "id"> {
  /** Whether a click on it does something now. It is then marked, and the Tab key reaches it. */
  readonly offered?: boolean | undefined;
  readonly selected?: boolean | undefined;
  /** Its identity in the game. The log highlights it by this, and `useMovement` follows it. */
  readonly id?: Id | undefined;
}

export function Thing({ offered = false, selected = false, id, ...rest }: ThingProps): ReactNode {
  // It stays a button when it is not offered, so that the keyboard's focus is not lost between turns.
  return (
    <button
      type="button"
      data-offered={offered || undefined}
      data-piece={id}
      aria-pressed={offered || selected ? selected : undefined}
      aria-disabled={!offered && !selected}
      tabIndex={offered || selected ? 0 : -1}
      {...rest}
    />
  );
}

/** Custom properties, which React's type for styles does not know. */
export const variables = (values: Record<`--${string}`, string | number | undefined>): CSSProperties => values;

/** The app has a colour for each of eight seats. */
export const seatColour = (seat: number | null | undefined): number | undefined =>
  seat === undefined || seat === null ? undefined : seat % 8;

export const longestWord = (text: string): number => Math.max(...text.split(/\s+/).map((word) => [...word].length));
