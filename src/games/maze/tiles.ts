/** A tile, drawn as the ways that lead out of it. */
export type MazeTile = "│" | "─" | "└" | "┌" | "┐" | "┘" | "├" | "┬" | "┤" | "┴" | "┼";

export const NORTH = 1;
export const EAST = 2;
export const SOUTH = 4;
export const WEST = 8;
export const CROSS = 15;

// Each tile stands at the sum of its openings.
const BY_OPENINGS = "   └ │┌├ ┘─┴┐┤┬┼";

export const TILES = [..."│─└┌┐┘├┬┤┴┼"] as readonly MazeTile[];

// Box-drawing characters differ in their low six bits, which makes a small table.
const OPENINGS = new Uint8Array(64);
for (const tile of TILES) OPENINGS[tile.charCodeAt(0) & 63] = BY_OPENINGS.indexOf(tile);

export function openingsOf(tile: MazeTile): number {
  return OPENINGS[tile.charCodeAt(0) & 63];
}

export function tileOf(openings: number): MazeTile {
  return BY_OPENINGS[openings] as MazeTile;
}

/** For each sum of openings, the different sums that turning gives, itself first and then clockwise. */
export const TURNS: readonly (readonly number[])[] = Array.from({ length: 16 }, (_, openings) => [
  ...new Set([0, 1, 2, 3].map((quarters) => ((openings * 17) >> (4 - quarters)) & 15)),
]);

const TURNED_TILES = TURNS.map((turns) => turns.map(tileOf));

export function turnsOf(tile: MazeTile): readonly MazeTile[] {
  return TURNED_TILES[openingsOf(tile)];
}
