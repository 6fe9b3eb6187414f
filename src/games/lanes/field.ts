// Queries on the pieces in play.

import type { Seat } from "knockon";
import { CARDS, type CardId } from "./cards.ts";
import { hasRoomIn, muster } from "./muster.ts";
import type { About, Drone, Field, Mine, Piece, State } from "./state.ts";

export const LANES = [0, 1, 2];

/** For each lane, those beside it. */
export const NEXT_TO = [[1], [0, 2], [1]];

export const opponentOf = (seat: Seat): Seat => 1 - seat;

/** For an id that `choices` has listed. */
export function getDrone(field: Field, id: string): Drone {
  for (const drone of field.drones) if (drone.id === id) return drone;
  throw new Error(`${id} is not in play.`);
}

export const hasRoom = (field: Field, seat: Seat, lane: number): boolean => hasRoomIn(muster(field.drones, seat), lane);

export function newPiece(state: State, card: CardId, owner: Seat): Pick<Piece, "id" | "owner" | "position"> {
  const position = ++state.pieces;
  return { id: `${card}-${position}`, owner, position };
}

/**
 * An event about a piece. A trigger fires once for each source in a cascade, so the piece is
 * the source too: a Turret must fire at each of three Gnats that one card launches.
 */
export function about<Type extends string>(
  type: Type,
  { id, owner, lane }: Drone | Mine,
): About & { type: Type; source: string } {
  return { type, seat: owner, subject: id, source: id, lane };
}

export const nameOf = (piece: Piece): string => CARDS[piece.card].name;

export const laneName = (lane: number): string => `the ${["left", "middle", "right"][lane]} lane`;
