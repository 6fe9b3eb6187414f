import type { Services } from "../services.ts";
import type { MatchRow, NewMatch, Queries, SeatRow } from "../store/schema.ts";
import { begin, deadlineOf, type Move } from "./progress.ts";
import type { Room } from "./room.ts";
import { accepted, guarded } from "./rules.ts";
import { framesFor } from "./updates.ts";

/** A change to a match that is not an action. */
export interface Revision {
  /** A seat and its new holder, or undefined to free it. */
  readonly seat?: readonly [seat: number, holder: SeatRow | undefined];
  readonly fields?: Partial<MatchRow>;
  readonly also?: (trx: Queries) => Promise<unknown>;
}

/** The setup, with its message for each viewer. Refuses if the options are bad or a rule throws. */
export function opening(services: Services, game: Room["game"], row: NewMatch): Move & { frames: string[] } {
  const move = accepted(services, row.id, begin(game, row));
  return { ...move, frames: guarded(services, row.id, () => framesFor(game, null, move, null, row.started_at ?? 0)) };
}

/** Writes to a match's row, if it is still as `seen`. */
export async function updateIfUnchanged(trx: Queries, seen: MatchRow, fields: Partial<MatchRow>): Promise<boolean> {
  const { numUpdatedRows } = await trx
    .updateTable("knockon_matches")
    .set(fields)
    .where("id", "=", seen.id)
    .where("version", "=", seen.version)
    .where("revision", "=", seen.revision)
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0n;
}

/** Commits a revision, and starts play if it fills the seats. False if the match has changed elsewhere. */
export async function revise(services: Services, room: Room, revision: Revision): Promise<boolean> {
  const { id, row } = room;
  const seats = revision.seat ? room.seats.with(...revision.seat) : room.seats;
  const now = Date.now();
  const fields: Partial<MatchRow> = { revision: row.revision + 1, changed_at: now };
  const starts = row.status === "waiting" && seats.every((seat) => seat?.token_hash ?? seat?.bot);
  const first = starts ? opening(services, room.game, { ...row, started_at: now }) : null;
  const outcome = first?.progress.match.outcome;
  if (first) Object.assign(fields, { status: "playing", started_at: now, deadline: deadlineOf(first.progress) });
  if (outcome) Object.assign(fields, services.endings.fieldsFor(outcome));
  fields.bot_node = services.schedule.botNodeFor(room, seats, first?.progress ?? room.progress);
  Object.assign(fields, revision.fields);

  const won = await services.db.writeShared(async (trx) => {
    if (!(await updateIfUnchanged(trx, row, fields))) return false;
    if (revision.seat) {
      const [seat, holder] = revision.seat;
      if (room.seats[seat])
        await trx.deleteFrom("knockon_seats").where("match_id", "=", id).where("seat", "=", seat).execute();
      if (holder) await trx.insertInto("knockon_seats").values(holder).execute();
    }
    await revision.also?.(trx);
    return true;
  });
  if (!won) return false;

  room.row = { ...row, ...fields };
  room.setSeats(seats);
  if (first) room.publish(first.progress, first.frames);
  if (revision.seat || fields.rematch) room.broadcast({ type: "match", match: room.info() });
  if (outcome) services.endings.announce(id);
  return true;
}
