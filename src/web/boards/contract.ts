import type { DescribeSeat, DescribeStep, PiecesOf } from "knockon/react";
import type { ComponentType } from "react";

/**
 * What `boards/GAME-ID/index.tsx` exports. The page draws everything around the board: seats, turn,
 * clocks, result, log and step controls.
 *
 * The board sits in an inline-size container (`100cqw` is its width) and should fit `--board-height`.
 * An element marked `data-piece="ID"` gets a `data-highlight` attribute while the log points at that piece.
 */
export interface BoardModule {
  /** The board. It takes no props, and reads the match through the hooks of `knockon/react`. */
  readonly default: ComponentType;
  /** The rules in brief, a short paragraph each. */
  readonly rules?: readonly string[];
  /** Set by a board that has a Hint button of its own, which the page then leaves out. */
  readonly hasHint?: boolean;
  readonly describeStep?: DescribeStep;
  readonly describeSeat?: DescribeSeat;
  readonly piecesOf?: PiecesOf;
}
