export { type BlockEntry, type BlockOptions, buildRule, type RuleBuilder } from "./builder.ts";
export type { Chain, ChainOptions, Wave } from "./chain.ts";
export { checkRules } from "./check/check.ts";
export type { Counter } from "./counters.ts";
export type { Drop } from "./fall.ts";
export { makeGrid, parseGrid } from "./file/drawing.ts";
export type { Problem } from "./file/problem.ts";
export { makeRules, parseRules } from "./file/text.ts";
export type { Cells, Change, Grid, Point } from "./grid.ts";
export { isNear } from "./kinds/near.ts";
export { PATTERN_LIMITS } from "./limits.ts";
export type { Beaten, Fired, Match } from "./match.ts";
export { type CompileOptions, compileRules, type Matcher } from "./matcher.ts";
export { type Move, movesOf } from "./moves.ts";
export { orientations } from "./orientations.ts";
export type {
  Alike,
  CustomRule,
  Direction,
  Example,
  Fall,
  GroupRule,
  LegendEntry,
  Look,
  Metric,
  NearRule,
  Offset,
  ProduceAt,
  Rule,
  RuleBasics,
  RuleSet,
  RunRule,
  ShapeRule,
  Stopped,
  Symmetry,
  Tiles,
} from "./rule-set.ts";
export { supplyOf, type TileLook, tileLooks } from "./tiles.ts";
export { type GridPatterns, gridPatterns, type PatternFired } from "./watcher.ts";
export type { Spoiler, WhyNot } from "./why-not.ts";
