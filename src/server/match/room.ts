// A room is this node's copy of one match, with the sockets that have joined it and the queue that orders its changes.
import type { Failure, Game, Seat } from "knockon";
import type { ChatLine, ClockRule, MatchInfo, SeatInfo, ServerMessage } from "../../protocol/messages.ts";
import { refuse } from "../errors.ts";
import type { MatchRow, SeatRow } from "../store/schema.ts";
import { clockRuleOf, type Position } from "./position.ts";

/** A socket that has joined a room. */
export interface Viewer {
  readonly seat: Seat | null;
  readonly tokenHash: string | null;
  /** The last `presence` message that it was sent, or its equivalent in the welcome. Null until it is welcomed. */
  presence: string | null;
  send(frame: string): void;
  /** Sends the error, and closes the socket so that the client does not reconnect. */
  dismiss(error: Failure): void;
  /** Sends a fresh welcome. */
  restart(): void;
}

export function seatInfo(seat: Seat, row: SeatRow | undefined): SeatInfo {
  const bot = row?.bot
    ? { id: row.bot, timeMs: row.time_ms ?? 0, minMs: row.min_ms ?? 0, iterations: row.iterations ?? undefined }
    : null;
  return { seat, name: row?.name ?? null, bot, invited: !!row && !bot && row.token_hash === null };
}

/** One entry for each seat, undefined where it is free. */
export function bySeat(match: MatchRow, rows: readonly SeatRow[]): (SeatRow | undefined)[] {
  return Array.from({ length: match.seats }, (_, seat) =>
    rows.find((row) => row.seat === seat && row.match_id === match.id),
  );
}

export function matchInfo(row: MatchRow, seats: readonly (SeatRow | undefined)[]): MatchInfo {
  return {
    id: row.id,
    game: row.game,
    gameVersion: row.game_version,
    status: row.status,
    private: row.private === 1,
    options: JSON.parse(row.options),
    clock: clockRuleOf(row),
    seats: seats.map((taken, seat) => seatInfo(seat, taken)),
    rematch: row.rematch,
    ...(row.departures && { departures: JSON.parse(row.departures) }),
    createdAt: row.created_at,
    ...(row.outcome !== null && { outcome: JSON.parse(row.outcome) }),
  };
}

/** A room at one moment. Slow reads work on this outside the room's queue, so that they hold up no player. */
export type RoomSnapshot = Pick<Room, "id" | "game" | "row" | "seats" | "position" | "generation">;

/** One node's copy of a match. It holds only what has been committed, and may be behind the database. */
export type Room = Readonly<MutableRoom>;

export const createRoom = (game: Game, row: MatchRow, seats: readonly SeatRow[]): Room =>
  new MutableRoom(game, row, seats);

let generations = 0;

// Not exported: other files see every field as read-only, and change a room through its methods.
class MutableRoom {
  readonly id: string;
  readonly rule: ClockRule | null;
  private readonly joined = new Set<Viewer>();
  readonly viewers: ReadonlySet<Viewer> = this.joined;
  game: Game;
  row: Readonly<MatchRow>;
  seats: readonly (SeatRow | undefined)[];
  /** Null while the match is waiting. */
  position: Position | null = null;
  /** Changes when the past itself may have changed. No two rooms share one. */
  generation: number = ++generations;
  lastChatId = 0;
  /** Whether the database is, or may be, ahead of this copy. */
  behind = false;
  usedAt: number = performance.now();
  /** How much work is queued. */
  pending = 0;
  /** The version that each idempotency key has led to. */
  private keys = new Map<string, number>();
  private tail: Promise<void> = Promise.resolve();

  constructor(game: Game, row: MatchRow, seats: readonly SeatRow[]) {
    this.id = row.id;
    this.rule = clockRuleOf(row);
    this.game = game;
    this.row = row;
    this.seats = bySeat(row, seats);
  }

  /** Runs work after all that was queued before it. Whatever changes a room goes through here. */
  queue<T>(work: () => Promise<T>): Promise<T> {
    this.pending++;
    const result = this.tail.then(work);
    this.tail = result.then(this.finished, this.finished);
    return result;
  }

  private readonly finished = (): void => {
    this.pending--;
    this.touch();
  };

  /** Keeps the room from being evicted as idle. */
  touch(): void {
    this.usedAt = performance.now();
  }

  markBehind(behind: boolean): void {
    this.behind = behind;
  }

  readonly join = (viewer: Viewer): void => void this.joined.add(viewer);

  /** False if the viewer was not in the room. */
  readonly leave = (viewer: Viewer): boolean => this.joined.delete(viewer);

  readonly versionOfKey = (key: string): number | undefined => this.keys.get(key);

  snapshot(): RoomSnapshot {
    return {
      id: this.id,
      game: this.game,
      row: this.row,
      seats: this.seats,
      position: this.position,
      generation: this.generation,
    };
  }

  /** The node that is to run the bots at `position`, or null if none is to act. That stays the same node once it is set. */
  botNodeAt(position: Position | null, thisNode: string, seats = this.seats): string | null {
    return position?.match.active.some((seat) => seats[seat]?.bot) ? (this.row.bot_node ?? thisNode) : null;
  }

  drained(): Promise<void> {
    return this.tail;
  }

  info(): MatchInfo {
    return matchInfo(this.row, this.seats);
  }

  /** A token's seat. The host, and anyone without a token, has none. */
  seatOf(tokenHash: string | null): Seat | null {
    if (tokenHash === null || tokenHash === this.row.host_hash) return null;
    const seat = this.seats.findIndex((row) => row?.token_hash === tokenHash);
    return seat >= 0 ? seat : refuse("bad-token", "That token is not one of this match's, or its seat has been left.");
  }

  needSeat(tokenHash: string | null): Seat {
    if (tokenHash === null) refuse("no-token", "This needs a seat's token.");
    return this.seatOf(tokenHash) ?? refuse("forbidden", "This needs a seat's token, and the host's is not one.");
  }

  broadcast(message: ServerMessage): void {
    if (this.viewers.size === 0) return;
    const frame = JSON.stringify(message);
    for (const viewer of this.viewers) viewer.send(frame);
  }

  /** Replaces the whole copy with what was read from the database. Viewers start again from a new welcome. */
  reset(
    game: Game,
    row: MatchRow,
    position: Position | null,
    keys: Map<string, number>,
    lastChatId = this.lastChatId,
  ): void {
    Object.assign(this, { game, row, position, keys, lastChatId, generation: ++generations });
    for (const viewer of this.viewers) viewer.restart();
  }

  /** Applies a committed change to the match's row. */
  updateRow(fields: Partial<MatchRow>): void {
    this.row = { ...this.row, ...fields };
  }

  /** Applies a committed line of chat, and sends it to every viewer. */
  addChat(line: ChatLine): void {
    this.lastChatId = line.id;
    this.broadcast({ type: "chat", line });
  }

  /** Applies a committed change of seats. Call it before publishing any later action, which a seat's old holder must not see. */
  setSeats(seats: readonly (SeatRow | undefined)[]): void {
    this.seats = seats;
    for (const viewer of this.viewers) {
      if (viewer.seat === null || seats[viewer.seat]?.token_hash === viewer.tokenHash) continue;
      viewer.dismiss({ code: "bad-token", message: "The seat has been left." });
    }
  }

  /** Applies a committed version, and sends it to every viewer. `frames` is what `framesFor` made. */
  publish(position: Position, frames: readonly string[], key?: string | null): void {
    this.position = position;
    if (key) this.keys.set(key, position.version);
    for (const viewer of this.viewers) viewer.send(frames[viewer.seat ?? this.seats.length]);
  }
}
