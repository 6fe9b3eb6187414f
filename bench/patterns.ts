import assert from "node:assert/strict";
import { createRandom, unwrap } from "knockon";
import { blocksRules } from "knockon/games";
import { compileRules, type Grid, type Matcher, parseGrid, type RuleSet } from "knockon/patterns";
import { fullScan } from "./patterns/full-scan.ts";
import { scatter, shapeRules } from "./patterns/scene.ts";
import { race, ratio, spread } from "./support/race.ts";
import { report } from "./support/report.ts";

const random = createRandom("patterns");
const many = shapeRules(200, random);
const few = { ...many, rules: many.rules.slice(0, 20) };
const small = scatter(50, random);
const large = scatter(1000, random);
const compile = (ruleSet: RuleSet): Matcher => unwrap(compileRules(ruleSet));

/** Asks about 500 blocks, spread over the whole grid. An empty cell would be answered by one read. */
function queries(matcher: Matcher, { grid, blocks }: typeof small): () => number {
  const xs = blocks.slice(0, 500).map((cell) => cell % grid.width);
  const ys = blocks.slice(0, 500).map((cell) => Math.floor(cell / grid.width));
  const expected = ask(matcher, grid, xs, ys);
  return () => {
    for (let i = 0; i < 20; i++) assert.equal(ask(matcher, grid, xs, ys), expected);
    return 20 * xs.length;
  };
}

function ask(matcher: Matcher, grid: Grid, xs: readonly number[], ys: readonly number[]): number {
  let matches = 0;
  for (let i = 0; i < xs.length; i++) matches += matcher.matchesAt(grid, xs[i], ys[i]).length;
  return matches;
}

/** One placement that sets off three waves in the middle of the grid. Putting the blocks back is timed too. */
function chains(matcher: Matcher): () => number {
  const grid = { ...small.grid, cells: small.grid.cells.slice() };
  const scene = unwrap(parseGrid(blocksRules(), [".......", "..W....", ".WSWI..", "..WWW..", "....N..", "......."]));
  const places = scene.cells.map((_, i) => (22 + Math.floor(i / scene.width)) * grid.width + 22 + (i % scene.width));
  for (const place of places) grid.cells[place] = 0;
  const blocks = places.filter((_, i) => scene.cells[i] !== 0);
  const tiles = scene.cells.filter((tile) => tile !== 0);
  const changed = [{ x: 24, y: 24 }];
  return () => {
    for (let round = 0; round < 500; round++) {
      for (let i = 0; i < blocks.length; i++) grid.cells[blocks[i]] = tiles[i];
      if (matcher.chain(grid, changed).fired[2].wave !== 3) throw new Error("The chain must have three waves.");
    }
    return 500;
  };
}

function megabytes(ruleSet: RuleSet): number {
  const used = (): number => {
    globalThis.gc?.();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    return heapUsed + arrayBuffers;
  };
  const before = used();
  const matchers = Array.from({ length: 10 }, () => compile(ruleSet));
  for (const matcher of matchers) matcher.scan(small.grid);
  return (used() - before) / matchers.length / 2 ** 20;
}

const matcher = compile(few);
const scan = fullScan(few.tiles, few.rules, small.grid);
const crowded = compile(many);
const found = crowded.scan(small.grid).length;
assert.ok(found > 0 && found === fullScan(many.tiles, many.rules, small.grid)(), "Both must find the same matches.");

const rates = await race({
  scan: () => Math.min(1, 1 + scan()),
  matchesAt: queries(matcher, small),
  large: queries(matcher, large),
  many: queries(crowded, small),
  chain: chains(matcher),
  ownScan: () => Math.min(1, 1 + matcher.scan(small.grid).length),
  blocks: queries(compile(blocksRules()), small),
});
const time = (name: keyof typeof rates, unit: number) => spread(rates[name].map((rate) => unit / rate));

console.log("Patterns: 50×50, 500 blocks, 20 shapes");
report("a tight full scan", time("scan", 1e6), { unit: " µs" });
report("matchesAt", time("matchesAt", 1e9), { unit: " ns" });
report("a chain of three waves", time("chain", 1e9), { unit: " ns" });
report("the matcher's own scan", time("ownScan", 1e6), { unit: " µs" });
report("matchesAt with the rules of Blocks, of all four kinds", time("blocks", 1e9), { unit: " ns" });
report("matchesAt, against the full scan", ratio(rates.matchesAt, rates.scan), { atLeast: 10_000 });
report("the cost of matchesAt on 1000×1000", ratio(rates.matchesAt, rates.large), { atMost: 2 });
report("the cost of matchesAt with 200 rules", ratio(rates.matchesAt, rates.many), { atMost: 3 });
report("a chain of three waves, against one full scan", ratio(rates.chain, rates.scan), { atLeast: 500 });
report("the matcher's memory", megabytes(few), { unit: " MB", atMost: 2 });
report("the matcher's memory with 200 rules", megabytes(many), { unit: " MB" });
