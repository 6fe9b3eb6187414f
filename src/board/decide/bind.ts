// Finds the things on the table that a decision's options stand for. An option may be a card's name or id, an index, a
// cell's name or coordinates, a column, a zone or a seat. Each reading that fits all the options gets a score, from how
// exactly it fits and from the words in the names, and the best one wins. With none, the options become buttons.
import type { Seat } from "knockon";
import { cellAt, cellName, cellOfIndex, pointOf } from "../infer/grids.ts";
import { best, childOf, fieldOf, isIndex, isNothing, isRecord, keyOf, range } from "../infer/values.ts";
import { shareWord, suggests } from "../infer/vocabulary.ts";
import { type GridZone, isGrid, seatKey, type Thing, type Zone } from "../infer/zones.ts";

export interface TableModel {
  readonly zones: readonly Zone[];
  readonly seats: number;
  readonly viewer: Seat | null;
}

/** The options of one decision, and what is known about them. */
export interface Subject {
  readonly type: string;
  /** The input's field that is being decided, or "" for all of it. */
  readonly field: string;
  readonly values: readonly unknown[];
  /** Whether several are picked, so that a value is listed once for each copy. */
  readonly several?: boolean;
  /** The field of the view that the author's looks name. */
  readonly from?: string | null | undefined;
  /** What the decisions before this one were about. */
  readonly earlier?: readonly Binding[];
  readonly seat?: Seat | undefined;
}

export interface Binding {
  /** A "trait" is something that cards have in common, such as a colour. */
  readonly kind: "card" | "slot" | "trait" | "cell" | "column" | "row" | "pile" | "seat";
  readonly zone?: Zone;
  readonly score: number;
  /** Whether a click may act at once. If the reading is a guess, it is confirmed in words first. */
  readonly sure: boolean;
  keysOf(value: unknown): readonly string[];
  /** Words for an option whose value would say nothing. */
  nameOf?(value: unknown): string;
}

const sameSet = (a: readonly unknown[], b: readonly unknown[]): boolean =>
  keyOf([...new Set(a.map(keyOf))].sort()) === keyOf([...new Set(b.map(keyOf))].sort());

const keys = (things: readonly Thing[]): string[] => things.map(({ key }) => key);

/** Whether a value names a thing, or is a record of some of its fields. */
function names({ names }: Thing, value: unknown): boolean {
  if (!isRecord(value))
    return names.some((name) => name === value || (typeof name === "object" && keyOf(name) === keyOf(value)));
  const fields = Object.entries(value);
  return (
    fields.length > 0 &&
    names.some((name) => fields.every(([field, item]) => keyOf(childOf(name, field)) === keyOf(item)))
  );
}

export function bind(subject: Subject, table: TableModel): Binding | null {
  const { from } = subject;
  const values = subject.values.filter(
    (value) => !isNothing(value) && typeof value !== "boolean" && keyOf(value) !== "{}",
  );
  if (from === null || values.length === 0) return null;
  const zones = from === undefined ? table.zones : table.zones.filter(({ field }) => field === from);
  const given = { ...subject, values };
  // A word such as "pass" may stand among numbers.
  const numbers = values.filter((value) => typeof value === "number");
  const indices = numbers.length > 0 && numbers.every(isIndex) ? numbers : null;
  const isAmount = from === undefined && suggests(subject.field || subject.type, "amount");
  const found = [
    ...byName(given, zones, table, isAmount),
    ...byTrait(given, zones, table),
    ...byZone(given, zones, table, isAmount),
    ...zones.filter(isGrid).flatMap((grid) => byPoint(given, grid)),
    ...(indices && !isAmount ? zones.flatMap((zone) => byIndex(given, indices, zone, table)) : []),
    ...(indices && !isAmount && from === undefined ? bySeat(given, indices, table) : []),
  ];
  const binding = best(found, ({ score }) => score) ?? null;
  return binding && from !== undefined ? { ...binding, sure: true } : binding;
}

/** How likely an action is to take from a zone, whatever its options. */
function affinity({ type, field, earlier = [], seat }: Subject, zone: Zone, { viewer }: TableModel): number {
  const isOwn = zone.seat !== null && zone.seat === viewer;
  const acquires = suggests(field, "acquire") || suggests(type, "acquire");
  const place = zone.seat === null ? (acquires ? 8 : 1) : isOwn ? (zone.kind === "hand" ? 5 : 2) : 0;
  // An action is often named after the pile that it puts cards on.
  if (zone.kind === "pile") return Math.min(place, 1) - 2;
  const isNamed = shareWord(field, zone.field) || (zone.seat === null && shareWord(type, zone.field));
  const again = earlier.some((binding) => binding.zone?.key === zone.key);
  return place + (isNamed ? 4 : 0) + (again ? 4 : 0) + (seat !== undefined && zone.seat === seat ? 8 : 0);
}

