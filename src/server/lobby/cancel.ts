import { Refusal, refuse } from "../errors.ts";
import { updateIfUnchanged } from "../match/revise.ts";
import type { Room } from "../match/room.ts";
import { CONFLICT } from "../match/rooms.ts";
import type { LobbyDeps } from "./matches.ts";

/** Deletes a match that has not begun, and closes its sockets. Other nodes find it gone when they next look. */
export function cancelMatch({ commits, rooms }: LobbyDeps, room: Room, tokenHash: string | null): Promise<void> {
  return rooms.change(room, async () => {
    const { id, row } = room;
    if (room.seatOf(tokenHash) !== null) refuse("forbidden", "Cancelling a match needs the host's token.");
    if (row.status !== "waiting") refuse("already-started", "Play has begun, so the match cannot be cancelled.");
    const deleted = await commits.writeShared(async (trx) => {
      if (!(await updateIfUnchanged(trx, row, { revision: row.revision + 1 }))) return false;
      await trx.deleteFrom("knockon_matches").where("id", "=", id).execute();
      for (const table of ["knockon_seats", "knockon_chat"] as const)
        await trx.deleteFrom(table).where("match_id", "=", id).execute();
      return true;
    });
    if (!deleted) return CONFLICT;
    return rooms.drop(room, new Refusal("unknown-match", "The host has cancelled the match."));
  });
}
