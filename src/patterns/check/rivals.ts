// Searches one instance for another rule that gets in its way. Comparing each rule with all others would take minutes in a
// large file, so most are ruled out by counting tiles, the search stops at the first hit, and its work has a budget.
import type { Grid } from "../grid.ts";
import { compileRule } from "../kinds/compile.ts";
import { Near } from "../kinds/near.ts";
import type { CompiledRule, SearchingRule } from "../kinds/rule.ts";
import { Shape } from "../kinds/shape.ts";
import { PATTERN_LIMITS } from "../limits.ts";
import { compareCells, type RawMatch } from "../match.ts";
import type { LegendEntry } from "../rule-set.ts";
import { SmallSet } from "../small-set.ts";
import { isNot, isSame, listOf, valuesOf } from "../tiles.ts";
import type { FileRule, Instance } from "./instances.ts";
import { needsOf, outputsOf } from "./needs.ts";

// No tile can have this name. Around an instance, it stands for "anything at all", which no rival may count on.
const UNKNOWN = "";

function refusingUnknown(rule: FileRule, tiles: readonly string[]): FileRule {
  if (!("shape" in rule)) return { ...rule, of: rule.of ?? tiles };
  const narrow = (entry: LegendEntry): LegendEntry => {
    if (isNot(entry)) return { not: [...listOf(entry.not), UNKNOWN] };
    return isSame(entry) && entry.same === true ? { same: tiles } : entry;
  };
  return {
    ...rule,
    legend: Object.fromEntries(Object.entries(rule.legend ?? {}).map(([letter, entry]) => [letter, narrow(entry)])),
  };
}

export interface Rival {
  readonly rule: CompiledRule;
  /** The fewest cells that a match has. */
  readonly size: number;
  /** How many cells must hold one of which values. */
  readonly needs: readonly { readonly cells: number; readonly values: readonly number[] }[];
  /** False if firing changes nothing, so that it is in no rule's way. */
  readonly writes: boolean;
}

/** The rule, compiled for grids on which the value `tiles.length + 1` is unknown. */
export function rivalOf(rule: FileRule, tiles: readonly string[]): Rival {
  const needs = needsOf(rule, tiles);
  return {
    rule: compileRule(refusingUnknown(rule, tiles), [...tiles, UNKNOWN]),
    size: needs.reduce((sum, { cells }) => sum + cells, 0),
    needs: needs.map(({ cells, accepts }) => ({ cells, values: valuesOf(accepts) })),
    writes: needs.some(({ removes }) => removes > 0) || outputsOf(rule, tiles).length > 0,
  };
}

function hasEnough({ needs }: Rival, counts: Uint16Array): boolean {
  for (const { cells, values } of needs) {
    let count = 0;
    for (let i = 0; i < values.length && count < cells; i++) count += counts[values[i]];
    if (count < cells) return false;
  }
  return true;
}

/** The searches on behalf of one rule. */
export class RivalSearch {
  /** The work that is left, in about the time of reading a cell. It is counted, so that all machines give the same answer. */
  budget: number;
  /** The rivals that were hits before, which are likely to be again. */
  private readonly hits = new Set<Rival>();

  constructor(budget: number) {
    this.budget = budget;
  }

  matchesOn({ rule }: Rival, grid: Grid, own: readonly number[]): RawMatch[] {
    const found = rule instanceof Shape ? rule.scan(grid) : [];
    if (rule instanceof Shape) this.budget -= rule.placements.length * grid.cells.length;
    else if (rule instanceof Near) {
      for (const cell of own.toSorted((a, b) => a - b)) {
        const match = rule.matchAround(grid, cell);
        if (match && !found.some(({ cells }) => compareCells(cells, match.cells) === 0)) found.push(match);
        if (rule.around[grid.cells[cell]] === 1) this.budget -= Math.min(grid.cells.length, rule.area);
      }
    } else {
      const [searching, done] = [rule as SearchingRule, new SmallSet()];
      for (const cell of own) if (searching.covers[grid.cells[cell]] === 1) searching.search(grid, cell, found, done);
      this.budget -= 100 * own.length;
    }
    this.budget -= found.reduce((sum, { cells }) => sum + 20 + 3 * cells.length, 20 + own.length);
    return found;
  }

  /** The first match that `pick` takes from those of a rival. Undefined if there is none, or the budget runs out. */
  find(
    rivals: readonly Rival[],
    instance: Instance,
    pick: (found: RawMatch[]) => RawMatch | undefined,
  ): RawMatch | undefined {
    const counts = new Uint16Array(PATTERN_LIMITS.tiles + 2);
    for (const cell of instance.own) counts[instance.cells[cell]]++;
    for (const list of [this.hits, rivals]) {
      for (const rival of list) {
        this.budget -= 4;
        if (this.budget < 0) return undefined;
        if (rival.size > instance.own.length || !hasEnough(rival, counts)) continue;
        const found = this.matchesOn(rival, instance, instance.own);
        const hit = found.length > 0 ? pick(found) : undefined;
        if (hit === undefined) continue;
        this.hits.add(rival);
        return hit;
      }
    }
    return undefined;
  }
}
