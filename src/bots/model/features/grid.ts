// Features of a grid. What matters there is what lies next to what, so each small group of neighbouring cells has a
// weight for every way of filling it (an n-tuple network; Lucas, 2008).

import { createRandom } from "knockon";
import { hashJson, mix } from "../../search/hash.ts";
import type { FeatureList, Integers } from "./list.ts";
import type { GridShape } from "./shape.ts";

type Step = readonly [across: number, down: number];

// biome-ignore format: in order round a cell, the straight steps at even places
const AROUND: readonly Step[] = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];
/** On a small grid with few kinds of cell, each group has weights of its own, for up to this many fillings. */
const OWN_WEIGHTS = { cells: 100, kinds: 4, fillings: 7000, groups: 80 };
const OFF_GRID = 0x51ed27;
const NUMBER = 0x2c9277b5;

/** Numbers have a salt of their own, or one of them would have the hash of an empty text. */
export const cellCode = (cell: unknown): number => hashJson(typeof cell === "number" ? NUMBER : 0, cell);

/** A grid that is kept as text, as a flat list of cells or a list of rows. */
export const lettersOf = (text: unknown): unknown[] =>
  Array.isArray(text) ? text.map(lettersOf) : [...String(text).replaceAll("\n", "")];

export class GridReader {
  readonly shape: GridShape;
  /** What each cell holds, row by row. */
  readonly codes: Int32Array;
  /** One group after another: its size, its salt and its cells. Groups with the same salt share their weights. */
  private readonly groups: Int32Array;
  /** On a small grid, the cells of every straight line, one line after another. */
  private readonly lines: Int32Array;
  private readonly lineLength: number;
  private owner = 0;

  constructor(shape: GridShape) {
    this.shape = shape;
    this.codes = new Int32Array(shape.width * shape.height);
    const isSmall = this.codes.length <= OWN_WEIGHTS.cells && shape.kinds <= OWN_WEIGHTS.kinds;
    this.lineLength = Math.min(4, shape.width, shape.height);
    const straight = AROUND.slice(0, 4).map((step) => lineOf(step, this.lineLength));
    const lines = isSmall ? this.placements(straight).map(([, cells]) => cells) : [];
    this.lines = Int32Array.from(lines.flat());
    this.groups = Int32Array.from(isSmall ? this.walks(lines) : this.windows());
  }

  /** Reads a flat list or a list of rows. False if it is not of the size that was surveyed. */
  load(list: readonly unknown[]): boolean {
    const { codes } = this;
    const { width, height } = this.shape;
    if (list.length === codes.length) {
      for (let cell = 0; cell < codes.length; cell++) codes[cell] = cellCode(list[cell]);
      return true;
    }
    if (list.length !== height) return false;
    for (let y = 0; y < height; y++) {
      const row = list[y];
      if (!Array.isArray(row) || row.length !== width) return false;
      for (let x = 0; x < width; x++) codes[y * width + x] = cellCode(row[x]);
    }
    return true;
  }

  /**
   * Reads the colours as the viewer's and the other's, and tells the first mover from the second by how many cells are
   * filled. Its seat would not tell that after a swap or a pass.
   */
  private takeSide([first, second]: readonly [number, number], seat: number): number {
    const { codes } = this;
    let filled = 0;
    for (let cell = 0; cell < codes.length; cell++) {
      if (codes[cell] !== first && codes[cell] !== second) continue;
      filled++;
      if (seat === 1) codes[cell] ^= first ^ second;
    }
    return filled % 2;
  }

  write(features: FeatureList, place: number, seat: number): void {
    const { codes, groups } = this;
    const { usual, owned, kinds, colours } = this.shape;
    this.owner = owned ? 1 + (colours ? this.takeSide(colours, seat) : seat) : 0;
    const salt = mix(place, this.owner);
    // Lines say more than single cells. And where anybody may put down any of many things, a single cell is mostly noise.
    const readsCells = this.lines.length === 0 && (owned || kinds <= OWN_WEIGHTS.kinds);
    for (let cell = 0; readsCells && cell < codes.length; cell++)
      if (codes[cell] !== usual) features.add(mix(mix(salt, cell), codes[cell]), 1);
    for (let at = 0; at < groups.length; ) {
      const end = at + 2 + groups[at];
      let hash = groups[at + 1];
      let filled = 0;
      for (at += 2; at < end; at++) {
        const code = codes[groups[at]];
        hash = (Math.imul(hash, 31) + code) | 0;
        filled |= code ^ usual;
      }
      if (filled !== 0) features.hashes.push(mix(salt, hash));
    }
    this.writeLines(features, salt);
  }

