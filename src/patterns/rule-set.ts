import type { Grid, Point } from "./grid.ts";

/** One tile's name, or any of several. */
export type Tiles = string | readonly string[];

/** What a letter of a shape stands for. `not` also accepts an empty cell; all cells of a `same` letter are alike. */
export type LegendEntry = Tiles | { readonly not: Tiles } | { readonly same: true | Tiles };

/** `[x, y]`, with y downwards. */
export type Offset = readonly [x: number, y: number];

export type Symmetry = "none" | "rotate" | "mirror" | "all";

export type Direction = "horizontal" | "vertical" | "diagonal";

export type Fall = "down" | "up" | "left" | "right";

/** Lists of tiles. The tiles of one list count as one tile. */
export type Alike = readonly (readonly string[])[];

export type Metric = "euclidean" | "manhattan" | "chebyshev";

/** The anchor, the cell that just changed, an offset from the anchor, or the first empty one of several offsets. */
export type ProduceAt = "anchor" | "changed" | Offset | readonly Offset[];

export interface RuleBasics {
  readonly id: string;
  readonly description?: string;
  /** Higher fires first. 0 by default. */
  readonly priority?: number;
  /** The tile that is written after the consumed cells are emptied. */
  readonly produce?: string;
  readonly produceAt?: ProduceAt;
  readonly score?: number;
  /** Added to `score` for each cell of the match. */
  readonly scorePerCell?: number;
}

export interface ShapeRule extends RuleBasics {
  /** Rows of letters. `.` is not part of the shape, and `_` must be empty. */
  readonly shape: readonly string[];
  readonly legend?: Readonly<Record<string, LegendEntry>>;
  /** By default the shape's first cell in reading order. */
  readonly anchor?: Offset;
  readonly symmetry?: Symmetry;
  /** Letters that are not consumed. */
  readonly keep?: readonly string[];
  /** Rows of the size of `shape`, written when it fires. `.` leaves a cell alone, and `_` empties it. */
  readonly becomes?: readonly string[];
  /** It never fires by itself. Its matches are moves for a player to choose from, which `movesOf` lists. */
  readonly manual?: boolean;
}

/** This many or more of one tile in an unbroken line. Its anchor is its middle. */
export interface RunRule extends RuleBasics {
  readonly run: number;
  /** By default any tile. */
  readonly of?: Tiles;
  /** Horizontal and vertical by default. */
  readonly directions?: readonly Direction[];
  readonly alike?: Alike;
  /** Its runs all fire although they share cells. With "any", they may share cells with other rules' matches too. */
  readonly crossing?: boolean | "any";
  readonly keep?: boolean;
}

/** This many or more of one tile, connected. Its anchor is its first cell in reading order. */
export interface GroupRule extends RuleBasics {
  readonly group: number;
  /** By default any tile. */
  readonly of?: Tiles;
  /** Whether cells that touch at a corner are connected. */
  readonly diagonal?: boolean;
  readonly alike?: Alike;
  readonly keep?: boolean;
}

/** This many or more `of` tiles within a radius of an `around` tile, which is the anchor. */
export interface NearRule extends RuleBasics {
  readonly near: number;
  readonly of: Tiles;
  readonly around: Tiles;
  readonly radius: number;
  readonly metric?: Metric;
  readonly keep?: readonly ("of" | "around")[];
}

/** A rule that finds its own matches. It exists only in code. */
export interface CustomRule extends RuleBasics {
  /** Every match that covers (x, y). It must give the same match from each of its cells, and change nothing. */
  find(grid: Grid, x: number, y: number): readonly { readonly anchor?: Point; readonly cells: readonly Point[] }[];
  readonly keep?: boolean;
}

export type Rule = ShapeRule | RunRule | GroupRule | NearRule | CustomRule;

export type Stopped = "settled" | "cycle" | "depth" | "cancelled";

/** A drawn grid and what a chain must do on it. `checkRules` runs these. */
export interface Example {
  readonly name: string;
  /** Rows of tiles' letters, with `.` for an empty cell. */
  readonly grid: readonly string[];
  /** By default every cell. */
  readonly changed?: readonly Offset[];
  /** The ids of the rules that fire, in order. */
  readonly fires?: readonly string[];
  readonly after?: readonly string[];
  /** "settled" by default. */
  readonly stopped?: Exclude<Stopped, "cancelled">;
}

/** How a tile is drawn: its letter in a text grid, and its colour as `#rrggbb`. */
export interface Look {
  readonly letter?: string;
  readonly color?: string;
}

/** The content of a rule file. */
export interface RuleSet {
  readonly $schema?: string;
  readonly format: 1;
  readonly title?: string;
  readonly tiles: readonly string[];
  readonly looks?: Readonly<Record<string, Look>>;
  /** The tiles that the game itself puts on the grid, each with a weight for how often. */
  readonly supply?: Readonly<Record<string, number>>;
  /** The way that tiles fall after each wave. */
  readonly fall?: Fall;
  /** Whether new tiles fill the gaps after a fall, where there is a random source. By default, if there is a `supply`. */
  readonly refill?: boolean;
  /** The grid that play begins on, as rows of tiles' letters. */
  readonly opening?: readonly string[];
  readonly rules: readonly Rule[];
  readonly examples?: readonly Example[];
}
