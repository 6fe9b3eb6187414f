// The objects in a view's lists, such as cards and units. Each is boiled down to a few hashes, its traits, from which
// come both the features of the position and those of a move that refers to it.

import type { Seat } from "knockon";
import { hashText, mix } from "../../search/hash.ts";
import { Integers } from "./list.ts";
import { bucket, type Place } from "./shape.ts";

export type Fields = Readonly<Record<string, unknown>>;

export class Piece {
  id: unknown = undefined;
  /** Counted from the viewer's seat, or -1. */
  owner = -1;
  /** Its first text, such as the name of a card, or 0. */
  kind = 0;
  /** Its fields' values are at `start` to `derived` of `Pieces.traits`, and what was worked out from them up to `end`. */
  start = 0;
  derived = 0;
  end = 0;
}

/** Differences beyond this count as equal. */
const FAR = 3;
const near = (difference: number): number => Math.max(-FAR, Math.min(FAR, Math.round(difference)));

export class Pieces {
  readonly all: Piece[] = [];
  count = 0;
  readonly traits = new Integers();
  private readonly derived = new Integers();
  private view: Fields = {};
  private seat: Seat = 0;
  private seats = 1;

  clear(view: unknown, seat: Seat, seats: number): void {
    this.count = this.traits.length = 0;
    this.view = view as Fields;
    this.seat = seat;
    this.seats = seats;
  }

  /** A seat, counted from the viewer's. */
  relative(seat: Seat): number {
    return (seat - this.seat + this.seats) % this.seats;
  }

  /** The number that one of the view's tables has for a text, or NaN. */
  lookUp(table: string, key: unknown): number {
    const found = (this.view[table] as Fields | null | undefined)?.[key as string];
    return typeof found === "number" ? found : Number.NaN;
  }

  add(place: Place, value: Fields, owner: number): Piece {
    const { traits, derived } = this;
    if (this.count === this.all.length) this.all.push(new Piece());
    const piece = this.all[this.count++];
    piece.id = value.id;
    piece.owner = owner;
    piece.kind = derived.length = 0;
    piece.start = traits.length;
    this.read(piece, place, value);
    piece.derived = traits.length;
    for (let i = 0; i < derived.length; i++) traits.push(derived.items[i]);
    piece.end = traits.length;
    return piece;
  }

  private read(piece: Piece, { fields }: Place, object: Fields): void {
    if (fields === null) return;
    const { traits, derived } = this;
    for (let i = 0; i < fields.length; i++) {
      const field = fields[i];
      const { keyHash } = field;
      const value = object[field.key];
      if (value === null || value === undefined || field.isUnique) continue;
      if (typeof value === "number") {
        if (field.isSeat) piece.owner = this.relative(value);
        else traits.push(mix(keyHash, bucket(value)));
      } else if (typeof value === "string") {
        const trait = hashText(keyHash, value);
        traits.push(trait);
        piece.kind ||= trait;
        if (field.table !== null) this.compare(field.table, value, fields, object);
      } else if (typeof value === "boolean") derived.push(mix(keyHash, +value));
      else if (Array.isArray(value)) {
        derived.push(mix(keyHash, bucket(value.length)));
        const [only] = value;
        if (value.length === 1 && typeof only !== "object") traits.push(hashText(keyHash + 1, String(only)));
        const { table } = field.item;
        if (table !== null) this.compare(table, value, fields, object);
      } else this.read(piece, field, value as Fields);
    }
  }

  /**
   * A text that a table has a number for, such as a colour and the height of its pile, matters by how that number
   * compares with the piece's own. Either may be a list of possibilities, so the trait is the range of the differences.
   */
  private compare(table: string, keys: string | readonly unknown[], fields: readonly Place[], object: Fields): void {
    let least = Infinity;
    let most = -Infinity;
    if (typeof keys === "string") least = most = this.lookUp(table, keys);
    else {
      for (const key of keys) {
        const found = this.lookUp(table, key);
        least = Math.min(least, found);
        most = Math.max(most, found);
      }
    }
    if (!Number.isFinite(least)) return;
    for (const { key, keyHash, isSeat, isUnique } of fields) {
      const value = object[key];
      let low = Infinity;
      let high = -Infinity;
      if (typeof value === "number" && !isSeat && !isUnique) low = high = value;
      else if (Array.isArray(value) && typeof value[0] === "number") {
        for (const number of value) {
          low = Math.min(low, number);
          high = Math.max(high, number);
        }
      } else continue;
      this.derived.push(mix(mix(keyHash + 2, near(low - most)), near(high - least)));
    }
  }
}
