import type { Table } from "knockon/lab";
import type { MazeDepths } from "./maze-depths.ts";

const NAMED = 3;

/** The table that `knockon analyze maze` adds. */
export function mazeTable(depths: readonly MazeDepths[]): Table {
  const share = (title: string) => ({ title, format: "percent" as const });
  return {
    title: "Turns that a best plan takes",
    note: "Random boards, with one pawn on a random cell. A search that reached its limit counts under 4 or more, and not in the mean.",
    columns: [
      { title: "Board" },
      { title: "Boards", format: "number" },
      ...["1 turn", "2 turns", "3 turns", "4 or more"].map(share),
      { title: "Mean", format: "number", plot: true },
    ],
    rows: depths.map(({ size, samples, shares, unsolved, mean }) => [
      `${size}×${size}`,
      samples,
      ...Array.from({ length: NAMED }, (_, turns) => shares[turns] ?? 0),
      shares.slice(NAMED).reduce((sum, part) => sum + part, unsolved),
      mean,
    ]),
  };
}
