// Lays out any view as zones. It walks the JSON, and decides what each field is from the author's looks if they say,
// and else from its shape, its name, and its shapes in earlier views: a list that has changed its length is not by seat.
import type { Id, Seat } from "knockon";
import { type ZoneLook, zoneLook } from "../looks.ts";
import { annotateHands } from "./annotations.ts";
import { cardFace, colourNamed, type Face, isThing, lookOf, namesOf, phrase, pieceFace } from "./faces.ts";
import { blankCells, cellAt, cellsOf, type GridSetting, gridZone, locationOf, type Point } from "./grids.ts";
import { childOf, type Fields, isCounts, isIndex, isList, isNothing, isRecord, isScalar, keyOf } from "./values.ts";
import { endsAs, singular, suggests, titleOf, wordsIn } from "./vocabulary.ts";
import { type CardZone, isGrid, type Place, type Thing, type Zone } from "./zones.ts";

/** A list with more kinds of card than this is a pile, unless it is a hand. */
const MOST_SPREAD = 26;
const SIZE_FIELDS = ["width", "height", "size", "rows", "cols", "columns"];

export interface Setting extends GridSetting {
  /** Some earlier views of the same match. */
  readonly earlier: readonly unknown[];
}

/** A value of the view, with where it lies and what lay there before. */
interface Node extends Place {
  readonly value: unknown;
  readonly earlier: readonly unknown[];
  readonly parent: unknown;
}

interface Walk extends Setting {
  /** Pieces that carry their own coordinates. They are put on a grid at the end. */
  readonly located: { readonly node: Node; readonly piece: unknown; readonly at: Point }[];
}

export function layoutOf(view: unknown, setting: Setting): Zone[] {
  const walk: Walk = { ...setting, located: [] };
  const root: Node = {
    key: "",
    field: "",
    name: "",
    label: "",
    seat: null,
    value: view,
    earlier: setting.earlier,
    parent: null,
  };
  const zones = isRecord(view) ? fieldsOf(root, walk) : zonesOf({ ...root, key: "/", name: "board" }, walk);
  const placed = annotateHands(placePieces(zones, walk));
  // A grid shows its own size.
  return placed.some(isGrid)
    ? placed.filter(({ kind, field }) => kind !== "counter" || !SIZE_FIELDS.includes(field))
    : placed;
}

function child(node: Node, name: string | number, change: Partial<Node> = {}): Node {
  return {
    ...node,
    key: `${node.key}/${name}`,
    name,
    value: childOf(node.value, name),
    earlier: node.earlier.map((value) => childOf(value, name)),
    parent: node.value,
    ...change,
  };
}

/** Each field of a record. `prefix` leads their labels. */
function fieldsOf(node: Node, walk: Walk, prefix = ""): Zone[] {
  return Object.keys(node.value as Fields).flatMap((name) => {
    const label = prefix
      ? `${prefix} ${titleOf(name).toLowerCase()}`
      : titleOf(node.seat === null ? name : singularOf(name));
    return zonesOf(child(node, name, { field: node.field ? `${node.field}.${name}` : name, label }), walk);
  });
}

/** A seat has one of the "hands", and several "coins". */
const singularOf = (name: string): string =>
  /^(hand|deck|rack|pile|board|grid|table|role|bid|bet|offer|score|vote|position|stack|tableau|team)s$/.test(name)
    ? singular(name)
    : name;

const placeOf = ({ key, field, name, label, seat }: Node): Place => ({ key, field, name, label, seat });

const isSteady = ({ value, earlier }: Node): boolean =>
  earlier.every((other) => !isList(other) || other.length === childOf(value, "length"));

