import type { Bitboard } from "./bitboard.ts";
import { TURNS } from "./tiles.ts";

/** A shift as search knows it: a numbered insertion, and the openings of the tile. */
export interface Push {
  readonly insertion: number;
  readonly tile: number;
}

/** Every legal shift. */
export function pushesOf({ insertions, barred, spare }: Bitboard): Push[] {
  const pushes: Push[] = [];
  for (let insertion = 0; insertion < insertions; insertion++)
    if (insertion !== barred) for (const tile of TURNS[spare]) pushes.push({ insertion, tile });
  return pushes;
}

/** Looks at the board as a shift would leave it. */
export function after<T>(board: Bitboard, { insertion, tile }: Push, look: () => T): T {
  const { spare, barred } = board;
  board.shift(insertion, tile);
  const seen = look();
  board.unshift(spare, barred);
  return seen;
}
