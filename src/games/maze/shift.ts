import type { Random, Seat } from "knockon";
import { cellOfInsertion, countInsertions, insertionAt, NO_INSERTION } from "./insertions.ts";
import type { MazeCell, MazeEvent, MazeShift, MazeState } from "./state.ts";
import { turnsOf } from "./tiles.ts";

/** The cells at which the spare may go in. */
export function openInsertions({ size, forbidden }: MazeState): MazeCell[] {
  const barred = insertionAt(forbidden, size);
  const cells: MazeCell[] = [];
  for (let insertion = 0; insertion < countInsertions(size); insertion++)
    if (insertion !== barred) cells.push(cellOfInsertion(insertion, size));
  return cells;
}

export function pickShift({ size, spare, forbidden }: MazeState, random: Random): MazeShift {
  const barred = insertionAt(forbidden, size);
  const turns = turnsOf(spare);
  const count = countInsertions(size);
  const drawn = random.int((barred === NO_INSERTION ? count : count - 1) * turns.length);
  const insertion = (barred + 1 + Math.floor(drawn / turns.length)) % count;
  return { insert: cellOfInsertion(insertion, size), tile: turns[drawn % turns.length] };
}

export function describeShift(size: number, insert: MazeCell): string {
  const insertion = insertionAt(insert, size);
  const line = insertion & 2 ? `row ${insert[0] + 1}` : `column ${insert[1] + 1}`;
  return `Push ${line} ${["down", "up", "right", "left"][insertion & 3]}`;
}

/** Pushes the spare in, and says what happened. */
export function applyShift(state: MazeState, { insert, tile }: MazeShift, seat: Seat): MazeEvent {
  const { size, tiles, pawns, objective } = state;
  const insertion = insertionAt(insert, size);
  const drop = cellOfInsertion(insertion ^ 1, size);
  const along = insertion & 2 ? 1 : 0;
  const step = insertion & 1 ? -1 : 1;

  let carried = tile;
  const stride = along === 1 ? step : step * size;
  for (let i = 0, index = insert[0] * size + insert[1]; i < size; i++, index += stride) {
    const next = tiles[index];
    tiles[index] = carried;
    carried = next;
  }
  state.spare = carried;
  state.forbidden = drop;

  /** Moves a piece with its tile. True if it fell off, in which case it is now on the inserted tile. */
  const ride = (piece: MazeCell): boolean => {
    if (piece[1 - along] !== insert[1 - along]) return false;
    const falls = piece[along] === drop[along];
    piece[along] = falls ? insert[along] : piece[along] + step;
    return falls;
  };
  const wrapped: Seat[] = [];
  for (let owner = 0; owner < pawns.length; owner++) if (ride(pawns[owner])) wrapped.push(owner);
  if (objective === "spare") state.objective = [insert[0], insert[1]];
  else if (ride(objective)) state.objective = "spare";
  return { type: "shifted", seat, insert, drop, tile, spare: carried, wrapped };
}
