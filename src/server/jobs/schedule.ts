// Keeps a timer and the bots running for each match in memory that needs them.
import { createRandom } from "knockon";
import { type BotTurns, botTurns } from "../../host/bot-turns.ts";
import { type Due, firstDue } from "../../host/deadlines.ts";
import { actWhenDue, botHost, type TurnDeps } from "../bots/turns.ts";
import type { NodeContext } from "../context.ts";
import { isRefusal, logFailure } from "../errors.ts";
import { MAX_INT32 } from "../limits.ts";
import { arrivalTime } from "../loop.ts";
import { duesOf, type Position } from "../match/position.ts";
import { claim } from "../match/revise.ts";
import type { Room } from "../match/room.ts";
import { makeSecret } from "../tokens.ts";

/** How long a bot or a clock leaves a match alone after a failure that is likely to come again. */
const BACKOFF_MS = 30_000;

/** Refusals that call for no backoff. */
const TRANSIENT = ["stale", "time-up", "unavailable"] as const;

type Deps = TurnDeps & Pick<NodeContext, "closing"> & { hasPeers(): boolean };

interface RoomTasks {
  timer?: NodeJS.Timeout;
  backoffUntil: number;
  /** The version at which the last failure came. */
  failedAt?: number | undefined;
  bots?: BotTurns | undefined;
}

/** A bot answers all of its own questions. Where an automatic answer has failed, the clock and the deadline still hold. */
const duesIn = ({ position, seats }: Room, { failedAt }: RoomTasks): Due[] =>
  duesOf(position as Position, (seat) => !seats[seat]?.bot && failedAt !== position?.version);

/**
 * Runs the bots, the clocks and the deadlines of the rooms in memory. It holds nothing durable: a match's row says what
 * is due, and the log takes only one of the actions that several nodes may submit for one decision.
 */
export class Schedule {
  private readonly deps: Deps;
  private readonly tasks = new Map<Room, RoomTasks>();

  constructor(deps: Deps) {
    this.deps = deps;
  }

  isThinking(room: Room): boolean {
    return this.tasks.get(room)?.bots?.isThinking() ?? false;
  }

  /** Starts and stops the timer and the bots to suit the room's position. It may be called at any time. */
  sync(room: Room): void {
    const { position, row, seats } = room;
    const hasBots = seats.some((seat) => seat?.bot);
    const isQuiet = !hasBots && !position?.clock && !position?.match.choice;
    if (!position || position.match.outcome || isQuiet || this.deps.closing.aborted) {
      this.cancel(room);
      return;
    }
    const tasks: RoomTasks = this.tasks.get(room) ?? { backoffUntil: 0 };
    this.tasks.set(room, tasks);
    clearTimeout(tasks.timer);
    const backoffMs = tasks.backoffUntil - performance.now();
    const dueAt = Math.min(...duesIn(room, tasks).map(({ at }) => at));
    if (Number.isFinite(dueAt)) {
      const wait = Math.max(dueAt - Date.now(), backoffMs, 0);
      tasks.timer = setTimeout(() => this.expire(room, tasks), Math.min(wait, MAX_INT32));
    }
    // While no bot is active, `bot_node` is null, and any node that has the room asks the bots about `anytime` actions.
    if (hasBots && (row.bot_node ?? this.deps.nodeId) === this.deps.nodeId) {
      tasks.bots ??= botTurns(
        room.game,
        botHost(this.deps, room, (error) => this.failed(room, tasks, error)),
      );
      if (backoffMs <= 0) tasks.bots.sync();
    } else {
      tasks.bots?.stop();
      tasks.bots = undefined;
    }
  }

  cancel(room: Room): void {
    const tasks = this.tasks.get(room);
    if (!tasks) return;
    this.tasks.delete(room);
    clearTimeout(tasks.timer);
    tasks.bots?.stop();
  }

  close(): void {
    for (const room of this.tasks.keys()) this.cancel(room);
  }

  private expire(room: Room, tasks: RoomTasks): void {
    const due = firstDue(duesIn(room, tasks), createRandom(makeSecret()));
    const failed = (error: unknown): void => this.failed(room, tasks, error);
    // After a stall, an action that came in time may still be unread.
    if (!(due[0]?.at <= arrivalTime())) this.sync(room);
    else if (!this.deps.hasPeers() || room.row.bot_node === this.deps.nodeId)
      actWhenDue(this.deps, room, due).catch(failed);
    // Only one node runs the rules for it, so that a rule which loops or crashes does not hit all at once.
    else if (room.row.bot_node === null) claim(this.deps, room, null).catch(failed);
  }

  // The row still says that the work is due, so the next round of upkeep comes back to it.
  private failed(room: Room, tasks: RoomTasks, error: unknown): void {
    if (TRANSIENT.some((code) => isRefusal(error, code))) return;
    tasks.backoffUntil = performance.now() + BACKOFF_MS;
    tasks.failedAt = room.position?.version;
    logFailure(this.deps.log, error);
  }
}
