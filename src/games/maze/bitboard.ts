import type { Cells } from "./cells.ts";
import { countInsertions, insertionAt, lineOf, NO_INSERTION } from "./insertions.ts";
import type { MazeCell, MazeState } from "./state.ts";
import { CROSS, openingsOf, TURNS } from "./tiles.ts";

export type Layout = Pick<MazeState, "size" | "tiles" | "spare" | "objective" | "forbidden">;

const ON_SPARE = -1;

/** The maze without its pawns, in the form that search needs: it shifts in place, and floods a row at a time. */
export class Bitboard {
  readonly size: number;
  readonly insertions: number;
  /** Four words for each row: the cells that open north, east, south and west. */
  private readonly open: Int32Array;
  private readonly scratch: Cells;
  /** The spare's openings. */
  spare = 0;
  /** The insertion that the next shift may not use. */
  barred = NO_INSERTION;
  /** The objective's row, or `ON_SPARE`. */
  goalRow = ON_SPARE;
  goalColumn = 0;

  private constructor(size: number) {
    this.size = size;
    this.insertions = countInsertions(size);
    this.open = new Int32Array(4 * size);
    this.scratch = new Int32Array(size);
  }

  static of({ size, tiles, spare, objective, forbidden }: Layout): Bitboard {
    const board = new Bitboard(size);
    for (let row = 0; row < size; row++) {
      let north = 0;
      let east = 0;
      let south = 0;
      let west = 0;
      for (let column = 0; column < size; column++) {
        const openings = openingsOf(tiles[row * size + column]);
        north |= (openings & 1) << column;
        east |= ((openings >> 1) & 1) << column;
        south |= ((openings >> 2) & 1) << column;
        west |= ((openings >> 3) & 1) << column;
      }
      board.open[4 * row] = north;
      board.open[4 * row + 1] = east;
      board.open[4 * row + 2] = south;
      board.open[4 * row + 3] = west;
    }
    board.spare = openingsOf(spare);
    board.barred = insertionAt(forbidden, size);
    if (objective !== "spare") [board.goalRow, board.goalColumn] = objective;
    return board;
  }

  clone(): Bitboard {
    const { spare, barred, goalRow, goalColumn } = this;
    const twin = Object.assign(new Bitboard(this.size), { spare, barred, goalRow, goalColumn });
    twin.open.set(this.open);
    return twin;
  }

  /** A new set, of one cell or none. */
  cells(only?: MazeCell): Cells {
    const cells = new Int32Array(this.size);
    if (only) cells[only[0]] = 1 << only[1];
    return cells;
  }

  /** Pushes in a tile with these openings, which need not be the spare's. */
  shift(insertion: number, tile: number): void {
    const line = lineOf(insertion);
    const backwards = (insertion & 1) === 1;
    this.spare = insertion & 2 ? this.shiftRow(line, backwards, tile) : this.shiftColumn(line, backwards, tile);
    this.barred = insertion ^ 1;
    this.carryGoal((insertion & 2) === 2, line, backwards);
  }

  /** Takes back the last shift, given `spare` and `barred` from before it. */
  unshift(spare: number, barred: number): void {
    this.shift(this.barred, this.spare);
    this.spare = spare;
    this.barred = barred;
  }

  private shiftRow(row: number, backwards: boolean, tile: number): number {
    const { open } = this;
    const last = this.size - 1;
    let dropped = 0;
    for (let side = 0; side < 4; side++) {
      const word = open[4 * row + side];
      const bit = (tile >> side) & 1;
      dropped |= (backwards ? word & 1 : word >> last) << side;
      open[4 * row + side] = backwards ? (word >> 1) | (bit << last) : ((word & ~(1 << last)) << 1) | bit;
    }
    return dropped;
  }

  private shiftColumn(column: number, backwards: boolean, tile: number): number {
    const { open, size } = this;
    const bit = 1 << column;
    const stride = backwards ? -4 : 4;
    let north = (tile & 1) << column;
    let east = ((tile >> 1) & 1) << column;
    let south = ((tile >> 2) & 1) << column;
    let west = (tile >> 3) << column;
    for (let i = 0, at = backwards ? 4 * (size - 1) : 0; i < size; i++, at += stride) {
      const n = open[at];
      const e = open[at + 1];
      const s = open[at + 2];
      const w = open[at + 3];
      open[at] = (n & ~bit) | north;
      open[at + 1] = (e & ~bit) | east;
      open[at + 2] = (s & ~bit) | south;
      open[at + 3] = (w & ~bit) | west;
      north = n & bit;
      east = e & bit;
      south = s & bit;
      west = w & bit;
    }
    return (north >> column) | ((east >> column) << 1) | ((south >> column) << 2) | ((west >> column) << 3);
  }

