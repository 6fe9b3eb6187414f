import type { Seat } from "knockon";
import { Bitboard } from "./bitboard.ts";
import { cellAt, isAt, type MazeCell, type MazeState } from "./state.ts";
import { regionOf } from "./walk.ts";

// In points. An expected gain stays under half a point, so that scoring always beats waiting in a good place.
const CAN_SCORE_NEXT = 0.35;
const CAN_SCORE_LATER = 0.15;
const NEARNESS = 0.1;

/** How far a cell is from the objective as the rook moves. One on the spare may come in at any edge. */
function gapToObjective(size: number, objective: MazeCell | "spare", [row, column]: MazeCell): number {
  if (objective === "spare") return 2 + Math.min(row, column, size - 1 - row, size - 1 - column);
  return Math.abs(row - objective[0]) + Math.abs(column - objective[1]);
}

/** What each seat may expect beyond its score. */
function expectedGains(state: MazeState): number[] {
  const { size, pawns, mover, shifted } = state;
  const region = shifted ? regionOf(state, pawns[mover]).map((index) => cellAt(index, size)) : [];
  if (region.some(([row, column]) => isAt(state.objective, row, column)))
    return pawns.map((_, seat) => (seat === mover ? 1 : 0));

  const board = Bitboard.of(state);
  const next = shifted || state.shiftOnly ? (mover + 1) % pawns.length : mover;
  return pawns.map((pawn, seat) => {
    const from = board.cells();
    let near = 0;
    for (const cell of shifted && seat === mover ? region : [pawn]) {
      from[cell[0]] |= 1 << cell[1];
      near = Math.max(near, 1 - gapToObjective(size, state.objective, cell) / (2 * size));
    }
    // Others will have shifted before a later seat plays, so its way may be gone by then.
    const chance = seat === next ? CAN_SCORE_NEXT : CAN_SCORE_LATER;
    return NEARNESS * near + (board.canScore(from) ? chance : 0);
  });
}

/** All that `expectedGains` reads, apart from the tiles. */
function factsOf({ pawns, mover, shifted, shiftOnly, spare, forbidden, objective }: MazeState): unknown[] {
  const facts: unknown[] = [mover, shifted, shiftOnly, spare];
  facts.push(forbidden?.[0], forbidden?.[1], objective[0], objective[1]);
  for (const pawn of pawns) facts.push(pawn[0], pawn[1]);
  return facts;
}

const isSameList = (a: readonly unknown[], b: readonly unknown[]): boolean =>
  a.length === b.length && a.every((item, place) => item === b[place]);

/** A search evaluates each position for one seat after another, so the latest gains are kept. */
let latest = { facts: [] as unknown[], tiles: [] as unknown[], gains: [] as number[] };

function gainsOf(state: MazeState): readonly number[] {
  const facts = factsOf(state);
  if (!isSameList(facts, latest.facts) || !isSameList(state.tiles, latest.tiles)) {
    latest = { facts, tiles: state.tiles.slice(), gains: expectedGains(state) };
  }
  return latest.gains;
}

/** The lead in points over the best rival, counting who is one turn from the objective and who is near it. */
export function evaluate(state: MazeState, seat: Seat): number {
  const worth = gainsOf(state).map((gain, owner) => state.scores[owner] + gain);
  return worth[seat] - Math.max(0, ...worth.filter((_, owner) => owner !== seat));
}
