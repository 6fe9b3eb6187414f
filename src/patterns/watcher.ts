// Runs a chain inside a game. It does the work of chain.ts one firing at a time, so that each is a step of the cascade.
// driver.ts calls it.
import { type Context, type GameEvent, unwrap, type Watcher } from "knockon";
import { misuse, type Visible } from "../core/internal.ts";
import { takeChanges } from "./changes.ts";
import { fireCrossing, holdsCrossing } from "./crossing.ts";
import { type Driven, driver, type Loop } from "./driver.ts";
import { type Drop, fall } from "./fall.ts";
import type { Finder } from "./finder.ts";
import { cellsOf, changesOf, fire, keepNet, landingOf, sortIfLong } from "./fire.ts";
import { type Change, type Grid, type Point, pointOf } from "./grid.ts";
import { addWave, newHistory } from "./history.ts";
import { type Fired, firedOf, type RawMatch } from "./match.ts";
import { compileRules, type Matcher, RuleMatcher } from "./matcher.ts";
import type { RuleSet } from "./rule-set.ts";
import { empty, isResized, type Job, type Memory, newMemory, noteWrites, resetMemory } from "./wave-memory.ts";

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

/** A job with no cells is the fall if it has this `turn`, and else `afterWave`. */
const FALL: Job = { rule: "fall", anchor: 0, cells: [], turn: 1 };

const NONE: readonly RawMatch[] = [];