function zonesOf(given: Node, walk: Walk): Zone[] {
  const look = zoneLook(walk.looks, given.field);
  // The kit keeps a count of the unseen cards in a view, for bots.
  if (look === false || (given.field === "unseen" && !walk.looks.zones?.unseen)) return [];
  let node = look.label === undefined || typeof given.name === "number" ? given : { ...given, label: look.label };
  if (node.seat === null && typeof node.name === "string") {
    if (isBySeat(node, look, walk)) {
      const label = look.label ?? titleOf(singularOf(node.name));
      return Object.keys(node.value as Fields).flatMap((seat) =>
        shapeOf(child(node, seat, { seat: Number(seat), label, name: node.name }), look, walk, true),
      );
    }
    const isOwn = look.place ? look.place === "own" : !node.field.includes(".") && suggests(node.name, "own");
    // A field such as `me: 1` says which seat is the viewer's, as the table does.
    if (
      isOwn &&
      node.value === walk.viewer &&
      wordsIn(node.name).every((word) => suggests(word, "own") || word === "seat")
    )
      return [];
    if (isOwn && walk.viewer !== null) node = { ...node, seat: walk.viewer };
  }
  return shapeOf(node, look, walk, node.seat !== given.seat);
}

function isBySeat(node: Node, look: ZoneLook, { seats }: Walk): boolean {
  const { value, earlier } = node;
  if (isScalar(value) || look.place) return look.place === "seats" && !isScalar(value);
  const keys = Object.keys(value as Fields);
  if (keys.length !== seats || keys.some((key, seat) => key !== String(seat))) return false;
  if (!isList(value)) return true;
  if (earlier.some((other) => other !== undefined && childOf(other, "length") !== seats)) return false;
  const name = String(node.name);
  if (suggests(name, "grid") && value.every(isList))
    return (
      value.every((row) => cellsOf(row, name, node.parent, look, true)) || value.some((row) => row.length !== seats)
    );
  if (value.every(isScalar) && /^(my|your)?hand$/i.test(name)) return false;
  return !endsAs(singular(name), "shared") || (value.every(isList) && suggests(name, "pile") && !/^piles$/.test(name));
}

/** `whole` says that the value is all that a seat has under this field, so that its own fields need no prefix. */
function shapeOf(node: Node, look: ZoneLook, walk: Walk, whole: boolean): Zone[] {
  const { value, field, parent } = node;
  if (isNothing(value) && look.as !== "card") return [];
  if (look.as === "text") return [textZone(node, phrase(value))];
  if (look.as === "card") return [cardZone(node, "row", isNothing(value) ? [] : [value], look, walk)];
  const name = field.split(".").at(-1) || "board";
  const cells = (look.as ?? "grid") === "grid" && cellsOf(value, name, parent, look, isSteady(node));
  if (cells) {
    const seen = node.earlier.map((other) => cellsOf(other, name, parent, look, true)?.cells ?? []);
    return [gridZone(placeOf(node), cells, seen, look, walk)];
  }
  if (isList(value)) return listZones(node, value, look, walk);
  return isRecord(value) ? recordZones(node, value, look, walk, whole) : scalarZones(node, look, walk);
}

const textZone = (node: Node, text: string): Zone => ({ ...placeOf(node), kind: "text", text, things: [] });

/** Hashes and encoded positions are the rules' own bookkeeping, and mean nothing to a player. */
const isCode = (value: unknown): boolean => typeof value === "string" && /[!-~]{32}/.test(value);

function scalarZones(node: Node, look: ZoneLook, walk: Walk): Zone[] {
  const { value } = node;
  if (typeof value === "number") {
    const isSeat = look.as ? look.as === "seat" : endsAs(node.field, "seat");
    if (isSeat && isIndex(value) && value < walk.seats)
      return [{ ...placeOf(node), kind: "text", text: "", about: value, things: [] }];
    return [{ ...placeOf(node), kind: "counter", text: String(Math.round(value * 100) / 100), things: [] }];
  }
  if (value === false || value === "" || isCode(value)) return [];
  if (value === true) return [textZone(node, "✓")];
  const isCard = typeof walk.looks.cards === "object" && lookOf(walk.looks.cards, value);
  return [isCard ? cardZone(node, "row", [value], look, walk) : textZone(node, String(value))];
}

