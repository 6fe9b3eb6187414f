// What an operator's commands ask of a database. They never create or migrate one: nodes may be running on it.

import { existsSync } from "node:fs";
import { KnockonError } from "knockon";
import { quote } from "../core/internal.ts";
import { openDatabase } from "./store/database.ts";
import type { Queries } from "./store/schema.ts";

/** How many matches one version of a game has. */
export interface VersionUse {
  readonly game: string;
  readonly version: number;
  readonly waiting: number;
  readonly playing: number;
  readonly over: number;
  /** The ids of those that are set aside because a rule looped or brought a node down. */
  readonly setAside: string[];
}

async function withDatabase<T>(name: string, work: (db: Queries, schema: number) => Promise<T>): Promise<T> {
  if (!name.includes("://") && !existsSync(name))
    throw new KnockonError("bad-database", `There is no database "${name}". Name the server's with --db.`);
  let reason = "";
  const remember = (failure: string): void => {
    reason = failure;
  };
  const db = await openDatabase(name, remember, { migrates: false });
  try {
    return await db.read(async (queries) => {
      const done = await queries.selectFrom("knockon_schema").select("version").execute();
      return work(queries, Math.max(...done.map(({ version }) => version)));
    });
  } catch {
    throw new KnockonError("bad-database", `The database cannot be used as a Knockon server's: ${reason}.`);
  } finally {
    await db.close();
  }
}

export function readVersions(name: string): Promise<VersionUse[]> {
  return withDatabase(name, async (db, schema) => {
    const matches = db.selectFrom("knockon_matches").select(["game", "game_version"]);
    const counts = await matches
      .select(({ fn }) =>
        (["waiting", "playing", "over"] as const).map((status) =>
          fn.countAll<number>().filterWhere("status", "=", status).as(status),
        ),
      )
      .groupBy(["game", "game_version"])
      .orderBy("game")
      .orderBy("game_version")
      .execute();
    const aside = schema < 2 ? [] : await matches.select("id").where("set_aside", "is not", null).execute();
    return counts.map(({ game, game_version: version, waiting, playing, over }) => {
      const setAside = aside.filter((row) => row.game === game && row.game_version === version).map(({ id }) => id);
      return { game, version, waiting, playing, over, setAside };
    });
  });
}

/** Lets the nodes run the rules of a match that was set aside again. */
export async function resumeMatch(name: string, id: string): Promise<void> {
  const resumed = await withDatabase(name, async (db, schema) => {
    if (schema < 2) return false;
    const standIn = db.deleteFrom("knockon_matches").where("id", "=", id).where("set_aside", "=", "setup");
    if ((await standIn.executeTakeFirstOrThrow()).numDeletedRows > 0n) return true;
    const { numUpdatedRows } = await db
      .updateTable("knockon_matches")
      .set({ set_aside: null, set_aside_at: null })
      .where("id", "=", id)
      .where("set_aside", "is not", null)
      .executeTakeFirstOrThrow();
    return numUpdatedRows > 0n;
  });
  if (!resumed)
    throw new KnockonError(
      "unknown-match",
      `No match ${quote(id)} is set aside. knockon versions lists those that are. One that gets wrong-version or bad-record needs no resuming: serve the rules that it was played by.`,
    );
}
