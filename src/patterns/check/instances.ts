// Draws small random grids on which a rule matches, for the checks that try rules against one another.
import type { Random } from "knockon";
import type { Grid } from "../grid.ts";
import { isNear } from "../kinds/near.ts";
import { marksOf, TURNS, turned } from "../orientations.ts";
import type { CustomRule, GroupRule, NearRule, Offset, Rule, RunRule, ShapeRule } from "../rule-set.ts";
import { acceptsOf, isSame, valuesOf } from "../tiles.ts";

export type FileRule = Exclude<Rule, CustomRule>;

export const isFileRule = (rule: Rule): rule is FileRule => !("find" in rule);

type PlacedTile = readonly [x: number, y: number, tile: number];

/** One way for a rule to match, alone on a grid. */
export interface Instance extends Grid {
  readonly cells: number[];
  /** The cells of the match. */
  readonly own: readonly number[];
}

/** The offsets within a `near` rule's radius, without the anchor. */
export function offsetsNear(rule: NearRule): Offset[] {
  const offsets: Offset[] = [];
  const reach = Math.floor(rule.radius);
  for (let y = -reach; y <= reach; y++) {
    for (let x = -reach; x <= reach; x++) if ((x !== 0 || y !== 0) && isNear(rule, x, y)) offsets.push([x, y]);
  }
  return offsets;
}

function shapeInstance(rule: ShapeRule, tiles: readonly string[], random: Random): PlacedTile[] {
  const chosen = new Map<string, number>();
  return marksOf(rule, random.pick(TURNS[rule.symmetry ?? "none"])).map(({ dx, dy, letter }) => {
    const entry = rule.legend?.[letter];
    const tile = entry === undefined ? 0 : (chosen.get(letter) ?? random.pick(valuesOf(acceptsOf(entry, tiles))));
    if (isSame(entry)) chosen.set(letter, tile);
    return [dx, dy, tile];
  });
}

function runInstance(rule: RunRule, tile: number, length: number, random: Random): PlacedTile[] {
  const direction = random.pick(rule.directions ?? ["horizontal", "vertical"]);
  const [dx, dy] = direction === "diagonal" ? [random.pick([-1, 1]), 1] : direction === "vertical" ? [0, 1] : [1, 0];
  return Array.from({ length }, (_, i) => [i * dx, i * dy, tile]);
}

function groupInstance(rule: GroupRule, tile: number, size: number, random: Random): PlacedTile[] {
  const placed: PlacedTile[] = [[0, 0, tile]];
  while (placed.length < size) {
    const [left, top] = random.pick(placed);
    const [dx, dy] = turned([1, rule.diagonal ? random.int(2) : 0], random.int(4));
    if (!placed.some(([x, y]) => x === left + dx && y === top + dy)) placed.push([left + dx, top + dy, tile]);
  }
  return placed;
}

function randomInstance(rule: FileRule, tiles: readonly string[], random: Random): PlacedTile[] {
  if ("shape" in rule) return shapeInstance(rule, tiles, random);
  const any = (names = tiles as string | readonly string[]): number => random.pick(valuesOf(acceptsOf(names, tiles)));
  // A larger match outranks more rivals.
  const extra = random.pick([0, 0, 1, 3]);
  if ("run" in rule) return runInstance(rule, any(rule.of), rule.run + extra, random);
  if ("group" in rule) return groupInstance(rule, any(rule.of), rule.group + extra, random);
  const near = random.shuffle(offsetsNear(rule)).slice(0, rule.near + extra);
  return [[0, 0, any(rule.around)], ...near.map(([x, y]): PlacedTile => [x, y, any(rule.of)])];
}

const TRIES = 120;

/** Different instances of a rule, drawn at random, with `margin` cells of `filler` around each. */
export function* instancesOf(
  rule: FileRule,
  tiles: readonly string[],
  random: Random,
  { filler, margin }: { filler: number; margin: number },
): Generator<Instance> {
  const seen = new Set<string>();
  for (let i = 0; i < TRIES; i++) {
    const placed = randomInstance(rule, tiles, random);
    if (seen.has(String(placed))) continue;
    seen.add(String(placed));
    const [xs, ys] = [placed.map(([x]) => x), placed.map(([, y]) => y)];
    const [left, top] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
    const [width, height] = [Math.max(...xs) + margin + 1 - left, Math.max(...ys) + margin + 1 - top];
    const cells = Array<number>(width * height).fill(filler);
    const own = placed.map(([x, y]) => (y - top) * width + x - left);
    for (const [place, cell] of own.entries()) cells[cell] = placed[place][2];
    yield { width, height, cells, own };
  }
}
