// Counts what has been seen at one place of a game's views or inputs, and draws that place's shape from the counts.

import type { Seat } from "knockon";
import { cellCode, lettersOf } from "../features/grid.ts";
import { isFields } from "../features/position.ts";
import type { GridShape, Shape } from "../features/shape.ts";

/** Past these, text counts as unique, an object as a dictionary, and deeper values are not looked at. */
const MAX_TEXTS = 400;
const MAX_TEXT_LENGTH = 40;
const MAX_FIELDS = 64;
const MAX_DEPTH = 12;
const MAX_CELL_KINDS = 32;
const MAX_KEPT_LISTS = 400;
/** Text may be a grid if it is of this many letters, all told. It is one only if it varies too much to be a name. */
const LETTERS = { least: 9, most: 1000, leastTexts: 40 };
/** With two seats a seat looks like any 0 or 1, so its name must say so too. */
const SEAT_NAME =
  /seat|owner|player|lead|dealer|side|mover|turn|holder|control|active|current|winner|^(to|by|who|target)$/i;

/** Where in a match a value was seen. `before` and `actor` are of the position one action earlier. */
export interface Sighting {
  readonly seats: number;
  readonly actor: Seat | null;
}

export class Tally {
  readonly fields = new Map<string, Tally>();
  readonly texts = new Set<string>();
  item: Tally | null = null;
  private readonly numbers = new Map<number, number>();
  /** By the number of seats: the highest number seen. */
  private readonly highest = new Map<number, number>();
  private isAlwaysSeat = true;
  private readonly lengths = new Set<number>();
  private isAlwaysPerSeat = true;
  private isDictionary = false;
  /** Of text, or lists of it: the same as lists of letters. */
  private letters: Tally | null = null;
  /** Some of the lists seen, flattened and coded as the cells of a grid, each with the seat that had just acted. */
  private readonly boards: { cells: number[]; actor: Seat | null }[] = [];

  see(value: unknown, at: Sighting, depth = 0): void {
    if (depth > MAX_DEPTH) return;
    if (mayBeLetters(value)) {
      this.letters ??= new Tally();
      this.letters.see(lettersOf(value), at, MAX_DEPTH - 1);
    }
    if (typeof value === "number" && Number.isFinite(value)) {
      if (this.numbers.size < MAX_TEXTS || this.numbers.has(value))
        this.numbers.set(value, (this.numbers.get(value) ?? 0) + 1);
      this.highest.set(at.seats, Math.max(value, this.highest.get(at.seats) ?? -Infinity));
      this.isAlwaysSeat &&= Number.isInteger(value) && value >= 0 && value < at.seats;
    } else if (typeof value === "string") {
      if (this.texts.size <= MAX_TEXTS) this.texts.add(value);
    } else if (Array.isArray(value)) {
      this.lengths.add(value.length);
      this.isAlwaysPerSeat &&= value.length === at.seats;
      this.item ??= new Tally();
      for (const item of value) this.item.see(item, at, depth + 1);
      if (this.lengths.size === 1 && value.length >= 3 && this.boards.length < MAX_KEPT_LISTS)
        this.boards.push({ cells: value.flat().map(cellCode), actor: at.actor });
    } else if (isFields(value)) {
      for (const key in value) {
        this.isDictionary ||= this.fields.size > MAX_FIELDS;
        if (this.isDictionary) this.item ??= new Tally();
        else if (!this.fields.has(key)) this.fields.set(key, new Tally());
        (this.isDictionary ? this.item : this.fields.get(key))?.see(value[key], at, depth + 1);
      }
    }
  }

  /** Whether it is an object of numbers, such as the size of each pile. */
  get isTable(): boolean {
    return this.fields.size > 1 && [...this.fields.values()].every(({ numbers }) => numbers.size > 0);
  }

  /** `tables` are the view's, by their key. `ids` holds the texts that were seen as a piece's id. */
  shape(key: string, known: Known, inside: "seats" | "list" | null = null): Shape {
    const shape: Shape = { ...this.ofNumbers(key), ...this.ofTexts(known) };
    if (key === "id" && (this.numbers.size > 0 || known.hasOtherText)) shape.unique = true;
    const fields = this.isDictionary ? [] : [...this.fields];
    if (fields.length > 0) {
      // An id is all that tells what a piece is, unless the piece has some other text.
      const hasOtherText = fields.some(([name, field]) => name !== "id" && field.texts.size > 0);
      shape.fields = fields.map(([name, field]) => [name, field.shape(name, { ...known, hasOtherText }, inside)]);
    }
    const grid = inside === null && known.findsGrids ? (this.grid() ?? this.gridOfLetters()) : undefined;
    if (grid) return { ...shape, grid };
    if (this.item === null) return shape;
    if (this.lengths.size > 0 && this.isAlwaysPerSeat && inside === null && known.findsGrids) shape.list = "seats";
    else if (this.lengths.size === 1 && !this.lengths.has(0)) shape.list = "places";
    return { ...shape, item: this.item.shape(key, known, shape.list === "seats" ? "seats" : "list") };
  }

  private ofNumbers(key: string): Shape {
    const counts = [...this.numbers];
    if (counts.length === 0) return {};
    const reached = [...this.highest].filter(([seats, highest]) => highest === seats - 1 && seats > 1).length;
    if (this.isAlwaysSeat && (reached > 1 || (reached === 1 && SEAT_NAME.test(key)))) return { seat: true };
    const [usual] = counts.reduce((best, each) => (each[1] > best[1] ? each : best));
    const others = counts.filter(([value]) => value !== usual);
    const squares = others.reduce((sum, [value, count]) => sum + count * (value - usual) ** 2, 0);
    const spread = Math.sqrt(squares / others.reduce((sum, [, count]) => sum + count, 0)) || 4;
    return { usual, spread: Number(Math.min(spread, 1e30).toPrecision(3)) };
  }

