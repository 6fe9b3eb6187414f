import { setTimeout as sleep } from "node:timers/promises";
import type { Cluster } from "../cluster/cluster.ts";
import type { NodeContext } from "../context.ts";
import { isRefusal, logFailure } from "../errors.ts";
import { DAY_MS } from "../lobby/quota.ts";
import { claim, type WriteDeps } from "../match/revise.ts";
import type { Roster } from "../roster.ts";
import type { MatchRow } from "../store/schema.ts";
import type { Schedule } from "./schedule.ts";

const ROUND_MS = 1000;
const CLEAR_EVERY_MS = 60_000;
const CLEAR_AT_ONCE = 200;

/** Matches are woken one by one, to spare the database. One that is locked or slow is not waited for past this. */
const WAKE_MS = 10;

/** How long a match that would not load is skipped. */
const BROKEN_MS = 60_000;

interface Deps extends WriteDeps, Pick<NodeContext, "log" | "closing"> {
  readonly roster: Roster;
  readonly schedule: Schedule;
  readonly cluster: Cluster | null;
  readonly keepDays: number | undefined;
}

/** Once a second, finds in the database the work that is due, so that bots and clocks go on when a node dies. */
export class Upkeep {
  private readonly deps: Deps;
  private readonly broken = new Map<string, number>();
  private readonly waking = new Map<string, Promise<void>>();
  private timer: NodeJS.Timeout | undefined;
  private round: Promise<void> = Promise.resolve();
  private clearAt = 0;

  constructor(deps: Deps) {
    this.deps = deps;
  }

  start(): void {
    this.round = this.run().then(() => {
      if (!this.deps.closing.aborted) this.timer = setTimeout(() => this.start(), ROUND_MS).unref();
    });
  }

  async stop(): Promise<void> {
    clearTimeout(this.timer);
    await this.round;
    await Promise.all(this.waking.values());
  }

  private async run(): Promise<void> {
    const { rooms, cluster, endings, schedule, log } = this.deps;
    rooms.evictIdle((room) => schedule.isThinking(room));
    // A failed heartbeat leaves it unknown who is alive, so nothing is taken over in that round.
    const due = async (): Promise<void> => {
      await cluster?.heartbeat();
      await this.wakeDue();
    };
    for (const job of [due, () => cluster?.poll(), () => endings.retry(), () => this.clearOld()]) {
      if (!this.deps.closing.aborted) await job()?.catch((error) => logFailure(log, error));
    }
  }

  private async wakeDue(): Promise<void> {
    const { db, roster, cluster } = this.deps;
    const soon = Date.now() + 2 * ROUND_MS;
    const rows = await db.read((queries) => {
      const served = queries
        .selectFrom("knockon_matches")
        .select(["id", "bot_node", "version", "revision"])
        .where(roster.isServed)
        // Loading a match whose crash mark is not final yet (guard/crash-watch.ts) would wait, and hold up the others.
        .where((eb) => eb("set_aside_at", "is", null).or("set_aside_at", "<=", Date.now()));
      return served
        .where("bot_node", "is not", null)
        .union(served.where("deadline", "<=", soon))
        .execute();
    });
    for (const [id, until] of this.broken) if (until < performance.now()) this.broken.delete(id);
    for (const row of rows) {
      const { id, bot_node } = row;
      if (this.deps.closing.aborted) return;
      // That node has the match in memory, and so its deadline too.
      if (this.broken.has(id) || this.waking.has(id) || (bot_node !== null && cluster?.others.includes(bot_node)))
        continue;
      const waking = this.wake(row).finally(() => this.waking.delete(id));
      this.waking.set(id, waking);
      await Promise.race([waking, sleep(WAKE_MS)]);
    }
  }

  private async wake({
    id,
    bot_node,
    version,
    revision,
  }: Pick<MatchRow, "id" | "bot_node" | "version" | "revision">): Promise<void> {
    const { rooms, schedule, nodeId, log } = this.deps;
    try {
      const room = await rooms.get(id);
      room.touch();
      if (version > room.row.version || revision > room.row.revision) rooms.refresh(room);
      if (bot_node !== null && bot_node !== nodeId) await claim(this.deps, room, bot_node);
      else if (room.pending === 0) schedule.sync(room);
    } catch (error) {
      if (!isRefusal(error, "unavailable")) this.broken.set(id, performance.now() + BROKEN_MS);
      logFailure(log, error);
    }
  }

  private async clearOld(): Promise<void> {
    const { db, keepDays, rooms, log } = this.deps;
    if (keepDays === undefined || performance.now() < this.clearAt) return;
    const cutoff = Math.floor(Date.now() - keepDays * DAY_MS);
    const ids = await db.write(async (trx) => {
      const old = trx
        .selectFrom("knockon_matches")
        .select("id")
        .where("status", "in", ["waiting", "playing", "over"])
        .where("created_at", "<", cutoff)
        .where("changed_at", "<", cutoff)
        .where("report_at", "is", null)
        .limit(CLEAR_AT_ONCE);
      // Asked again of the row itself, in case an action has just landed.
      const deletion = trx.deleteFrom("knockon_matches").where("id", "in", old).where("changed_at", "<", cutoff);
      const rows = await deletion.returning(["id", "serial"]).execute();
      if (rows.length === 0) return [];
      const [gone, serials] = [rows.map(({ id }) => id), rows.map(({ serial }) => serial)];
      await trx.deleteFrom("knockon_actions").where("match_serial", "in", serials).execute();
      const tables = ["knockon_seats", "knockon_snapshots", "knockon_chat"] as const;
      for (const table of tables) await trx.deleteFrom(table).where("match_id", "in", gone).execute();
      return gone;
    });
    if (ids.length < CLEAR_AT_ONCE) this.clearAt = performance.now() + CLEAR_EVERY_MS;
    if (ids.length > 0) log.info({ matches: ids.length }, "cleared old matches");
    for (const room of ids.map((id) => rooms.all.get(id))) if (room) rooms.drop(room);
  }
}
