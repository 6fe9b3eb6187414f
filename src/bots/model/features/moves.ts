// The features of a move: its type and input, and whatever in the view the input refers to, such as the card at a
// place in the hand, the unit with an id, or the cells around a cell.

import { type Draft, isDraft, type Move } from "../../moves/draft.ts";
import { hashText, mix } from "../../search/hash.ts";
import { Integers } from "./list.ts";
import type { Piece } from "./pieces.ts";
import { headOf, isFields, type PositionReader, type SeenList, tailOf } from "./position.ts";
import { bucket, Place, type Shape, type Shapes } from "./shape.ts";

export const MOVE_ROWS = 4096;
/** Each text of a bag up to this long is paired with the input, as the cards of a trick are with the card played. */
const PAIRED = 3;
/** How many traits of one thing that a move refers to are paired with those of the next. */
const MAX_CROSSED = 12;
const UNSURVEYED: Shape = {};

/** The name of a form's prompt among the surveyed inputs, and what a draft's latest decision answered to it. */
export function latestAnswer({ type, answers, partial, isItem }: Draft): [name: string, answer: unknown] {
  if (partial?.kind === "subset" && isItem)
    return [`${type}#${answers.length}`, partial.items[partial.picked.at(-1) as number].value];
  if (partial !== null || answers.length === 0) return [type, undefined];
  const last = answers.at(-1);
  return [`${type}#${answers.length - 1}`, isItem ? (last as unknown[]).at(-1) : last];
}

/** The cell of a grid that an input names in this way, or -1. */
export function cellOf(value: unknown, way: Shape["cell"], width: number, height: number): number {
  if (way === "index") return Number.isInteger(value) && (value as number) < width * height ? (value as number) : -1;
  const pair = isFields(value) ? Object.values(value) : value;
  if (!Array.isArray(pair) || pair.length !== 2) return -1;
  const [x, y] = way === "row, column" ? [pair[1], pair[0]] : pair;
  return Number.isInteger(x) && Number.isInteger(y) && x >= 0 && y >= 0 && x < width && y < height ? y * width + x : -1;
}

export class MoveReader {
  /** The features of all moves so far: a wide one as a hash of 0 or more, and a deep one as the complement of its row. */
  readonly entries = new Integers();
  private readonly position: PositionReader;
  private readonly inputs = new Map<string, Place>();
  private readonly around = new Integers();
  /** Of the move being read: a hash of what it has named so far, with no cells or ids, and the last seat and cell. */
  private named = 0;
  private target = -1;
  private cell = -1;
  /** The traits of the things that it has referred to, of which those before `crossed` came from earlier fields. */
  private readonly referred = new Integers();
  private crossed = 0;

  constructor(position: PositionReader, { inputs }: Shapes) {
    this.position = position;
    for (const [name, shape] of inputs) this.inputs.set(name, new Place(shape, name, name));
  }

  /** Adds a move's features to `entries`. The position must have been read for the seat that moves. */
  read(move: Move): void {
    const { keyHash } = this.placeOf(move.type);
    this.named = keyHash;
    this.target = this.cell = -1;
    this.referred.length = this.crossed = 0;
    if (isDraft(move)) this.draft(move);
    else {
      this.deep(keyHash);
      if (move.input !== null) this.input(this.placeOf(move.type), move.input, keyHash);
    }
    this.wide(mix(this.named, this.cell));
    const { features } = this.position;
    if (features.isSmall) for (let i = 0; i < features.wideCount; i++) this.wide(mix(this.named, features.wide[i]));
  }

  private draft(draft: Draft): void {
    const [name, answer] = latestAnswer(draft);
    if (answer === undefined) {
      this.deep(draft.key);
      return;
    }
    // The earlier answers are the same for all the drafts that compete, so they matter only to the last one's features.
    const { length } = this.entries;
    const earlier = draft.answers.length - (draft.partial === null ? 1 : 0);
    for (let prompt = 0; prompt < earlier; prompt++) {
      const place = this.placeOf(`${draft.type}#${prompt}`);
      this.input(place, draft.answers[prompt], place.keyHash, true);
    }
    this.entries.length = length;
    const place = this.placeOf(name);
    this.input(place, answer, place.keyHash);
  }

  private placeOf(name: string): Place {
    let place = this.inputs.get(name);
    if (place === undefined) {
      place = new Place(UNSURVEYED, name, name);
      this.inputs.set(name, place);
    }
    return place;
  }

  private deep(hash: number): void {
    this.entries.push(~(hash & (MOVE_ROWS - 1)));
    this.wide(hash);
  }

  private wide(hash: number): void {
    this.entries.push(hash >>> 2);
  }

  private name(token: number): void {
    this.deep(token);
    this.named = mix(this.named, token);
  }

  private input(place: Place, value: unknown, salt: number, isEarlier = false): void {
    const { grid, pieces } = this.position;
    const way = place.shape.cell;
    const cell = way && grid ? cellOf(value, way, grid.shape.width, grid.shape.height) : -1;
    this.crossed = this.referred.length;
    const piece = place.isUnique ? this.withId(value) : undefined;
    if (cell >= 0) this.atCell(cell, salt, isEarlier);
    else if (piece) this.piece(piece, salt, true);
    else if (typeof value === "number") {
      if (place.isSeat) this.target = pieces.relative(value);
      if (place.isSeat) this.name(mix(salt, this.target));
      else this.number(place, value, salt);
    } else if (typeof value === "string") this.text(place, value, salt);
    else if (Array.isArray(value)) {
      this.name(mix(salt, ~value.length));
      const isOrdered = place.list === "places";
      for (let i = 0; i < value.length; i++) this.input(place.item, value[i], isOrdered ? mix(salt, i) : salt);
    } else if (!isFields(value)) this.name(mix(salt, value === true ? -101 : -102));
    else if (place.fields === null) for (const key in value) this.input(place.item, value[key], hashText(salt, key));
    else {
      for (const field of place.fields)
        if (value[field.key] !== undefined) this.input(field, value[field.key], mix(salt, field.keyHash));
    }
  }

