import type { MatchState } from "../../protocol/messages.ts";
import type { NodeContext } from "../context.ts";
import { isRefusal } from "../errors.ts";
import { readSeats } from "../store/queries.ts";
import { bySeat, matchInfo } from "./room.ts";
import { needMatch } from "./rooms.ts";

/**
 * What can be said of a finished match whose rules this node lacks: its seats and its result, and no view. `error` is
 * why the match did not load, and is thrown again in any other case.
 */
export async function archivedState(
  deps: Pick<NodeContext, "db">,
  id: string,
  tokenHash: string | null,
  error: unknown,
): Promise<MatchState> {
  if (!isRefusal(error, "wrong-version") && !isRefusal(error, "unknown-game")) throw error;
  const row = await needMatch(deps, id);
  if (row.status !== "over") throw error;
  const seats = await deps.db.read((db) => readSeats(db, [id]));
  const info = matchInfo(row, bySeat(row, seats));
  return {
    ...info,
    version: row.version,
    seat: seats.find(({ token_hash }) => tokenHash !== null && token_hash === tokenHash)?.seat ?? null,
    outcome: info.outcome ?? null,
    active: [],
    view: null,
    flow: null,
    legalActions: [],
    legalCount: 0,
    canUndo: false,
    presence: { seats: [], spectators: 0 },
  };
}