  /**
   * The lines that hold one kind of thing alone. They recur far more often than a group's fillings, and so are learnt
   * first. Those that lack only one or two are deep features too, since how such threats combine decides many games.
   */
  private writeLines(features: FeatureList, salt: number): void {
    const { codes, lines, lineLength } = this;
    const { usual } = this.shape;
    for (let from = 0; from < lines.length; from += lineLength) {
      let kind = usual;
      let gaps = 0;
      let missing = 0;
      let gap = 0;
      let at = 0;
      for (; at < lineLength; at++) {
        const code = codes[lines[from + at]];
        if (code === usual) {
          gaps |= 1 << at;
          missing++;
          gap = lines[from + at];
        } else if (kind === usual) kind = code;
        else if (code !== kind) break;
      }
      if (at < lineLength || kind === usual) continue;
      const ofKind = mix(salt + 1, kind);
      features.hashes.push(mix(ofKind, (from << 4) | gaps));
      if (missing === 2) features.add(mix(ofKind, from << 4), 1);
      else if (missing === 1) this.writeGap(features, ofKind, gap);
    }
  }

  /** The cell that would complete a line: where it is, and on which sides it has a neighbour. */
  private writeGap(features: FeatureList, salt: number, cell: number): void {
    const { usual, width } = this.shape;
    const x = cell % width;
    const y = (cell / width) | 0;
    for (let turn = 0; turn < 8; turn += 2)
      if (this.codeAt(x + AROUND[turn][0], y + AROUND[turn][1]) !== usual) features.add(mix(salt, -1000 - turn), 1);
    features.add(mix(salt, ~cell), 1);
    features.add(salt, 1);
  }

  /** Adds hashes of what surrounds a cell. A pattern that is turned by a right angle gives the same one. */
  neighbourhood(cell: number, out: Integers): void {
    const { width, kinds } = this.shape;
    const x = cell % width;
    const y = (cell / width) | 0;
    const { owner } = this;
    let straight = 0;
    let all = 0;
    for (let turn = 0; turn < 8; turn++) {
      const [dx, dy] = AROUND[turn];
      const slant = turn & 1;
      const near = this.codeAt(x + dx, y + dy);
      const ray = mix(mix(slant + 2 * owner, near), this.codeAt(x + 2 * dx, y + 2 * dy));
      out.push(ray);
      all = (all + mix(7, near)) | 0;
      if (slant) out.push(mix(ray ^ 1, (mix(3, this.codeAt(x + dx, y)) + mix(3, this.codeAt(x, y + dy))) | 0));
      else straight = (straight + mix(5, near)) | 0;
      if (turn >= 4) continue;
      const behind = mix(slant + 2 * owner, this.codeAt(x - dx, y - dy));
      const far = kinds <= OWN_WEIGHTS.kinds;
      const line = far ? ray + mix(behind, this.codeAt(x - 2 * dx, y - 2 * dy)) : mix(slant + 2 * owner, near) + behind;
      out.push(mix(line | 0, 9));
    }
    out.push(mix(straight, owner));
    out.push(mix(all, owner));
  }

  private codeAt(x: number, y: number): number {
    return this.isInside(x, y) ? this.codes[y * this.shape.width + x] : OFF_GRID;
  }

  private isInside(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.shape.width && y < this.shape.height;
  }

  /** Groups that each begin as a straight line, and grow at random into the cells around it. */
  private walks(lines: number[][]): number[] {
    const { width, height, kinds } = this.shape;
    const size = Math.min(width * height, Math.floor(Math.log(OWN_WEIGHTS.fillings) / Math.log(Math.max(kinds, 3))));
    const random = createRandom("groups");
    return random
      .shuffle(lines)
      .slice(0, OWN_WEIGHTS.groups)
      .flatMap((line, group) => {
        const cells = new Set(line);
        while (cells.size < size) {
          const from = random.pick([...cells]);
          const [dx, dy] = AROUND[2 * random.int(4)];
          const x = (from % width) + dx;
          const y = Math.floor(from / width) + dy;
          if (this.isInside(x, y)) cells.add(y * width + x);
        }
        return [cells.size, mix(1, group), ...cells];
      });
  }

  /** Every line and square, with the same weights wherever it lies. */
  private windows(): number[] {
    const length = this.shape.kinds <= OWN_WEIGHTS.kinds ? 5 : 3;
    const square: Step[] = [[0, 0], ...AROUND.slice(0, 3)];
    const patterns = [...AROUND.slice(0, 4).map((step) => lineOf(step, length)), square];
    // The lines across share with those down, and the two slants with each other.
    return this.placements(patterns).flatMap(([pattern, cells]) => [cells.length, mix(2, pattern & 5), ...cells]);
  }

  private placements(patterns: readonly Step[][]): [pattern: number, cells: number[]][] {
    const { width } = this.shape;
    const found: [number, number[]][] = [];
    for (const [pattern, steps] of patterns.entries()) {
      for (let cell = 0; cell < this.codes.length; cell++) {
        if (steps.every(([dx, dy]) => this.isInside((cell % width) + dx, Math.floor(cell / width) + dy)))
          found.push([pattern, steps.map(([dx, dy]) => cell + dy * width + dx)]);
      }
    }
    return found;
  }
}

const lineOf = ([dx, dy]: Step, length: number): Step[] => Array.from({ length }, (_, n) => [n * dx, n * dy]);
