// Where a pawn can walk, by breadth-first search over the tiles.

import { cellAt, MAX_SIZE, type MazeCell, type MazeState } from "./state.ts";
import { EAST, NORTH, openingsOf, SOUTH, WEST } from "./tiles.ts";

const UNSEEN = -1;

// Scratch space, which each search leaves as it found it. A region is mostly a few cells of a large board.
const cameFrom = new Int16Array(MAX_SIZE * MAX_SIZE).fill(UNSEEN);

/** The indexes of the cells connected to `from`, nearest first. It leaves its trail in `cameFrom`. */
function search({ size, tiles }: MazeState, from: MazeCell): number[] {
  const found = [from[0] * size + from[1]];
  cameFrom[found[0]] = found[0];
  for (let i = 0; i < found.length; i++) {
    const here = found[i];
    const open = openingsOf(tiles[here]);
    const column = here % size;
    if (open & NORTH && here >= size) enter(tiles, found, here - size, SOUTH, here);
    if (open & EAST && column < size - 1) enter(tiles, found, here + 1, WEST, here);
    if (open & SOUTH && here + size < tiles.length) enter(tiles, found, here + size, NORTH, here);
    if (open & WEST && column > 0) enter(tiles, found, here - 1, EAST, here);
  }
  return found;
}

function enter(tiles: MazeState["tiles"], found: number[], next: number, door: number, here: number): void {
  if (cameFrom[next] !== UNSEEN || !(openingsOf(tiles[next]) & door)) return;
  cameFrom[next] = here;
  found.push(next);
}

function clearTrail(found: readonly number[]): void {
  for (const index of found) cameFrom[index] = UNSEEN;
}

/** The indexes of the cells connected to `from`, itself first. */
export function regionOf(state: MazeState, from: MazeCell): number[] {
  const found = search(state, from);
  clearTrail(found);
  return found;
}

/** A shortest way between two connected cells, with both its ends. */
export function pathBetween(state: MazeState, from: MazeCell, to: MazeCell): MazeCell[] {
  const found = search(state, from);
  const path: MazeCell[] = [];
  for (let index = to[0] * state.size + to[1]; index !== UNSEEN; index = cameFrom[index]) {
    path.push(cellAt(index, state.size));
    if (index === found[0]) break;
  }
  clearTrail(found);
  return path.reverse();
}
