import { type Game, KnockonError, unwrap } from "knockon";
import type { GameSource, Reloaded } from "../options.ts";
import { type Roster, resolveGame } from "../roster.ts";
import { readActions, readKeys, readSeats } from "../store/queries.ts";
import type { MatchRow } from "../store/schema.ts";
import { replayAction } from "./log.ts";
import { deadlineOf, firstPosition, type Position } from "./position.ts";
import { updateIfUnchanged, type WriteDeps } from "./revise.ts";
import { createRoom, type Room } from "./room.ts";
import { needMatch } from "./rooms.ts";
import { isBadRequest } from "./rule-guard.ts";
import { framesFor } from "./updates.ts";

type Deps = Pick<WriteDeps, "nodeId" | "db" | "rooms" | "endings"> & { roster: Roster };

/** See `ServerControls.reloadGame`. */
export async function reloadGame(deps: Deps, source: GameSource): Promise<Reloaded[]> {
  const { db, roster, rooms } = deps;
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
  // A dry run of them all, so that a rule which throws shortens no log.
  const rows: MatchRow[] = [];
  for (const row of unfinished) if (await legalPart(deps, game, row)) rows.push(row);
  roster.games.set(game.id, served);
  const reloaded: Reloaded[] = [];
  for (const row of rows) {
    // One that is not in memory may not load under the new rules until its log has been cut.
    const seats = await db.read((queries) => readSeats(queries, [row.id]));
    const room = rooms.all.get(row.id) ?? createRoom(game, row, seats);
    reloaded.push(await room.queue(() => truncateLog(deps, room, game)));
  }
  return reloaded;
}

/**
 * The position after the last action that the rules allow. Null if they refuse its seats or options. Throws if a rule
 * does. The app does the like for a local match's record; this one also runs the clocks, and every viewer's view.
 */
async function legalPart({ db }: Deps, game: Game, row: MatchRow): Promise<Position | null> {
  const actions = await db.read((queries) => readActions(queries, row.id, 0, row.version));
  let position: Position | null = null;
  for (let next = firstPosition(game, row); next.ok || !isBadRequest(next.error); ) {
    const transition = unwrap(next);
    framesFor(game, position, transition, null, 0);
    position = transition.position;
    if (position.version === actions.length) break;
    next = replayAction(game, row, position, actions[position.version]);
  }
  return position;
}

async function truncateLog(deps: Deps, room: Room, game: Game): Promise<Reloaded> {
  const { db, rooms } = deps;
  const { id } = room;
  const row = await needMatch(deps, id);
  const position = row.started_at === null ? null : await legalPart(deps, game, row);
  const kept = position?.version ?? 0;
  const outcome = position?.match.outcome;
  const fields: Partial<MatchRow> = {
    game_version: game.version,
    version: kept,
    revision: row.revision + 1,
    deadline: position && deadlineOf(position),
    bot_node: room.botNodeAt(position, deps.nodeId),
    ...(outcome && deps.endings.fieldsFor(outcome)),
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
  rooms.emit("discarded", room);
  room.reset(game, { ...row, ...fields }, position, keys);
  if (rooms.all.get(id) === room) rooms.emit("changed", room);
  return { id, kept, dropped: row.version - kept };
}
