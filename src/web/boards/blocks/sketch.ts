import type { LegendEntry, Rule, Tiles } from "knockon/patterns";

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

/** A small picture of any kind of rule. */
export function sketchOf(rule: Rule): Sketch {
  if ("shape" in rule) {
    const cell = (letter: string): Mark =>
      letter === "." ? BLANK : letter === "_" ? { kind: "empty", tiles: [] } : markOf(rule.legend?.[letter]);
    const note = { none: "only as drawn", rotate: "", mirror: "or mirrored", all: "" }[rule.symmetry ?? "none"];
    return { rows: rule.shape.map((row) => [...row].map(cell)), note };
  }
  if ("run" in rule) return { rows: [repeated(markOf(rule.of), rule.run)], note: `${rule.run} or more in a line` };
  if ("group" in rule) {
    const marks = repeated(markOf(rule.of), rule.group);
    const half = Math.ceil(marks.length / 2);
    return { rows: [marks.slice(0, half), marks.slice(half)], note: `${rule.group} or more that touch` };
  }
  if ("near" in rule) {
    const rows = [[markOf(rule.around), BLANK, ...repeated(markOf(rule.of), Math.min(rule.near, 3))]];
    return { rows, note: `${rule.near} within ${rule.radius}` };
  }
  return { rows: [], note: "" };
}
