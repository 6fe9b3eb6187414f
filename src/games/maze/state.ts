import type { Seat } from "knockon";
import type { MazeTile } from "./tiles.ts";

export const MIN_SIZE = 3;
export const MAX_SIZE = 31;

/** Counted from 0, from the top left. */
export type MazeCell = [row: number, column: number];

/** The input of `shift`: the end cell at which the spare goes in, and the spare as turned. */
export interface MazeShift {
  insert: MazeCell;
  tile: MazeTile;
}

export interface MazeState {
  size: number;
  /** Row by row. */
  tiles: MazeTile[];
  spare: MazeTile;
  /** One for each seat. */
  pawns: MazeCell[];
  objective: MazeCell | "spare";
  /** Where the last shift dropped a tile. The next may not insert there. */
  forbidden: MazeCell | null;
  scores: number[];
  /** The score that wins. */
  target: number;
  /** Turns of all the seats together, this one included. */
  turnsLeft: number;
  /** The seat to play, and whether it has shifted and must now move. */
  mover: Seat;
  shifted: boolean;
  /** Only with `fair`: true in the first turn, which ends after its shift. */
  shiftOnly?: boolean;
}

export type MazeEvent =
  /** `tile` went in at `insert`, and `spare` fell out at `drop`. The `wrapped` pawns fell with it. */
  | { type: "shifted"; seat: Seat; insert: MazeCell; drop: MazeCell; tile: MazeTile; spare: MazeTile; wrapped: Seat[] }
  /** A shortest way, with both its ends. A pawn that stays has a path of one cell. */
  | { type: "walked"; seat: Seat; path: MazeCell[] }
  | { type: "scored"; seat: Seat; cell: MazeCell; score: number }
  | { type: "objectiveDrawn"; cell: MazeCell };

export function isAt(place: MazeCell | "spare" | null, row: number, column: number): boolean {
  return place !== null && place !== "spare" && place[0] === row && place[1] === column;
}

export function isCell(value: unknown, size: number): value is MazeCell {
  const within = (n: unknown): boolean => Number.isInteger(n) && (n as number) >= 0 && (n as number) < size;
  return Array.isArray(value) && value.length === 2 && within(value[0]) && within(value[1]);
}

export function cellAt(index: number, size: number): MazeCell {
  return [Math.floor(index / size), index % size];
}