  private ofTexts({ tables, ids }: Known): Shape {
    const texts = [...this.texts];
    if (texts.length === 0) return {};
    const areIds = texts.filter((text) => ids.has(text)).length > texts.length / 4;
    if (areIds || texts.length > MAX_TEXTS || texts.some(({ length }) => length > MAX_TEXT_LENGTH))
      return { unique: true };
    const table = tables.find(([, { fields }]) => texts.every((text) => fields.has(text)))?.[0];
    const hasParts = texts.length > 8 && texts.every(({ length }) => length === 2 || length === 3);
    return { ...(table !== undefined && { table }), ...(hasParts && { parts: true }) };
  }

  /** A list of fixed size with few kinds of item is a grid if it has rows, or can be cut into them. */
  private grid(): GridShape | undefined {
    const { boards, lengths, item } = this;
    if (lengths.size !== 1 || boards.length === 0 || this.isAlwaysPerSeat || item === null) return undefined;
    const size = boards[0].cells.length;
    const counts = new Map<number, number>();
    for (const { cells } of boards) for (const code of cells) counts.set(code, (counts.get(code) ?? 0) + 1);
    if (size < 9 || counts.size < 2 || counts.size > MAX_CELL_KINDS || item.lengths.size > 1) return undefined;
    const [rowLength] = item.lengths;
    const width = rowLength ?? this.widthOf(size);
    if (width === undefined || width < 3) return undefined;
    const [usual] = [...counts].reduce((best, each) => (each[1] > best[1] ? each : best));
    return { width, height: size / width, kinds: counts.size, usual, ...this.ownership(usual) };
  }

  private gridOfLetters(): GridShape | undefined {
    const { letters, lengths } = this;
    if (letters === null || lengths.size > 1 || (this.item ?? this).texts.size < LETTERS.leastTexts) return undefined;
    const grid = letters.grid();
    if (grid === undefined) return undefined;
    // Codes such as "c017" have a letter of their own in some column, where a board has empty cells in all.
    const columns = new Set<number>();
    for (const { cells } of letters.boards)
      for (const [cell, code] of cells.entries()) if (code === grid.usual) columns.add(cell % grid.width);
    return columns.size === grid.width ? { ...grid, letters: true } : undefined;
  }

  /** The side of a square or else, of the lengths that divide it evenly, that at which cells are most alike. */
  private widthOf(size: number): number | undefined {
    if (Number.isInteger(Math.sqrt(size))) return Math.sqrt(size);
    const likeness = (width: number): number => {
      const same = this.boards.map(({ cells }) => cells.filter((code, cell) => code === cells[cell + width]).length);
      return same.reduce((sum, count) => sum + count, 0) / (size - width);
    };
    const widths = Array.from({ length: size }, (_, n) => n).filter((n) => n >= 4 && size % n === 0 && size / n >= 4);
    return widths.sort((a, b) => likeness(b) - likeness(a))[0];
  }

  /** A kind of item is owned if it is nearly always put down by the same seat. */
  private ownership(usual: number): Pick<GridShape, "owned" | "colours"> {
    const writes = new Map<number, number[]>();
    let isEverEmptied = false;
    for (const [turn, { cells, actor }] of this.boards.entries()) {
      if (actor === null || turn === 0) continue;
      for (const [cell, code] of cells.entries()) {
        if (code === this.boards[turn - 1].cells[cell]) continue;
        isEverEmptied ||= code === usual;
        if (code === usual) continue;
        const bySeat = writes.get(code) ?? [];
        bySeat[actor] = (bySeat[actor] ?? 0) + 1;
        writes.set(code, bySeat);
      }
    }
    const owners = [...writes.values()].map((bySeat) => {
      const total = bySeat.reduce((sum, count) => sum + count, 0);
      return total >= 30 ? bySeat.findIndex((count) => count > 0.85 * total) : -1;
    });
    const [first, second] = [0, 1].map((seat) => [...writes.keys()][owners.indexOf(seat)]);
    const hasColours = !isEverEmptied && writes.size === 2 && first !== undefined && second !== undefined;
    return { owned: owners.some((seat) => seat >= 0), ...(hasColours && { colours: [first, second] }) };
  }

  /** The texts that pieces have as ids, where they have some other text to say what they are. */
  ids(found = new Set<string>()): Set<string> {
    const id = this.fields.get("id");
    if (id && [...this.fields.values()].some((field) => field !== id && field.texts.size > 0))
      for (const text of id.texts) found.add(text);
    for (const inner of [...this.fields.values(), this.item]) inner?.ids(found);
    return found;
  }
}

function mayBeLetters(value: unknown): boolean {
  const rows: unknown[] = Array.isArray(value) ? value : [value];
  const [first] = rows;
  if (typeof first !== "string" || first.length < 3) return false;
  const size = rows.length * first.length;
  const areAlike = rows.every((row) => typeof row === "string" && row.length === first.length);
  return areAlike && size >= LETTERS.least && size <= LETTERS.most;
}

/** What the whole view tells about the places within it. */
export interface Known {
  readonly tables: readonly [key: string, tally: Tally][];
  readonly ids: ReadonlySet<string>;
  /** False for inputs, whose lists are neither grids nor by seat. */
  readonly findsGrids: boolean;
  readonly hasOtherText?: boolean;
}
