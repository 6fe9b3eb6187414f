import { KnockonError, type Result } from "knockon";
import { copy, quote } from "../core/internal.ts";
import { suggest } from "../text/suggest.ts";
import { type Chain, type ChainOptions, runChain } from "./chain.ts";
import { type Counter, RuleCounter } from "./counters.ts";
import { gravityOf } from "./fall.ts";
import { refusalOf } from "./file/problem.ts";
import { validateAddition, validateRules } from "./file/validate.ts";
import { Finder } from "./finder.ts";
import { cellAt, checkGrid, type Grid, type Point } from "./grid.ts";
import { compileRule } from "./kinds/compile.ts";
import type { CompiledRule } from "./kinds/rule.ts";
import { type Match, matchOf, type RawMatch } from "./match.ts";
import type { Rule, RuleSet } from "./rule-set.ts";
import { type WhyNot, whyNot } from "./why-not.ts";

export interface CompileOptions {
  /** Turns on the counters of each rule. They measure time only if given a clock, such as `() => performance.now()`. */
  readonly counters?: boolean | { readonly now: () => number };
}

/** A rule set, ready to be matched. An ill-formed grid or a cell outside it throws a `KnockonError`. */
export interface Matcher {
  /** The rule set as it now stands. */
  readonly ruleSet: RuleSet;
  /** Every match that covers a cell, ranked. */
  matchesAt(grid: Grid, x: number, y: number): Match[];
  /** Every match, ranked. */
  scan(grid: Grid): Match[];
  /** Fires what the changed cells complete, and what that completes in turn. It changes `grid` in place. */
  chain(grid: Grid, changed: readonly Point[], options?: ChainOptions): Chain;
  whyNot(grid: Grid, id: string, x: number, y: number): WhyNot;
  register(rule: Rule): Result<void>;
  /** False if there is no such rule. */
  unregister(id: string): boolean;
  /** By rule id. Empty if the counters are off. */
  counters(): Record<string, Counter>;
  resetCounters(): void;
}

export class RuleMatcher implements Matcher {
  ruleSet: RuleSet;
  private rules: CompiledRule[];
  private readonly options: CompileOptions;
  private built: Finder | null = null;

  constructor(ruleSet: RuleSet, options: CompileOptions) {
    this.ruleSet = ruleSet;
    this.options = options;
    this.rules = ruleSet.rules.map((rule) => compileRule(rule, ruleSet.tiles));
    this.resetCounters();
  }

  /** Built when first needed, so that registering many rules builds it once. */
  finder(): Finder {
    this.built ??= new Finder(this.rules, this.ruleSet.tiles.length, gravityOf(this.ruleSet));
    return this.built;
  }

  matchesAt(grid: Grid, x: number, y: number): Match[] {
    checkGrid(grid);
    cellAt(grid, x, y);
    const found = this.finder().at(grid, x, y);
    return found.length === 0 ? [] : matchesOf(found, grid.width);
  }

  scan(grid: Grid): Match[] {
    checkGrid(grid);
    return matchesOf(this.finder().all(grid), grid.width);
  }

  chain(grid: Grid, changed: readonly Point[], options?: ChainOptions): Chain {
    checkGrid(grid);
    const maxDepth = options?.maxDepth ?? 0;
    if (!(Math.floor(maxDepth) === maxDepth && maxDepth >= 0)) {
      throw new KnockonError("bad-setting", `maxDepth is a whole number from 0, or Infinity, not ${maxDepth}.`);
    }
    if (options?.random !== undefined && typeof options.random?.pick !== "function") {
      throw new KnockonError("bad-setting", "random is a Random, such as createRandom(seed) or a game's ctx.random.");
    }
    if (!Array.isArray(changed)) {
      throw new KnockonError("bad-cell", `The changed cells are a list of { x, y }, not ${quote(changed)}.`);
    }
    const cells = new Array<number>(changed.length);
    for (let i = 0; i < cells.length; i++) cells[i] = cellAt(grid, changed[i]?.x, changed[i]?.y);
    return runChain(this.finder(), grid, cells, options);
  }

  whyNot(grid: Grid, id: string, x: number, y: number): WhyNot {
    checkGrid(grid);
    const cell = cellAt(grid, x, y);
    const finder = this.finder();
    const rule = finder.rules.get(id);
    if (!rule) {
      throw new KnockonError(
        "unknown-rule",
        `There is no rule ${quote(id)}.${suggest(String(id), finder.rules.keys())}`,
      );
    }
    // whyNot runs a trial wave, which must not show in the counters.
    const counters = this.rules.map(({ counter }) => counter);
    for (const other of this.rules) other.counter = null;
    try {
      return whyNot(finder, rule, this.ruleSet.tiles, grid, cell);
    } finally {
      for (const [i, other] of this.rules.entries()) other.counter = counters[i];
    }
  }

  register(rule: Rule): Result<void> {
    const problems = validateAddition(this.ruleSet, rule);
    if (problems.length > 0) return refusalOf(problems);
    const kept = ownCopy(rule);
    const compiled = compileRule(kept, this.ruleSet.tiles);
    compiled.counter = this.newCounter();
    this.replace([...this.ruleSet.rules, kept], [...this.rules, compiled]);
    return { ok: true, value: undefined };
  }

  unregister(id: string): boolean {
    const place = this.rules.findIndex((rule) => rule.id === id);
    if (place >= 0) this.replace(this.ruleSet.rules.toSpliced(place, 1), this.rules.toSpliced(place, 1));
    return place >= 0;
  }

  private replace(rules: Rule[], compiled: CompiledRule[]): void {
    this.ruleSet = { ...this.ruleSet, rules };
    this.rules = compiled;
    this.built = null;
  }

  counters(): Record<string, Counter> {
    return Object.fromEntries(this.rules.flatMap(({ id, counter }) => (counter ? [[id, counter.read()]] : [])));
  }

  resetCounters(): void {
    for (const rule of this.rules) rule.counter = this.newCounter();
  }

  private newCounter(): RuleCounter | null {
    const { counters } = this.options;
    return counters ? new RuleCounter(counters === true ? undefined : counters.now) : null;
  }
}

function matchesOf(found: readonly RawMatch[], width: number): Match[] {
  const matches = new Array<Match>(found.length);
  for (let i = 0; i < found.length; i++) matches[i] = matchOf(found[i], width);
  return matches;
}

// Later changes to the caller's objects must not reach the matcher. A custom rule may need its own `this`.
const ownCopy = (rule: Rule): Rule => ("find" in rule ? rule : copy(rule));

/** Checks a rule set, which may be any value, and readies it. For a file's text or bytes, see `parseRules`. */
export function compileRules(ruleSet: RuleSet | object, options: CompileOptions = {}): Result<Matcher> {
  const problems = validateRules(ruleSet);
  if (problems.length > 0) return refusalOf(problems);
  const valid = ruleSet as RuleSet;
  return {
    ok: true,
    value: new RuleMatcher({ ...copy({ ...valid, rules: [] }), rules: valid.rules.map(ownCopy) }, options),
  };
}
