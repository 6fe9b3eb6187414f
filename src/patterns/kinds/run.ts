// A run rule: an unbroken line of one tile.
import { type Grid, isInside } from "../grid.ts";
import type { RawMatch } from "../match.ts";
import type { Direction, Offset, RunRule } from "../rule-set.ts";
import type { SmallSet } from "../small-set.ts";
import {
  type Accepts,
  acceptsOf,
  countedTiles,
  describeAccepts,
  isAlike,
  type Likeness,
  likenessOf,
  valuesOf,
} from "../tiles.ts";
import { type ClosestMatch, holdOneTile, SearchingRule } from "./rule.ts";

// Each goes forwards in reading order.
const STEPS: Readonly<Record<Direction, readonly Offset[]>> = {
  horizontal: [[1, 0]],
  vertical: [[0, 1]],
  diagonal: [
    [1, 1],
    [-1, 1],
  ],
};

/** How many more cells like (x, y) follow it in one direction. */
function reach(grid: Grid, x: number, y: number, dx: number, dy: number, likeness: Likeness): number {
  const { cells, width } = grid;
  const tile = cells[y * width + x];
  let length = 0;
  for (x += dx, y += dy; isInside(grid, x, y); x += dx, y += dy, length++) {
    const other = cells[y * width + x];
    if (other !== tile && (likeness === null || likeness[other] !== likeness[tile])) break;
  }
  return length;
}

function line(first: number, stride: number, length: number): number[] {
  const cells: number[] = [];
  for (let i = 0; i < length; i++) cells.push(first + i * stride);
  return cells;
}

const middle = (cells: readonly number[]): number => cells[(cells.length - 1) >> 1];

export class Run extends SearchingRule {
  readonly covers: Accepts;
  private readonly likeness: Likeness;
  private readonly least: number;
  private readonly steps: readonly Offset[];
  private readonly keep: boolean;

  constructor(rule: RunRule, tiles: readonly string[]) {
    super(rule, tiles);
    this.covers = acceptsOf(countedTiles(rule, tiles), tiles);
    this.likeness = likenessOf(rule, tiles);
    this.least = rule.run;
    this.steps = [...new Set<Direction>(rule.directions ?? ["horizontal", "vertical"])].flatMap((way) => STEPS[way]);
    this.keep = rule.keep ?? false;
    this.crossing = rule.crossing ?? false;
  }

  search(grid: Grid, cell: number, found: RawMatch[], done: SmallSet | null): void {
    const y = (cell / grid.width) | 0;
    const x = cell - y * grid.width;
    for (let way = 0; way < this.steps.length; way++) {
      if (done?.has(cell * 4 + way)) continue;
      const dx = this.steps[way][0];
      const dy = this.steps[way][1];
      const behind = reach(grid, x, y, -dx, -dy, this.likeness);
      const length = behind + 1 + reach(grid, x, y, dx, dy, this.likeness);
      if (length < this.least) continue;
      const stride = dy * grid.width + dx;
      const cells = line(cell - behind * stride, stride, length);
      if (done !== null) for (const other of cells) done.add(other * 4 + way);
      found.push({ rule: this, anchor: middle(cells), cells, turn: 0 });
    }
  }

  holds(grid: Grid, found: RawMatch): boolean {
    return holdOneTile(grid, found.cells, this.covers, this.likeness);
  }

  consumes(): boolean {
    return !this.keep;
  }

  closest(grid: Grid, x: number, y: number): ClosestMatch | null {
    const last = this.least - 1;
    const held = grid.cells[y * grid.width + x];
    let best: ClosestMatch | null = null;
    for (const [dx, dy] of this.steps) {
      for (let behind = 0; behind <= last; behind++) {
        const [left, top] = [x - behind * dx, y - behind * dy];
        if (!isInside(grid, left, top) || !isInside(grid, left + last * dx, top + last * dy)) continue;
        const cells = line(top * grid.width + left, dy * grid.width + dx, this.least);
        for (const tile of this.covers[held] ? [held, ...valuesOf(this.covers)] : valuesOf(this.covers)) {
          const wrong = cells.filter((cell) => !isAlike(this.likeness, grid.cells[cell], tile));
          if (best !== null && wrong.length >= best.wrongCells.length) continue;
          const alike = this.tiles.filter((_, i) => isAlike(this.likeness, i + 1, tile));
          const wanted = wrong.length > last ? describeAccepts(this.covers, this.tiles) : alike.join(" or ");
          best = { anchor: middle(cells), cells, wrongCells: wrong.map((cell) => ({ cell, wanted })) };
        }
      }
    }
    return best;
  }
}
