// Rebuilds a match's positions by playing its logged actions again, starting from a snapshot where there is one.

import { setImmediate } from "node:timers/promises";
import type { Game, Result } from "knockon";
import type { NodeContext } from "../context.ts";
import { refuse } from "../errors.ts";
import { readActions } from "../store/queries.ts";
import type { ActionRow, MatchRow, Queries } from "../store/schema.ts";
import { clockRuleOf, firstPosition, nextPosition, type Position, type Transition } from "./position.ts";

export type LogDeps = Pick<NodeContext, "db" | "log">;

export const SNAPSHOT_EVERY = 100;

/** Raise it when `Position` or the engine's part of a match changes shape. Older snapshots are then ignored. */
const SNAPSHOT_FORMAT = 1;

/** A long replay yields to the event loop this often. */
const SLICE_MS = 5;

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
  return nextPosition(game, clockRuleOf(match), before, { ...row, action });
}

/** Called with each version as it is played again. Returning false stops the replay there. */
type Visit = (before: Position | null, transition: Transition, row: ActionRow | null) => unknown;

/**
 * Plays the log again up to version `until`, from `from` or else from the best snapshot, and visits every version
 * above `after`.
 */
export async function replayLog(
  deps: LogDeps,
  game: Game,
  match: MatchRow,
  { from, after, until }: { from?: Position | null; after: number; until: number },
  visit: Visit = () => {},
): Promise<Position> {
  const need = (result: Result<Transition>, version: number): Transition =>
    result.ok ? result.value : damaged(deps, match, version, result.error.message);
  let position = from ?? (await readSnapshot(deps, match.id, after));
  if (!position) {
    const opening = need(firstPosition(game, match), 0);
    position = opening.position;
    if (after < 0 && visit(null, opening, null) === false) return position;
  }
  const { version } = position;
  let sliceEnd = performance.now() + SLICE_MS;
  for (const row of await deps.db.read((db) => readActions(db, match.id, version, until))) {
    const before = position;
    const transition = need(replayAction(game, match, before, row), before.version + 1);
    position = transition.position;
    if (row.version > after && visit(before, transition, row) === false) return position;
    if (performance.now() < sliceEnd) continue;
    await setImmediate();
    sliceEnd = performance.now() + SLICE_MS;
  }
  return position.version < until ? damaged(deps, match, position.version + 1, "It is missing.") : position;
}

function damaged({ log }: LogDeps, match: MatchRow, version: number, reason: string): never {
  log.error({ match: match.id, version, reason }, "a match's log does not replay");
  return refuse(
    "bad-record",
    `Version ${version} of this match does not replay: its log is damaged, or the rules of ${match.game} have changed without a new version.`,
  );
}
