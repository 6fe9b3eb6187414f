// Answers that change nothing: a match's state as one viewer may see it, and its record.

import { canUndo, type MatchRecord, type Seat, situationFor } from "knockon";
import { deadlinesFor } from "../../host/deadlines.ts";
import type { MatchState } from "../../protocol/messages.ts";
import type { NodeContext } from "../context.ts";
import { refuse } from "../errors.ts";
import type { RuleGuard } from "../guard/rule-guard.ts";
import { inSpareTime } from "../loop.ts";
import { readActions } from "../store/queries.ts";
import type { MatchRow } from "../store/schema.ts";
import type { Listings } from "./listings.ts";
import type { Past } from "./past.ts";
import { timeLeft } from "./position.ts";
import { matchInfo, type RoomSnapshot } from "./room.ts";

export type ReadDeps = Pick<NodeContext, "db" | "log" | "limits"> & {
  rules: RuleGuard;
  listings: Listings;
  past: Past;
};

type State = Omit<MatchState, "presence">;

export async function stateFor(deps: ReadDeps, room: RoomSnapshot, seat: Seat | null, listed = true): Promise<State> {
  const { game, position } = room;
  const known = { ...matchInfo(room.row, room.seats), seat, ...(await deps.listings.list(room, listed ? seat : null)) };
  if (!position) return { ...known, version: 0, active: [], view: null, flow: null, outcome: null, canUndo: false };
  const describe = (): State => {
    const { view, ...flow } = situationFor(game, position.match, seat);
    return {
      ...known,
      version: position.version,
      active: flow.active,
      view,
      flow,
      outcome: flow.outcome,
      canUndo: seat !== null && canUndo(game, position, seat),
      timeLeft: timeLeft(position, Date.now()),
      deadlines: deadlinesFor(game, position, seat, Date.now()),
    };
  };
  return inSpareTime(`state ${room.id} ${seat}`, () => deps.rules.run(room.id, describe));
}

/** It needs no rules, so it works for a match of any version of its game. */
export async function recordOf(deps: Pick<NodeContext, "db">, row: MatchRow): Promise<MatchRecord> {
  if (row.status !== "over")
    refuse("not-over", "The record holds every secret, so it is given once the match is over.");
  return recordSoFar(deps, row);
}

/** The record of any match. While that is live, it tells secrets that no player may know. */
export async function recordSoFar({ db }: Pick<NodeContext, "db">, row: MatchRow): Promise<MatchRecord> {
  const rows = await db.read((queries) => readActions(queries, row.id, 0, row.version));
  return {
    format: 1,
    game: row.game,
    version: row.game_version,
    seats: row.seats,
    seed: row.seed,
    options: JSON.parse(row.options),
    actions: rows.map(({ seat, action, fallback }) => ({ seat, ...JSON.parse(action), ...(fallback && { fallback }) })),
  };
}
