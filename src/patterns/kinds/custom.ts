// A rule whose matches come from the author's `find`, which are checked here.
import { blame, misuse } from "../../core/internal.ts";
import { cellAt, type Grid, pointOf } from "../grid.ts";
import { compareCells, type RawMatch } from "../match.ts";
import type { CustomRule } from "../rule-set.ts";
import type { Accepts } from "../tiles.ts";
import { SearchingRule } from "./rule.ts";

export class Custom extends SearchingRule {
  readonly covers: Accepts;
  private readonly source: CustomRule;

  constructor(rule: CustomRule, tiles: readonly string[]) {
    super(rule, tiles);
    this.covers = new Uint8Array(tiles.length + 1).fill(1);
    this.source = rule;
  }

  private find(grid: Grid, cell: number): RawMatch[] {
    const { x, y } = pointOf(cell, grid.width);
    try {
      const matches = this.source.find(grid, x, y);
      if (!Array.isArray(matches)) misuse("find must return an array of { cells, anchor }.");
      return (matches as ReturnType<CustomRule["find"]>).map((match) => {
        const cells = [...new Set(match.cells.map((point) => cellAt(grid, point.x, point.y)))].sort((a, b) => a - b);
        const anchor = match.anchor ? cellAt(grid, match.anchor.x, match.anchor.y) : cells[0];
        if (!cells.includes(cell)) misuse(`find gave a match that does not cover (${x}, ${y}).`);
        if (!cells.includes(anchor)) misuse("find gave a match whose anchor is not one of its cells.");
        return { rule: this, anchor, cells, turn: 0 };
      });
    } catch (error) {
      throw blame(`rule ${JSON.stringify(this.id)}`, error);
    }
  }

  search(grid: Grid, cell: number, found: RawMatch[]): void {
    const matches = this.find(grid, cell);
    for (const match of matches) {
      const isDuplicate = matches.some(
        ({ anchor, cells }) => anchor < match.anchor && compareCells(cells, match.cells) === 0,
      );
      if (!isDuplicate) found.push(match);
    }
  }

  holds(grid: Grid, { anchor, cells }: RawMatch): boolean {
    return this.find(grid, anchor).some((match) => match.anchor === anchor && compareCells(match.cells, cells) === 0);
  }

  consumes(): boolean {
    return !this.source.keep;
  }

  closest(): null {
    return null;
  }
}
