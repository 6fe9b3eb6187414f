// Which versions of the games the other nodes serve. They differ while a deploy is under way.

import type { NodeContext } from "../context.ts";
import { refuse } from "../errors.ts";
import type { Roster, Versions } from "../roster.ts";
import type { MatchRow } from "../store/schema.ts";

/** A node that has been silent for this long counts as dead: others take over its bots, and ignore its sockets. */
export const DEAD_AFTER_MS = 4000;

export type PeerDeps = Pick<NodeContext, "db" | "nodeId"> & { roster: Roster };

/** An entry for each other live node. It is read afresh, so that a new version is in use as soon as all have it. */
async function readPeers({ db, nodeId }: PeerDeps): Promise<(Versions | null)[]> {
  if (!db.url) return [];
  const nodes = await db.read((queries) =>
    queries
      .selectFrom("knockon_nodes")
      .select("games")
      .where("id", "!=", nodeId)
      .where("seen_at", ">", Date.now() - DEAD_AFTER_MS)
      .execute(),
  );
  return nodes.map(({ games }) => (games === null ? null : JSON.parse(games)));
}

/** What `Roster.forNewMatch` needs. With one version of each game there is nothing to choose, and no query. */
export async function peersForChoice(deps: PeerDeps): Promise<(Versions | null)[]> {
  return Object.values(deps.roster.versions()).some((versions) => versions.length > 1) ? readPeers(deps) : [];
}

/** If this node lacks a match's rules and another has them, asks the client to try again, and so reach that one. */
export async function deferToPeer(deps: PeerDeps, { game, game_version }: MatchRow): Promise<void> {
  if (deps.roster.find(game, game_version)) return;
  const peers = await readPeers(deps);
  if (peers.some((peer) => peer && Object.hasOwn(peer, game) && peer[game].includes(game_version)))
    refuse("unavailable", `Version ${game_version} of ${game} is on another node. Try again.`);
}
