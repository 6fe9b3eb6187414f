import type { Random } from "knockon";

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
