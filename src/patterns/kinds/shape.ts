// A shape rule, compiled to one `Placement` for each of its orientations.
import { type Grid, isInside, pointOf } from "../grid.ts";
import type { RawMatch } from "../match.ts";
import { anchorOf, type Mark, marksOf, orientations, writtenMarksOf } from "../orientations.ts";
import type { ProduceAt, ShapeRule } from "../rule-set.ts";
import { type Accepts, acceptsOf, describeAccepts, isNot, isSame, onlyTile } from "../tiles.ts";
import { type ClosestMatch, CompiledRule, type WrongCell } from "./rule.ts";

export interface ShapeCell {
  readonly dx: number;
  readonly dy: number;
  readonly accepts: Accepts;
  readonly consumed: boolean;
  /** The first part of its `same` letter, which may be itself. Null for other letters. */
  sameAs: ShapeCell | null;
}

/** A cell that `becomes` writes: `tile`, or else what the cell `copyOf` of the shape holds. */
interface WrittenCell {
  readonly dx: number;
  readonly dy: number;
  readonly tile: number;
  readonly copyOf: { readonly dx: number; readonly dy: number } | undefined;
}

/** A shape in one orientation. Offsets are from its anchor. */
export class Placement {
  readonly rule: Shape;
  readonly turn: number;
  /** In reading order. */
  readonly parts: readonly ShapeCell[];
  readonly produceAt: ProduceAt;
  readonly written: readonly WrittenCell[] | null;
  /** The placements that cover the same cells and come first, each with the offset of its anchor. */
  readonly duplicates: { placement: Placement; dx: number; dy: number }[] = [];
  private readonly left: number;
  private readonly right: number;
  private readonly top: number;
  private readonly bottom: number;

  constructor(rule: Shape, turn: number, drawn: ShapeRule, parts: readonly ShapeCell[], tiles: readonly string[]) {
    this.rule = rule;
    this.turn = turn;
    this.parts = parts;
    this.produceAt = drawn.produceAt ?? "anchor";
    this.written = drawn.becomes ? writtenCellsOf(drawn, tiles) : null;
    // Subtracted from 0, since negation would give -0, which V8 does not store as a small integer.
    this.left = 0 - Math.min(...parts.map(({ dx }) => dx));
    this.top = 0 - parts[0].dy;
    this.right = Math.max(...parts.map(({ dx }) => dx));
    this.bottom = parts[parts.length - 1].dy;
  }

  hasRoom(grid: Grid, x: number, y: number): boolean {
    return x >= this.left && y >= this.top && x + this.right < grid.width && y + this.bottom < grid.height;
  }

  holdsAt({ cells, width }: Grid, anchor: number): boolean {
    const { parts } = this;
    for (let i = 0; i < parts.length; i++) {
      const { dx, dy, accepts, sameAs } = parts[i];
      const tile = cells[anchor + dy * width + dx];
      if (accepts[tile] !== 1) return false;
      if (sameAs !== null && tile !== cells[anchor + sameAs.dy * width + sameAs.dx]) return false;
    }
    return true;
  }

  /** The match with its anchor at (x, y), if there is one and no earlier placement has the same cells. */
  matchAt(grid: Grid, x: number, y: number): RawMatch | null {
    const { width } = grid;
    const anchor = y * width + x;
    if (!this.hasRoom(grid, x, y) || !this.holdsAt(grid, anchor)) return null;
    const { duplicates } = this;
    for (let i = 0; i < duplicates.length; i++) {
      const { placement, dx, dy } = duplicates[i];
      if (placement.holdsAt(grid, anchor + dy * width + dx)) return null;
    }
    return { rule: this.rule, anchor, cells: this.cellsAt(anchor, width), turn: this.turn };
  }

  scan(grid: Grid, found: RawMatch[]): void {
    for (let y = this.top; y + this.bottom < grid.height; y++) {
      for (let x = this.left; x + this.right < grid.width; x++) {
        const match = this.matchAt(grid, x, y);
        if (match !== null) found.push(match);
      }
    }
  }

  cellsAt(anchor: number, width: number): number[] {
    const { parts } = this;
    const cells = new Array<number>(parts.length);
    for (let i = 0; i < parts.length; i++) cells[i] = anchor + parts[i].dy * width + parts[i].dx;
    return cells;
  }
}

export class Shape extends CompiledRule {
  readonly placements: readonly Placement[];

  constructor(rule: ShapeRule, tiles: readonly string[]) {
    super(rule, tiles);
    const accepted = new Map([["_", acceptsOf({ not: tiles }, tiles)]]);
    for (const [letter, entry] of Object.entries(rule.legend ?? {})) accepted.set(letter, acceptsOf(entry, tiles));
    this.placements = orientations(rule).map(
      (drawn, turn) => new Placement(this, turn, drawn, partsOf(drawn, accepted), tiles),
    );
    this.manual = rule.manual ?? false;
    if (!this.manual) findDuplicates(this.placements);
  }

