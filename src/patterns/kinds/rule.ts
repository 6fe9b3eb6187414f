// The base classes of a compiled rule. Each other file of this folder is one kind.
import type { RuleCounter } from "../counters.ts";
import type { Grid } from "../grid.ts";
import type { RawMatch } from "../match.ts";
import type { ProduceAt, RuleBasics } from "../rule-set.ts";
import type { SmallSet } from "../small-set.ts";
import { type Accepts, isAlike, type Likeness } from "../tiles.ts";

/** A cell that keeps a rule from matching. `wanted` is what it would have to be. */
export interface WrongCell {
  readonly cell: number;
  readonly wanted: string;
}

/** The nearest that a rule comes to matching at a cell. */
export interface ClosestMatch {
  readonly anchor: number;
  readonly cells: readonly number[];
  readonly wrongCells: readonly WrongCell[];
  /** What is wrong, where the wrong cells alone do not say it. */
  readonly reason?: string;
}

/** What all kinds of rule have in common, once their tiles are numbers. */
export abstract class CompiledRule {
  readonly id: string;
  readonly priority: number;
  /** 0 for none. */
  readonly product: number;
  readonly score: number;
  readonly scorePerCell: number;
  /** See `RunRule.crossing` and `ShapeRule.manual`. */
  crossing: boolean | "any" = false;
  manual = false;
  counter: RuleCounter | null = null;
  protected readonly tiles: readonly string[];
  private readonly at: ProduceAt;

  constructor(rule: RuleBasics, tiles: readonly string[]) {
    this.id = rule.id;
    this.priority = rule.priority ?? 0;
    this.product = rule.produce === undefined ? 0 : tiles.indexOf(rule.produce) + 1;
    this.score = rule.score ?? 0;
    this.scorePerCell = rule.scorePerCell ?? 0;
    this.tiles = tiles;
    this.at = rule.produceAt ?? "anchor";
  }

  produceAt(_found: RawMatch): ProduceAt {
    return this.at;
  }

  /** What `becomes` would write, by cell. Null for a rule that only empties the cells that it consumes. */
  rewrites(_grid: Grid, _found: RawMatch): Map<number, number> | null {
    return null;
  }

  abstract holds(grid: Grid, found: RawMatch): boolean;
  /** Whether firing empties `found.cells[i]`. */
  abstract consumes(found: RawMatch, i: number): boolean;
  /** Null if the rule has no room on the grid, or cannot tell. */
  abstract closest(grid: Grid, x: number, y: number): ClosestMatch | null;
}

/** A rule whose matches vary in size, so that it searches for them itself. */
export abstract class SearchingRule extends CompiledRule {
  /** The tiles that a cell of a match may hold. */
  abstract readonly covers: Accepts;

  /**
   * Adds the matches that cover a cell, which holds a tile of `covers`. Searches from several cells
   * share `done`, in which the rule notes what it need not find again.
   */
  abstract search(grid: Grid, cell: number, found: RawMatch[], done: SmallSet | null): void;
}

/** Whether all these cells hold one accepted tile, or tiles alike to it. */
export function holdOneTile({ cells }: Grid, places: readonly number[], accepts: Accepts, likeness: Likeness): boolean {
  const tile = cells[places[0]];
  return accepts[tile] === 1 && places.every((cell) => isAlike(likeness, cells[cell], tile));
}
