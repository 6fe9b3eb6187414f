// A near rule: enough tiles within a radius of an anchor tile.
import { type Grid, pointOf } from "../grid.ts";
import { compareCells, type RawMatch } from "../match.ts";
import type { Metric, NearRule } from "../rule-set.ts";
import type { SmallSet } from "../small-set.ts";
import { type Accepts, acceptsOf, describeAccepts, listOf } from "../tiles.ts";
import { Gathered } from "./gather.ts";
import { type ClosestMatch, SearchingRule } from "./rule.ts";

/** Whether an offset is within a `near` rule's radius. */
export function isNear(
  { radius, metric = "euclidean" }: { radius: number; metric?: Metric },
  dx: number,
  dy: number,
): boolean {
  if (metric === "euclidean") return dx * dx + dy * dy <= radius * radius;
  const [across, down] = [Math.abs(dx), Math.abs(dy)];
  return (metric === "manhattan" ? across + down : Math.max(across, down)) <= radius;
}

/** For each distance down from the anchor, how far the radius reaches across. */
function spansOf(rule: NearRule): number[] {
  return Array.from({ length: Math.floor(rule.radius) + 1 }, (_, dy) => {
    let dx = 0;
    while (isNear(rule, dx + 1, dy)) dx++;
    return dx;
  });
}

const anchors = /* @__PURE__ */ new Gathered();
const members = /* @__PURE__ */ new Gathered();

export class Near extends SearchingRule {
  readonly covers: Accepts;
  private readonly source: NearRule;
  private readonly least: number;
  private readonly of: Accepts;
  readonly around: Accepts;
  private readonly keepsOf: boolean;
  private readonly keepsAround: boolean;
  /** The cells of the square that holds the radius. */
  readonly area: number;
  private readonly spans: readonly number[];

  constructor(rule: NearRule, tiles: readonly string[]) {
    super(rule, tiles);
    this.source = rule;
    this.least = rule.near;
    this.of = acceptsOf(rule.of, tiles);
    this.around = acceptsOf(rule.around, tiles);
    this.keepsOf = rule.keep?.includes("of") ?? false;
    this.keepsAround = rule.keep?.includes("around") ?? false;
    this.covers = acceptsOf([...listOf(rule.of), ...listOf(rule.around)], tiles);
    this.spans = spansOf(rule);
    this.area = (2 * this.spans.length - 1) ** 2;
  }

  /** `centre` and the accepted cells within the radius of it, in reading order. */
  private within(grid: Grid, centre: number, accepts: Accepts): number[] {
    return members.gather(grid, centre, this.spans, accepts).toList();
  }

  private anchorsFor(grid: Grid, cell: number): number[] {
    return this.of[grid.cells[cell]] === 1 ? this.within(grid, cell, this.around) : [cell];
  }

  search(grid: Grid, cell: number, found: RawMatch[], done: SmallSet | null): void {
    if (this.of[grid.cells[cell]] !== 1) this.tryAnchor(grid, cell, found, done);
    else {
      const { cells, count } = anchors.gather(grid, cell, this.spans, this.around);
      for (let i = 0; i < count; i++) this.tryAnchor(grid, cells[i], found, done);
    }
  }

  private tryAnchor(grid: Grid, anchor: number, found: RawMatch[], done: SmallSet | null): void {
    if (this.around[grid.cells[anchor]] !== 1 || done?.has(anchor)) return;
    done?.add(anchor);
    const match = this.matchAround(grid, anchor);
    if (match !== null && !this.hasEarlierDuplicate(grid, anchor, match.cells)) found.push(match);
  }

  /** The match with this anchor, even if an earlier anchor has the same cells. */
  matchAround(grid: Grid, anchor: number): RawMatch | null {
    if (this.around[grid.cells[anchor]] !== 1) return null;
    const { count } = members.gather(grid, anchor, this.spans, this.of);
    return count > this.least ? { rule: this, anchor, cells: members.toList(), turn: 0 } : null;
  }

  /** Whether an earlier anchor gathers the very same cells, as it can when a tile is both `of` and `around`. */
  private hasEarlierDuplicate(grid: Grid, anchor: number, cells: readonly number[]): boolean {
    if (this.of[grid.cells[anchor]] !== 1) return false;
    const points = cells.map((cell) => pointOf(cell, grid.width));
    return points.some(
      ({ x, y }, i) =>
        cells[i] < anchor &&
        this.around[grid.cells[cells[i]]] === 1 &&
        points.findLast((point) => !(Math.abs(point.x - x) <= this.spans[Math.abs(point.y - y)])) === undefined &&
        compareCells(cells, this.within(grid, cells[i], this.of)) === 0,
    );
  }

  holds(grid: Grid, { anchor, cells }: RawMatch): boolean {
    for (const cell of cells) if ((cell === anchor ? this.around : this.of)[grid.cells[cell]] !== 1) return false;
    return true;
  }

  consumes({ anchor, cells }: RawMatch, i: number): boolean {
    return !(cells[i] === anchor ? this.keepsAround : this.keepsOf);
  }

  closest(grid: Grid, x: number, y: number): ClosestMatch {
    const cell = y * grid.width + x;
    const { near, radius } = this.source;
    const [of, around] = [this.of, this.around].map((accepts) => describeAccepts(accepts, this.tiles));
    if (this.covers[grid.cells[cell]] !== 1) {
      return { anchor: cell, cells: [cell], wrongCells: [{ cell, wanted: describeAccepts(this.covers, this.tiles) }] };
    }
    const [best] = this.anchorsFor(grid, cell)
      .filter((anchor) => this.around[grid.cells[anchor]] === 1)
      .map((anchor) => ({ anchor, cells: this.within(grid, anchor, this.of), wrongCells: [] }))
      .sort((a, b) => b.cells.length - a.cells.length);
    if (!best) return { anchor: cell, cells: [cell], wrongCells: [], reason: `no ${around} is within ${radius} of it` };
    const at = pointOf(best.anchor, grid.width);
    const count = best.cells.length - 1;
    return { ...best, reason: `(${at.x}, ${at.y}) has ${count} ${of} within ${radius}, and needs ${near}` };
  }
}
