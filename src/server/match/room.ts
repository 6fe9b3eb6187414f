import type { Failure, Game, Seat } from "knockon";
import type { ClockRule, MatchInfo, SeatInfo, ServerMessage } from "../../protocol/messages.ts";
import { refuse } from "../errors.ts";
import type { MatchRow, SeatRow } from "../store/schema.ts";
import { clockRuleOf, type Progress } from "./progress.ts";

/** A socket that has been welcomed. */
export interface Viewer {
  readonly seat: Seat | null;
  readonly tokenHash: string | null;
  /** The last `presence` message that it has had, or the like of it in its welcome. */
  presence: string;
  send(frame: string): void;
  /** Says why, and closes for good. */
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
    createdAt: row.created_at,
  };
}

/** One node's copy of a match. It holds only what has been committed, and may be behind the database. */
export class Room {
  readonly id: string;
  readonly rule: ClockRule | null;
  readonly viewers = new Set<Viewer>();
  game: Game;
  row: MatchRow;
  seats: readonly (SeatRow | undefined)[];
  /** Null while the match is waiting. */
  progress: Progress | null = null;
  /** The version that each key has led to. */
  keys = new Map<string, number>();
  lastChatId = 0;
  /** The database is known, or feared, to be ahead. */
  behind = false;
  usedAt: number = performance.now();
  /** How much work is queued. */
  pending = 0;
  private tail: Promise<void> = Promise.resolve();

  constructor(game: Game, row: MatchRow, seats: readonly SeatRow[]) {
    this.id = row.id;
    this.rule = clockRuleOf(row);
    this.game = game;
    this.row = row;
    this.seats = bySeat(row, seats);
  }

  /** Runs work after all that was queued before it. Whatever changes a room, or joins it, goes through here. */
  queue<T>(work: () => Promise<T>): Promise<T> {
    this.pending++;
    const result = this.tail.then(work);
    this.tail = result.then(this.finished, this.finished);
    return result;
  }

  private readonly finished = (): void => {
    this.pending--;
    this.usedAt = performance.now();
  };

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

  /** Takes on a committed change of seats. It comes before any later action, which a seat's old holder must not see. */
  setSeats(seats: readonly (SeatRow | undefined)[]): void {
    this.seats = seats;
    for (const viewer of this.viewers) {
      if (viewer.seat === null || seats[viewer.seat]?.token_hash === viewer.tokenHash) continue;
      viewer.dismiss({ code: "bad-token", message: "The seat has been left." });
    }
  }

  /** Takes on a committed version, and tells every viewer. `frames` is what `framesFor` made. */
  publish(progress: Progress, frames: readonly string[]): void {
    this.progress = progress;
    for (const viewer of this.viewers) viewer.send(frames[viewer.seat ?? this.seats.length]);
  }
}
