import type { Outcome } from "knockon";
import type { NodeContext } from "../context.ts";
import { recordSoFar } from "../match/record.ts";
import { bySeat, seatInfo } from "../match/room.ts";
import { needMatch } from "../match/rooms.ts";
import type { PluginOptions } from "../options.ts";
import { readSeats } from "../store/queries.ts";
import type { Ending } from "../store/schema.ts";

/** How long a call of the hook may take before it is made again. */
const RETRY_MS = 30_000;

type Deps = Pick<NodeContext, "db" | "log"> & Pick<PluginOptions, "onMatchEnd">;

/**
 * Calls the host's `onMatchEnd` at least once for each match. The last action's commit sets the match's `report_at`,
 * which is cleared once the call has succeeded. Until then any node calls again when that time has passed.
 */
export class EndReporter {
  private readonly deps: Deps;
  private readonly running = new Map<string, Promise<void>>();

  constructor(deps: Deps) {
    this.deps = deps;
  }

  fieldsFor(outcome: Outcome): Ending {
    const report_at = this.deps.onMatchEnd ? Date.now() + RETRY_MS : null;
    return { status: "over", outcome: JSON.stringify(outcome), report_at };
  }

  announce(id: string): void {
    if (!this.deps.onMatchEnd || this.running.has(id)) return;
    const call = this.call(id).catch((err) => this.deps.log.error({ match: id, err }, "onMatchEnd failed"));
    const tracked = call.finally(() => this.running.delete(id));
    this.running.set(id, tracked);
  }

  /** Takes over the calls that have failed, or whose node has died. */
  async retry(): Promise<void> {
    const { db, onMatchEnd } = this.deps;
    if (!onMatchEnd) return;
    const now = Date.now();
    const due = await db.read((queries) =>
      queries.selectFrom("knockon_matches").select("id").where("report_at", "<=", now).limit(100).execute(),
    );
    if (due.length === 0) return;
    const ids = due.map(({ id }) => id);
    const claimed = await db.write((trx) =>
      trx
        .updateTable("knockon_matches")
        .set({ report_at: now + RETRY_MS })
        .where("id", "in", ids)
        .where("report_at", "<=", now)
        .returning("id")
        .execute(),
    );
    for (const { id } of claimed) this.announce(id);
  }

  drained(): Promise<unknown> {
    return Promise.all(this.running.values());
  }

  private async call(id: string): Promise<void> {
    const { db, onMatchEnd } = this.deps;
    const row = await needMatch(this.deps, id);
    const seats = bySeat(row, await db.read((queries) => readSeats(queries, [id])));
    await onMatchEnd?.({
      id,
      outcome: JSON.parse(row.outcome as string),
      seats: seats.map((holder, seat) => ({ ...seatInfo(seat, holder), user: holder?.user_id ?? null })),
      record: await recordSoFar(this.deps, row),
    });
    await db.write((trx) => trx.updateTable("knockon_matches").set({ report_at: null }).where("id", "=", id).execute());
  }
}
