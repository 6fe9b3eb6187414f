import type { GameEvent, Id, Seat, Step } from "knockon";
import type { ComponentType } from "react";

/** What a board may use to word a step. */
export interface Wording<View = unknown> {
  /** The view before the step, which still holds whatever the step removed. Undefined for the setup. */
  readonly before: View | undefined;
  seatName(seat: Seat): string;
}

/**
 * What `boards/GAME-ID/index.tsx` exports. The page draws everything around the board: seats, turn,
 * clocks, result, log and step controls.
 *
 * The board sits in an inline-size container (`100cqw` is its width) and should fit `--board-height`.
 * An element marked `data-piece="ID"` gets a `data-highlight` attribute while the log points at that piece.
 */
export interface BoardModule<View = unknown, Event = GameEvent> {
  /** The board. It takes no props, and reads the match through the hooks of `knockon/react`. */
  readonly default: ComponentType;
  /** The rules in brief, a short paragraph each. */
  readonly rules?: readonly string[];
  /** A step's line in the log and in previews. Without one, the line is made from the step's label. */
  describeStep?(step: Step<View, Event>, wording: Wording<View>): string | undefined;
  /** The pieces behind a step. By default its reactor, and the subjects of its events. */
  piecesOf?(step: Step<View, Event>): readonly Id[];
  /** A few words beside a seat's name, such as its score. */
  describeSeat?(view: View, seat: Seat): string | undefined;
}
