// Turns what one seat sees into features, by walking the view's JSON beside its surveyed shape. Seats are counted
// from the viewer's, so that what is learnt in one seat serves in the others.

import { type Game, type Match, type Seat, viewFor } from "knockon";
import { blame, questionFor } from "../../../core/internal.ts";
import { hashText, mix } from "../../search/hash.ts";
import { GridReader, lettersOf } from "./grid.ts";
import { FeatureList } from "./list.ts";
import { type Fields, Pieces } from "./pieces.ts";
import { bucket, Place, type Shapes } from "./shape.ts";

/** Tell apart the features that one place gives. */
const ROLE = { length: 101, first: 102, last: 103, lead: 104, bag: 105, head: 106, tail: 107 };
const ROOT = { always: 1, view: 2, added: 3, about: 4, turn: 5, phase: 6, question: 7, seat: 8, current: 9 };
/** A list of places up to this long also counts as a bag, since it may be a hand of a fixed size. */
const SHORT = 8;
const TYPICAL_TURNS = 30;
/** A number that varies no more than this has a feature for each of its values. */
const EXACT_SPREAD = 8;

/** A list of the view that a move may refer to: one that is common to all seats, or the viewer's own. */
export interface SeenList {
  readonly place: Place;
  readonly items: readonly unknown[];
  /** Where its pieces begin in `Pieces.all`. */
  readonly firstPiece: number;
}

/** A list of texts, and the salt by which `FeatureList.amountOf` counts one of them. */
export interface Bag {
  readonly salt: number;
  readonly items: readonly unknown[];
}

export const headOf = (text: string): number => hashText(ROLE.head, text.slice(0, -1));
export const tailOf = (text: string): number => mix(ROLE.tail, text.charCodeAt(text.length - 1));

export function addedFeatures(game: Game, view: unknown, seat: Seat): unknown {
  try {
    return game.features?.(view, seat);
  } catch (error) {
    throw blame(`features of ${game.id}`, error);
  }
}

export class PositionReader {
  readonly features = new FeatureList();
  readonly pieces = new Pieces();
  lists: SeenList[] = [];
  bags: Bag[] = [];
  /** The view's first grid. */
  grid: GridReader | null = null;
  /** False if a grid had another size than in the survey. */
  fits = true;
  seat: Seat = 0;
  private readonly game: Game;
  private readonly roots: { view: Place; added: Place; about: Place };
  private readonly grids = new Map<Place, GridReader>();

  constructor(game: Game, { view, added, about }: Shapes) {
    this.game = game;
    this.roots = { view: new Place(view, "", ""), added: new Place(added, "+", ""), about: new Place(about, "?", "") };
  }

  read(match: Match, seat: Seat): void {
    const { game, features, pieces, roots } = this;
    const view = game.view ? viewFor(game, match, seat) : match.state;
    features.clear();
    pieces.clear(view, seat, match.seats);
    this.lists = [];
    this.bags = [];
    this.grid = null;
    this.fits = true;
    this.seat = seat;
    features.add(mix(ROOT.always, 0), 1);
    features.add(mix(mix(ROOT.seat, seat), match.seats), 1);
    features.add(mix(ROOT.turn, 0), match.turn / TYPICAL_TURNS);
    features.add(mix(ROOT.turn, bucket(match.turn)), 1);
    if (match.current !== seat) features.add(mix(ROOT.current, pieces.relative(match.current)), 1);
    if (match.phase !== null) features.add(hashText(ROOT.phase, match.phase), 1);
    this.walk(roots.view, view, mix(ROOT.view, 0), -1);
    if (game.features) this.walk(roots.added, addedFeatures(game, view, seat), mix(ROOT.added, 0), -1);
    const choice = match.choice === null ? undefined : questionFor(game, match, seat)?.choice;
    if (choice) {
      features.add(hashText(ROOT.question, choice.type), 1);
      this.walk(roots.about, choice.about, mix(ROOT.about, 0), -1);
    }
    features.finish();
    if (this.grid === null) features.widenIfSmall();
  }

  /** `owner` is the seat, counted from the viewer's, whose part of the view this is, or -1. */
  private walk(place: Place, value: unknown, salt: number, owner: number): void {
    if (typeof value === "number") this.number(place, value, salt);
    else if (typeof value === "string") this.text(place, value, salt);
    else if (value === true) this.features.add(salt, 1);
    else if (Array.isArray(value)) this.list(place, value, salt, owner);
    else if (typeof value === "object" && value !== null) {
      const { fields } = place;
      if (fields === null) this.dictionary(place.item, value as Fields, salt, owner);
      else for (const field of fields) this.walk(field, (value as Fields)[field.key], mix(salt, field.keyHash), owner);
    }
  }

  private number(place: Place, value: number, salt: number): void {
    if (place.isSeat) this.features.add(mix(salt, this.pieces.relative(value)), 1);
    else if (!place.isUnique) this.quantity(salt, value, place.usual, place.spread);
  }

