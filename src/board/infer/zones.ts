// The table's model of a view: zones, each a counter, a line of text, a set of cards or a grid.
import type { Id, Seat } from "knockon";
import type { Face } from "./faces.ts";

/** A card, a cell, or one entry of a record of counts. */
export interface Thing {
  /** Unique on the table. */
  readonly key: string;
  readonly value: unknown;
  /** A card's place in the view's list, and a cell's in its grid. */
  readonly index: number;
  /** The values by which an input may name it. */
  readonly names: readonly unknown[];
  readonly id?: Id | undefined;
  /** Null for an empty cell. */
  readonly face: Face | null;
  readonly count?: number | undefined;
  /** On a cell: a piece that the view lists elsewhere, with its coordinates. */
  readonly visitor?: Face;
}

interface Placed {
  /** Its path in the view, which is unique on the table. */
  readonly key: string;
  /** Its path without seats and indices, by which looks name it. */
  readonly field: string;
  /** The last part of its path, by which an input may name it. */
  readonly name: string | number;
  readonly label: string;
  /** Whose it is. Null is the middle of the table. */
  readonly seat: Seat | null;
  readonly things: readonly Thing[];
}

export interface TextZone extends Placed {
  readonly kind: "counter" | "text";
  readonly text: string;
  /** The seat that the value stands for. */
  readonly about?: Seat;
}

export interface CardZone extends Placed {
  /** A track is a list of numbers whose length never changes, such as pits or dice. */
  readonly kind: "hand" | "row" | "track" | "pile" | "supply" | "counters";
}

/** How a game's coordinates lie on a grid. Null leaves each form of coordinates its usual way. */
export type Axes = { readonly swapped: boolean; readonly upwards: boolean; readonly first: number } | null;

/** Its things are its cells, row by row. */
export interface GridZone extends Placed {
  readonly kind: "grid";
  readonly columns: readonly string[];
  readonly rows: readonly string[];
  /** Whether the author has named the rows, so that nothing need be guessed. */
  readonly named: boolean;
  readonly axes: Axes;
  /** Whether the view lists its cells column by column, each from the bottom. */
  readonly byColumn: boolean;
  readonly checkered: boolean;
  readonly flipped: boolean;
}

export type Zone = TextZone | CardZone | GridZone;

export type Place = Omit<Placed, "things">;

export const isGrid = (zone: Zone): zone is GridZone => zone.kind === "grid";

export const seatKey = (seat: Seat): string => `@seat/${seat}`;
