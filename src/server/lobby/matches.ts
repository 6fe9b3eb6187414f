// Creates and lists matches.
import type { CreateMatch, MatchCreated, MatchPage, MatchQuery } from "../../protocol/messages.ts";
import { peersForChoice } from "../cluster/peers.ts";
import type { NodeContext } from "../context.ts";
import { refuse } from "../errors.ts";
import { type TrialDeps, trialSetup } from "../guard/trial-setup.ts";
import { bySeat, createRoom, matchInfo } from "../match/room.ts";
import type { Roster } from "../roster.ts";
import { insertMatch, readSeats } from "../store/queries.ts";
import type { NewMatch } from "../store/schema.ts";
import { hashToken, makeId, makeSecret } from "../tokens.ts";
import type { Quota } from "./quota.ts";

export type LobbyDeps = TrialDeps & Pick<NodeContext, "limits"> & { roster: Roster; quota: Quota };

type Settings = Pick<NewMatch, "game" | "game_version" | "seats" | "options" | "clock" | "private">;

export function newMatchRow(settings: Settings, hostToken: string): NewMatch {
  const now = Date.now();
  return {
    ...settings,
    id: makeId(),
    seed: makeSecret(),
    host_hash: hashToken(hostToken),
    status: "waiting",
    version: 0,
    revision: 0,
    created_at: now,
    started_at: null,
    changed_at: now,
    deadline: null,
    bot_node: null,
    rematch: null,
    outcome: null,
    report_at: null,
  };
}

export async function createMatch(deps: LobbyDeps, request: CreateMatch, address: string): Promise<MatchCreated> {
  const game = deps.roster.forNewMatch(request.game, await peersForChoice(deps));
  if (request.clock?.onTimeout === "game" && !game.onTimeout)
    refuse("bad-request", `body.clock.onTimeout: it cannot be "game", since ${game.id} has no onTimeout.`);
  const hostToken = makeSecret();
  const settings = {
    game: game.id,
    game_version: game.version,
    seats: request.seats ?? game.seats.min,
    options: JSON.stringify(request.options ?? {}),
    clock: request.clock ? JSON.stringify({ onTimeout: "resign", ...request.clock }) : null,
    private: request.private ? 1 : 0,
  };
  const fresh = newMatchRow(settings, hostToken);
  const row = await deps.quota.admit(address, async (creator) => {
    // A dry run, so that bad options are refused now and not when the last seat is taken.
    await trialSetup(deps, game, fresh);
    return deps.commits.writeShared((trx) => insertMatch(trx, { ...fresh, creator }, []));
  });
  deps.rooms.add(createRoom(game, row, []));
  return { id: row.id, hostToken };
}

export async function listMatches(
  deps: LobbyDeps,
  { status, game, limit = 20, after }: MatchQuery,
): Promise<MatchPage> {
  // A finished match needs no rules to be listed, so its game may be one that is not served.
  const finished = status === "over";
  if (game !== undefined && !finished) deps.roster.need(game);
  const [time, id] = after?.split("-") ?? [];
  return deps.db.read(async (db) => {
    const rows = await db
      .selectFrom("knockon_matches")
      .selectAll()
      .where("status", "in", status ? [status] : ["waiting", "playing"])
      .where("private", "=", 0)
      .$if(!finished, (query) => query.where(deps.roster.isServed).where("set_aside", "is", null))
      .$if(game !== undefined, (query) => query.where("game", "=", game as string))
      .$if(after !== undefined, (query) =>
        query.where((eb) => eb(eb.refTuple("created_at", "id"), "<", eb.tuple(Number(time), id))),
      )
      .orderBy("created_at", "desc")
      .orderBy("id", "desc")
      .limit(limit + 1)
      .execute();
    const page = rows.slice(0, limit);
    const ids = page.map((row) => row.id);
    const seats = ids.length > 0 ? await readSeats(db, ids) : [];
    const last = page[limit - 1];
    return {
      matches: page.map((row) => matchInfo(row, bySeat(row, seats))),
      next: rows.length > limit ? `${last.created_at}-${last.id}` : null,
    };
  });
}
