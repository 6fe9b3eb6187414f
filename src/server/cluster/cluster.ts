import type { Room } from "../match/room.ts";
import type { Services } from "../services.ts";
import type { Hints } from "../store/postgres.ts";

/** A node that has been silent for this long is taken for dead, and its bots and sockets with it. */
const SILENCE_MS = 4000;
const FORGET_MS = 3_600_000;

/** The ids in one hint, which keeps it under PostgreSQL's limit, and in one query. */
const IDS = 200;

type Subject = "match" | "presence";

export function* inChunks<T>(items: readonly T[]): Generator<T[]> {
  for (let first = 0; first < items.length; first += IDS) yield items.slice(first, first + IDS);
}

/** What nodes that share a PostgreSQL know of each other: who is alive, and which matches have changed. */
export class Cluster {
  /** The other nodes that are alive. */
  others: readonly string[] = [];
  private readonly services: Services;
  private readonly hints: Hints;
  private readonly unsent = { match: new Set<string>(), presence: new Set<string>() };
  private sending: Promise<void> | null = null;

  constructor(services: Services, connect: (hear: (text: string) => void) => Hints) {
    this.services = services;
    this.hints = connect((text) => this.hear(text));
  }

  /** Tells the other nodes to look. It is sent after the commit, since a NOTIFY inside one serialises all commits. */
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
        for (const some of inChunks(ids)) await this.hints.send([this.services.nodeId, subject, ...some].join(" "));
      }
    }
    this.sending = null;
  }

  private hear(text: string): void {
    const { nodeId, rooms, presence, closing } = this.services;
    const [node, subject, ...ids] = text.split(" ");
    if (node === nodeId || closing) return;
    for (const id of ids) {
      const room = rooms.all.get(id);
      if (!room) continue;
      if (subject === "presence") presence.changedElsewhere(room);
      else if (room.viewers.size > 0 || room.row.bot_node !== null) rooms.refresh(room);
      else room.behind = true;
    }
  }

  /** Says that this node is alive, and learns which others are. */
  async beat(): Promise<void> {
    const { db, nodeId, presence } = this.services;
    await this.hints.keepUp();
    const seen_at = Date.now();
    const nodes = await db.write(async (trx) => {
      await trx
        .insertInto("knockon_nodes")
        .values({ id: nodeId, seen_at })
        .onConflict((conflict) => conflict.column("id").doUpdateSet({ seen_at }))
        .execute();
      return trx.selectFrom("knockon_nodes").selectAll().where("id", "!=", nodeId).orderBy("id").execute();
    });
    const others = nodes.filter((node) => node.seen_at > seen_at - SILENCE_MS).map(({ id }) => id);
    const changed = others.join() !== this.others.join();
    this.others = others;
    if (changed) for (const room of this.watched()) presence.changedElsewhere(room);
    for (const node of nodes) if (node.seen_at < seen_at - FORGET_MS) await this.remove(node.id);
  }

  /** Finds the changes whose hints were lost. */
  async poll(): Promise<void> {
    for (const some of inChunks(this.watched())) {
      const ids = some.map(({ id }) => id);
      const rows = await this.services.db.read((db) =>
        db.selectFrom("knockon_matches").select(["id", "version", "revision"]).where("id", "in", ids).execute(),
      );
      const byId = new Map(rows.map((row) => [row.id, row]));
      for (const room of some) {
        const row = byId.get(room.id);
        if (!row || row.version > room.row.version || row.revision > room.row.revision)
          this.services.rooms.refresh(room);
      }
    }
  }

  /** Leaves, so that the others take over at once. */
  async close(): Promise<void> {
    await this.sending;
    await this.hints.close();
    await this.remove(this.services.nodeId).catch(this.services.report);
  }

  private watched(): Room[] {
    return [...this.services.rooms.all.values()].filter((room) => room.viewers.size > 0);
  }

  private remove(node: string): Promise<void> {
    return this.services.db.write(async (trx) => {
      await trx.deleteFrom("knockon_presence").where("node", "=", node).execute();
      await trx.deleteFrom("knockon_nodes").where("id", "=", node).execute();
    });
  }
}
