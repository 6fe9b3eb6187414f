import type { Seat } from "knockon";

/** A cell is `y * width + x`. A tile is 0 for none, or n for the rule set's `tiles[n - 1]`. */
export interface BlocksState {
  width: number;
  height: number;
  cells: number[];
  /** The three tiles that the next seat may place. One that was placed is 0 until the spawn. */
  offer: number[];
  scores: number[];
  /** Counts the turns of all seats together. */
  turnsLeft: number;
  /** A custom rule set as JSON text, which costs nothing to copy, or null for the shipped one. */
  rules: string | null;
  /** Only with `fair`: for each turn of the first round, the percentage of their points that its patterns score. */
  firstRound?: number[];
}

export interface Placement {
  /** One of `offer`. */
  tile: number;
  cell: number;
}

export interface Movement {
  from: number;
  to: number;
}

export type BlocksEvent =
  /** `slot` is the place in `offer` that the tile came from. */
  | { type: "placed"; seat: Seat; tile: number; cell: number; slot: number }
  | { type: "moved"; seat: Seat; tile: number; from: number; to: number }
  | { type: "spawned"; tile: number; cell: number }
  | { type: "offered"; slot: number; tile: number }
  | {
      type: "formed";
      seat: Seat;
      rule: string;
      /** From 1. It multiplies the rule's score. */
      wave: number;
      points: number;
      anchor: number;
      /** Every cell of the pattern. */
      cells: number[];
      /** The cells whose blocks were used up. */
      consumed: number[];
      product: Placement | null;
    }
  | { type: "finished"; reason: "full" | "turns" };
