// Loads matches into memory, and keeps them in step with the database. Changes are optimistic: one that meets another
// node's commit catches up and runs again.
import { EventEmitter } from "node:events";
import { deferToPeer, type PeerDeps } from "../cluster/peers.ts";
import type { NodeContext } from "../context.ts";
import { isRefusal, logFailure, Refusal, refuse } from "../errors.ts";
import type { RuleGuard } from "../guard/rule-guard.ts";
import { setAsideForLoops, unlessSetAside } from "../guard/set-aside.ts";
import { readChat, readKeys, readMatch, readSeats } from "../store/queries.ts";
import type { MatchRow } from "../store/schema.ts";
import { ID_PATTERN } from "../tokens.ts";
import { replayLog } from "./log.ts";
import { bySeat, createRoom, type Room } from "./room.ts";
import { framesFor } from "./updates.ts";

/** How long an unfinished match that nobody is watching stays in memory. */
const IDLE_MS = 60_000;

/** How often a change is tried. Each conflict means that another node committed, so only a flood reaches this. */
const MAX_TRIES = 100;

/** What an attempt gives when its write found the match changed by another node. */
export const CONFLICT: unique symbol = Symbol("conflict");

export type Attempt<T> = Promise<T | typeof CONFLICT>;

/** The refusals after which a room is of no more use. */
const FINAL = ["unknown-match", "bad-record", "set-aside"] as const;

const NO_MATCH = "There is no such match.";

export async function needMatch({ db }: Pick<NodeContext, "db">, id: string): Promise<MatchRow> {
  const row = ID_PATTERN.test(id) ? await db.read((queries) => readMatch(queries, id)) : undefined;
  return row ?? refuse("unknown-match", NO_MATCH);
}

type Deps = PeerDeps & Pick<NodeContext, "log" | "closing" | "limits"> & { rules: RuleGuard };

/**
 * The matches that this node has in memory. It emits "changed" when a room is loaded or moves on, "committed" when
 * this node wrote the change, and "discarded" when a room is dropped or its position is replaced.
 * "botFailed" has what was thrown while a bot thought.
 */
export class Rooms extends EventEmitter<
  Record<"changed" | "committed" | "discarded", [Room]> & { botFailed: [string] }
