import type { Random } from "knockon";
import { blocksRules } from "knockon/games";
import { buildRule, type Grid, type RuleSet, type ShapeRule } from "knockon/patterns";

const { tiles, rules } = blocksRules();
const CHAINED = ["INNOVATION_T5", "WEALTH_ACCUMULATION", "ENTREPRENEURSHIP"];

/** A connected shape of three to five random tiles, which may lie in any of four turns. */
function randomShape(id: string, random: Random): ShapeRule {
  const cells = [[0, 0]];
  for (const size = 3 + random.int(3); cells.length < size; ) {
    const [x, y] = random.pick(cells);
    const [dx, dy] = random.pick([
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
    ]);
    if (!cells.some(([left, top]) => left === x + dx && top === y + dy)) cells.push([x + dx, y + dy]);
  }
  const drawn = cells.reduce((rule, [x, y]) => rule.block(x, y, random.pick(tiles)), buildRule(id));
  return drawn.symmetry("rotate").produce(random.pick(tiles)).build() as ShapeRule;
}

/** The three shapes of Blocks that chain, and random ones up to `count`. */
export function shapeRules(count: number, random: Random): Omit<RuleSet, "rules"> & { rules: ShapeRule[] } {
  const chained = rules.filter(({ id }) => CHAINED.includes(id)) as ShapeRule[];
  const others = Array.from({ length: count - chained.length }, (_, i) => randomShape(`RANDOM_${i}`, random));
  return { format: 1, tiles, rules: [...chained, ...others] };
}

/** A square grid with a random tile on one cell in five, and those cells in a random order. */
export function scatter(side: number, random: Random): { grid: Grid & { cells: number[] }; blocks: number[] } {
  const cells = Array.from({ length: side * side }, () => 0);
  const blocks = random.shuffle([...cells.keys()]).slice(0, cells.length / 5);
  for (const cell of blocks) cells[cell] = 1 + random.int(tiles.length);
  return { grid: { width: side, height: side, cells }, blocks };
}
