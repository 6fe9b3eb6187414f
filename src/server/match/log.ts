// Rebuilds a match's positions by playing its logged actions again, starting from a snapshot where there is one.

import { setImmediate } from "node:timers/promises";
import type { Game, Result } from "knockon";
import { equal } from "../../core/internal.ts";
import type { NodeContext } from "../context.ts";
import { refuse } from "../errors.ts";
import { type RuleGuard, SLICE_MS } from "../guard/rule-guard.ts";
import { logErrorOnce } from "../log-once.ts";
import { SPARE_SLICE_MS, spareTime } from "../loop.ts";
import { readActions } from "../store/queries.ts";
import type { ActionRow, MatchRow, Queries } from "../store/schema.ts";
import { checksumOf } from "./checksum.ts";
import { clockRuleOf, firstPosition, nextPosition, type Position, type Transition } from "./position.ts";

export type LogDeps = Pick<NodeContext, "db" | "log"> & { rules: RuleGuard };

export const SNAPSHOT_EVERY = 100;

/** Raise it when `Position` or the engine's part of a match changes shape. Older snapshots are then ignored. */
const SNAPSHOT_FORMAT = 2;

export async function writeSnapshot(trx: Queries, id: string, position: Position): Promise<void> {
  const data = JSON.stringify(position);
  const row = { match_id: id, version: position.version, format: SNAPSHOT_FORMAT, data };
  await trx.insertInto("knockon_snapshots").values(row).execute();
}

async function readSnapshot({ db }: LogDeps, id: string, atMost: number): Promise<Position | null> {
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
    const position: Position | undefined = row && JSON.parse(row.data);
    return position?.match && position.version === row?.version ? position : null;
  } catch {
    // A damaged snapshot is ignored: the log alone is enough.
    return null;
  }
}

/** Plays one logged action again. */
export function replayAction(game: Game, match: MatchRow, before: Position, row: ActionRow): Result<Transition> {
  const damaged = (message: string): Result<Transition> => ({ ok: false, error: { code: "bad-record", message } });
  if (row.version !== before.version + 1) return damaged("It is missing.");
  let action: { type: string };
  try {
    action = JSON.parse(row.action);
  } catch {
    return damaged("It is not JSON.");
  }
  return nextPosition(game, clockRuleOf(match), before, { ...row, action, trusted: true });
}

/** Called with each version as it is played again. Returning false stops the replay there. */
type Visit = (before: Position | null, transition: Transition, row: ActionRow | null) => unknown;

/**
 * Plays the log again up to version `until`, from `from` or else from the best snapshot, and visits every version
 * above `after`. It refuses if a version comes out otherwise than it did when it was played. With `spare`, it runs
 * only in the time that moves leave.
 */
export async function replayLog(
  deps: LogDeps,
  game: Game,
  match: MatchRow,
  { from, after, until, spare }: { from?: Position | null; after: number; until: number; spare?: boolean },
  visit: Visit = () => {},
): Promise<Position> {
  const check = (result: Result<Transition>, version: number, checksum: number | null | undefined): Transition => {
    if (!result.ok) return damaged(deps, match, version, result.error.message);
    const difference = differenceOf(result.value.position, checksum, match);
    return difference ? damaged(deps, match, version, difference) : result.value;
  };
  const start = from ?? (await readSnapshot(deps, match.id, after));
  const rows = await deps.db.read((db) => readActions(db, match.id, start?.version ?? 0, until));
  let position = start as Position;
  let next = 0;
  /** Plays for one slice of time, after which other matches get their turn. False if `visit` stopped it. */
  function playSlice(): boolean {
    const sliceEnd = performance.now() + (spare ? SPARE_SLICE_MS : SLICE_MS);
    if (!position) {
      const opening = check(firstPosition(game, match), 0, match.checksum);
      const more = after >= 0 || visit(null, opening, null) !== false;
      position = opening.position;
      if (!more) return false;
    }
    while (next < rows.length && performance.now() < sliceEnd) {
      const row = rows[next];
      const transition = check(replayAction(game, match, position, row), position.version + 1, row.checksum);
      const more = row.version <= after || visit(position, transition, row) !== false;
      position = transition.position;
      next++;
      if (!more) return false;
    }
    return true;
  }
  while (!position || next < rows.length) {
    if (spare) await spareTime();
    if (!deps.rules.run(match.id, playSlice)) return position;
    if (!spare && next < rows.length) await setImmediate();
  }
  return position.version < until ? damaged(deps, match, position.version + 1, "It is missing.") : position;
}

/** How a replayed position differs from what was stored of it. Schema 1 stored no checksums, only the outcome. */
function differenceOf({ version, match }: Position, checksum: number | null | undefined, row: MatchRow): string | null {
  if (typeof checksum === "number" && checksum !== checksumOf(match)) return "It leads to another state than it did.";
  if (version !== row.version || equal(JSON.parse(JSON.stringify(match.outcome)), JSON.parse(row.outcome ?? "null")))
    return null;
  return "It leads to another outcome than it did.";
}

function damaged({ log }: LogDeps, match: MatchRow, version: number, reason: string): never {
  logErrorOnce(
    log,
    { match: match.id, game: match.game, gameVersion: match.game_version, version, reason },
    "a match's log does not replay",
  );
  return refuse(
    "bad-record",
    `Version ${version} of this match does not replay: its log is damaged, or the rules of ${match.game} have changed without a new version. The match is left as it is, and goes on once the server has the rules that it was played by.`,
  );
}
