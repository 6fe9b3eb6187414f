// Draws small random grids on which a rule matches, for the checks that try rules against one another.
import type { Random } from "knockon";
import type { Grid } from "../grid.ts";
import { isNear } from "../kinds/near.ts";
import { type Mark, marksOf, TURNS, turned } from "../orientations.ts";
import type { CustomRule, GroupRule, LegendEntry, NearRule, Offset, Rule, RunRule, ShapeRule } from "../rule-set.ts";
import { acceptsOf, countedTiles, isAlike, isSame, likenessOf, valuesOf } from "../tiles.ts";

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

/** Draws one instance. What does not depend on chance is worked out once, when this function is made. */
type Draw = (random: Random) => PlacedTile[];

const valuesIn = (entry: LegendEntry, tiles: readonly string[]): number[] => valuesOf(acceptsOf(entry, tiles));

// A larger match outranks more rivals, so some instances have more cells than they need.
const EXTRA_CELLS = [0, 0, 1, 3];

function drawShape(rule: ShapeRule, tiles: readonly string[]): Draw {
  const { legend = {} } = rule;
  const values = new Map(Object.entries(legend).map(([letter, entry]) => [letter, valuesIn(entry, tiles)]));
  const marks: Mark[][] = [];
  return (random) => {
    const turn = random.pick(TURNS[rule.symmetry ?? "none"]);
    const chosen = new Map<string, number>();
    marks[turn] ??= marksOf(rule, turn);
    return marks[turn].map(({ dx, dy, letter }) => {
      const tile = letter === "_" ? 0 : (chosen.get(letter) ?? random.pick(values.get(letter) ?? []));
      if (isSame(legend[letter])) chosen.set(letter, tile);
      return [dx, dy, tile];
    });
  };
}

function lineOffsets(rule: RunRule, length: number, random: Random): Offset[] {
  const direction = random.pick(rule.directions ?? ["horizontal", "vertical"]);
  const [dx, dy] = direction === "diagonal" ? [random.pick([-1, 1]), 1] : direction === "vertical" ? [0, 1] : [1, 0];
  return Array.from({ length }, (_, i) => [i * dx, i * dy]);
}

function groupOffsets(rule: GroupRule, size: number, random: Random): Offset[] {
  const steps = [0, 1].map((dy) => [0, 1, 2, 3].map((turn) => turned([1, dy], turn)));
  const offsets: Offset[] = [[0, 0]];
  const used = new Set([0]);
  while (offsets.length < size) {
    const from = random.pick(offsets);
    const step = random.pick(steps[rule.diagonal ? random.int(2) : 0]);
    const [x, y] = [from[0] + step[0], from[1] + step[1]];
    if (!used.has(y * 1024 + x)) offsets.push([x, y]);
    used.add(y * 1024 + x);
  }
  return offsets;
}

function drawRunOrGroup(rule: RunRule | GroupRule, tiles: readonly string[]): Draw {
  const values = valuesIn(countedTiles(rule, tiles), tiles);
  const likeness = likenessOf(rule, tiles);
  return (random) => {
    const [extra, tile] = [random.pick(EXTRA_CELLS), random.pick(values)];
    const alike = values.filter((other) => isAlike(likeness, other, tile));
    const offsets =
      "run" in rule ? lineOffsets(rule, rule.run + extra, random) : groupOffsets(rule, rule.group + extra, random);
    return offsets.map(([x, y]) => [x, y, alike.length > 1 ? random.pick(alike) : tile]);
  };
}

function drawNear(rule: NearRule, tiles: readonly string[]): Draw {
  const [of, around, offsets] = [valuesIn(rule.of, tiles), valuesIn(rule.around, tiles), offsetsNear(rule)];
  return (random) => {
    const count = rule.near + random.pick(EXTRA_CELLS);
    const near = random.shuffle([...offsets]).slice(0, count);
    return [[0, 0, random.pick(around)], ...near.map(([x, y]): PlacedTile => [x, y, random.pick(of)])];
  };
}

export const MAX_TRIES = 120;

/** Different instances of a rule, drawn at random, with `margin` cells of `filler` around each. */
export function* instancesOf(
  rule: FileRule,
  tiles: readonly string[],
  random: Random,
  { filler, margin, tries = MAX_TRIES }: { filler: number; margin: number; tries?: number },
): Generator<Instance> {
  const draw =
    "shape" in rule ? drawShape(rule, tiles) : "near" in rule ? drawNear(rule, tiles) : drawRunOrGroup(rule, tiles);
  const seen = new Set<number>();
  for (let i = 0; i < tries; i++) {
    const placed = draw(random);
    // A collision of hashes only loses one instance.
    const hash = placed.reduce((sum, [x, y, tile]) => Math.imul(sum, 0x01000193) ^ ((x * 256 + y) * 256 + tile), 1);
    if (seen.has(hash)) continue;
    seen.add(hash);
    const [xs, ys] = [placed.map(([x]) => x), placed.map(([, y]) => y)];
    const [left, top] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
    const [width, height] = [Math.max(...xs) + margin + 1 - left, Math.max(...ys) + margin + 1 - top];
    const cells = Array<number>(width * height).fill(filler);
    const own = placed.map(([x, y]) => (y - top) * width + x - left);
    for (const [place, cell] of own.entries()) cells[cell] = placed[place][2];
    yield { width, height, cells, own };
  }
}