  private withId(id: unknown): Piece | undefined {
    const { all, count } = this.position.pieces;
    for (let i = 0; i < count; i++) if (all[i].id === id) return all[i];
    return undefined;
  }

  private number(place: Place, value: number, salt: number): void {
    this.name(mix(salt, bucket(value)));
    // Among many numbers, such as bids, neighbours share a feature.
    if (place.spread > 4) this.deep(mix(salt + 1, Math.round((2 * value) / place.spread)));
    this.sharing(mix(place.keyHash, bucket(value)), salt);
    const { indexes } = place.shape;
    if (indexes === undefined) return;
    for (const list of this.position.lists)
      if (indexes.includes(list.place.path)) this.element(list, value, mix(salt, list.place.keyHash));
  }

  private text(place: Place, value: string, salt: number): void {
    if (place.isUnique) return;
    const { features, pieces, bags } = this.position;
    const token = hashText(salt, value);
    const { hasParts, table } = place;
    const head = hasParts ? headOf(value) : token;
    const tail = hasParts ? tailOf(value) : 0;
    this.name(token);
    if (hasParts) this.deep(mix(salt, head));
    if (hasParts) this.deep(mix(salt, tail));
    if (table !== null) this.wide(mix(token, bucket(pieces.lookUp(table, value) || 0)));
    this.sharing(hashText(place.keyHash, value), salt);
    for (const bag of bags) {
      const amount = features.amountOf(hasParts ? mix(bag.salt, tail) : hashText(bag.salt, value));
      const count = mix(bag.salt, Math.round(amount * amount));
      this.wide(mix(salt, count));
      this.wide(mix(token, count));
      if (!hasParts || bag.items.length > PAIRED) continue;
      for (let i = 0; i < bag.items.length; i++) {
        const other = bag.items[i];
        if (typeof other !== "string") continue;
        const pair = mix(mix(salt + bag.items.length, bag.salt), 2 * i + +(tailOf(other) === tail));
        this.wide(mix(mix(pair, head), headOf(other)));
        this.deep(mix(pair, tail));
      }
    }
  }

  /** The pieces that have a field of the same name and value as the input's, such as those in the lane that it names. */
  private sharing(trait: number, salt: number): void {
    const { all, count, traits } = this.position.pieces;
    const { items } = traits;
    for (let i = 0; i < count; i++) {
      const piece = all[i];
      if (this.target >= 0 && piece.owner !== this.target) continue;
      for (let at = piece.start; at < piece.derived; at++)
        if (items[at] === trait) this.piece(piece, mix(salt, 3), false);
    }
  }

  private element({ place, items, firstPiece }: SeenList, index: number, salt: number): void {
    const value = items[index];
    if (isFields(value)) {
      let at = firstPiece;
      for (let before = 0; before < index; before++) if (isFields(items[before])) at++;
      this.piece(this.position.pieces.all[at], salt, true);
      return;
    }
    const top: unknown = Array.isArray(value) ? value.at(-1) : value;
    const token = typeof top === "number" ? mix(salt, bucket(top)) : hashText(salt, typeof top === "string" ? top : "");
    this.deep(token);
    this.wide(mix(mix(token, this.named), place.list === "places" ? this.position.seat : 0));
    this.cross(token);
  }

  private piece(piece: Piece, where: number, isNamed: boolean): void {
    const traits = this.position.pieces.traits.items;
    const salt = mix(where, this.target < 0 ? piece.owner : -1);
    const ofKind = mix(salt, piece.kind);
    if (isNamed) this.name(ofKind);
    let together = salt;
    for (let i = piece.start; i < piece.end; i++) {
      const trait = mix(salt, traits[i]);
      if (isNamed) {
        this.deep(trait);
        this.wide(mix(ofKind, traits[i]));
        this.cross(trait);
      } else this.wide(trait);
      if (i < piece.derived) continue;
      together = mix(together, trait);
      for (let j = piece.derived; j < i; j++) this.wide(mix(trait, traits[j]));
    }
    this.wide(together);
  }

  /** Pairs a trait with those of the things that earlier fields referred to, such as an attacker's with its target's. */
  private cross(trait: number): void {
    const { referred } = this;
    for (let i = 0; i < this.crossed && i < MAX_CROSSED; i++) this.wide(mix(trait, referred.items[i]));
    referred.push(trait);
  }

  private atCell(cell: number, salt: number, isEarlier: boolean): void {
    const grid = this.position.grid as NonNullable<PositionReader["grid"]>;
    const { width } = grid.shape;
    const { around } = this;
    const from = this.cell;
    this.cell = cell;
    this.name(mix(salt, grid.codes[cell]));
    if (isEarlier) return;
    const { named } = this;
    this.deep(mix(salt + 1, cell));
    if (from >= 0)
      this.wide(mix(mix(named, (cell % width) - (from % width)), ((cell / width) | 0) - ((from / width) | 0)));
    around.length = 0;
    grid.neighbourhood(cell, around);
    for (let i = 0; i < around.length; i++) this.wide(mix(named, around.items[i]));
  }
}
