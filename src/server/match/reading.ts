import { canUndo, type MatchRecord, type Seat, type Step, situationFor, stepsFor } from "knockon";
import type { History, MatchState, StepsAnswer, Update } from "../../protocol/messages.ts";
import { refuse } from "../errors.ts";
import type { Services } from "../services.ts";
import { readActions } from "../store/queries.ts";
import type { MatchRow } from "../store/schema.ts";
import { replayLog } from "./log.ts";
import { type Progress, timeLeft } from "./progress.ts";
import { matchInfo, type Room } from "./room.ts";
import { guarded } from "./rules.ts";
import { updateFor } from "./updates.ts";

/** Whole steps repeat the view, so an answer is cut short once it has about this much JSON. */
const MAX_STEPS_BYTES = 8 * 2 ** 20;

/** A room as it was at one moment. Slow reading works on this, outside the queue, so that it holds up no player. */
export type Glimpse = Pick<Room, "id" | "game" | "row" | "seats" | "progress">;

export const glimpse = ({ id, game, row, seats, progress }: Room): Glimpse => ({
  id,
  game,
  row: { ...row },
  seats,
  progress,
});

export async function stateFor(
  services: Services,
  room: Glimpse,
  seat: Seat | null,
): Promise<Omit<MatchState, "presence">> {
  const { game, progress } = room;
  const known = { ...matchInfo(room.row, room.seats), seat, ...(await services.listings.list(room, seat)) };
  if (!progress) return { ...known, version: 0, active: [], view: null, flow: null, outcome: null, canUndo: false };
  return guarded(services, room.id, () => {
    const { view, ...flow } = situationFor(game, progress.match, seat);
    return {
      ...known,
      version: progress.version,
      active: flow.active,
      view,
      flow,
      outcome: flow.outcome,
      canUndo: seat !== null && canUndo(game, progress, seat),
      timeLeft: timeLeft(progress, Date.now()),
    };
  });
}

function lastOfPage({ limits }: Services, { version }: Progress, since: number): number {
  if (since > version) refuse("stale", `The match is at version ${version}, and has not reached ${since}.`);
  return Math.min(version, since + limits.maxHistory);
}

/** The steps that a viewer saw, or would have seen, after version `since`. */
export async function stepsSince(
  services: Services,
  { game, row, progress }: Glimpse,
  seat: Seat | null,
  since: number,
  until?: number,
): Promise<StepsAnswer> {
  if (!progress) return { version: 0, steps: [] };
  const last = until ?? lastOfPage(services, progress, since);
  const steps: Step[] = [];
  let bytes = 0;
  const { version } = await replayLog(services, game, row, { after: since, until: last }, (_, move) => {
    const seen = guarded(services, row.id, () => stepsFor(game, move.steps, seat));
    for (const step of seen) steps.push(step);
    bytes += JSON.stringify(seen).length;
    return bytes < MAX_STEPS_BYTES;
  });
  return version < (until ?? progress.version) ? { version, steps, more: true } : { version, steps };
}

/** The same as patches, with the situation that they begin from. */
export async function historySince(
  services: Services,
  room: Glimpse,
  seat: Seat | null,
  since: number,
): Promise<History> {
  const { game, row, progress } = room;
  if (!progress) return { since: -1, situation: null, updates: [] };
  const until = lastOfPage(services, progress, since);
  const updates: Update[] = [];
  let first: Progress | null = progress;
  if (since < until) {
    await replayLog(services, game, row, { after: since, until }, (before, move, action) => {
      if (updates.length === 0) first = before;
      updates.push(guarded(services, row.id, () => updateFor(game, before, move, seat, action?.fallback ?? null)));
    });
  }
  const situation = guarded(services, row.id, () => first && situationFor(game, first.match, seat));
  return until < progress.version ? { since, situation, updates, more: true } : { since, situation, updates };
}

/** It needs no rules, so it works for a match of any version of its game. */
export async function recordOf({ db }: Services, row: MatchRow): Promise<MatchRecord> {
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
    actions: rows.map(({ seat, action }) => ({ seat, ...JSON.parse(action) })),
  };
}
