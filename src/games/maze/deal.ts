// The setup: fixed tiles, shuffled loose tiles, starting corners and objectives.

import type { Random } from "knockon";
import { cellAt, isAt, type MazeCell } from "./state.ts";
import { type MazeTile, turnsOf } from "./tiles.ts";

/** Clockwise from the top left. */
export function cornersOf(size: number): MazeCell[] {
  const last = size - 1;
  return [
    [0, 0],
    [0, last],
    [last, last],
    [last, 0],
  ];
}

function fixedTile(row: number, column: number, size: number): MazeTile {
  const corner = cornersOf(size).findIndex((cell) => isAt(cell, row, column));
  if (corner >= 0) return turnsOf("┌")[corner];
  const gaps = [row, size - 1 - column, size - 1 - row, column];
  const least = Math.min(...gaps);
  // On a diagonal two edges are as near. Taking the one that comes first clockwise makes all seats' corners alike.
  const edge = gaps.findIndex((gap, side) => gap === least && gaps[(side + 3) % 4] !== least);
  return edge < 0 ? "┼" : turnsOf("┬")[edge];
}

/** Of every 34 tiles, 15 are corners, 13 straights and 6 tees. Their order and their turns are random. */
function looseTiles(count: number, random: Random): MazeTile[] {
  const corners = Math.round((count * 15) / 34);
  const straights = Math.round((count * 13) / 34);
  const shapeAt = (place: number): MazeTile => (place < corners ? "└" : place < corners + straights ? "│" : "├");
  return random.shuffle(Array.from({ length: count }, (_, place) => random.pick(turnsOf(shapeAt(place)))));
}

export function dealTiles(size: number, random: Random): { tiles: MazeTile[]; spare: MazeTile } {
  const loose = looseTiles(size * size - ((size + 1) / 2) ** 2 + 1, random);
  let dealt = 0;
  const tiles = Array.from({ length: size * size }, (_, index) => {
    const [row, column] = cellAt(index, size);
    return (row | column) & 1 ? loose[dealt++] : fixedTile(row, column, size);
  });
  return { tiles, spare: loose[dealt] };
}

/** Any cell but the corners and those under pawns. Even the smallest board has one. */
export function drawObjective(size: number, pawns: readonly MazeCell[], random: Random): MazeCell {
  for (;;) {
    const [row, column] = cellAt(random.int(size * size), size);
    const isCorner = row % (size - 1) === 0 && column % (size - 1) === 0;
    if (!isCorner && !pawns.some((pawn) => isAt(pawn, row, column))) return [row, column];
  }
}
