import type { Random } from "knockon";
import type { Change, Point } from "knockon/patterns";

export const cellOf = ({ x, y }: Point, width: number): number => y * width + x;

// Nearly every turn of a playout makes these two lists, and loops make them in a third of the time of `map` and `filter`.
export function cellsOf(points: readonly Point[], width: number): number[] {
  const cells = new Array<number>(points.length);
  for (let i = 0; i < cells.length; i++) cells[i] = cellOf(points[i], width);
  return cells;
}

/** The cells that held a block before these changes. */
export function consumedBy(changes: readonly Change[], width: number): number[] {
  const cells = new Array<number>(changes.length);
  let count = 0;
  for (const change of changes) if (change.from !== 0) cells[count++] = change.y * width + change.x;
  while (cells.length > count) cells.pop();
  return cells;
}

/** The empty cells, or the filled ones. */
export function cellsWhere(cells: readonly number[], empty: boolean): number[] {
  const found: number[] = [];
  for (let cell = 0; cell < cells.length; cell++) if ((cells[cell] === 0) === empty) found.push(cell);
  return found;
}

/** One of them at random. A few random tries nearly always find one, which saves a pass over the grid. */
export function pickCell(cells: readonly number[], empty: boolean, random: Random): number | undefined {
  for (let tries = 0; tries < 8; tries++) {
    const cell = random.int(cells.length);
    if ((cells[cell] === 0) === empty) return cell;
  }
  const found = cellsWhere(cells, empty);
  return found.length > 0 ? random.pick(found) : undefined;
}
