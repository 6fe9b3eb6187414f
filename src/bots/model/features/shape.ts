// What a survey of a game has found out about each place in its views and inputs. It is stored with the model.

import { hashText } from "../../search/hash.ts";

export interface Shape {
  /** Of numbers: the commonest, and how far the others typically lie from it. */
  usual?: number;
  spread?: number;
  /** A number that names a seat. */
  seat?: true;
  /** An id, or text that seldom repeats. Nothing can be learnt from its value. */
  unique?: true;
  /** Short text such as "Q♠" or "e4", whose last character and the rest each mean something. */
  parts?: true;
  /** Text that is a key of this field of the view, which holds numbers. */
  table?: string;
  /** Of objects. One with no `fields` is a dictionary, whose values are its `item`. */
  fields?: [key: string, shape: Shape][];
  /** Of lists: one item for each seat, or a fixed number of places. Any other list is a bag. */
  list?: "seats" | "places";
  item?: Shape;
  grid?: GridShape;
  /** Of inputs: the paths of the view's lists in which this number is a place. */
  indexes?: string[];
  /** Of inputs: it is a cell of the view's first grid, as an index or as two coordinates. */
  cell?: "index" | "row, column" | "column, row";
}

export interface GridShape {
  readonly width: number;
  readonly height: number;
  /** How many different things a cell can hold, and the hash of the commonest. */
  readonly kinds: number;
  readonly usual: number;
  /** Whether what a cell holds tells which seat put it there. */
  readonly owned: boolean;
  /** It is kept as text with a letter for each cell, or as a list of such rows. */
  readonly letters?: true;
  /** Where two seats put down a kind each, and no cell is ever emptied: the hashes of seat 0's kind and of seat 1's. */
  readonly colours?: readonly [number, number];
}

export interface Shapes {
  readonly view: Shape;
  /** Of what the game's own `features` gives, and of the `about` of its questions. */
  readonly added: Shape;
  readonly about: Shape;
  /** By the type of action or, for one prompt of a form, by the type, "#" and the prompt's number. */
  readonly inputs: [name: string, shape: Shape][];
}

/** A shape made ready for reading. Every one has the same fields, which keeps the readers' loops quick. */
export class Place {
  readonly shape: Shape;
  readonly path: string;
  readonly key: string;
  readonly keyHash: number;
  readonly usual: number;
  readonly spread: number;
  readonly isSeat: boolean;
  readonly isUnique: boolean;
  readonly hasParts: boolean;
  readonly table: string | null;
  readonly list: "seats" | "places" | "bag";
  readonly grid: GridShape | null;
  readonly fields: readonly Place[] | null;
  private inner: Place | null = null;

  constructor(shape: Shape, path: string, key: string) {
    this.shape = shape;
    this.path = path;
    this.key = key;
    this.keyHash = hashText(0, key);
    this.usual = shape.usual ?? 0;
    this.spread = shape.spread ?? 4;
    this.isSeat = shape.seat === true;
    this.isUnique = shape.unique === true;
    this.hasParts = shape.parts === true;
    this.table = shape.table ?? null;
    this.list = shape.list ?? "bag";
    this.grid = shape.grid ?? null;
    this.fields = shape.fields?.map(([name, field]) => new Place(field, `${path}.${name}`, name)) ?? null;
  }

  /** Made on demand, since skilled play may fill a list that the survey only saw empty. */
  get item(): Place {
    this.inner ??= new Place(this.shape.item ?? {}, `${this.path}[]`, this.key);
    return this.inner;
  }
}

/** Small whole numbers as they are, and the others in steps of about a fifth of their size. */
export function bucket(value: number): number {
  if ((value | 0) === value && value <= 12 && value >= -12) return value;
  const steps = Math.round(4 * Math.log2(Math.abs(value)));
  return (value < 0 ? -1000 - steps : 1000 + steps) | 0;
}
