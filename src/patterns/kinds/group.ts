// A group rule: connected cells of one tile, found by flood fill.
import { ascending, type Grid, isInside } from "../grid.ts";
import type { RawMatch } from "../match.ts";
import type { GroupRule } from "../rule-set.ts";
import { SmallSet } from "../small-set.ts";
import { type Accepts, acceptsOf, countedTiles, describeAccepts, type Likeness, likenessOf } from "../tiles.ts";
import { type ClosestMatch, holdOneTile, SearchingRule } from "./rule.ts";

// The four sides come first.
const DX = [0, -1, 1, 0, -1, 1, -1, 1];
const DY = [-1, 0, 0, 1, -1, -1, 1, 1];

const SMALL_GROUP = 16;

export class Group extends SearchingRule {
  readonly covers: Accepts;
  private readonly likeness: Likeness;
  private readonly least: number;
  private readonly ways: number;
  private readonly keep: boolean;

  constructor(rule: GroupRule, tiles: readonly string[]) {
    super(rule, tiles);
    this.covers = acceptsOf(countedTiles(rule, tiles), tiles);
    this.likeness = likenessOf(rule, tiles);
    this.least = rule.group;
    this.ways = rule.diagonal ? 8 : 4;
    this.keep = rule.keep ?? false;
  }

  /** The cells that are connected to `start` and hold the same, in the order reached. */
  private flood(grid: Grid, start: number): number[] {
    const { cells, width } = grid;
    const { likeness } = this;
    const tile = cells[start];
    const group = [start];
    // Most groups are small, and then the group itself is the quickest set of its cells.
    let seen: SmallSet | null = null;
    for (let i = 0; i < group.length; i++) {
      const y = (group[i] / width) | 0;
      const x = group[i] - y * width;
      for (let way = 0; way < this.ways; way++) {
        const next = group[i] + DY[way] * width + DX[way];
        if (!isInside(grid, x + DX[way], y + DY[way])) continue;
        const other = cells[next];
        if (other !== tile && (likeness === null || likeness[other] !== likeness[tile])) continue;
        if (seen === null ? group.includes(next) : seen.has(next)) continue;
        seen?.add(next);
        if (group.push(next) === SMALL_GROUP) seen = SmallSet.of(group);
      }
    }
    return group;
  }

  search(grid: Grid, cell: number, found: RawMatch[], done: SmallSet | null): void {
    if (done?.has(cell)) return;
    const cells = this.flood(grid, cell);
    if (done !== null) for (const other of cells) done.add(other);
    if (cells.length < this.least) return;
    ascending(cells);
    found.push({ rule: this, anchor: cells[0], cells, turn: 0 });
  }

  holds(grid: Grid, found: RawMatch): boolean {
    return holdOneTile(grid, found.cells, this.covers, this.likeness);
  }

  consumes(): boolean {
    return !this.keep;
  }

  closest(grid: Grid, x: number, y: number): ClosestMatch | null {
    if (grid.cells.length < this.least) return null;
    const cell = y * grid.width + x;
    const tile = grid.cells[cell];
    if (this.covers[tile] !== 1) {
      return { anchor: cell, cells: [cell], wrongCells: [{ cell, wanted: describeAccepts(this.covers, this.tiles) }] };
    }
    const cells = this.flood(grid, cell).sort((a, b) => a - b);
    const reason = `the group of ${this.tiles[tile - 1]} here has ${cells.length} of the ${this.least} cells that it needs`;
    return { anchor: cells[0], cells, wrongCells: [], reason };
  }
}
