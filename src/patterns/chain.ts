// Runs a chain outside a game: each wave fires the due matches by rank, and its changes decide what is due next.
import type { Random } from "knockon";
import { fireCrossing, holdsCrossing, type Taken } from "./crossing.ts";
import { type Drop, fall } from "./fall.ts";
import type { Finder } from "./finder.ts";
import { cellsOf, changesOf, fire, landingOf, netWrites, sortIfLong, type Writes } from "./fire.ts";
import type { Change, Grid } from "./grid.ts";
import { addWave, newHistory } from "./history.ts";
import { type Beaten, type Fired, firedOf, matchOf, type RawMatch } from "./match.ts";
import type { Stopped } from "./rule-set.ts";

export interface Wave {
  /** From 1. */
  readonly wave: number;
  readonly fired: readonly Fired[];
  readonly beaten: readonly Beaten[];
  /** The cells that differ from the start of the wave, in reading order. */
  readonly changes: readonly Change[];
  /** The tiles that fell after the firings, if the rule set has `fall`. `changes` includes them. */
  readonly drops?: readonly Drop[];
}

export interface ChainOptions {
  /** The most waves that may run. 20 by default. */
  readonly maxDepth?: number;
  /** An `AbortSignal` fits. It is read before each wave, so the grid is never left in the middle of one. */
  readonly signal?: { readonly aborted: boolean };
  /** Draws the tiles that refill the grid after a fall. Without it, the gaps stay. */
  readonly random?: Random;
  /** Called after each wave. It may read the grid, but not change it. */
  onWave?(wave: Wave): void;
}

export interface Chain {
  readonly fired: Fired[];
  readonly stopped: Stopped;
}

const NONE: readonly RawMatch[] = [];

export function runChain(finder: Finder, grid: Grid, changed: number[], options: ChainOptions | undefined): Chain {
  const maxDepth = options?.maxDepth ?? 20;
  const fired: Fired[] = [];
  let due = finder.covering(grid, sortIfLong(changed));
  if (due.length === 0) return { fired, stopped: "settled" };
  let history = newHistory();
  let net: Writes | null = null;
  for (let wave = 1; due.length > 0; wave++) {
    if (net !== null && addWave(history, grid, net) >= 0) return { fired, stopped: "cycle" };
    if (wave > maxDepth) return { fired, stopped: "depth" };
    if (options?.signal?.aborted) return { fired, stopped: "cancelled" };

    const recorder = options?.onWave ? new WaveRecorder(grid, wave) : null;
    const writes: Writes = [];
    const before = fired.length;
    const taken: Taken | null = finder.hasCrossing ? {} : null;
    let beaten: RawMatch[] | null = null;
    for (let i = 0; i < due.length; i++) {
      const found = due[i];
      if (i === 0 || (taken === null ? found.rule.holds(grid, found) : holdsCrossing(grid, found, taken))) {
        const landing = landingOf(grid, found, changed);
        if (taken === null) fire(grid, found, landing, writes);
        else fireCrossing(grid, found, landing, writes, taken);
        fired.push(firedOf(found, grid.width, wave));
        recorder?.won(found, writes);
      } else {
        beaten ??= [];
        beaten.push(found);
        if (found.rule.counter !== null) found.rule.counter.beaten++;
        recorder?.lost(found);
      }
    }
    const fell = finder.gravity === null ? null : fall(grid, finder.gravity, options?.random);
    if (fell !== null) net = netWrites(grid, writes.concat(fell.writes));
    else net = fired.length - before > 1 ? netWrites(grid, writes) : writes;
    if (recorder !== null) options?.onWave?.(recorder.close(fired.slice(before), net, fell?.drops));
    // A tile that lands where an equal one was has changed nothing, but may complete a match all the same.
    changed = sortIfLong(fell === null ? cellsOf(net) : [...new Set(cellsOf(net.concat(fell.writes)))]);
    if (changed.length === 0) break;
    if (fell?.usedChance) [history, net] = [newHistory(), null];
    due = finder.covering(grid, changed, beaten ?? NONE);
  }
  return { fired, stopped: "settled" };
}

/** Keeps track of who wrote each cell, so that a loser can be told who beat it. */
class WaveRecorder {
  private readonly grid: Grid;
  private readonly wave: number;
  private readonly winners: RawMatch[] = [];
  private readonly writers = new Map<number, number>();
  private readonly beaten: Beaten[] = [];
  private read = 0;

  constructor(grid: Grid, wave: number) {
    this.grid = grid;
    this.wave = wave;
  }

  won(found: RawMatch, writes: Writes): void {
    for (; this.read < writes.length; this.read += 2) this.writers.set(writes[this.read], this.winners.length);
    this.winners.push(found);
  }

  // A custom rule may depend on cells that it does not cover: then the latest winner is named as the cause.
  lost(found: RawMatch): void {
    const { width } = this.grid;
    const first = found.cells.reduce((least, cell) => {
      const writer = this.writers.get(cell) ?? least;
      return found.rule.crossing && this.winners[writer].rule === found.rule ? least : Math.min(least, writer);
    }, this.winners.length - 1);
    this.beaten.push({ ...matchOf(found, width), by: matchOf(this.winners[first], width) });
  }

  close(fired: Fired[], net: Writes, drops: Drop[] | undefined): Wave {
    return { wave: this.wave, fired, beaten: this.beaten, changes: changesOf(this.grid, net), ...(drops && { drops }) };
  }
}