> {
  private readonly loaded = new Map<string, Room>();
  readonly all: ReadonlyMap<string, Room> = this.loaded;
  private readonly loading = new Map<string, Promise<Room>>();
  private readonly queuedChecks = new Map<Room, Promise<unknown>>();
  private readonly deps: Deps;

  constructor(deps: Deps) {
    super();
    this.deps = deps;
  }

  /** Keeps a match that this node has just created, which saves reading it back. */
  add(room: Room): void {
    if (!this.loaded.has(room.id)) this.loaded.set(room.id, room);
  }

  /** Queue work on the room at once: an idle one may be dropped at the next turn of the event loop. */
  async get(id: string): Promise<Room> {
    const known = this.all.get(id) ?? this.loading.get(id);
    if (known) return known;
    const loading = this.load(id).finally(() => this.loading.delete(id));
    this.loading.set(id, loading);
    return loading;
  }

  private async load(id: string): Promise<Room> {
    const row = await this.readRow(id);
    await deferToPeer(this.deps, row);
    const room = createRoom(this.deps.roster.servedFor(row).game, row, []);
    await this.readInto(room, row);
    this.loaded.set(id, room);
    this.emit("changed", room);
    return room;
  }

  private readRow(id: string): Promise<MatchRow> {
    return unlessSetAside(this.deps, () => needMatch(this.deps, id));
  }

  private async readInto(room: Room, row: MatchRow): Promise<void> {
    const { id, game } = room;
    const [seats, keys, chat] = await this.deps.db.read(
      async (db) => [await readSeats(db, [id]), await readKeys(db, id, row.version), await readChat(db, id)] as const,
    );
    const range = { after: row.version, until: row.version };
    const position = row.started_at === null ? null : await replayLog(this.deps, game, row, range);
    this.emit("discarded", room);
    room.setSeats(bySeat(row, seats));
    room.reset(game, row, position, keys, chat.at(-1)?.id ?? 0);
  }

  /**
   * Runs an attempt to change a match, on the copy in memory. A write that went through proves that the copy was
   * current. A conflict or a refusal proves nothing, so the attempt is repeated if the database turns out to be ahead.
   */
  change<T>(room: Room, attempt: () => Attempt<T>): Promise<T> {
    return room.queue(() => this.retry(room, attempt));
  }

  private async retry<T>(room: Room, attempt: () => Attempt<T>): Promise<T> {
    if (this.deps.closing.aborted) refuse("unavailable", "The server is shutting down. Try again.");
    if (room.behind) await this.catchUp(room);
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      let result: T | typeof CONFLICT;
      try {
        result = await attempt();
      } catch (error) {
        // A write that failed may have committed all the same.
        if (isRefusal(error, "unavailable")) room.markBehind(true);
        else if (error instanceof Refusal && (await this.catchUp(room))) continue;
        throw error;
      }
      if (result === CONFLICT) {
        await this.catchUp(room);
        continue;
      }
      this.emit("committed", room);
      this.emit("changed", room);
      return result;
    }
    return refuse("unavailable", "The match is too busy. Try again.");
  }

  /**
   * Runs work on a match as the database has it now. The work is outside the room's queue, and all who ask together
   * share one look at the database, so a crowd of readers puts one query before a move.
   */
  async read<T>(id: string, work: (room: Room) => T | Promise<T>): Promise<T> {
    const room = await this.get(id);
    const check =
      this.queuedChecks.get(room) ??
      room.queue(() => {
        this.queuedChecks.delete(room);
        return this.catchUp(room);
      });
    this.queuedChecks.set(room, check);
    await check;
    return work(room);
  }

  /** Catches up in the background. A failure leaves the room marked, for the next round of upkeep. */
  refresh(room: Room): void {
    room.markBehind(true);
    room.queue(async () => room.behind && this.catchUp(room)).catch((error) => logFailure(this.deps.log, error));
  }

  /** Applies and broadcasts all that other nodes have committed. True if there was any. */
  private async catchUp(room: Room): Promise<boolean> {
    room.markBehind(false);
    try {
      const row = await this.readRow(room.id);
      if (row.version === room.row.version && row.revision === room.row.revision) return false;
      if (row.version < room.row.version || row.revision < room.row.revision) {
        // It was restored from a backup, or a standby that lagged has taken over. The database still decides.
        this.deps.log.warn({ match: room.id }, "the database is behind this node");
        await this.readInto(room, row);
      } else await this.applyNewer(room, row);
      this.emit("changed", room);
      return true;
    } catch (error) {
      room.markBehind(true);
      if (FINAL.some((code) => isRefusal(error, code))) this.drop(room, error as Refusal);
      throw error;
    }
  }

  private async applyNewer(room: Room, row: MatchRow): Promise<void> {
    const { deps } = this;
    const { game, id, position: from } = room;
    const before = JSON.stringify(room.info());
    if (row.revision !== room.row.revision) {
      // Read after the row, so that the seats are never older than the actions that are about to go out.
      const seats = await deps.db.read((db) => readSeats(db, [id]));
      const chat = await deps.db.read((db) => readChat(db, id, room.lastChatId));
      room.setSeats(bySeat(row, seats));
      for (const line of chat) room.addChat(line);
    }
    if (row.started_at !== null) {
      const range = { from, after: from?.version ?? -1, until: row.version };
      await replayLog(deps, game, row, range, (earlier, transition, action) => {
        const options = { maxBytes: deps.limits.maxAnswerBytes, fallback: action?.fallback };
        const make = (): string[] => framesFor(game, earlier, transition, Date.now(), options);
        room.publish(transition.position, room.viewers.size > 0 ? deps.rules.run(id, make) : [], action?.key);
      });
    }
    room.updateRow(row);
    const match = room.info();
    if (JSON.stringify(match) !== before) room.broadcast({ type: "match", match });
  }

  /** Stops every node from running the rules of a match that keeps overrunning. */
  async setAside(id: string): Promise<void> {
    await setAsideForLoops(this.deps, id);
    this.deps.rules.forget(id);
    const room = this.all.get(id);
    if (!room) return;
    this.emit("committed", room);
    this.refresh(room);
  }

  drop(room: Room, reason = new Refusal("unknown-match", NO_MATCH)): void {
    if (this.all.get(room.id) === room) this.loaded.delete(room.id);
    this.emit("discarded", room);
    for (const viewer of room.viewers) viewer.dismiss({ code: reason.code, message: reason.message });
  }

  /** Frees the memory of matches that are not in use, and retries those that have fallen behind. */
  evictIdle(inUse: (room: Room) => boolean): void {
    for (const room of this.all.values()) {
      if (room.pending > 0) continue;
      const idle = performance.now() - room.usedAt > IDLE_MS && !inUse(room);
      if (room.viewers.size === 0 && (idle || room.row.status === "over")) this.drop(room);
      else if (room.viewers.size > 0 && room.behind) this.refresh(room);
    }
  }
}