  override rewrites(grid: Grid, { anchor, turn }: RawMatch): Map<number, number> | null {
    const { written } = this.placements[turn];
    if (written === null) return null;
    const { cells, width } = grid;
    const { x, y } = pointOf(anchor, width);
    const rewrites = new Map<number, number>();
    for (const { dx, dy, tile, copyOf } of written) {
      if (!isInside(grid, x + dx, y + dy)) continue;
      rewrites.set(anchor + dy * width + dx, copyOf ? cells[anchor + copyOf.dy * width + copyOf.dx] : tile);
    }
    return rewrites;
  }

  /** Every match, found by trying each placement everywhere. The decision tree is quicker on all but small grids. */
  scan(grid: Grid): RawMatch[] {
    const found: RawMatch[] = [];
    for (const placement of this.placements) placement.scan(grid, found);
    return found;
  }

  override produceAt(found: RawMatch): ProduceAt {
    return this.placements[found.turn].produceAt;
  }

  holds(grid: Grid, found: RawMatch): boolean {
    return this.placements[found.turn].holdsAt(grid, found.anchor);
  }

  consumes(found: RawMatch, i: number): boolean {
    return this.placements[found.turn].parts[i].consumed;
  }

  closest(grid: Grid, x: number, y: number): ClosestMatch | null {
    let best: ClosestMatch | null = null;
    let least = Number.POSITIVE_INFINITY;
    const asked = y * grid.width + x;
    for (const placement of this.placements) {
      for (const { dx, dy } of placement.parts) {
        if (!placement.hasRoom(grid, x - dx, y - dy)) continue;
        const anchor = asked - dy * grid.width - dx;
        const cells = placement.cellsAt(anchor, grid.width);
        const wrongCells = this.wrongCellsIn(grid, placement, cells);
        // Fewest wrong cells first. Ties go to the one that needs no other tile at the cell asked about, then the fewest replaced.
        const wrong = wrongCells.filter(({ cell }) => grid.cells[cell] !== 0);
        const faults = wrongCells.length * 1000 + wrong.length + (wrong.some(({ cell }) => cell === asked) ? 100 : 0);
        if (faults < least) [best, least] = [{ anchor, cells, wrongCells }, faults];
      }
    }
    return best;
  }

  private wrongCellsIn(grid: Grid, { parts }: Placement, cells: readonly number[]): WrongCell[] {
    const held = cells.map((cell) => grid.cells[cell]);
    return parts.flatMap(({ accepts, sameAs }, i) => {
      const alike = held.filter((tile, j) => sameAs !== null && parts[j].sameAs === sameAs && accepts[tile] === 1);
      const tile = commonest(alike);
      if (tile === undefined ? accepts[held[i]] === 1 : tile === held[i]) return [];
      return [{ cell: cells[i], wanted: tile ? this.tiles[tile - 1] : describeAccepts(accepts, this.tiles) }];
    });
  }
}

function commonest(tiles: readonly number[]): number | undefined {
  const count = (tile: number): number => tiles.filter((other) => other === tile).length;
  return tiles.toSorted((a, b) => count(b) - count(a))[0];
}

/** Whether firing is sure to take away the tile at one cell of the shape as drawn. */
export function isConsumed(rule: ShapeRule, { dx, dy, letter }: Mark): boolean {
  if (letter === "_" || isNot(rule.legend?.[letter])) return false;
  if (!rule.becomes) return !rule.keep?.includes(letter);
  const [x, y] = anchorOf(rule);
  return ![".", letter].includes(rule.becomes[y + dy][x + dx]);
}

function writtenCellsOf(rule: ShapeRule, tiles: readonly string[]): WrittenCell[] {
  const marks = marksOf(rule);
  return writtenMarksOf(rule).map(({ dx, dy, letter }) => {
    const name = onlyTile(rule.legend?.[letter]);
    const copyOf = name === undefined && letter !== "_" ? marks.find((mark) => mark.letter === letter) : undefined;
    return { dx, dy, tile: name === undefined ? 0 : tiles.indexOf(name) + 1, copyOf };
  });
}

function partsOf(rule: ShapeRule, accepted: ReadonlyMap<string, Accepts>): ShapeCell[] {
  const firsts = new Map<string, ShapeCell>();
  return marksOf(rule).map((mark) => {
    const { dx, dy, letter } = mark;
    const entry = rule.legend?.[letter];
    const consumed = isConsumed(rule, mark);
    const part: ShapeCell = { dx, dy, accepts: accepted.get(letter) as Accepts, consumed, sameAs: null };
    if (!firsts.has(letter)) firsts.set(letter, part);
    if (isSame(entry)) part.sameAs = firsts.get(letter) ?? null;
    return part;
  });
}

function findDuplicates(placements: readonly Placement[]): void {
  for (const placement of placements) {
    for (const other of placements) {
      const dx = placement.parts[0].dx - other.parts[0].dx;
      const dy = placement.parts[0].dy - other.parts[0].dy;
      const comesFirst = (dy || dx || other.turn - placement.turn) < 0;
      const sameCells = placement.parts.every(
        (part, i) => part.dx - other.parts[i].dx === dx && part.dy - other.parts[i].dy === dy,
      );
      if (comesFirst && sameCells) placement.duplicates.push({ placement: other, dx, dy });
    }
  }
}
