// Runs a chain inside a game. It does the work of chain.ts one firing at a time, so that each is a step of the cascade.
// driver.ts calls it. `Memory` and `Job` are stored with a match that waits for a choice, so their fields keep their names.
import { type Context, type GameEvent, unwrap, type Watcher } from "knockon";
import { misuse, type Visible } from "../core/internal.ts";
import { type GridCopy, takeChanges } from "./changes.ts";
import { fireCrossing, holdsCrossing, type Taken } from "./crossing.ts";
import { type Driven, driver } from "./driver.ts";
import { type Drop, fall } from "./fall.ts";
import { cellsOf, changesOf, fire, landingOf, netWrites, sortIfLong, type Writes } from "./fire.ts";
import { type Change, checkGrid, type Grid, type Point, pointOf } from "./grid.ts";
import { addWave, type History, newHistory } from "./history.ts";
import { type Fired, firedOf, type RawMatch } from "./match.ts";
import { compileRules, type Matcher, RuleMatcher } from "./matcher.ts";
import type { RuleSet } from "./rule-set.ts";

/** A match that has just fired in a game. */
export interface PatternFired extends Fired {
  readonly type: "patternFired";
  /** What it did to the grid, in reading order. */
  readonly changes: readonly Change[];
  /** Where its product landed, if it has one. */
  readonly product: (Point & { readonly tile: number }) | null;
}

export interface GridPatterns<State, Event> extends Visible<State, Event> {
  /** Tells several grids of one game apart. "patterns" by default. */
  readonly id?: string;
  /** A function is called often, so it should keep the matchers that it compiles. */
  readonly rules: RuleSet | Matcher | ((state: State) => Matcher);
  /** The grid in the state. Its `cells` must be the state's own array, since patterns write to it. */
  grid(state: State): Grid;
  /**
   * A shortcut for large grids: the places in `cells` that changed with this event, patterns' own changes aside. A
   * simulation then looks only at those, and `act` checks that none is left out.
   */
  changedBy?(event: Event): readonly number[] | undefined;
  /** Runs in each pattern's step, once the grid has changed. By default it emits `fired`. */
  effect?(state: State, fired: PatternFired, ctx: Context<Event>): void;
  /** Runs in the `fall` step that follows each wave if the rule set has `fall`, once the tiles have landed. */
  onFall?(state: State, drops: readonly Drop[], ctx: Context<Event>): void;
  /** A step of its own after each wave and its fall. What it changes is looked at in the next wave. */
  readonly afterWave?: { readonly id: string; effect(state: State, ctx: Context<Event>): void };
  /** Halts the patterns of one action after this many, leaving the rest of `maxSteps` to the game's triggers. */
  readonly maxFirings?: number;
}

/** A match by its rule's id or, with no cells, a step after a wave: the fall if `turn` is `FALL.turn`, or else `afterWave`. */
interface Job extends Omit<RawMatch, "rule"> {
  readonly rule: string;
}

const FALL: Job = { rule: "fall", anchor: 0, cells: [], turn: 1 };

const NONE: readonly number[] = [];

interface Memory extends GridCopy {
  width: number;
  /** The changed cells that started this wave, what it has written, and its beaten matches. */
  changed: readonly number[];
  writes: Writes;
  beaten: Job[];
  /** For each wave of this chain, the rules that fired. */
  waves: string[][];
  history: History | null;
  firings: number;
  /** Only with a crossing rule. */
  taken?: Taken;
  /** Only with `fall`: the cells that this wave's fall touched, and whether more than the rules decided what fell. */
  fallen?: { cells: number[]; isOutside: boolean };
}

