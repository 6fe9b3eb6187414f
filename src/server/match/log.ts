import { setImmediate as breathe } from "node:timers/promises";
import type { Game, Result } from "knockon";
import { refuse } from "../errors.ts";
import type { Services } from "../services.ts";
import { readActions } from "../store/queries.ts";
import type { ActionRow, MatchRow, Queries } from "../store/schema.ts";
import { begin, clockRuleOf, type Move, type Progress, proceed } from "./progress.ts";

export const SNAPSHOT_EVERY = 100;

/** Raise it when `Progress` or the engine's part of a match changes shape. Older snapshots are then passed over. */
const SNAPSHOT_FORMAT = 1;

/** A long replay lets other matches in this often. */
const SLICE_MS = 5;

export async function writeSnapshot(trx: Queries, id: string, progress: Progress): Promise<void> {
  const data = JSON.stringify(progress);
  const row = { match_id: id, version: progress.version, format: SNAPSHOT_FORMAT, data };
  await trx.insertInto("knockon_snapshots").values(row).execute();
}

async function readSnapshot({ db }: Services, id: string, atMost: number): Promise<Progress | null> {
  if (atMost < SNAPSHOT_EVERY) return null;
  const row = await db.read((queries) =>
    queries
      .selectFrom("knockon_snapshots")
      .select(["version", "data"])
      .where("match_id", "=", id)
      .where("version", "<=", atMost)
      .where("format", "=", SNAPSHOT_FORMAT)
      .orderBy("version", "desc")
      .limit(1)
      .executeTakeFirst(),
  );
  try {
    const progress: Progress | undefined = row && JSON.parse(row.data);
    return progress?.match && progress.version === row?.version ? progress : null;
  } catch {
    // The log is the truth, and can stand in for a damaged snapshot.
    return null;
  }
}

/** Plays one logged action again. */
export function follow(game: Game, match: MatchRow, before: Progress, row: ActionRow): Result<Move> {
  const damaged = (message: string): Result<Move> => ({ ok: false, error: { code: "bad-record", message } });
  if (row.version !== before.version + 1) return damaged("It is missing.");
  let action: { type: string };
  try {
    action = JSON.parse(row.action);
  } catch {
    return damaged("It is not JSON.");
  }
  return proceed(game, clockRuleOf(match), before, { ...row, action });
}

/** Called with each version as it is played again. Returning false stops the replay there. */
type Visit = (before: Progress | null, move: Move, row: ActionRow | null) => unknown;

/**
 * Plays the log again up to version `until`, from `from` or else from the best snapshot, and visits every version
 * above `after`.
 */
export async function replayLog(
  services: Services,
  game: Game,
  match: MatchRow,
  { from, after, until }: { from?: Progress | null; after: number; until: number },
  visit: Visit = () => {},
): Promise<Progress> {
  const need = (result: Result<Move>, version: number): Move =>
    result.ok ? result.value : damaged(services, match, version, result.error.message);
  let progress = from ?? (await readSnapshot(services, match.id, after));
  if (!progress) {
    const opening = need(begin(game, match), 0);
    progress = opening.progress;
    if (after < 0 && visit(null, opening, null) === false) return progress;
  }
  const { version } = progress;
  let sliceEnd = performance.now() + SLICE_MS;
  for (const row of await services.db.read((db) => readActions(db, match.id, version, until))) {
    const before = progress;
    const move = need(follow(game, match, before, row), before.version + 1);
    progress = move.progress;
    if (row.version > after && visit(before, move, row) === false) return progress;
    if (performance.now() < sliceEnd) continue;
    await breathe();
    sliceEnd = performance.now() + SLICE_MS;
  }
  return progress.version < until ? damaged(services, match, progress.version + 1, "It is missing.") : progress;
}

function damaged({ log }: Services, match: MatchRow, version: number, reason: string): never {
  log.error({ match: match.id, version, reason }, "a match's log does not replay");
  return refuse(
    "bad-record",
    `Version ${version} of this match does not replay: its log is damaged, or the rules of ${match.game} have changed without a new version.`,
  );
}
