// For `--watch`: replaces a game's rules, and cuts each unfinished match's log at the first action that they refuse.
import { type Game, KnockonError, unwrap } from "knockon";
import { withTimeLimit } from "../../node/time-limit.ts";
import type { NodeContext } from "../context.ts";
import { isBadRequest } from "../guard/rule-guard.ts";
import type { GameSource, Reloaded } from "../options.ts";
import { type Roster, resolveGame } from "../roster.ts";
import { readActions, readKeys, readSeats } from "../store/queries.ts";
import type { MatchRow, Queries } from "../store/schema.ts";
import { replayAction } from "./log.ts";
import { deadlineOf, firstPosition, type Position } from "./position.ts";
import { updateIfUnchanged, type WriteDeps } from "./revise.ts";
import { createRoom, type Room } from "./room.ts";
import { needMatch } from "./rooms.ts";
import { framesFor } from "./updates.ts";

type Deps = Pick<WriteDeps, "nodeId" | "db" | "rooms" | "endings" | "rules"> &
  Pick<NodeContext, "limits"> & { roster: Roster };

/** See `ServerControls.reloadGame`. */
export async function reloadGame(deps: Deps, source: GameSource): Promise<Reloaded[]> {
  const { db, roster, rooms } = deps;
  const served = await resolveGame(source);
  const { game } = served;
  const versions = roster.all.filter((other) => other.game.id === game.id);
  const replaced = roster.find(game.id, game.version) ?? versions[0];
  const untouched = versions.filter((other) => other !== replaced).map((other) => other.game.version);
  const matches = (queries: Queries) =>
    queries
      .selectFrom("knockon_matches")
      .where("game", "=", game.id)
      .$if(untouched.length > 0, (query) => query.where("game_version", "not in", untouched));
  const unfinished = await db.read((queries) => matches(queries).selectAll().where("status", "!=", "over").execute());
  // A dry run of them all, so that a rule which throws or loops shortens no log.
  const rows: MatchRow[] = [];
  for (const row of unfinished) if (await legalPart(deps, game, row)) rows.push(row);
  // These rules are meant to differ, so what the old ones gave is no longer held against them.
  const finished = await db.write(async (trx) => {
    const serials = matches(trx).select("serial").where("status", "!=", "over");
    await trx.updateTable("knockon_matches").set({ checksum: null }).where("serial", "in", serials).execute();
    await trx.updateTable("knockon_actions").set({ checksum: null }).where("match_serial", "in", serials).execute();
    return matches(trx).select(["id", "game_version"]).where("status", "=", "over").execute();
  });
  /** A finished match keeps the rules that it ended under. */
  const leaveAlone = ({ id, game_version }: Pick<MatchRow, "id" | "game_version">): void => {
    if (replaced?.game.version === game_version && !roster.replacedRules.has(id))
      roster.replacedRules.set(id, replaced);
  };
  finished.forEach(leaveAlone);
  roster.add(served, replaced);
  deps.rules.forget();
  const reloaded: Reloaded[] = [];
  for (const row of rows) {
    // One that is not in memory may not load under the new rules until its log has been cut.
    const seats = await db.read((queries) => readSeats(queries, [row.id]));
    const room = rooms.all.get(row.id) ?? createRoom(game, row, seats);
    await room.queue(async () => {
      // It may have ended since the dry run.
      const now = await needMatch(deps, row.id);
      if (now.status === "over") leaveAlone(now);
      else reloaded.push(await truncateLog(deps, room, now, game));
    });
  }
  return reloaded;
}

/**
 * The position after the last action that the rules allow. Null if they refuse its seats or options. Throws if a rule
 * does. The app does the like for a local match's record; this one also runs the clocks, and every viewer's view.
 */
async function legalPart({ db, limits }: Deps, game: Game, row: MatchRow): Promise<Position | null> {
  const actions = await db.read((queries) => readActions(queries, row.id, 0, row.version));
  let position: Position | null = null;
  const step = (before: Position | null): Position | null => {
    const next = before ? replayAction(game, row, before, actions[before.version]) : firstPosition(game, row);
    if (!next.ok && isBadRequest(next.error)) return null;
    framesFor(game, before, unwrap(next), 0, { maxBytes: limits.maxAnswerBytes });
    return unwrap(next).position;
  };
  while (position?.version !== actions.length) {
    const next: Position | null = withTimeLimit(limits.maxRuleMs, () => step(position));
    if (!next) break;
    position = next;
  }
  return position;
}

async function truncateLog(deps: Deps, room: Room, row: MatchRow, game: Game): Promise<Reloaded> {
  const { db, rooms } = deps;
  const { id } = room;
  const position = row.started_at === null ? null : await legalPart(deps, game, row);
  const kept = position?.version ?? 0;
  const outcome = position?.match.outcome;
  const fields: Partial<MatchRow> = {
    game_version: game.version,
    version: kept,
    set_aside: null,
    set_aside_at: null,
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
