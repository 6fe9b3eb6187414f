import { type Game, KnockonError, unwrap } from "knockon";
import type { GameSource, Reloaded } from "../options.ts";
import { resolveGame } from "../roster.ts";
import type { Services } from "../services.ts";
import { readActions, readKeys, readSeats } from "../store/queries.ts";
import type { MatchRow } from "../store/schema.ts";
import { follow } from "./log.ts";
import { begin, deadlineOf, type Progress } from "./progress.ts";
import { updateIfUnchanged } from "./revise.ts";
import { Room } from "./room.ts";
import { needMatch } from "./rooms.ts";
import { isTellable } from "./rules.ts";
import { framesFor } from "./updates.ts";

/** See `ServerControls.reloadGame`. */
export async function reloadGame(services: Services, source: GameSource): Promise<Reloaded[]> {
  const { db, roster, rooms } = services;
  const served = await resolveGame(source);
  const { game } = served;
  const unfinished = await db.read((queries) =>
    queries
      .selectFrom("knockon_matches")
      .selectAll()
      .where("game", "=", game.id)
      .where("status", "!=", "over")
      .execute(),
  );
  // A dry run of them all, so that a slip which is saved for a moment cuts no log.
  const rows: MatchRow[] = [];
  for (const row of unfinished) if (await legalPart(services, game, row)) rows.push(row);
  roster.games.set(game.id, served);
  const reloaded: Reloaded[] = [];
  for (const row of rows) {
    // One that is not in memory may not load under the new rules until its log has been cut.
    const seats = await db.read((queries) => readSeats(queries, [row.id]));
    const room = rooms.all.get(row.id) ?? new Room(game, row, seats);
    reloaded.push(await room.queue(() => cut(services, room, game)));
  }
  return reloaded;
}

/** The match after the last action that the rules allow. Null if they refuse its seats or options. Throws if a rule does. */
async function legalPart({ db }: Services, game: Game, row: MatchRow): Promise<Progress | null> {
  const actions = await db.read((queries) => readActions(queries, row.id, 0, row.version));
  let progress: Progress | null = null;
  for (let next = begin(game, row); next.ok || !isTellable(next.error); ) {
    const move = unwrap(next);
    framesFor(game, progress, move, null, 0);
    progress = move.progress;
    if (progress.version === actions.length) break;
    next = follow(game, row, progress, actions[progress.version]);
  }
  return progress;
}

async function cut(services: Services, room: Room, game: Game): Promise<Reloaded> {
  const { db, schedule } = services;
  const { id } = room;
  const row = await needMatch(services, id);
  const progress = row.started_at === null ? null : await legalPart(services, game, row);
  const kept = progress?.version ?? 0;
  const outcome = progress?.match.outcome;
  const fields: Partial<MatchRow> = {
    game_version: game.version,
    version: kept,
    revision: row.revision + 1,
    deadline: progress && deadlineOf(progress),
    bot_node: schedule.botNodeFor(room, room.seats, progress),
    ...(outcome && services.endings.fieldsFor(outcome)),
  };
  const keys = await db.write(async (trx) => {
    if (!(await updateIfUnchanged(trx, row, fields))) return null;
    await trx
      .deleteFrom("knockon_actions")
      .where("match_serial", "=", row.serial)
      .where("version", ">", kept)
      .execute();
    await trx.deleteFrom("knockon_snapshots").where("match_id", "=", id).execute();
    return readKeys(trx, id, kept);
  });
  if (!keys) throw new KnockonError("stale", `Match ${id} changed during the reload, which needs the only node.`);
  schedule.forget(room);
  Object.assign(room, { game, progress, keys, row: { ...row, ...fields } });
  for (const viewer of room.viewers) viewer.restart();
  if (services.rooms.all.get(id) === room) schedule.settle(room);
  return { id, kept, dropped: row.version - kept };
}
