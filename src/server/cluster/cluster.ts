// Keeps the nodes that share a PostgreSQL in step. Each writes a heartbeat, notifies the others of the matches that it
// has changed (a "hint"), and polls for the changes whose hints were lost.
import { EventEmitter } from "node:events";
import type { NodeContext } from "../context.ts";
import { logFailure } from "../errors.ts";
import type { Room } from "../match/room.ts";
import type { Rooms } from "../match/rooms.ts";
import type { Hints } from "../store/postgres.ts";
import { DEAD_AFTER_MS, type PeerDeps } from "./peers.ts";

const DELETE_AFTER_MS = 3_600_000;

/** The ids in one hint, which keeps it under PostgreSQL's limit, and in one query. */
const IDS_PER_CHUNK = 200;

type Deps = PeerDeps & Pick<NodeContext, "log" | "closing"> & { rooms: Rooms };

type Subject = "match" | "presence";

export function* inChunks<T>(items: readonly T[]): Generator<T[]> {
  for (let first = 0; first < items.length; first += IDS_PER_CHUNK) yield items.slice(first, first + IDS_PER_CHUNK);
}

/**
 * What nodes that share a PostgreSQL know of each other: who is alive, and which matches have changed. It emits
 * "presence" when a room's viewers on other nodes may have changed.
 */
export class Cluster extends EventEmitter<{ presence: [Room] }> {
  /** The other nodes that are alive. */
  others: readonly string[] = [];
  private readonly deps: Deps;
  private readonly hints: Hints;
  private readonly unsent = { match: new Set<string>(), presence: new Set<string>() };
  private sending: Promise<void> | null = null;

  /** Null on SQLite, which has one node. */
  static async join(deps: Deps): Promise<Cluster | null> {
    return deps.db.url ? new Cluster(deps, deps.db.url, (await import("../store/postgres.ts")).Hints) : null;
  }

  private constructor(deps: Deps, url: string, Channel: typeof Hints) {
    super();
    this.deps = deps;
    this.hints = new Channel(url, (text) => this.receive(text));
  }

  /** Tells the other nodes to read a match again. It is sent after the commit, since a NOTIFY inside one serialises all commits. */
  hint(subject: Subject, id: string): void {
    this.unsent[subject].add(id);
    this.sending ??= this.send();
  }

  private async send(): Promise<void> {
    await new Promise(setImmediate);
    while (this.unsent.match.size + this.unsent.presence.size > 0) {
      for (const [subject, unsent] of Object.entries(this.unsent)) {
        const ids = [...unsent];
        unsent.clear();
        for (const some of inChunks(ids)) await this.hints.send([this.deps.nodeId, subject, ...some].join(" "));
      }
    }
    this.sending = null;
  }

  private receive(text: string): void {
    const { nodeId, rooms, closing } = this.deps;
    const [node, subject, ...ids] = text.split(" ");
    if (node === nodeId || closing.aborted) return;
    for (const id of ids) {
      const room = rooms.all.get(id);
      if (!room) continue;
      if (subject === "presence") this.emit("presence", room);
      else if (room.viewers.size > 0 || room.row.bot_node !== null) rooms.refresh(room);
      else room.markBehind(true);
    }
  }

  /** Says that this node is alive, and learns which others are. */
  async heartbeat(): Promise<void> {
    const { db, nodeId } = this.deps;
    await this.hints.keepUp();
    const seen_at = Date.now();
    const nodes = await db.write(async (trx) => {
      await trx
        .insertInto("knockon_nodes")
        .values({ id: nodeId, seen_at, games: JSON.stringify(this.deps.roster.versions()) })
        .onConflict((conflict) => conflict.column("id").doUpdateSet({ seen_at }))
        .execute();
      return trx.selectFrom("knockon_nodes").selectAll().where("id", "!=", nodeId).orderBy("id").execute();
    });
    const others = nodes.filter((node) => node.seen_at > seen_at - DEAD_AFTER_MS).map(({ id }) => id);
    const changed = others.join() !== this.others.join();
    this.others = others;
    if (changed) for (const room of this.watched()) this.emit("presence", room);
    for (const node of nodes) if (node.seen_at < seen_at - DELETE_AFTER_MS) await this.remove(node.id);
  }

  /** Finds the changes whose hints were lost. */
  async poll(): Promise<void> {
    for (const some of inChunks(this.watched())) {
      const ids = some.map(({ id }) => id);
      const rows = await this.deps.db.read((db) =>
        db.selectFrom("knockon_matches").select(["id", "version", "revision"]).where("id", "in", ids).execute(),
      );
      const byId = new Map(rows.map((row) => [row.id, row]));
      for (const room of some) {
        const row = byId.get(room.id);
        if (!row || row.version > room.row.version || row.revision > room.row.revision) this.deps.rooms.refresh(room);
      }
    }
  }

  /** Leaves, so that the others take over at once. */
  async close(): Promise<void> {
    await this.sending;
    await this.hints.close();
    await this.remove(this.deps.nodeId).catch((error) => logFailure(this.deps.log, error));
  }

  private watched(): Room[] {
    return [...this.deps.rooms.all.values()].filter((room) => room.viewers.size > 0);
  }

  private remove(node: string): Promise<void> {
    return this.deps.db.write(async (trx) => {
      await trx.deleteFrom("knockon_presence").where("node", "=", node).execute();
      await trx.deleteFrom("knockon_nodes").where("id", "=", node).execute();
    });
  }
}
