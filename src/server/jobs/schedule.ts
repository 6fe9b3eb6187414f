import { setImmediate as nextTurn } from "node:timers/promises";
import type { Seat } from "knockon";
import { playBot, type TurnDeps, timeOut } from "../bots/turns.ts";
import type { NodeContext } from "../context.ts";
import { isRefusal, logFailure } from "../errors.ts";
import { MAX_INT32 } from "../limits.ts";
import { arrivalTime } from "../loop.ts";
import { type Position, timeLeft } from "../match/position.ts";
import { claim } from "../match/revise.ts";
import type { Room } from "../match/room.ts";

/** How long a bot or a clock leaves a match alone after a failure that is likely to come again. */
const BACKOFF_MS = 30_000;

/** Refusals that call for no backoff. In a simultaneous turn, another seat's action can make a bot's choice illegal while it thinks. */
const TRANSIENT = ["stale", "time-up", "unavailable", "illegal-action"] as const;

type Deps = TurnDeps & Pick<NodeContext, "closing"> & { hasPeers(): boolean };

interface RoomTasks {
  timer?: NodeJS.Timeout;
  backoffUntil: number;
  /** For each seat whose bot is thinking: the decision that it is about. */
  readonly thinking: Map<Seat, { readonly since: number; readonly stop: AbortController }>;
}

/**
 * Starts bots and times seats out, for the rooms in memory. It holds nothing durable: a match's row says what is due,
 * and the log takes only one of the actions that several nodes may submit for one decision.
 */
export class Schedule {
  private readonly deps: Deps;
  private readonly tasks = new Map<Room, RoomTasks>();

  constructor(deps: Deps) {
    this.deps = deps;
  }

  isThinking(room: Room): boolean {
    return (this.tasks.get(room)?.thinking.size ?? 0) > 0;
  }

  /** Starts and stops the timer and the bots to suit the room's position. It may be called at any time. */
  sync(room: Room): void {
    const { position, row } = room;
    if (!position || this.deps.closing.aborted || (row.deadline === null && row.bot_node === null)) {
      this.cancel(room);
      return;
    }
    const tasks: RoomTasks = this.tasks.get(room) ?? { backoffUntil: 0, thinking: new Map() };
    this.tasks.set(room, tasks);
    clearTimeout(tasks.timer);
    for (const [seat, { since, stop }] of tasks.thinking) {
      if (since === position.since[seat]) continue;
      tasks.thinking.delete(seat);
      stop.abort();
    }
    if (row.deadline !== null) {
      const wait = Math.max(row.deadline - Date.now(), tasks.backoffUntil - performance.now(), 0);
      tasks.timer = setTimeout(() => this.expire(room, tasks), Math.min(wait, MAX_INT32));
    }
    if (row.bot_node !== this.deps.nodeId || performance.now() < tasks.backoffUntil) return;
    for (const seat of position.match.active) {
      if (room.seats[seat]?.bot && !tasks.thinking.has(seat)) void this.think(room, tasks, position, seat);
    }
  }

  cancel(room: Room): void {
    const tasks = this.tasks.get(room);
    if (!tasks) return;
    this.tasks.delete(room);
    clearTimeout(tasks.timer);
    for (const { stop } of tasks.thinking.values()) stop.abort();
  }

  close(): void {
    for (const room of this.tasks.keys()) this.cancel(room);
  }

  private async think(room: Room, tasks: RoomTasks, position: Position, seat: Seat): Promise<void> {
    const turn = { since: position.since[seat], stop: new AbortController() };
    tasks.thinking.set(seat, turn);
    try {
      // The acknowledgement and the broadcast leave first.
      await nextTurn();
      await playBot(this.deps, { room, position, seat }, turn.stop.signal);
    } catch (error) {
      if (!turn.stop.signal.aborted) this.failed(tasks, error);
    } finally {
      if (tasks.thinking.get(seat) === turn) tasks.thinking.delete(seat);
    }
  }

  private expire(room: Room, tasks: RoomTasks): void {
    const position = room.position as Position;
    // After a stall, an action that came in time may still be unread.
    const left = timeLeft(position, arrivalTime());
    const seat = position.match.active.find((other) => left?.[other] === 0);
    if (seat === undefined) this.sync(room);
    else if (this.deps.hasPeers() && room.row.bot_node !== this.deps.nodeId) this.claimTimeout(room, tasks);
    else timeOut(this.deps, { room, position, seat }).catch((error) => this.failed(tasks, error));
  }

  /** Only one node runs the rules for a timeout, so that a rule which loops or crashes does not hit all at once. */
  private claimTimeout(room: Room, tasks: RoomTasks): void {
    if (room.row.bot_node === null) claim(this.deps, room, null).catch((error) => this.failed(tasks, error));
  }

  // The row still says that the work is due, so the next round of upkeep comes back to it.
  private failed(tasks: RoomTasks, error: unknown): void {
    if (TRANSIENT.some((code) => isRefusal(error, code))) return;
    tasks.backoffUntil = performance.now() + BACKOFF_MS;
    logFailure(this.deps.log, error);
  }
}