/** Makes grid rules a part of a game: list the result in its `patterns`. Changes are found by comparing grids. */
export function gridPatterns<State, Event extends GameEvent>(
  patterns: GridPatterns<State, Event> &
    (PatternFired extends NoInfer<Event>
      ? unknown
      : Required<Pick<GridPatterns<NoInfer<State>, NoInfer<Event>>, "effect">>),
): Watcher<State, Event> {
  const {
    id = "patterns",
    rules,
    grid: gridOf,
    afterWave,
    changedBy,
    maxFirings = Number.POSITIVE_INFINITY,
  } = patterns;
  const fixed = typeof rules === "function" || "matchesAt" in Object(rules) ? rules : unwrap(compileRules(rules));

  function finderOf(state: State) {
    const matcher = typeof fixed === "function" ? fixed(state) : fixed;
    return matcher instanceof RuleMatcher ? matcher.finder() : misuse("rules must give a matcher from compileRules.");
  }

  function foundOf(state: State, { rule: name, anchor, cells, turn }: Job): RawMatch | undefined {
    const rule = finderOf(state).rules.get(name);
    return rule && { rule, anchor, cells, turn };
  }

  function runFall(state: State, ctx: Context<Event>, memory: Memory): void {
    const grid = gridOf(state);
    const { gravity } = finderOf(state);
    if (gravity === null) return;
    if (isResized(memory, grid)) resetMemory(memory, grid);
    const { writes, drops, usedChance } = fall(grid, gravity, gravity.bag === null ? undefined : ctx.random);
    const cells = cellsOf(writes);
    // The fall covers up what a trigger wrote during the wave, so the next comparison would miss it.
    memory.fallen = {
      cells,
      isOutside: usedChance || cells.some((cell, i) => memory.seen[cell] !== writes[2 * i + 1]),
    };
    noteWrites(memory, grid, writes);
    patterns.onFall?.(state, drops, ctx);
  }

  const watcher: Driven<State, Event, Memory, Job> = {
    "~driver": driver,
    id,
    public: patterns.public,
    rules(state) {
      const { rules, gravity } = finderOf(state);
      const ids = [...rules.values()].filter(({ manual }) => !manual).map((rule) => rule.id);
      return [...ids, ...(gravity ? [FALL.rule] : []), ...(afterWave ? [afterWave.id] : [])];
    },

    remember(state, spare) {
      const grid = gridOf(state);
      checkGrid(grid);
      const isCurrent = spare?.named !== undefined && !isResized(spare, grid);
      if (isCurrent) takeChanges(spare, grid, false);
      const seen = isCurrent ? spare.seen : Array.isArray(grid.cells) ? grid.cells.slice() : Array.from(grid.cells);
      const memory: Memory = {
        width: grid.width,
        seen,
        changed: NONE,
        writes: [],
        beaten: [],
        waves: [],
        history: null,
        firings: 0,
      };
      if (changedBy) memory.named = isCurrent ? spare.named : [];
      return memory;
    },

    hear:
      changedBy &&
      ((event, { named }) => {
        const cells = changedBy(event);
        if (cells !== undefined) for (let i = 0; i < cells.length; i++) named?.push(cells[i]);
      }),

    notice(state, memory, again, checking) {
      if (memory.firings > maxFirings) return { loop: [...new Set(memory.waves.flat())] };
      const grid = gridOf(state);
      if (isResized(memory, grid)) resetMemory(memory, grid);
      const net = memory.writes.length > 0 ? netWrites({ cells: memory.seen }, memory.writes) : null;
      const outside = takeChanges(memory, grid, checking);
      if (outside.length + memory.writes.length + memory.beaten.length === 0) return null;
      const beaten =
        memory.beaten.length > 0
          ? memory.beaten.map((job) => foundOf(state, job)).filter((found) => found !== undefined)
          : undefined;
      if (net) memory.writes = [];
      if (beaten) memory.beaten = [];
      const { fallen } = memory;
      if (fallen) delete memory.fallen;
      memory.changed = net || fallen ? allChanged(net ?? [], outside, fallen?.cells) : outside;
      if (memory.changed.length === 0) return null;
      const finder = finderOf(state);
      const due = finder.covering(grid, memory.changed, beaten);
      if (due.length === 0) return null;

      if (!again) memory.waves = [];
      // Others' changes may depend on chance or on the rest of the state, so a grid seen before them proves no cycle.
      if (!again || outside.length > 0 || fallen?.isOutside) memory.history = null;
      else {
        memory.history ??= newHistory();
        const repeated = addWave(memory.history, grid, net ?? []);
        if (repeated >= 0)
          return { loop: [...new Set(memory.waves.slice(repeated - memory.history.waves.length).flat())] };
      }
      memory.waves.push([]);
      const jobs = due.map(({ rule, anchor, cells, turn }): Job => ({ rule: rule.id, anchor, cells, turn }));
      if (finder.hasCrossing) memory.taken = {};
      if (finder.gravity) jobs.push({ ...FALL });
      if (afterWave) jobs.push({ rule: afterWave.id, anchor: 0, cells: [], turn: 0 });
      return jobs;
    },

    holds(state, job, memory) {
      if (job.cells.length === 0) return memory.waves[memory.waves.length - 1].length > 0;
      const grid = gridOf(state);
      const found = foundOf(state, job);
      if (!found || isResized(memory, grid)) return false;
      if (memory.taken ? holdsCrossing(grid, found, memory.taken) : found.rule.holds(grid, found)) {
        memory.waves[memory.waves.length - 1].push(job.rule);
        return ++memory.firings <= maxFirings;
      }
      memory.beaten.push(job);
      if (found.rule.counter) found.rule.counter.beaten++;
      return false;
    },

    run(state, job, ctx, memory) {
      if (job.cells.length === 0)
        return job.turn === FALL.turn ? runFall(state, ctx, memory) : afterWave?.effect(state, ctx);
      const grid = gridOf(state);
      const found = foundOf(state, job) as RawMatch;
      const landing = landingOf(grid, found, memory.changed);
      const writes: Writes = [];
      if (memory.taken) fireCrossing(grid, found, landing, writes, memory.taken);
      else fire(grid, found, landing, writes);
      noteWrites(memory, grid, writes);
      const { id, priority, anchor, cells, wave, score } = firedOf(found, grid.width, memory.waves.length);
      const at = landing < 0 ? null : pointOf(landing, grid.width);
      const product = at && { x: at.x, y: at.y, tile: found.rule.product };
      const changes = changesOf(grid, writes);
      const fired: PatternFired = { type: "patternFired", id, priority, anchor, cells, wave, score, changes, product };
      if (patterns.effect) patterns.effect(state, fired, ctx);
      else ctx.emit(fired as GameEvent as Event);
    },
  };
  return watcher;
}

function noteWrites(memory: Memory, { cells }: Grid, writes: Writes): void {
  for (let i = 0; i < writes.length; i += 2) {
    memory.writes.push(writes[i], memory.seen[writes[i]]);
    memory.seen[writes[i]] = cells[writes[i]];
  }
}

const isResized = (memory: Memory, grid: Grid): boolean =>
  grid.width !== memory.width || grid.cells.length !== memory.seen.length;

/** On a grid of another size, every cell counts as changed. */
function resetMemory(memory: Memory, grid: Grid): void {
  checkGrid(grid);
  delete memory.fallen;
  delete memory.named;
  Object.assign(memory, { width: grid.width, seen: Array.from(grid.cells, () => -1), writes: [], beaten: [] });
}

/** The cells that a wave, others and a fall have changed. */
function allChanged(net: Writes, outside: readonly number[], fallen: readonly number[] | undefined): number[] {
  const changed = cellsOf(net);
  for (const cell of outside) changed.push(cell);
  return sortIfLong(fallen ? [...new Set(changed.concat(fallen))] : changed);
}
