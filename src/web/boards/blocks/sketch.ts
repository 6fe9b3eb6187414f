// Turns a pattern rule into the small picture that the library shows.
import type { GroupRule, LegendEntry, NearRule, Rule, RunRule, ShapeRule, Tiles } from "knockon/patterns";

/** One cell of a rule's picture. */
export interface Mark {
  /** "tile" is any of `tiles`, "not" is anything else, and "same" is any tile that is like its fellows. */
  readonly kind: "tile" | "not" | "same" | "empty" | "blank";
  readonly tiles: readonly string[];
  /** The rule does not use it up. */
  readonly kept?: boolean | undefined;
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

const markOf = (entry: LegendEntry | undefined, kept: boolean | undefined): Mark => ({ ...meaningOf(entry), kept });

function meaningOf(entry: LegendEntry | undefined): Mark {
  if (entry === undefined) return { kind: "same", tiles: [] };
  if (typeof entry === "object" && "not" in entry) return { kind: "not", tiles: listed(entry.not) };
  if (typeof entry === "object" && "same" in entry) return { kind: "same", tiles: listed(entry.same) };
  return { kind: "tile", tiles: listed(entry) };
}

/** A cell of a run or a group. However many tiles `of` lists, one match is all of the same. */
export function markOfOneTile({ of, keep }: RunRule | GroupRule): Mark {
  return markOf(listed(of).length > 1 ? { same: listed(of) } : of, keep);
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

function sketchOfNear({ near, of, around, radius, keep, metric = "euclidean" }: NearRule): Sketch {
  const [centre, other] = [markOf(around, keep?.includes("around")), markOf(of, keep?.includes("of"))];
  const reachesCorners = radius >= { euclidean: Math.SQRT2, manhattan: 2, chebyshev: 1 }[metric];
  const reach = radius >= 2 ? `within ${radius}` : reachesCorners ? "at a side or corner" : "at a side";
  if (near === 1) return { rows: [[centre, other]], note: reach };
  // The sides are filled first, and then the corners.
  const mark = (place: number): Mark => (place < near ? other : BLANK);
  const rows = [
    [mark(4), mark(2), mark(5)],
    [mark(0), centre, mark(1)],
    [mark(7), mark(3), mark(6)],
  ];
  return { rows, note: `any ${near} ${reach}` };
}

/** A small picture of any kind of rule. */
export function sketchOf(rule: Rule): Sketch {
  if ("shape" in rule) {
    const cell = (letter: string): Mark =>
      letter === "."
        ? BLANK
        : letter === "_"
          ? { kind: "empty", tiles: [] }
          : markOf(rule.legend?.[letter], rule.keep?.includes(letter));
    const note = turnsFreely(rule) ? "" : rule.symmetry === "mirror" ? "or mirrored, not turned" : "only as drawn";
    return { rows: rule.shape.map((row) => [...row].map(cell)), note };
  }
  if ("run" in rule) return { rows: [repeated(markOfOneTile(rule), rule.run)], note: `${rule.run}+ in a line` };
  if ("group" in rule) {
    const marks = repeated(markOfOneTile(rule), rule.group);
    const half = Math.ceil(marks.length / 2);
    return { rows: [marks.slice(0, half), marks.slice(half)], note: `${rule.group}+ touching` };
  }
  if ("near" in rule) return sketchOfNear(rule);
  return { rows: [], note: "" };
}
