// Turns a value of a view into the face of a card or a piece: from the author's looks, and else from its fields.
import type { Seat } from "knockon";
import { type Look, type Looks, type LookTable, own } from "../looks.ts";
import { childOf, type Fields, fieldOf, isCounts, isIndex, isList, isNothing, isRecord, isScalar } from "./values.ts";
import { titleOf, wordsIn } from "./vocabulary.ts";

/** All that is drawn on a card or a piece. */
export interface Face extends Look {
  readonly title: string;
  /** Face down. */
  readonly hidden?: boolean;
  /** Whose colour it has. */
  readonly seat?: Seat | undefined;
  /** Its other fields, such as a unit's health, or what is known of a hidden card. */
  readonly notes?: readonly { readonly label: string; readonly values: readonly string[] }[];
}

const COLOURS: Readonly<Record<string, string>> = {
  red: "#e5372b",
  orange: "#f28522",
  yellow: "#f7cf14",
  green: "#23a550",
  blue: "#2b7de9",
  purple: "#9355d9",
  violet: "#9355d9",
  pink: "#f072b0",
  brown: "#9a6636",
  teal: "#16a3a0",
  cyan: "#2cc4e0",
  white: "#ffffff",
  grey: "#8d939b",
  gray: "#8d939b",
  black: "#24272b",
  gold: "#e6b422",
  silver: "#a9b3bd",
  copper: "#c8763a",
};
const SUITS: Readonly<Record<string, string>> = { spade: "♠", heart: "♥", diamond: "♦", club: "♣" };
const COURT: Readonly<Record<string, string>> = { 1: "A", 11: "J", 12: "Q", 13: "K", 14: "A" };
const NAME_FIELDS = ["name", "title", "kind", "type"];
const RANK_FIELDS = ["rank", "value", "number"];
const COLOUR_FIELDS = ["colour", "color", "suit"];
const OWNER_FIELDS = ["owner", "seat", "player", "side"];
const INNER_FIELDS = ["card", "tile", "piece"];
const TEXT_FIELDS = ["text", "description"];
const UNSHOWN_FIELDS = ["id", "uid", "cost", "price", "x", "y", "row", "col", "column", "glyph", "emoji"];

export const colourNamed = (name: unknown): string | undefined =>
  typeof name === "string" ? own(COLOURS, name.toLowerCase()) : undefined;

/** Whether a record reads as one thing rather than as a group of fields. */
export const isThing = (value: unknown): boolean =>
  isRecord(value) &&
  fieldOf(value, "id", ...NAME_FIELDS, ...COLOUR_FIELDS, "rank") !== undefined &&
  Object.values(value).every((field) => isScalar(field) || isCounts(field));

/** The values by which an input or a table of looks may name a thing. */
export function namesOf(value: unknown): unknown[] {
  if (!isRecord(value)) return isNothing(value) ? [] : [value];
  const inner = fieldOf(value, ...INNER_FIELDS);
  const names = ["id", "uid", ...NAME_FIELDS].map((field) => value[field]).filter((name) => !isNothing(name));
  return [value, ...names, ...namesOf(inner)];
}

export function lookOf(table: LookTable | undefined, value: unknown): Look | undefined {
  if (typeof table === "function") return table(value);
  return namesOf(value)
    .map((name) => (isScalar(name) ? own(table, String(name)) : undefined))
    .find(Boolean);
}

/** The same name always gets the same hue. */
function hueOf(name: string): string {
  const hash = [...name].reduce(
    (sum, letter) => Math.imul(sum ^ (letter.codePointAt(0) ?? 0), 16777619) >>> 0,
    2166136261,
  );
  // Numbers in a row get hues far apart.
  return `oklch(0.68 0.16 ${Math.round(/^\d+$/.test(name) ? Number(name) * 137.5 + 250 : hash >>> 8) % 360})`;
}

const inkOf = (glyph: string): string | undefined => (/[♥♦]/.test(glyph) ? "#c0261b" : undefined);

function scalarFace(value: unknown): Face {
  if (typeof value === "boolean") return { title: value ? "Yes" : "No", glyph: value ? "✓" : "✗" };
  const text = String(value);
  if ([...text].length <= 3 && !/^\p{L}{3}$/u.test(text)) return { title: text, glyph: text, ink: inkOf(text) };
  return { title: titleOf(text), colour: wordsIn(text).map(colourNamed).find(Boolean) ?? hueOf(text) };
}

function notesOf(value: Fields, used: readonly string[]): NonNullable<Face["notes"]> {
  return Object.entries(value)
    .filter(([name]) => !used.includes(name) && !UNSHOWN_FIELDS.includes(name))
    .filter(([, field]) => !isNothing(field) && field !== false && field !== "" && childOf(field, "length") !== 0)
    .map(([name, field]) => ({
      label: titleOf(name),
      values: field === true ? [] : isList(field) ? field.map(phrase) : [phrase(field)],
    }));
}

/** The sign of a French suit, from its name or the sign itself, or from its initial where that can only be a suit. */
const suitSign = (text: string, isSuit: boolean): string | undefined =>
  Object.entries(SUITS).find(([name, sign]) =>
    [name, `${name}s`, sign, isSuit && name[0]].includes(text.toLowerCase()),
  )?.[1];