function listZones(node: Node, list: readonly unknown[], look: ZoneLook, walk: Walk): Zone[] {
  const name = node.field.split(".").at(-1) as string;
  if (look.as && look.as !== "grid" && look.as !== "seat" && !list.some(isList))
    return [cardZone(node, look.as as CardZone["kind"], list, look, walk)];
  if (list.some(isCode) || (list.length === 0 && node.earlier.flat().some(isCode))) return [];
  if (list.length > 0 && list.every(locationOf)) {
    for (const piece of list) walk.located.push({ node, piece, at: locationOf(piece) as Point });
    return [];
  }
  const isGroup = (item: unknown): boolean =>
    isRecord(item) && Object.values(item).some((field) => isList(field) && field.some(isRecord));
  if (list.length <= 16 && list.length > 0 && !suggests(name, "hand") && (list.every(isList) || list.every(isGroup)))
    return list.flatMap((_, index) =>
      shapeOf(child(node, index, { label: `${singular(node.label)} ${index + 1}` }), look, walk, false),
    );
  if (/^(log|history|moves|messages|events)$/.test(name))
    return list.length > 0 ? [textZone({ ...node, label: "Latest" }, phrase(list.at(-1)))] : [];
  return [cardZone(node, listKind(node, list, name, walk), list, look, walk)];
}

function listKind(node: Node, list: readonly unknown[], name: string, { viewer }: Walk): CardZone["kind"] {
  const isHidden =
    list.length > 0 && list.every((item) => cardFace(item, {}).hidden && !cardFace(item, {}).notes?.length);
  // Another seat's hidden hand stays a pile when it runs out.
  const isSpent = list.length === 0 && node.seat !== null && node.earlier.flat().includes(null);
  if (suggests(name, "hand")) return (isHidden || isSpent) && node.seat !== viewer ? "pile" : "hand";
  const isSteadyList = isSteady(node) && list.length > 0;
  if (
    isSteadyList &&
    list.length <= 60 &&
    list.every((item) => typeof item === "number") &&
    !/deck|discard/i.test(name)
  )
    return "track";
  if (suggests(name, "pile") || new Set(list.map(keyOf)).size > MOST_SPREAD) return "pile";
  // A few face-down cards that stay put can be told apart by their places.
  return isHidden && !(isSteadyList && list.length <= 6) ? "pile" : "row";
}

function recordZones(node: Node, record: Fields, look: ZoneLook, walk: Walk, whole: boolean): Zone[] {
  const entries = Object.entries(record);
  const at = locationOf(record);
  if (at && entries.every(([, field]) => isScalar(field)) && !/last|previous/i.test(node.field)) {
    walk.located.push({ node, piece: record, at });
    return [];
  }
  if (isThing(record) && !(whole && suggests(node.field, "seat"))) return [cardZone(node, "row", [record], look, walk)];
  // What comes and goes, such as an offer or the last bid, reads best as one line.
  const comesAndGoes = node.earlier.includes(null) || (isList(node.parent) && node.parent.includes(null));
  if (comesAndGoes && !look.as && phrase(record).length <= 80) return [textZone(node, phrase(record))];
  const isPlayer = whole && (suggests(node.field, "seat") || suggests(node.field, "own"));
  // A score sheet has null in each line that is still open.
  const isSheet =
    node.seat !== null &&
    entries.length > 3 &&
    entries.every(([, field]) => field === null || typeof field === "number");
  const hasCounts = (isCounts(record) || isSheet) && !isPlayer;
  if (
    hasCounts ||
    (entries.length > 2 && entries.every(([, field]) => isRecord(field) && Object.values(field).every(isScalar)))
  ) {
    const isSupply = !hasCounts || (node.seat === null && entries.length > 3);
    const things = entries.map(([name, value], index) => entryThing(node, name, value, index, walk));
    const kind = look.as === "supply" || look.as === "counters" ? look.as : isSupply ? "supply" : "counters";
    return [{ ...placeOf(node), kind, things: inOrder(things, look) }];
  }
  return fieldsOf(node, walk, isPlayer ? "" : node.label);
}

