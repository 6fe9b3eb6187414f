// Cell arithmetic for the maze's board. A cell is [row, column].
import type { MazeCell, MazeState } from "knockon/games";

export const same = (a: Readonly<MazeCell> | "spare" | null | undefined, b: Readonly<MazeCell>): boolean =>
  `${a}` === `${b}`;

export const plus = (cell: Readonly<MazeCell>, [down, across]: Readonly<MazeCell>, times = 1): MazeCell => [
  cell[0] + times * down,
  cell[1] + times * across,
];

/** The way that a line moves when the spare goes in at this cell. */
export function directionOf([row, column]: MazeCell, size: number): MazeCell {
  if (row % 2 === 1) return [0, column === 0 ? 1 : -1];
  return [row === size - 1 ? -1 : 1, 0];
}

export const isInLine = (cell: MazeCell, insert: MazeCell): boolean =>
  insert[0] % 2 === 1 ? cell[0] === insert[0] : cell[1] === insert[1];

export const outside = (insert: MazeCell, size: number): MazeCell => plus(insert, directionOf(insert, size), -1);

/** Every cell at which the spare can go in, clockwise from the top left. */
export function insertionsOf({ size }: MazeState): MazeCell[] {
  const lines = Array.from({ length: (size - 1) / 2 }, (_, place) => 2 * place + 1);
  const last = size - 1;
  return [
    ...lines.map((line): MazeCell => [0, line]),
    ...lines.map((line): MazeCell => [line, last]),
    ...lines.map((line): MazeCell => [last, last - line]),
    ...lines.map((line): MazeCell => [last - line, 0]),
  ];
}

export function describeLine(insert: MazeCell, size: number): string {
  const [down, across] = directionOf(insert, size);
  if (down === 0) return `row ${insert[0] + 1} ${across > 0 ? "right" : "left"}`;
  return `column ${insert[1] + 1} ${down > 0 ? "down" : "up"}`;
}

export const describeCell = ([row, column]: MazeCell): string => `row ${row + 1}, column ${column + 1}`;

/** The place in `cells` of the nearest one that lies this way, or -1. Going straight counts as nearer. */
export function nearestToward(cells: readonly MazeCell[], from: MazeCell, [down, across]: Readonly<MazeCell>): number {
  const costs = cells.map(([row, column]) => {
    const ahead = (row - from[0]) * down + (column - from[1]) * across;
    const aside = Math.abs((row - from[0]) * across + (column - from[1]) * down);
    return ahead > 0 ? ahead + 1.5 * aside : Number.POSITIVE_INFINITY;
  });
  const least = Math.min(...costs);
  return Number.isFinite(least) ? costs.indexOf(least) : -1;
}
