// Commits a revision: any change to a match that is not an action, such as a seat or a line of chat.
import type { NodeContext } from "../context.ts";
import type { RuleGuard } from "../guard/rule-guard.ts";
import type { EndReporter } from "../jobs/endings.ts";
import type { Commits } from "../store/commits.ts";
import type { MatchRow, NewMatch, Queries, SeatRow } from "../store/schema.ts";
import { checksumOf } from "./checksum.ts";
import { deadlineOf, firstPosition, type Transition } from "./position.ts";
import type { Room } from "./room.ts";
import { CONFLICT, type Rooms } from "./rooms.ts";
import { framesFor } from "./updates.ts";

/** What it takes to change a match, by an action or by a revision. */
export interface WriteDeps extends Pick<NodeContext, "nodeId" | "db" | "metrics" | "limits"> {
  readonly rooms: Rooms;
  readonly rules: RuleGuard;
  readonly commits: Commits;
  readonly endings: EndReporter;
}

/** A change to a match that is not an action. */
export interface Revision {
  /** A seat and its new holder, or undefined to free it. */
  readonly seat?: readonly [seat: number, holder: SeatRow | undefined];
  readonly fields?: Partial<MatchRow>;
  /** More writes for the same transaction. */
  readonly also?: (trx: Queries) => Promise<unknown>;
}

/** Runs the game's setup, and makes its message for each viewer. Refuses if the options are bad or a rule throws. */
export function setUp(
  { rules, limits }: Pick<WriteDeps, "rules" | "limits">,
  game: Room["game"],
  row: NewMatch,
): Transition & { frames: string[] } {
  const work = (): Transition & { frames: string[] } => {
    const transition = rules.unwrap(row.id, firstPosition(game, row));
    const options = { maxBytes: limits.maxAnswerBytes, checked: true };
    return { ...transition, frames: framesFor(game, null, transition, row.started_at ?? 0, options) };
  };
  return rules.run(row.id, work, () => JSON.stringify([game.id, game.version, row.seats, row.options]));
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
export async function revise(deps: WriteDeps, room: Room, revision: Revision): Promise<boolean> {
  const { id, row } = room;
  const seats = revision.seat ? room.seats.with(...revision.seat) : room.seats;
  const now = Date.now();
  const fields: Partial<MatchRow> = { revision: row.revision + 1, changed_at: now };
  const starts = row.status === "waiting" && seats.every((seat) => seat?.token_hash ?? seat?.bot);
  const first = starts ? setUp(deps, room.game, { ...row, started_at: now }) : null;
  const outcome = first?.position.match.outcome;
  if (first) Object.assign(fields, { status: "playing", started_at: now, deadline: deadlineOf(first.position) });
  if (first) fields.checksum = checksumOf(first.position.match);
  if (outcome) Object.assign(fields, deps.endings.fieldsFor(outcome));
  fields.bot_node = room.botNodeAt(first?.position ?? room.position, deps.nodeId, seats);
  Object.assign(fields, revision.fields);

  const won = await deps.commits.writeShared(async (trx) => {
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

  room.updateRow(fields);
  room.setSeats(seats);
  if (first) room.publish(first.position, first.frames);
  if (revision.seat || fields.rematch) room.broadcast({ type: "match", match: room.info() });
  if (outcome) deps.endings.announce(id);
  return true;
}

/** Makes this node the one that acts for a match's bots and clocks, unless another has taken it from `holder` first. */
export function claim(deps: WriteDeps, room: Room, holder: string | null): Promise<unknown> {
  return deps.rooms.change(room, async () => {
    if (room.row.bot_node !== holder || room.row.status === "over") return true;
    return (await revise(deps, room, { fields: { bot_node: deps.nodeId } })) || CONFLICT;
  });
}