/** One entry of a record: a count of some card, or a named thing with fields of its own. */
function entryThing(node: Node, name: string, value: unknown, index: number, { looks }: Walk): Thing {
  const common = {
    key: `${node.key}/${name}`,
    value: name,
    index,
    names: /^\d+$/.test(name) ? [name, Number(name)] : [name],
  };
  if (isRecord(value)) return { ...common, id: name, face: cardFace({ name, ...value }, looks) };
  const face = cardFace(name, looks);
  // A count by colour is how far that colour has come, more often than a stock of it.
  const isLevel =
    colourNamed(name) && Object.keys(node.value as Fields).every(colourNamed) && !lookOf(looks.cards, name);
  return {
    ...common,
    face: isLevel ? { ...face, glyph: String(value) } : face,
    count: (value ?? undefined) as number | undefined,
  };
}

function cardZone(node: Node, kind: CardZone["kind"], list: readonly unknown[], look: ZoneLook, { looks }: Walk): Zone {
  const areCounts = kind === "track" && !suggests(node.field, "dice");
  const things = list.map(
    (value, index): Thing => ({
      key: `${node.key}/${index}`,
      value,
      index,
      names: namesOf(value),
      id: childOf(value, "id") as Id | undefined,
      face: cardFace(value, areCounts ? {} : looks),
    }),
  );
  return { ...placeOf(node), kind, things: inOrder(things, look) };
}

function inOrder(things: readonly Thing[], { order }: ZoneLook): readonly Thing[] {
  if (!order) return things;
  const rank = ({ names }: Thing): number => order.findIndex((name) => names.includes(name)) >>> 0;
  return things.toSorted((a, b) => rank(a) - rank(b));
}

/** Puts the pieces that have coordinates on the shared grid, or on one of their own. */
function placePieces(zones: readonly Zone[], walk: Walk): Zone[] {
  const { located, looks } = walk;
  if (located.length === 0) return [...zones];
  const [{ node }] = located;
  const existing = zones.filter(isGrid).find(({ seat }) => seat === null);
  const before = located.flatMap((one) => one.node.earlier.flat().flatMap((piece) => locationOf(piece) ?? []));
  const blank = blankCells(
    [...located.map(({ at }) => at), ...before],
    childOf(node.parent, "length") ? null : node.parent,
  );
  const look = zoneLook(looks, node.field) || {};
  const grid =
    existing ??
    (blank && gridZone({ ...placeOf(node), key: "/@map", label: "Map", seat: null }, blank, [], look, walk));
  const cells = [...(grid?.things ?? [])];
  const strays = located.filter(({ node: { seat, label }, piece, at }) => {
    const index = grid ? cellAt(grid, at) : -1;
    if (index < 0) return true;
    const cell = cells[index];
    const names = [...cell.names, ...namesOf(piece)];
    cells[index] = {
      ...cell,
      names,
      id: childOf(piece, "id") as Id | undefined,
      visitor: visitorFace(piece, seat, label, walk),
    };
    return false;
  });
  return [
    ...zones.filter((zone) => zone !== existing),
    ...(grid ? [{ ...grid, things: cells }] : []),
    ...strays.map((one, order) => textZone({ ...one.node, key: `${one.node.key}/@${order}` }, phrase(one.piece))),
  ];
}

function visitorFace(piece: unknown, seat: Seat | null, label: string, { looks }: Walk): Face {
  const face = pieceFace(piece, looks, { firstSeat: null, cased: false });
  const owner = face.seat ?? seat ?? undefined;
  return face.hidden || !face.title
    ? { ...face, hidden: false, title: singular(label), seat: owner }
    : { ...face, seat: owner };
}
