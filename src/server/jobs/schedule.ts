import { setImmediate as nextTurn } from "node:timers/promises";
import type { Seat } from "knockon";
import { playBot, timeOut } from "../bots/turns.ts";
import { isRefusal } from "../errors.ts";
import { MOST } from "../limits.ts";
import { type Progress, timeLeft } from "../match/progress.ts";
import type { Room } from "../match/room.ts";
import type { Services } from "../services.ts";
import type { SeatRow } from "../store/schema.ts";

/** How long a bot or a clock leaves a match alone after a failure that is likely to come again. */
const REST_MS = 30_000;

/** In a simultaneous turn, another seat's action can make a bot's choice illegal while it thinks. */
const PASSING = ["stale", "time-up", "unavailable", "illegal-action"] as const;

interface Plans {
  timer?: NodeJS.Timeout;
  restUntil: number;
  /** For each seat whose bot is thinking: the decision that it is about. */
  readonly thinking: Map<Seat, { readonly since: number; readonly stop: AbortController }>;
}

/**
 * Starts bots and times seats out, for the rooms in memory. Nothing is lost with it: a match's row says what is due,
 * and the log takes only one of the actions that several nodes may submit for one decision.
 */
export class Schedule {
  private readonly services: Services;
  private readonly plans = new Map<Room, Plans>();

  constructor(services: Services) {
    this.services = services;
  }

  /** The node that is to run the bots of a match, if any is to act. One that has them keeps them. */
  botNodeFor(room: Room, seats: readonly (SeatRow | undefined)[], progress: Progress | null): string | null {
    return progress?.match.active.some((seat) => seats[seat]?.bot) ? (room.row.bot_node ?? this.services.nodeId) : null;
  }

  isThinking(room: Room): boolean {
    return (this.plans.get(room)?.thinking.size ?? 0) > 0;
  }

  /** Makes the timers and the thinking agree with the room. It may be called at any time. */
  settle(room: Room): void {
    const { progress, row } = room;
    if (!progress || this.services.closing || (row.deadline === null && row.bot_node === null)) {
      this.forget(room);
      return;
    }
    const plans: Plans = this.plans.get(room) ?? { restUntil: 0, thinking: new Map() };
    this.plans.set(room, plans);
    clearTimeout(plans.timer);
    for (const [seat, { since, stop }] of plans.thinking) {
      if (since === progress.since[seat]) continue;
      plans.thinking.delete(seat);
      stop.abort();
    }
    if (row.deadline !== null) {
      const wait = Math.max(row.deadline - Date.now(), plans.restUntil - performance.now(), 0);
      plans.timer = setTimeout(() => this.expire(room, plans), Math.min(wait, MOST));
    }
    if (row.bot_node !== this.services.nodeId || performance.now() < plans.restUntil) return;
    for (const seat of progress.match.active) {
      if (room.seats[seat]?.bot && !plans.thinking.has(seat)) void this.think(room, plans, progress, seat);
    }
  }

  forget(room: Room): void {
    const plans = this.plans.get(room);
    if (!plans) return;
    this.plans.delete(room);
    clearTimeout(plans.timer);
    for (const { stop } of plans.thinking.values()) stop.abort();
  }

  close(): void {
    for (const room of this.plans.keys()) this.forget(room);
  }

  private async think(room: Room, plans: Plans, progress: Progress, seat: Seat): Promise<void> {
    const turn = { since: progress.since[seat], stop: new AbortController() };
    plans.thinking.set(seat, turn);
    try {
      // The acknowledgement and the broadcast leave first.
      await nextTurn();
      await playBot(this.services, room, progress, seat, turn.stop.signal);
    } catch (error) {
      if (!turn.stop.signal.aborted) this.failed(plans, error);
    } finally {
      if (plans.thinking.get(seat) === turn) plans.thinking.delete(seat);
    }
  }

  private expire(room: Room, plans: Plans): void {
    const progress = room.progress as Progress;
    const left = timeLeft(progress, Date.now());
    const seat = progress.match.active.find((other) => left?.[other] === 0);
    if (seat === undefined) this.settle(room);
    else timeOut(this.services, room, progress, seat).catch((error) => this.failed(plans, error));
  }

  // The row still says that the work is due, so the next round of upkeep comes back to it.
  private failed(plans: Plans, error: unknown): void {
    if (PASSING.some((code) => isRefusal(error, code))) return;
    plans.restUntil = performance.now() + REST_MS;
    this.services.report(error);
  }
}
