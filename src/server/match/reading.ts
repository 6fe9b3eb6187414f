// Answers that change nothing: a match's state, its past and its record, each as one viewer may see it.

import { canUndo, type MatchRecord, type Seat, type Step, situationFor, stepsFor } from "knockon";
import { deadlinesFor } from "../../host/deadlines.ts";
import type { History, MatchState, PackedUpdate, StepsAnswer } from "../../protocol/messages.ts";
import type { NodeContext } from "../context.ts";
import { refuse } from "../errors.ts";
import type { RuleGuard } from "../guard/rule-guard.ts";
import { readActions } from "../store/queries.ts";
import type { MatchRow } from "../store/schema.ts";
import type { Listings } from "./listings.ts";
import { replayLog } from "./log.ts";
import { type Position, timeLeft } from "./position.ts";
import { matchInfo, type RoomSnapshot } from "./room.ts";
import { updateFor } from "./updates.ts";

/** Whole steps repeat the view, so an answer is cut short once it has about this much JSON. */
const MAX_STEPS_BYTES = 8 * 2 ** 20;

export type ReadDeps = Pick<NodeContext, "db" | "log" | "limits"> & { rules: RuleGuard; listings: Listings };

type State = Omit<MatchState, "presence">;

export async function stateFor(deps: ReadDeps, room: RoomSnapshot, seat: Seat | null, listed = true): Promise<State> {
  const { game, position } = room;
  const known = { ...matchInfo(room.row, room.seats), seat, ...(await deps.listings.list(room, listed ? seat : null)) };
  if (!position) return { ...known, version: 0, active: [], view: null, flow: null, outcome: null, canUndo: false };
  return deps.rules.run(room.id, () => {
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
  });
}

function lastOfPage({ limits }: ReadDeps, { version }: Position, since: number): number {
  if (since > version) refuse("stale", `The match is at version ${version}, and has not reached ${since}.`);
  return Math.min(version, since + limits.maxHistory);
}

/** The steps that a viewer saw, or would have seen, after version `since`. */
export async function stepsSince(
  deps: ReadDeps,
  { game, row, position }: RoomSnapshot,
  seat: Seat | null,
  since: number,
  until?: number,
): Promise<StepsAnswer> {
  if (!position) return { version: 0, steps: [] };
  const last = until ?? lastOfPage(deps, position, since);
  const steps: Step[] = [];
  let bytes = 0;
  const { version } = await replayLog(deps, game, row, { after: since, until: last }, (_, transition) => {
    const seen = deps.rules.run(row.id, () => stepsFor(game, transition.steps, seat));
    for (const step of seen) steps.push(step);
    bytes += JSON.stringify(seen).length;
    return bytes < MAX_STEPS_BYTES;
  });
  return version < (until ?? position.version) ? { version, steps, more: true } : { version, steps };
}

/** The same as patches, with the situation that they begin from. */
export async function historySince(
  deps: ReadDeps,
  room: RoomSnapshot,
  seat: Seat | null,
  since: number,
): Promise<History> {
  const { game, row, position } = room;
  if (!position) return { since: -1, situation: null, updates: [] };
  const until = lastOfPage(deps, position, since);
  const updates: PackedUpdate[] = [];
  let first: Position | null = position;
  if (since < until) {
    await replayLog(deps, game, row, { after: since, until }, (before, transition, action) => {
      if (updates.length === 0) first = before;
      updates.push(deps.rules.run(row.id, () => updateFor(game, before, transition, seat, action?.fallback ?? null)));
    });
  }
  const situation = deps.rules.run(row.id, () => first && situationFor(game, first.match, seat));
  return until < position.version ? { since, situation, updates, more: true } : { since, situation, updates };
}

/** It needs no rules, so it works for a match of any version of its game. */
export async function recordOf({ db }: Pick<NodeContext, "db">, row: MatchRow): Promise<MatchRecord> {
  if (row.status !== "over")
    refuse("not-over", "The record holds every secret, so it is given once the match is over.");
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