function byName(subject: Subject, zones: readonly Zone[], table: TableModel, isAmount: boolean): Binding[] {
  const everything = zones.flatMap(({ things }) => things);
  const known = subject.values.filter((value) => everything.some((thing) => names(thing, value)));
  const unknown = subject.values.filter((value) => !known.includes(value));
  if (known.length === 0 || unknown.length > 2 || unknown.some((value) => typeof value !== "string")) return [];
  const areNumbers = known.every((value) => typeof value === "number");
  const among = (things: readonly Thing[]) => (value: unknown) => keys(things.filter((thing) => names(thing, value)));

  const single = zones.flatMap((zone): Binding[] => {
    if (!known.every((value) => zone.things.some((thing) => names(thing, value)))) return [];
    const whole = zone.things.every((thing) => known.some((value) => names(thing, value)));
    const exact = subject.several ? whole && known.length === zone.things.length : whole;
    const areIds = zone.things.every(({ id, face }) => id !== undefined || !face);
    if (
      areNumbers &&
      !exact &&
      !areIds &&
      (isAmount || (zone.kind !== "hand" && zone.kind !== "track" && zone.kind !== "row"))
    )
      return [];
    if (areNumbers && isAmount && areIds) return [];
    const base = zone.kind === "track" ? (exact && !suggests(subject.field, "position") ? 9 : 3) : 12;
    const score = base + (exact ? (subject.several ? 4 : 1) : 0) + affinity(subject, zone, table);
    const kind = isGrid(zone) ? "cell" : "card";
    return [
      {
        kind,
        zone,
        score,
        sure: zone.kind !== "track" || exact,
        keysOf: among(zone.things),
        nameOf: titleIn(zone.things),
      },
    ];
  });
  // Targets may lie in several zones, such as the units of both sides.
  const spread = zones.flatMap(({ kind, things }) => (kind === "pile" || kind === "track" ? [] : things));
  const areDistinct = !isAmount && known.every((value) => among(spread)(value).length === 1);
  return areDistinct
    ? [...single, { kind: "card", score: 9, sure: true, keysOf: among(spread), nameOf: titleIn(spread) }]
    : single;
}

const titleIn =
  (things: readonly Thing[]) =>
  (value: unknown): string => {
    const thing = things.find((other) => names(other, value));
    return (thing?.visitor ?? thing?.face)?.title ?? "";
  };

function byTrait(subject: Subject, zones: readonly Zone[], table: TableModel): Binding[] {
  const { field, values, seat } = subject;
  return zones.flatMap((zone): Binding[] => {
    if (zone.kind === "pile" || zone.seat !== (seat ?? table.viewer)) return [];
    const keysOf = (value: unknown): string[] => keys(zone.things.filter((thing) => names(thing, { [field]: value })));
    if (field === "" || values.some((value) => keysOf(value).length === 0)) return [];
    return [{ kind: "trait", zone, score: 6 + affinity(subject, zone, table), sure: false, keysOf }];
  });
}

/** Options that name whole zones: "deck", or the index of one list among several. */
function byZone(subject: Subject, zones: readonly Zone[], table: TableModel, isAmount: boolean): Binding[] {
  const near = zones.filter((zone) => !isGrid(zone) && [null, subject.seat ?? table.viewer].includes(zone.seat));
  const isNamed = (zone: Zone, value: unknown): boolean => zone.name === value || zone.name === `${value}s`;
  const areNumbers = subject.values.every(isIndex);
  const groups = areNumbers
    ? [...new Set(near.map(({ field }) => field))].map((field) => near.filter((zone) => zone.field === field))
    : [near];
  return groups.flatMap((group): Binding[] => {
    const find = (value: unknown): Zone[] => group.filter((zone) => isNamed(zone, value));
    if (isAmount || subject.values.some((value) => find(value).length !== 1)) return [];
    const sure =
      !areNumbers ||
      shareWord(subject.field, group[0].field) ||
      subject.from !== undefined ||
      group.length === subject.values.length;
    const score = (sure ? 13 : 6) + (shareWord(subject.field, group[0].field) ? 6 : 0);
    const keysOf = (value: unknown): string[] => find(value).map(({ key }) => key);
    return [{ kind: "pile", score, sure, keysOf, nameOf: (value) => find(value)[0]?.label ?? "" }];
  });
}