  private quantity(salt: number, value: number, usual: number, spread: number): void {
    const { features } = this;
    const size = (value - usual) / spread;
    if (size === 0 || !Number.isFinite(size)) return;
    features.add(salt, size);
    if (spread <= EXACT_SPREAD) {
      features.add(mix(salt, bucket(value)), 1);
      return;
    }
    // A feature for each value would make one more point look better here and worse there. A blend of two is smooth.
    const scaled = Math.sign(size) * Math.log2(1 + Math.abs(size)) * 2;
    const below = Math.floor(scaled);
    if (below !== 0) features.add(mix(salt, below), below + 1 - scaled);
    if (below !== -1) features.add(mix(salt, below + 1), scaled - below);
  }

  private text(place: Place, value: string, salt: number): void {
    if (place.grid?.letters) this.readGrid(place, value, salt);
    if (place.isUnique || place.grid !== null) return;
    const { features } = this;
    features.add(hashText(salt, value), 1);
    if (!place.hasParts) return;
    features.add(mix(salt, headOf(value)), 1);
    features.add(mix(salt, tailOf(value)), 1);
  }

  private dictionary(item: Place, entries: Fields, salt: number, owner: number): void {
    for (const key in entries) {
      const value = entries[key];
      if (isFields(value)) this.piece(item, value, salt, owner).id ??= key;
      else this.walk(item, value, hashText(salt, key), owner);
    }
  }

  private list(place: Place, items: readonly unknown[], salt: number, owner: number): void {
    if (place.grid !== null) this.readGrid(place, items, salt);
    else if (place.list === "seats") this.bySeat(place.item, items, salt);
    else {
      if (owner <= 0) this.lists.push({ place, items, firstPiece: this.pieces.count });
      if (place.list === "places") this.byPlace(place.item, items, salt, owner);
      else this.asBag(place.item, items, salt, owner);
    }
  }

  private readGrid(place: Place, cells: string | readonly unknown[], salt: number): void {
    let grid = this.grids.get(place);
    if (grid === undefined) {
      grid = new GridReader(place.grid as NonNullable<Place["grid"]>);
      this.grids.set(place, grid);
    }
    if (grid.load(grid.shape.letters ? lettersOf(cells) : (cells as unknown[]))) {
      grid.write(this.features, salt, this.seat);
      this.grid ??= grid;
    } else this.fits = false;
  }

  private bySeat(item: Place, items: readonly unknown[], salt: number): void {
    const { seat } = this;
    let rival = -Infinity;
    for (let other = 0; other < items.length; other++) {
      const value = items[other];
      const owner = this.pieces.relative(other);
      this.walk(item, value, mix(salt, owner), owner);
      if (other !== seat && typeof value === "number" && value > rival) rival = value;
    }
    if (rival > -Infinity) this.quantity(mix(salt, ROLE.lead), (items[seat] as number) - rival, 0, item.spread);
  }

  private byPlace(item: Place, items: readonly unknown[], salt: number, owner: number): void {
    // A place that is common to all, such as a pit, may be good for one seat and bad for another.
    const forSeat = owner < 0 ? mix(salt, ~this.seat) : salt;
    for (let place = 0; place < items.length; place++) {
      const value = items[place];
      if (isFields(value)) {
        const { kind } = this.piece(item, value, salt, owner);
        if (kind !== 0) this.features.add(mix(mix(salt, place), kind), 1);
      } else this.walk(item, value, mix(forSeat, place), owner);
    }
    if (items.length <= SHORT && typeof items[0] === "string") this.asBag(item, items, mix(salt, ROLE.bag), owner);
  }

  private asBag(item: Place, items: readonly unknown[], salt: number, owner: number): void {
    const { features } = this;
    const { length } = items;
    if (length === 0) return;
    features.add(mix(salt, ROLE.length), length / SHORT);
    features.add(mix(mix(salt, ROLE.length), bucket(length)), 1);
    for (let place = 0; place < length; place++) {
      const value = items[place];
      if (value === null) continue;
      if (isFields(value)) this.piece(item, value, salt, owner);
      else this.walk(item, value, salt, owner);
    }
    const last = items[length - 1];
    if (typeof last === "string" && !item.isUnique) this.bags.push({ salt, items });
    // The order may mean nothing, and then a single weight does less harm than a row.
    if (typeof last === "number") this.number(item, last, mix(salt, ROLE.last));
    else if (typeof last === "string" && length <= SHORT / 2) this.text(item, last, mix(salt, ROLE.last));
  }

  private piece(place: Place, value: Fields, list: number, owner: number) {
    const { features, pieces } = this;
    const piece = pieces.add(place, value, owner);
    const salt = mix(list, piece.owner);
    const ofKind = mix(salt, piece.kind);
    const traits = pieces.traits.items;
    let together = salt;
    for (let i = piece.start; i < piece.end; i++) {
      features.add(mix(salt, traits[i]), 1);
      features.hashes.push(mix(ofKind, traits[i]));
      if (i >= piece.derived) together = mix(together, traits[i]);
    }
    features.hashes.push(together);
    return piece;
  }
}

export const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);
