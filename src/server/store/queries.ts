// The queries that several parts of the server share.
import type { CompiledQuery } from "kysely";
import type { ChatLine } from "../../protocol/messages.ts";
import type { ActionRow, MatchRow, NewMatch, Queries, SeatRow } from "./schema.ts";

/** How many lines of chat a newcomer gets. */
const LATEST_LINES = 100;

/** Every socket and most requests begin with this query, and building it takes longer than running it. */
const matchQueries = new WeakMap<Queries, CompiledQuery<MatchRow>>();

export async function readMatch(db: Queries, id: string): Promise<MatchRow | undefined> {
  const query = matchQueries.get(db) ?? db.selectFrom("knockon_matches").selectAll().where("id", "=", id).compile();
  matchQueries.set(db, query);
  return (await db.executeQuery<MatchRow>({ ...query, parameters: [id] })).rows[0];
}

export function readSeats(db: Queries, ids: readonly string[]): Promise<SeatRow[]> {
  return db.selectFrom("knockon_seats").selectAll().where("match_id", "in", ids).execute();
}

/** A log is found by the id, since the serial of a match that has been cleared may be given to another. */
const serialOf = (db: Queries, id: string) => db.selectFrom("knockon_matches").select("serial").where("id", "=", id);

/** The actions whose versions are above `after`, and `until` at most. */
export function readActions(db: Queries, id: string, after: number, until: number): Promise<ActionRow[]> {
  if (until <= after) return Promise.resolve([]);
  return db
    .selectFrom("knockon_actions")
    .selectAll()
    .where("match_serial", "=", serialOf(db, id))
    .where("version", ">", after)
    .where("version", "<=", until)
    .orderBy("version")
    .execute();
}

export async function readKeys(db: Queries, id: string, until: number): Promise<Map<string, number>> {
  const rows = await db
    .selectFrom("knockon_actions")
    .select(["key", "version"])
    .where("match_serial", "=", serialOf(db, id))
    .where("version", "<=", until)
    .where("key", "is not", null)
    .execute();
  return new Map(rows.map(({ key, version }) => [key as string, version]));
}

/** The latest lines whose ids are above `after`, oldest first. */
export async function readChat(db: Queries, id: string, after = 0): Promise<ChatLine[]> {
  const lines = await db
    .selectFrom("knockon_chat")
    .select(["id", "seat", "name", "text", "at"])
    .where("match_id", "=", id)
    .where("id", ">", after)
    .orderBy("id", "desc")
    .limit(LATEST_LINES)
    .execute();
  return lines.reverse();
}

export async function insertMatch(trx: Queries, row: NewMatch, seats: readonly SeatRow[]): Promise<MatchRow> {
  const { serial } = await trx.insertInto("knockon_matches").values(row).returning("serial").executeTakeFirstOrThrow();
  if (seats.length > 0) await trx.insertInto("knockon_seats").values(seats).execute();
  return { serial, ...row };
}
