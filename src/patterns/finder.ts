// Finds the matches of all kinds of rule: shapes through their shared decision tree, and the others by their own
// searches.
import type { Gravity } from "./fall.ts";
import { everyCell, type Grid, refuseTile } from "./grid.ts";
import { type CompiledRule, SearchingRule } from "./kinds/rule.ts";
import { Shape } from "./kinds/shape.ts";
import { type RawMatch, rank } from "./match.ts";
import { SmallSet } from "./small-set.ts";
import { buildTree, type DecisionTree } from "./tree.ts";
import { walk } from "./walk.ts";

const NONE: readonly RawMatch[] = [];

const FEW_CELLS = 16;

/** Finds the matches of a fixed list of rules. */
export class Finder {
  readonly rules: ReadonlyMap<string, CompiledRule>;
  readonly gravity: Gravity | null;
  readonly hasCrossing: boolean;
  private readonly tiles: number;
  private readonly tree: DecisionTree;
  private readonly searching: readonly SearchingRule[];
  /** By tile: the searching rules whose matches may hold it. */
  private readonly searchingFor: readonly (readonly SearchingRule[])[];
  private readonly counting: boolean;

  constructor(rules: readonly CompiledRule[], tiles: number, gravity: Gravity | null) {
    this.rules = new Map(rules.map((rule) => [rule.id, rule]));
    this.gravity = gravity;
    this.hasCrossing = rules.some((rule) => rule.crossing !== false);
    this.tiles = tiles;
    this.tree = buildTree(
      rules.flatMap((rule) => (rule instanceof Shape && !rule.manual ? rule.placements : [])),
      tiles,
    );
    this.searching = rules.filter((rule) => rule instanceof SearchingRule);
    this.searchingFor = Array.from({ length: tiles + 1 }, (_, tile) =>
      this.searching.filter(({ covers }) => covers[tile]),
    );
    this.counting = rules.some((rule) => rule.counter !== null);
  }

  /** The matches that cover one cell, ranked. */
  at(grid: Grid, x: number, y: number): readonly RawMatch[] {
    let found = walk(this.tree, this.tiles, grid, x, y, null);
    if (this.searching.length > 0) found = this.search(grid, [y * grid.width + x], found ?? []);
    return found === null ? NONE : this.finish(found);
  }

  /**
   * The matches that cover any of these cells, ranked. What is left of a beaten run, group or near
   * match may still be large enough, so the rule of each of `beaten` looks at its cells again.
   */
  covering(grid: Grid, cells: readonly number[], beaten: readonly RawMatch[] = NONE): readonly RawMatch[] {
    const { width } = grid;
    let found: RawMatch[] | null = null;
    for (let i = 0; i < cells.length; i++) {
      const y = (cells[i] / width) | 0;
      found = walk(this.tree, this.tiles, grid, cells[i] - y * width, y, found);
    }
    if (this.searching.length > 0) found = this.search(grid, cells, found ?? [], beaten);
    return found === null ? NONE : this.finish(found);
  }

  /** Every match, ranked. */
  all(grid: Grid): readonly RawMatch[] {
    const found: RawMatch[] = [];
    for (let y = 0, cell = 0; y < grid.height; y++) {
      for (let x = 0; x < grid.width; x++, cell++) {
        // A shape is found from each of its cells, and kept from its first.
        for (const match of walk(this.tree, this.tiles, grid, x, y, null) ?? NONE)
          if (match.cells[0] === cell) found.push(match);
      }
    }
    return this.finish(this.searching.length > 0 ? this.search(grid, everyCell(grid), found) : found);
  }

  private search(grid: Grid, changed: readonly number[], found: RawMatch[], beaten = NONE): RawMatch[] {
    let count = changed.length;
    for (let i = 0; i < beaten.length; i++) count += beaten[i].cells.length;
    if (count > FEW_CELLS || this.counting) return this.searchByRule(grid, changed, found, beaten);
    // A match that is found from two cells is ranked once.
    for (let i = 0; i < changed.length; i++) {
      const rules = this.searchingFor[grid.cells[changed[i]]] ?? refuseTile(grid, changed[i], this.tiles);
      for (let r = 0; r < rules.length; r++) rules[r].search(grid, changed[i], found, null);
    }
    for (let i = 0; i < beaten.length; i++) this.searchAgain(grid, beaten[i], found);
    return found;
  }

  private searchAgain(grid: Grid, loser: RawMatch, found: RawMatch[]): void {
    for (const cell of loser.cells) {
      const rules = this.searchingFor[grid.cells[cell]] ?? refuseTile(grid, cell, this.tiles);
      for (const rule of rules) if (rule === loser.rule) rule.search(grid, cell, found, null);
    }
  }

  /** Each rule notes what it has found, so that a large change does not find one match from each of its cells. */
  private searchByRule(
    grid: Grid,
    changed: readonly number[],
    found: RawMatch[],
    beaten: readonly RawMatch[],
  ): RawMatch[] {
    for (const rule of this.searching) {
      const cells = beaten.length === 0 ? changed : withBeatenCells(changed, rule, beaten);
      let done: SmallSet | null = null;
      for (let i = 0; i < cells.length; i++) {
        const covered = rule.covers[grid.cells[cells[i]]];
        if (covered === undefined) refuseTile(grid, cells[i], this.tiles);
        if (covered === 0) continue;
        if (i + 1 < cells.length) done ??= new SmallSet();
        if (rule.counter === null) rule.search(grid, cells[i], found, done);
        else counted(rule, grid, cells[i], found, done);
      }
    }
    return found;
  }

  private finish(found: RawMatch[]): RawMatch[] {
    rank(found);
    if (this.counting) for (const { rule } of found) if (rule.counter) rule.counter.matched++;
    return found;
  }
}

function withBeatenCells(changed: readonly number[], rule: SearchingRule, beaten: readonly RawMatch[]): number[] {
  const cells = changed.slice();
  for (const loser of beaten) if (loser.rule === rule) for (const cell of loser.cells) cells.push(cell);
  return cells;
}

function counted(rule: SearchingRule, grid: Grid, cell: number, found: RawMatch[], done: SmallSet | null): void {
  rule.counter?.measure(() => rule.search(grid, cell, found, done));
}
