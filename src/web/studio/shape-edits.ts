// Converts between a shape rule and the cells on the canvas, and applies a brush to those cells.
import { buildRule, type LegendEntry, type Point, type ShapeRule, type Tiles } from "knockon/patterns";

/** One cell of a shape, by its place on the canvas. A null entry must be empty. */
interface Drawn extends Point {
  readonly entry: LegendEntry | null;
  readonly keep: boolean;
  /** Only for a "same" cell, whose letter says which others it is like, or a cell whose tile `becomes` copies. */
  readonly letter?: string;
}

/** One cell of `becomes`: a tile, null for empty, or the tile that the cells with a letter hold. */
export interface Written extends Point {
  readonly to: string | null | { readonly letter: string };
}

export interface Drawing {
  /** Null for a rule that simply consumes its tiles. */
  readonly written: readonly Written[] | null;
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
export function drawingOf({ shape, legend = {}, keep = [], anchor, becomes }: ShapeRule, corner: Point): Drawing {
  function targetOf(letter: string): Written["to"] {
    const { kind, tiles } = readEntry(legend[letter] ?? null);
    return letter === "_" ? null : kind === "tile" && tiles.length === 1 ? tiles[0] : { letter };
  }
  const isCopied = (letter: string): boolean =>
    !!becomes?.join("").includes(letter) && letter !== "_" && typeof targetOf(letter) === "object";
  const written = becomes?.flatMap((row, y) =>
    [...row].flatMap((char, x) => (char === "." ? [] : [{ x: corner.x + x, y: corner.y + y, to: targetOf(char) }])),
  );
  const cells = shape.flatMap((row, y) =>
    [...row].flatMap((char, x): Drawn[] => {
      const entry = legend[char] ?? null;
      const letter = readEntry(entry).kind === "same" || isCopied(char) ? char : undefined;
      return char === "." ? [] : [{ x: corner.x + x, y: corner.y + y, entry, keep: keep.includes(char), letter }];
    }),
  );
  return {
    cells,
    written: written ?? null,
    anchor: anchor ? { x: corner.x + anchor[0], y: corner.y + anchor[1] } : (cells[0] ?? corner),
  };
}

export function ruleOf(rule: ShapeRule, { cells, written, anchor }: Drawing): ShapeRule {
  const blank = { ...rule, shape: ["."], legend: undefined, anchor: undefined, keep: undefined, becomes: undefined };
  let builder = buildRule(rule.id);
  for (const { x, y, entry, keep, letter } of cells) {
    builder = builder.block(x - anchor.x, y - anchor.y, entry, { keep: keep && written === null, letter });
  }
  // A copy goes when the cell that it copied does.
  const left = written?.filter(
    ({ to }) => to === null || typeof to === "string" || cells.some(({ letter }) => letter === to.letter),
  );
  for (const { x, y, to } of left ?? []) builder = builder.becomes(x - anchor.x, y - anchor.y, to);
  const built = { ...blank, ...builder.build() } as ShapeRule;
  return written && !built.becomes ? { ...built, becomes: built.shape.map((row) => ".".repeat(row.length)) } : built;
}

/** What firing writes. Without `becomes`, it empties the cells that it consumes. */
export function writtenBy({ cells, written }: Drawing): readonly Written[] {
  const consumed = cells.filter(({ entry, keep }) => !keep && ["tile", "same"].includes(readEntry(entry).kind));
  return written ?? consumed.map(({ x, y }) => ({ x, y, to: null }));
}

/** With `to` undefined, the cell is left alone. */
export function writeCell(drawing: Drawing, at: Point, to: Written["to"] | undefined): Drawing {
  const others = writtenBy(drawing).filter((other) => !isAt(other, at));
  return { ...drawing, written: to === undefined ? others : [...others, { ...at, to }] };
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

export const sameCellOf = (cells: readonly Drawn[]): Drawn | undefined =>
  cells.find(({ entry }) => readEntry(entry).kind === "same");

function cellAfter(
  cells: readonly Drawn[],
  at: Point,
  brush: Tool | { tile: string; paintMode: PaintMode },
): Drawn | undefined {
  const old = cells.find((cell) => isAt(cell, at));
  if (typeof brush === "object") return painted(old, at, brush.tile, brush.paintMode);
  if (brush === "empty") return { ...at, entry: null, keep: false };
  if (brush === "same") return { entry: { same: true }, keep: false, letter: SAME, ...sameCellOf(cells), ...at };
  if (brush === "keep")
    return old && ["tile", "same"].includes(readEntry(old.entry).kind) ? { ...old, keep: !old.keep } : old;
  return brush === "erase" ? undefined : old;
}

/** The drawing after one touch of a brush. The anchor never leaves the shape. */
export function applyBrush(
  { cells, written, anchor }: Drawing,
  at: Point,
  brush: Tool | { tile: string; paintMode: PaintMode },
): Drawing {
  const cell = cellAfter(cells, at, brush);
  const others = cells
    .filter((other) => !isAt(other, at))
    .map((other) => (cell?.letter && other.letter === cell.letter ? { ...cell, x: other.x, y: other.y } : other));
  const next = (cell ? [...others, cell] : others).sort((a, b) => a.y - b.y || a.x - b.x);
  const wanted = brush === "anchor" && cell ? at : anchor;
  return { cells: next, written, anchor: next.find((other) => isAt(other, wanted)) ?? next[0] ?? at };
}
