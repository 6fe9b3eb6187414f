// A match's state as one viewer may see it.

import { canUndo, type Seat, situationFor } from "knockon";
import { deadlinesFor } from "../../host/deadlines.ts";
import type { MatchState } from "../../protocol/messages.ts";
import type { NodeContext } from "../context.ts";
import type { RuleGuard } from "../guard/rule-guard.ts";
import { inSpareTime } from "../loop.ts";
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