function recordFace(value: Fields, looks: Looks): Face {
  const used: string[] = [];
  const take = (names: readonly string[]): string | undefined => {
    const name = names.find((field) => isScalar(value[field]) && !isNothing(value[field]));
    if (name) used.push(name);
    return name && String(value[name]);
  };
  const inner = INNER_FIELDS.find((name) => name in value);
  const owner = OWNER_FIELDS.find((name) => isIndex(value[name]));
  const seat = owner ? (value[owner] as Seat) : undefined;
  if (owner) used.push(owner);
  if (inner) return { ...cardFace(value[inner], looks), seat, notes: notesOf(value, [...used, inner]) };

  const [name, number, colour, text] = [NAME_FIELDS, RANK_FIELDS, COLOUR_FIELDS, TEXT_FIELDS].map(take);
  const sign = colour && suitSign(colour, used.includes("suit"));
  const suit = sign || (colour && colour.length <= 2 && colour);
  // A `value` is a worth, which may be 11 on any card.
  const rank = (sign && used.includes("rank") && own(COURT, number ?? "")) || number;
  const glyph = (fieldOf(value, "glyph", "emoji") as string | undefined) ?? (suit ? `${rank ?? ""}${suit}` : rank);
  const id = typeof value.id === "string" ? value.id : undefined;
  const words = [!suit && colour, name ?? (suit ? glyph : rank)].filter(Boolean).join(" ") || id;
  const cost = fieldOf(value, "cost", "price");
  const notes = notesOf(value, used);
  const hasMore = fieldOf(value, ...NAME_FIELDS, ...RANK_FIELDS, ...COLOUR_FIELDS) !== null;
  if (!words && notes.length === 0 && (seat === undefined || !hasMore))
    return { title: "Hidden card", hidden: true, seat };
  return {
    title: titleOf(words ?? ""),
    glyph,
    ink: glyph && inkOf(glyph),
    colour: suit ? undefined : (colourNamed(colour) ?? ((colour ?? name) && hueOf(colour ?? name ?? ""))),
    cost: isScalar(cost) ? ((cost ?? undefined) as Look["cost"]) : undefined,
    text: isScalar(cost) ? text : [`Costs ${phrase(cost)}.`, text].filter(Boolean).join(" "),
    seat,
    notes,
  };
}

export function cardFace(value: unknown, looks: Looks): Face {
  if (isNothing(value)) return { title: "Hidden card", hidden: true };
  const inferred = isRecord(value)
    ? recordFace(value, looks)
    : scalarFace(isList(value) ? value.map(phrase).join("|") : value);
  return withLook(inferred, lookOf(looks.cards, value));
}

function withLook(face: Face, look: Look | undefined): Face {
  if (!look) return face;
  const given = Object.fromEntries(Object.entries(look).filter(([, field]) => !isNothing(field)));
  // A glyph that was only the value's own text gives way to the author's title.
  return { ...face, ...(look.title && face.glyph === face.title && { glyph: undefined }), ...given };
}

/** How the plain values of one grid are to be read. */
export interface PieceCode {
  /** The number that stands for seat 0, if numbers stand for seats. */
  readonly firstSeat: number | null;
  /** Whether capitals and small letters are two sides. */
  readonly cased: boolean;
}

export function pieceFace(value: unknown, looks: Looks, { firstSeat, cased }: PieceCode): Face {
  if (isList(value)) {
    const top = pieceFace(value.at(-1), looks, { firstSeat, cased });
    return value.length > 1 ? { ...top, notes: [{ label: "Stack", values: [String(value.length)] }] } : top;
  }
  const look = lookOf(looks.pieces ?? looks.cards, value);
  const face = cardFace(value, {});
  if (look) return withLook({ ...face, colour: look.glyph || look.picture ? undefined : face.colour }, look);
  if (value === true) return { title: "Marked", glyph: "", colour: COLOURS.teal };
  if (typeof value === "number") {
    if (firstSeat !== null) return { title: "", seat: value - firstSeat };
    return { ...face, colour: hueOf(face.title) };
  }
  if (typeof value === "string" && cased && /^\p{L}$/u.test(value)) {
    const light = value === value.toUpperCase();
    const title = `${light ? "Light" : "Dark"} ${value.toUpperCase()}`;
    return { title, glyph: value.toUpperCase(), colour: light ? COLOURS.white : COLOURS.black };
  }
  if (colourNamed(value)) return { ...face, glyph: "" };
  return /^[\p{L}\d]+$/u.test(face.glyph ?? "") ? { ...face, colour: face.colour ?? hueOf(face.title) } : face;
}

/** Any value in a few plain words, with no brackets or quotation marks. */
export function phrase(value: unknown): string {
  if (isNothing(value)) return "none";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (isScalar(value)) return String(value);
  if (isList(value)) return value.map(phrase).join(", ") || "none";
  if (isThing(value)) return cardFace(value, {}).title || "a card";
  const [low, high] = [fieldOf(value, "low", "min"), fieldOf(value, "high", "max")];
  if (typeof low === "number" && typeof high === "number" && Object.keys(value as Fields).length === 2)
    return low === high ? String(low) : `${low}–${high}`;
  const fields = Object.entries(value as Fields).map(([name, field]) => [wordsIn(name).join(" "), field] as const);
  if (isCounts(value) && fieldOf(value, "x", "row", "from", "to", "count") === undefined) {
    const held = fields.filter(([, count]) => count !== 0);
    return held.map(([name, count]) => `${count} ${name}`).join(" + ") || "nothing";
  }
  return fields.map(([name, field]) => `${name} ${phrase(field)}`).join(", ") || "nothing";
}
