// Warns of live matches whose rules this node does not serve.
import type { NodeContext } from "../context.ts";
import type { Roster } from "../roster.ts";

/** Names each version of a game that has live matches and that this node lacks: a deploy may have left it out. */
export async function warnOfStranded(deps: Pick<NodeContext, "db" | "log"> & { roster: Roster }): Promise<void> {
  const stranded = await deps.db.read((queries) =>
    queries
      .selectFrom("knockon_matches")
      .select(({ fn }) => ["game", "game_version as gameVersion", fn.countAll<number>().as("matches")])
      .where("status", "in", ["waiting", "playing"])
      .where((eb) => eb.not(deps.roster.isServed(eb)))
      .groupBy(["game", "game_version"])
      .execute(),
  );
  for (const version of stranded)
    deps.log.warn(version, "live matches need a version that this node does not serve, and cannot go on without it");
}
