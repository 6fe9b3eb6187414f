// Turns and mirrors the drawing of a shape.
import type { Offset, ProduceAt, ShapeRule, Symmetry } from "./rule-set.ts";

/** 0 to 3 are quarter turns clockwise; 4 to 7 are the same after mirroring left to right. */
export const TURNS: Readonly<Record<Symmetry, readonly number[]>> = {
  none: [0],
  rotate: [0, 1, 2, 3],
  mirror: [0, 4],
  all: [0, 1, 2, 3, 4, 5, 6, 7],
};

export function turned([dx, dy]: Offset, turn: number): Offset {
  let [x, y] = [turn < 4 ? dx : 0 - dx, dy];
  for (let i = 0; i < turn % 4; i++) [x, y] = [0 - y, x];
  return [x, y];
}

/** A letter of a drawing, by its offset from the anchor. */
export interface Mark {
  readonly dx: number;
  readonly dy: number;
  readonly letter: string;
}

export function anchorOf({ shape, anchor }: Pick<ShapeRule, "shape" | "anchor">): Offset {
  if (anchor) return anchor;
  const y = shape.findIndex((row) => /[^.]/.test(row));
  return y < 0 ? [0, 0] : [shape[y].search(/[^.]/), y];
}

/** The cells of a shape in one orientation, in reading order. */
export function marksOf(rule: Pick<ShapeRule, "shape" | "anchor">, turn = 0): Mark[] {
  const [left, top] = anchorOf(rule);
  const marks: Mark[] = [];
  for (const [y, row] of rule.shape.entries()) {
    for (const [x, letter] of [...row].entries()) {
      if (letter === ".") continue;
      const [dx, dy] = turned([x - left, y - top], turn);
      marks.push({ dx, dy, letter });
    }
  }
  return marks.sort((a, b) => a.dy - b.dy || a.dx - b.dx);
}

/** The cells that `becomes` writes in one orientation, in reading order. */
export function writtenMarksOf(rule: ShapeRule, turn = 0): Mark[] {
  return marksOf({ shape: rule.becomes ?? [], anchor: anchorOf(rule) }, turn);
}

/** The smallest drawing of some marks that also has room for `others`, and where (0, 0) lies in it. */
export function drawMarks(marks: readonly Mark[], others: readonly Mark[] = []): { shape: string[]; anchor: Offset } {
  const xs = [0, ...[...marks, ...others].map((mark) => mark.dx)];
  const ys = [0, ...[...marks, ...others].map((mark) => mark.dy)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const rows = Array.from({ length: Math.max(...ys) - top + 1 }, () => Array(Math.max(...xs) - left + 1).fill("."));
  for (const { dx, dy, letter } of marks) rows[dy - top][dx - left] = letter;
  return { shape: rows.map((row) => row.join("")), anchor: [0 - left, 0 - top] };
}

/** A shape and what it becomes, as drawings of one size. */
export function drawRewrite(
  marks: readonly Mark[],
  written: readonly Mark[],
): Pick<ShapeRule, "shape" | "anchor" | "becomes"> {
  return { ...drawMarks(marks, written), becomes: drawMarks(written, marks).shape };
}

export const isOffset = (at: ProduceAt): at is Offset => typeof at[0] === "number";

function turnedProduceAt(at: ProduceAt, turn: number): ProduceAt {
  if (typeof at === "string") return at;
  return isOffset(at) ? turned(at, turn) : at.map((offset) => turned(offset, turn));
}

/** Each different way in which a shape may lie, in the order that they are tried, as a rule with no symmetry. */
export function orientations(rule: ShapeRule): ShapeRule[] {
  const distinct = new Map<string, { anchor: Offset; drawn: ShapeRule }>();
  for (const turn of TURNS[rule.symmetry ?? "none"]) {
    const marks = marksOf(rule, turn);
    const { shape, anchor } = drawMarks(marks);
    const rewrite = rule.becomes && drawRewrite(marks, writtenMarksOf(rule, turn));
    const produceAt = rule.produceAt && { produceAt: turnedProduceAt(rule.produceAt, turn) };
    // A player chooses among the moves on the same cells, so those that write differently are all kept.
    const key = (rule.manual && rewrite ? [...rewrite.shape, ...(rewrite.becomes ?? [])] : shape).join("\n");
    const other = distinct.get(key)?.anchor;
    // Of two placements that are drawn alike, only the one whose anchor comes first ever matches.
    if (other && (other[1] - anchor[1] || other[0] - anchor[0]) <= 0) continue;
    distinct.delete(key);
    distinct.set(key, { anchor, drawn: { ...rule, shape, anchor, ...rewrite, ...produceAt, symmetry: "none" } });
  }
  return [...distinct.values()].map(({ drawn }) => drawn);
}
