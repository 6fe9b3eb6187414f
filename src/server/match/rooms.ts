import { isRefusal, Refusal, refuse } from "../errors.ts";
import type { Services } from "../services.ts";
import { readChat, readKeys, readMatch, readSeats } from "../store/queries.ts";
import type { MatchRow } from "../store/schema.ts";
import { ID_PATTERN } from "../tokens.ts";
import { replayLog } from "./log.ts";
import { bySeat, Room } from "./room.ts";
import { guarded } from "./rules.ts";
import { framesFor } from "./updates.ts";

/** How long an unfinished match that nobody is watching stays in memory. */
const IDLE_MS = 60_000;

/** Each lost race is another node's success, so this is reached only under a flood. */
const MAX_TRIES = 100;

/** What an attempt gives when its write found the match changed by another node. */
export const CONFLICT: unique symbol = Symbol("conflict");

const NO_MATCH = "There is no such match.";

export async function needMatch({ db }: Services, id: string): Promise<MatchRow> {
  const row = ID_PATTERN.test(id) ? await db.read((queries) => readMatch(queries, id)) : undefined;
  return row ?? refuse("unknown-match", NO_MATCH);
}

/** The matches that this node has in memory. */
export class Rooms {
  readonly all = new Map<string, Room>();
  private readonly loading = new Map<string, Promise<Room>>();
  private readonly services: Services;

  constructor(services: Services) {
    this.services = services;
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
    const { services } = this;
    const row = await needMatch(services, id);
    const game = services.roster.gameOf(row);
    const room = new Room(game, row, []);
    await this.fill(room, row);
    this.all.set(id, room);
    services.schedule.settle(room);
    return room;
  }

  private async fill(room: Room, row: MatchRow): Promise<void> {
    const { services } = this;
    const { id, game } = room;
    const [seats, keys, chat] = await services.db.read(
      async (db) => [await readSeats(db, [id]), await readKeys(db, id, row.version), await readChat(db, id)] as const,
    );
    const range = { after: row.version, until: row.version };
    room.progress = row.started_at === null ? null : await replayLog(services, game, row, range);
    room.row = row;
    room.keys = keys;
    room.lastChatId = chat.at(-1)?.id ?? 0;
    room.setSeats(bySeat(row, seats));
  }

  /**
   * Runs an attempt to change a match, on the copy in memory. A write that went through proves that the copy was
   * current. A conflict or a refusal proves nothing, so the attempt is repeated if the database turns out to be ahead.
   */
  change<T>(room: Room, attempt: () => Promise<T | typeof CONFLICT>): Promise<T> {
    return room.queue(() => this.persist(room, attempt));
  }

  private async persist<T>(room: Room, attempt: () => Promise<T | typeof CONFLICT>): Promise<T> {
    if (this.services.closing) refuse("unavailable", "The server is shutting down. Try again.");
    if (room.behind) await this.catchUp(room);
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      let result: T | typeof CONFLICT;
      try {
        result = await attempt();
      } catch (error) {
        // A write that failed may have committed all the same.
        if (isRefusal(error, "unavailable")) room.behind = true;
        else if (error instanceof Refusal && (await this.catchUp(room))) continue;
        throw error;
      }
      if (result === CONFLICT) {
        await this.catchUp(room);
        continue;
      }
      this.services.cluster?.hint("match", room.id);
      this.services.schedule.settle(room);
      return result;
    }
    return refuse("unavailable", "The match is too busy. Try again.");
  }

  /** Runs work on a match as the database has it now. */
  async read<T>(id: string, work: (room: Room) => T | Promise<T>): Promise<T> {
    const room = await this.get(id);
    return room.queue(async () => {
      await this.catchUp(room);
      return work(room);
    });
  }

  /** Catches up in the background. A failure leaves the room marked, for the next round of upkeep. */
  refresh(room: Room): void {
    room.behind = true;
    room.queue(async () => room.behind && this.catchUp(room)).catch(this.services.report);
  }

  /** Takes on, and broadcasts, all that other nodes have committed. True if there was any. */
  private async catchUp(room: Room): Promise<boolean> {
    room.behind = false;
    try {
      const row = await needMatch(this.services, room.id);
      if (row.version === room.row.version && row.revision === room.row.revision) return false;
      if (row.version < room.row.version || row.revision < room.row.revision) await this.fallBack(room, row);
      else await this.takeOn(room, row);
      this.services.schedule.settle(room);
      return true;
    } catch (error) {
      room.behind = true;
      if (isRefusal(error, "unknown-match") || isRefusal(error, "bad-record")) this.drop(room, error as Refusal);
      throw error;
    }
  }

  /** The database has gone back, to a backup or to a standby that was behind. It is still the truth. */
  private async fallBack(room: Room, row: MatchRow): Promise<void> {
    this.services.log.warn({ match: room.id }, "the database is behind this node");
    await this.fill(room, row);
    this.services.schedule.forget(room);
    for (const viewer of room.viewers) viewer.restart();
  }

  private async takeOn(room: Room, row: MatchRow): Promise<void> {
    const { services } = this;
    const { game, id, progress: from } = room;
    const before = JSON.stringify(room.info());
    if (row.revision !== room.row.revision) {
      // Read after the row, so that the seats are never older than the actions that are about to go out.
      const seats = await services.db.read((db) => readSeats(db, [id]));
      const chat = await services.db.read((db) => readChat(db, id, room.lastChatId));
      room.setSeats(bySeat(row, seats));
      for (const line of chat) room.broadcast({ type: "chat", line });
      room.lastChatId = chat.at(-1)?.id ?? room.lastChatId;
    }
    if (row.started_at !== null) {
      const range = { from, after: from?.version ?? -1, until: row.version };
      await replayLog(services, game, row, range, (earlier, move, action) => {
        const make = (): string[] => framesFor(game, earlier, move, action?.fallback ?? null, Date.now());
        room.publish(move.progress, room.viewers.size > 0 ? guarded(services, id, make) : []);
        if (action?.key) room.keys.set(action.key, action.version);
      });
    }
    room.row = row;
    const match = room.info();
    if (JSON.stringify(match) !== before) room.broadcast({ type: "match", match });
  }

  drop(room: Room, reason = new Refusal("unknown-match", NO_MATCH)): void {
    if (this.all.get(room.id) === room) this.all.delete(room.id);
    this.services.schedule.forget(room);
    for (const viewer of room.viewers) viewer.dismiss({ code: reason.code, message: reason.message });
  }

  /** Frees the memory of matches that are not in use, and retries those that have fallen behind. */
  tidy(): void {
    const now = performance.now();
    for (const room of this.all.values()) {
      if (room.pending > 0) continue;
      if (room.viewers.size > 0) {
        if (room.behind) this.refresh(room);
      } else if (
        room.row.status === "over" ||
        (now - room.usedAt > IDLE_MS && !this.services.schedule.isThinking(room))
      ) {
        this.drop(room);
      }
    }
  }
}