/** A wave in which nothing has fired yet. It is replaced, and never added to. */
const NO_RULES: string[] = [];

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

  let checked: RuleMatcher | undefined;

  function finderOf(state: State): Finder {
    const matcher = typeof fixed === "function" ? fixed(state) : fixed;
    if (checked === undefined || matcher !== checked)
      checked = matcher instanceof RuleMatcher ? matcher : misuse("rules must give a matcher from compileRules.");
    return checked.finder();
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
    const first = memory.writes.length;
    for (const written of writes) memory.writes.push(written);
    noteWrites(memory, grid, first);
    patterns.onFall?.(state, drops, ctx);
  }

  function runMatch(state: State, found: RawMatch, ctx: Context<Event>, memory: Memory): void {
    const grid = gridOf(state);
    const { writes, taken } = memory;
    const first = writes.length;
    const landing = landingOf(grid, found, memory.changed);
    if (taken) fireCrossing(grid, found, landing, writes, taken);
    else fire(grid, found, landing, writes);
    const changes = changesOf(grid, writes, first);
    noteWrites(memory, grid, first);
    const { id, priority, anchor, cells, wave, score } = firedOf(found, grid.width, memory.waves.length);
    const at = landing < 0 ? null : pointOf(landing, grid.width);
    const product = at && { x: at.x, y: at.y, tile: found.rule.product };
    const fired: PatternFired = { type: "patternFired", id, priority, anchor, cells, wave, score, changes, product };
    if (patterns.effect) patterns.effect(state, fired, ctx);
    else ctx.emit(fired as GameEvent as Event);
  }

  /** The jobs of a new wave. */
  function beginWave(finder: Finder, due: readonly RawMatch[], memory: Memory, again: boolean): Job[] {
    if (!again) empty(memory.waves);
    memory.waves.push(NO_RULES);
    const jobs = new Array<Job>(due.length);
    for (let i = 0; i < due.length; i++) {
      const { rule, anchor, cells, turn } = due[i];
      jobs[i] = { rule: rule.id, anchor, cells, turn };
    }
    if (finder.hasCrossing) memory.taken = {};
    if (finder.gravity) jobs.push({ ...FALL });
    if (afterWave) jobs.push({ rule: afterWave.id, anchor: 0, cells: [], turn: 0 });
    return jobs;
  }

  const watcher: Driven<State, Event, Memory, Job, RawMatch | Job> = {
    "~driver": driver,
    id,
    public: patterns.public,
    rules(state) {
      const { rules, gravity } = finderOf(state);
      const ids = [...rules.values()].filter(({ manual }) => !manual).map((rule) => rule.id);
      return [...ids, ...(gravity ? [FALL.rule] : []), ...(afterWave ? [afterWave.id] : [])];
    },

    remember: (state, spare) => newMemory(gridOf(state), changedBy !== undefined, spare),

    hear:
      changedBy &&
      ((event, { named }) => {
        const cells = changedBy(event);
        if (cells !== undefined) for (let i = 0; i < cells.length; i++) named?.push(cells[i]);
      }),

    notice(state, memory, again, checking) {
      if (memory.firings > maxFirings) return loopOf(memory.waves);
      const grid = gridOf(state);
      if (isResized(memory, grid)) resetMemory(memory, grid);
      const { writes, fallen, changed } = memory;
      empty(changed);
      if (writes.length > 0) keepNet(memory.seen, writes);
      for (let i = 0; i < writes.length; i += 2) changed.push(writes[i]);
      if (fallen !== undefined) takeFallen(memory, fallen.cells);
      const own = changed.length;
      takeChanges(memory, grid, checking, changed);
      if (changed.length + memory.beaten.length === 0) return null;
      const finder = finderOf(state);
      const beaten = memory.beaten.length > 0 ? takeBeaten(finder, memory) : NONE;
      const due = changed.length > 0 ? finder.covering(grid, sortIfLong(changed), beaten) : NONE;
      // Others' changes may depend on chance or on the rest of the state, so a grid seen before them proves no cycle.
      const mayRepeat = due.length > 0 && again && changed.length === own && !fallen?.isOutside;
      const loop = mayRepeat ? findLoop(memory, grid) : null;
      empty(writes);
      if (loop !== null || due.length === 0) return loop;
      if (!mayRepeat) memory.history = null;
      return beginWave(finder, due, memory, again);
    },

    ready(state, job, memory) {
      const { waves } = memory;
      const wave = waves[waves.length - 1];
      if (job.cells.length === 0) return wave.length > 0 ? job : null;
      const grid = gridOf(state);
      const found = matchFor(finderOf(state), job);
      if (!found || isResized(memory, grid)) return null;
      if (memory.taken ? holdsCrossing(grid, found, memory.taken) : found.rule.holds(grid, found)) {
        // Most waves have one firing, and a first `push` would make room for many.
        if (wave.length === 0) waves[waves.length - 1] = [job.rule];
        else wave.push(job.rule);
        return ++memory.firings <= maxFirings ? found : null;
      }
      memory.beaten.push(job);
      if (found.rule.counter) found.rule.counter.beaten++;
      return null;
    },

    run(state, work, ctx, memory) {
      if (work.cells.length > 0) runMatch(state, work as RawMatch, ctx, memory);
      else if (work.turn === FALL.turn) runFall(state, ctx, memory);
      else afterWave?.effect(state, ctx);
    },
  };
  return watcher;
}

/** Undefined if the rule has left the rule set. */
function matchFor({ rules }: Finder, { rule: id, anchor, cells, turn }: Job): RawMatch | undefined {
  const rule = rules.get(id);
  return rule && { rule, anchor, cells, turn };
}

function takeBeaten(finder: Finder, memory: Memory): RawMatch[] {
  const beaten = memory.beaten.map((job) => matchFor(finder, job)).filter((found) => found !== undefined);
  memory.beaten = [];
  return beaten;
}

const loopOf = (waves: readonly string[][]): Loop => ({ loop: [...new Set(waves.flat())] });

/** Adds the last wave to the history, and names the rules of the cycle that it closes, if any. */
function findLoop(memory: Memory, grid: Grid): Loop | null {
  memory.history ??= newHistory();
  const repeated = addWave(memory.history, grid, memory.writes.slice());
  return repeated < 0 ? null : loopOf(memory.waves.slice(repeated - memory.history.waves.length));
}

/** A tile that lands where an equal one was has changed nothing, but may complete a match all the same. */
function takeFallen(memory: Memory, cells: readonly number[]): void {
  const known = new Set(memory.changed);
  for (const cell of cells) if (!known.has(cell)) memory.changed.push(cell);
  delete memory.fallen;
}