function byIndex(subject: Subject, indices: readonly number[], zone: Zone, table: TableModel): Binding[] {
  if (indices.some((index) => index >= zone.things.length)) return [];
  if (isGrid(zone)) return byCellIndex(subject, indices, zone);
  if (zone.kind !== "hand" && zone.kind !== "row" && zone.kind !== "track") return [];
  const name = subject.field || subject.type;
  // A field such as `lane` has small numbers too, but says that they are something else.
  const isOther =
    subject.field !== "" && !suggests(name, "position") && !shareWord(name, zone.field) && name !== "from";
  if (isOther && zone.kind !== "track" && subject.from === undefined) return [];
  const filled = zone.things.filter(({ value }) => value).map(({ index }) => index);
  const exact = sameSet(indices, range(zone.things.length)) || sameSet(indices, filled);
  const isSown =
    zone.kind === "track" && zone.things.length > table.seats && indices.every((index) => filled.includes(index));
  const near = affinity(subject, zone, table);
  const evidence = (exact ? 6 : 0) + (suggests(name, "position") ? 3 : 0) + (isSown ? 3 : 0);
  if (evidence === 0 && near < 5 && subject.from === undefined) return [];
  const at = (index: unknown): Thing[] => zone.things.filter((thing) => thing.index === index);
  const nameOf = (index: unknown): string => {
    const face = at(index)[0]?.face;
    return face && !face.hidden && zone.kind !== "track"
      ? face.title
      : `${zone.kind === "track" ? "number" : "card"} ${Number(index) + 1}`;
  };
  return [
    { kind: "slot", zone, score: 4 + evidence + near, sure: evidence > 0, keysOf: (index) => keys(at(index)), nameOf },
  ];
}

/** More for options that are all the empty cells, or all alike, and for a grid that was used a moment ago. */
function cellScore({ earlier = [], field, type }: Subject, cells: readonly number[], grid: GridZone): number {
  const empty = grid.things.filter(({ face }) => !face).map(({ index }) => index);
  const allAlike = new Set(cells.map((cell) => empty.includes(cell))).size === 1;
  const again = earlier.some(({ zone }) => zone?.key === grid.key);
  const isNamed = shareWord(field, grid.field) || shareWord(type, grid.field);
  return (sameSet(cells, empty) ? 10 : 0) + (allAlike ? 2 : 0) + (again ? 3 : 0) + (isNamed ? 1 : 0);
}

function byCellIndex(subject: Subject, indices: readonly number[], grid: GridZone): Binding[] {
  const name = subject.field || subject.type;
  const width = grid.columns.length;
  const score =
    8 +
    cellScore(
      subject,
      indices.map((index) => cellOfIndex(grid, index)),
      grid,
    ) +
    (suggests(name, "cell") ? 7 : 0);
  const cell: Binding = {
    kind: "cell",
    zone: grid,
    score,
    sure: score >= 13 || indices.length > 16 || (subject.field === "" && indices.some((index) => index >= width)),
    keysOf: (index) => (isIndex(index) ? [grid.things[cellOfIndex(grid, index)].key] : []),
    nameOf: (index) => cellName(grid, cellOfIndex(grid, index as number)),
  };
  const lines = (["column", "row"] as const).flatMap((kind): Binding[] => {
    const labels = kind === "column" ? grid.columns : grid.rows;
    const line = (at: unknown): Thing[] =>
      grid.things.filter(({ index }) => (kind === "column" ? index % width : Math.floor(index / width)) === at);
    const open = range(labels.length).filter((at) => line(at).some(({ face }) => !face));
    const isNamed = suggests(name, kind);
    if (indices.some((index) => index >= labels.length) || (!isNamed && !sameSet(indices, open))) return [];
    const nameOf = (at: unknown): string => `${kind} ${labels[at as number]}`;
    return [{ kind, zone: grid, score: isNamed ? 28 : 18, sure: true, keysOf: (at) => keys(line(at)), nameOf }];
  });
  const isOther =
    !cell.sure && subject.field !== "" && subject.from === undefined && indices.every((index) => index < width);
  return isOther ? lines : [cell, ...lines];
}

function byPoint(subject: Subject, grid: GridZone): Binding[] {
  const labels = grid.named ? grid.things.map(({ index }) => cellName(grid, index)) : [];
  const indexOf = (value: unknown): number => {
    const point = pointOf(value) ?? pointOf(fieldOf(value, "at"));
    if (grid.named && typeof value === "string" && (point?.form ?? "name") === "name") return labels.indexOf(value);
    return point && (!isRecord(value) || Object.keys(value).length <= 2) ? cellAt(grid, point) : -1;
  };
  const cells = subject.values.map(indexOf).filter((cell) => cell >= 0);
  const others = subject.values.filter((value) => indexOf(value) < 0);
  if (cells.length === 0 || others.length > 2 || others.some((value) => typeof value !== "string" || pointOf(value)))
    return [];
  const keysOf = (value: unknown): string[] => keys(grid.things.filter(({ index }) => index === indexOf(value)));
  const score = 20 + cellScore(subject, cells, grid);
  return [{ kind: "cell", zone: grid, score, sure: true, keysOf, nameOf: (value) => cellName(grid, indexOf(value)) }];
}

function bySeat({ type, field }: Subject, indices: readonly number[], { seats, viewer }: TableModel): Binding[] {
  const name = field || type;
  const isNamed = suggests(name, "seat") || /vote|nominate/i.test(name);
  const isLikely = suggests(name, "towards") && !indices.includes(viewer as Seat);
  if (indices.some((seat) => seat >= seats) || (!isNamed && !isLikely)) return [];
  return [
    { kind: "seat", score: isNamed ? 22 : 14, sure: false, keysOf: (seat) => (isIndex(seat) ? [seatKey(seat)] : []) },
  ];
}
