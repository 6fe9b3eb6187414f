import type { LegendEntry, Rule, ShapeRule, Tiles } from "knockon/patterns";

/** One cell of a rule's picture. */
export interface Mark {
  /** "tile" is any of `tiles`, "not" is anything else, and "same" is any tile that is like its fellows. */
  readonly kind: "tile" | "not" | "same" | "empty" | "blank";
  readonly tiles: readonly string[];
}

export interface Sketch {
  readonly rows: readonly (readonly Mark[])[];
  /** What the picture cannot show. */
  readonly note: string;
}

const BLANK: Mark = { kind: "blank", tiles: [] };
const MOST_DRAWN = 5;

const listed = (tiles: Tiles | true | undefined): readonly string[] =>
  tiles === undefined || tiles === true ? [] : typeof tiles === "string" ? [tiles] : tiles;

function markOf(entry: LegendEntry | undefined): Mark {
  if (entry === undefined) return { kind: "same", tiles: [] };
  if (typeof entry === "object" && "not" in entry) return { kind: "not", tiles: listed(entry.not) };
  if (typeof entry === "object" && "same" in entry) return { kind: "same", tiles: listed(entry.same) };
  return { kind: "tile", tiles: listed(entry) };
}

const repeated = (mark: Mark, count: number): Mark[] => Array<Mark>(Math.min(count, MOST_DRAWN)).fill(mark);

function turnsFreely({ shape, symmetry }: ShapeRule): boolean {
  const turned = [...shape[0]].map((_, column) =>
    shape
      .map((row) => row[column])
      .reverse()
      .join(""),
  );
  return symmetry === "rotate" || symmetry === "all" || turned.join() === shape.join();
}

/** A small picture of any kind of rule. */
export function sketchOf(rule: Rule): Sketch {
  if ("shape" in rule) {
    const cell = (letter: string): Mark =>
      letter === "." ? BLANK : letter === "_" ? { kind: "empty", tiles: [] } : markOf(rule.legend?.[letter]);
    const note = turnsFreely(rule) ? "" : rule.symmetry === "mirror" ? "or mirrored, not turned" : "only as drawn";
    return { rows: rule.shape.map((row) => [...row].map(cell)), note };
  }
  if ("run" in rule) return { rows: [repeated(markOf(rule.of), rule.run)], note: `${rule.run}+ in a line` };
  if ("group" in rule) {
    const marks = repeated(markOf(rule.of), rule.group);
    const half = Math.ceil(marks.length / 2);
    return { rows: [marks.slice(0, half), marks.slice(half)], note: `${rule.group}+ touching` };
  }
  if ("near" in rule) {
    const near = (place: number): Mark => (place < rule.near ? markOf(rule.of) : BLANK);
    const rows = [
      [near(0), BLANK, near(1)],
      [BLANK, markOf(rule.around), BLANK],
      [near(3), BLANK, near(2)],
    ];
    return { rows, note: `any ${rule.near} within ${rule.radius} cells` };
  }
  return { rows: [], note: "" };
}