  private carryGoal(isRow: boolean, line: number, backwards: boolean): void {
    let along = backwards ? this.size - 1 : 0;
    if (this.goalRow !== ON_SPARE) {
      if ((isRow ? this.goalRow : this.goalColumn) !== line) return;
      along = (isRow ? this.goalColumn : this.goalRow) + (backwards ? -1 : 1);
    }
    this.goalRow = along < 0 || along === this.size ? ON_SPARE : isRow ? line : along;
    this.goalColumn = isRow ? along : line;
  }

  /** Where pawns on `from` are after a shift. Those that fall off come in at the other end. `to` may be `from`. */
  carry(insertion: number, from: Cells, to: Cells): void {
    const { size } = this;
    const line = lineOf(insertion);
    const last = size - 1;
    if (insertion & 2) {
      for (let row = 0; row < size; row++) to[row] = from[row];
      const word = from[line];
      to[line] = insertion & 1 ? (word >> 1) | ((word & 1) << last) : ((word & ~(1 << last)) << 1) | (word >> last);
      return;
    }
    const bit = 1 << line;
    const step = insertion & 1 ? -1 : 1;
    let carried = from[insertion & 1 ? 0 : last] & bit;
    for (let i = 0, row = insertion & 1 ? last : 0; i < size; i++, row += step) {
      const word = from[row];
      to[row] = (word & ~bit) | carried;
      carried = word & bit;
    }
  }

  /** Adds every cell that is connected to one of these. */
  flood(cells: Cells): void {
    const { open, size } = this;
    let due = 0;
    for (let row = 0; row < size; row++) if (cells[row] !== 0) due |= 1 << row;
    while (due !== 0) {
      const row = 31 - Math.clz32(due);
      const at = 4 * row;
      due ^= 1 << row;
      // A bit of `links` joins its column to the next.
      const links = open[at + 1] & (open[at + 3] >> 1);
      let word = cells[row];
      for (let before = 0; word !== before; ) {
        before = word;
        word |= ((word & links) << 1) | ((word >> 1) & links);
      }
      cells[row] = word;
      const up = row > 0 ? word & open[at] & open[at - 2] & ~cells[row - 1] : 0;
      if (up !== 0) {
        cells[row - 1] |= up;
        due |= 1 << (row - 1);
      }
      const down = row < size - 1 ? word & open[at + 2] & open[at + 4] & ~cells[row + 1] : 0;
      if (down !== 0) {
        cells[row + 1] |= down;
        due |= 1 << (row + 1);
      }
    }
  }

  isGoalOnSpare(): boolean {
    return this.goalRow === ON_SPARE;
  }

  hasGoal(cells: Cells): boolean {
    return this.goalRow !== ON_SPARE && ((cells[this.goalRow] >> this.goalColumn) & 1) === 1;
  }

  /** Sets `cells` to those connected to the objective: none while it is on the spare. */
  floodGoal(cells: Cells): void {
    for (let row = 0; row < this.size; row++) cells[row] = row === this.goalRow ? 1 << this.goalColumn : 0;
    this.flood(cells);
  }

  /** A bit for each column that these cells lie in or open into. Shifting any other leaves their region as it is. */
  columnsTouched(cells: Cells): number {
    const { open } = this;
    let columns = 0;
    for (let row = 0; row < this.size; row++) {
      const word = cells[row];
      columns |= word | ((word & open[4 * row + 1]) << 1) | ((word & open[4 * row + 3]) >> 1);
    }
    return columns;
  }

  /** The same for rows. */
  rowsTouched(cells: Cells): number {
    const { open } = this;
    let rows = 0;
    for (let row = 0; row < this.size; row++) {
      const word = cells[row];
      if (word === 0) continue;
      rows |= 1 << row;
      if (word & open[4 * row]) rows |= (1 << row) >> 1;
      if (word & open[4 * row + 2]) rows |= 2 << row;
    }
    return rows;
  }

  /** Whether pawns on `from` could walk to the objective after this shift. The board is left as it was. */
  private scoresBy(insertion: number, tile: number, from: Cells): boolean {
    const { spare, barred, scratch } = this;
    this.shift(insertion, tile);
    this.carry(insertion, from, scratch);
    this.flood(scratch);
    const scores = this.hasGoal(scratch);
    this.unshift(spare, barred);
    return scores;
  }

  /** Whether some legal shift lets pawns on `from` walk to the objective. */
  canScore(from: Cells): boolean {
    for (let insertion = 0; insertion < this.insertions; insertion++) {
      // A cross opens every way, so if it does not connect them, no rotation of the spare will.
      if (insertion === this.barred || !this.scoresBy(insertion, CROSS, from)) continue;
      for (const tile of TURNS[this.spare]) if (this.scoresBy(insertion, tile, from)) return true;
    }
    return false;
  }
}
