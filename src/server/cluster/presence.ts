// Tells each room's viewers who is connected. In a cluster, each node stores its own sockets in the database.
import type { Presence } from "../../protocol/messages.ts";
import type { NodeContext } from "../context.ts";
import { logFailure } from "../errors.ts";
import type { Room } from "../match/room.ts";
import type { Tables } from "../store/schema.ts";
import { type Cluster, inChunks } from "./cluster.ts";

/** Arrivals are gathered for this long, so that a crowd costs one message each and not one for every pair. */
const GATHER_MS = 100;

/** Each change costs a message for every viewer, so a larger crowd's changes are gathered for longer: this much a viewer. */
const GATHER_MS_EACH = 2;

type Deps = Pick<NodeContext, "nodeId" | "db" | "log" | "closing"> & { cluster: Cluster | null };

type Row = Tables["knockon_presence"];

/** A room's presence, given what `PresenceTracker.elsewhere` found. */
export function presenceOf(room: Room, elsewhere: readonly Row[]): Presence {
  const seats = new Set<number>();
  let spectators = 0;
  for (const { seat } of room.viewers) {
    if (seat === null) spectators++;
    else seats.add(seat);
  }
  for (const row of elsewhere) {
    if (row.match_id !== room.id) continue;
    spectators += row.spectators;
    for (const seat of JSON.parse(row.seats)) seats.add(seat);
  }
  return { seats: [...seats].sort((a, b) => a - b), spectators };
}

/** Who has a socket open. Each node of a cluster keeps its own part in the database. */
export class PresenceTracker {
  private readonly deps: Deps;
  private readonly unwritten = new Set<Room>();
  private readonly unsent = new Set<Room>();
  /** When each crowd may next be told, by `performance.now()`. */
  private readonly quietUntil = new WeakMap<Room, number>();
  private timer: NodeJS.Timeout | null = null;

  constructor(deps: Deps) {
    this.deps = deps;
  }

  async elsewhere(rooms: readonly Room[]): Promise<Row[]> {
    const others = this.deps.cluster?.others ?? [];
    if (others.length === 0) return [];
    const ids = rooms.map(({ id }) => id);
    return this.deps.db.read((db) =>
      db.selectFrom("knockon_presence").selectAll().where("match_id", "in", ids).where("node", "in", others).execute(),
    );
  }

  changedHere(room: Room): void {
    if (this.deps.cluster) this.unwritten.add(room);
    this.changedElsewhere(room);
  }

  changedElsewhere(room: Room): void {
    this.unsent.add(room);
    this.timer ??= setTimeout(() => this.flush(), GATHER_MS).unref();
  }

  private async flush(): Promise<void> {
    if (this.deps.closing.aborted) return;
    const unwritten = [...this.unwritten];
    const unsent = [...this.unsent].filter((room) => (this.quietUntil.get(room) ?? 0) <= performance.now());
    this.unwritten.clear();
    for (const room of unsent) this.unsent.delete(room);
    try {
      for (const rooms of inChunks(unwritten)) await this.write(rooms);
      for (const rooms of inChunks(unsent.filter((room) => room.viewers.size > 0))) await this.send(rooms);
    } catch (error) {
      logFailure(this.deps.log, error);
      for (const room of unwritten) this.unwritten.add(room);
      for (const room of unsent) this.unsent.add(room);
    }
    this.timer = this.unsent.size > 0 ? setTimeout(() => this.flush(), GATHER_MS).unref() : null;
  }

  private async write(rooms: readonly Room[]): Promise<void> {
    const { db, nodeId, cluster } = this.deps;
    const ids = rooms.map(({ id }) => id);
    const rows = rooms
      .filter((room) => room.viewers.size > 0)
      .map((room) => {
        const { seats, spectators } = presenceOf(room, []);
        return { match_id: room.id, node: nodeId, seats: JSON.stringify(seats), spectators };
      });
    await db.write(async (trx) => {
      await trx.deleteFrom("knockon_presence").where("match_id", "in", ids).where("node", "=", nodeId).execute();
      if (rows.length > 0) await trx.insertInto("knockon_presence").values(rows).execute();
    });
    for (const id of ids) cluster?.hint("presence", id);
  }

  private async send(rooms: readonly Room[]): Promise<void> {
    const elsewhere = await this.elsewhere(rooms);
    for (const room of rooms) {
      const gatherMs = GATHER_MS_EACH * room.viewers.size;
      if (gatherMs > GATHER_MS) this.quietUntil.set(room, performance.now() + gatherMs);
      const frame = JSON.stringify({ type: "presence", presence: presenceOf(room, elsewhere) });
      for (const viewer of room.viewers) {
        if (viewer.presence === null || viewer.presence === frame) continue;
        viewer.send(frame);
        viewer.presence = frame;
      }
    }
  }
}
