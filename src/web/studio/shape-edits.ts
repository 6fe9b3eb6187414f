// Converts between a shape rule and the cells on the canvas, and applies a brush to those cells.
import { buildRule, type LegendEntry, type Point, type ShapeRule, type Tiles } from "knockon/patterns";

/** One cell of a shape, by its place on the canvas. A null entry must be empty. */
interface Drawn extends Point {
  readonly entry: LegendEntry | null;
  readonly keep: boolean;
  /** Only for a "same" cell, whose letter says which others it is like. */
  readonly letter?: string;
}

export interface Drawing {
  readonly cells: readonly Drawn[];
  readonly anchor: Point;
}

/** How a tile is painted: as the only one, as one more that will do, or as one that must not be there. */
export type PaintMode = "is" | "or" | "not";

export type Tool = "erase" | "empty" | "same" | "anchor" | "keep";

export const toList = (tiles: Tiles | true | undefined): readonly string[] =>
  tiles === undefined || tiles === true ? [] : typeof tiles === "string" ? [tiles] : tiles;

/** One name alone, as a rule file would have it. */
export const toTiles = (names: readonly string[]): Tiles => (names.length === 1 ? names[0] : names);

export function readEntry(entry: LegendEntry | null): {
  kind: "tile" | "not" | "same" | "empty";
  tiles: readonly string[];
} {
  if (entry === null) return { kind: "empty", tiles: [] };
  if (typeof entry === "object" && "not" in entry) return { kind: "not", tiles: toList(entry.not) };
  if (typeof entry === "object" && "same" in entry) return { kind: "same", tiles: toList(entry.same) };
  return { kind: "tile", tiles: toList(entry) };
}

/** A rule's shape, with the top left of its rows at `corner`. */
export function drawingOf({ shape, legend = {}, keep = [], anchor }: ShapeRule, corner: Point): Drawing {
  const cells = shape.flatMap((row, y) =>
    [...row].flatMap((char, x): Drawn[] => {
      const entry = legend[char] ?? null;
      const letter = readEntry(entry).kind === "same" ? char : undefined;
      return char === "." ? [] : [{ x: corner.x + x, y: corner.y + y, entry, keep: keep.includes(char), letter }];
    }),
  );
  return { cells, anchor: anchor ? { x: corner.x + anchor[0], y: corner.y + anchor[1] } : (cells[0] ?? corner) };
}

export function ruleOf(rule: ShapeRule, { cells, anchor }: Drawing): ShapeRule {
  const blank = { ...rule, shape: ["."], legend: undefined, anchor: undefined, keep: undefined };
  const builder = cells.reduce(
    (built, { x, y, entry, keep, letter }) => built.block(x - anchor.x, y - anchor.y, entry, { keep, letter }),
    buildRule(rule.id),
  );
  return { ...blank, ...builder.build() } as ShapeRule;
}

export const isAt = (a: Point, b: Point): boolean => a.x === b.x && a.y === b.y;

function painted(old: Drawn | undefined, at: Point, tile: string, paintMode: PaintMode): Drawn {
  const { kind, tiles } = readEntry(old?.entry ?? null);
  const more = toTiles([...new Set([...tiles, tile])]);
  if (paintMode === "not") return { ...at, entry: { not: kind === "not" ? more : tile }, keep: false };
  if (paintMode === "or" && old && kind === "same") return { ...old, entry: { same: more } };
  return { ...at, entry: paintMode === "or" && kind === "tile" ? more : tile, keep: old?.keep ?? false };
}

const SAME = "=";

function cellAfter(
  cells: readonly Drawn[],
  at: Point,
  brush: Tool | { tile: string; paintMode: PaintMode },
): Drawn | undefined {
  const old = cells.find((cell) => isAt(cell, at));
  if (typeof brush === "object") return painted(old, at, brush.tile, brush.paintMode);
  if (brush === "empty") return { ...at, entry: null, keep: false };
  if (brush === "same")
    return { entry: { same: true }, keep: false, letter: SAME, ...cells.find(({ letter }) => letter), ...at };
  if (brush === "keep")
    return old && ["tile", "same"].includes(readEntry(old.entry).kind) ? { ...old, keep: !old.keep } : old;
  return brush === "erase" ? undefined : old;
}

/** The drawing after one touch of a brush. The anchor never leaves the shape. */
export function applyBrush(
  { cells, anchor }: Drawing,
  at: Point,
  brush: Tool | { tile: string; paintMode: PaintMode },
): Drawing {
  const cell = cellAfter(cells, at, brush);
  const others = cells
    .filter((other) => !isAt(other, at))
    .map((other) => (cell?.letter && other.letter === cell.letter ? { ...cell, x: other.x, y: other.y } : other));
  const next = (cell ? [...others, cell] : others).sort((a, b) => a.y - b.y || a.x - b.x);
  const wanted = brush === "anchor" && cell ? at : anchor;
  return { cells: next, anchor: next.find((other) => isAt(other, wanted)) ?? next[0] ?? at };
}
