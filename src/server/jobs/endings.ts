import type { Outcome } from "knockon";
import { recordOf } from "../match/reading.ts";
import { bySeat, seatInfo } from "../match/room.ts";
import { needMatch } from "../match/rooms.ts";
import type { Services } from "../services.ts";
import { readSeats } from "../store/queries.ts";
import type { Ending } from "../store/schema.ts";

/** How long a call of the hook may take before it is made again. */
const RETRY_MS = 30_000;

/** Calls the host's `onMatchEnd` at least once for each match. The debt is committed with the last action. */
export class Endings {
  private readonly services: Services;
  private readonly running = new Map<string, Promise<void>>();

  constructor(services: Services) {
    this.services = services;
  }

  fieldsFor(outcome: Outcome): Ending {
    const report_at = this.services.options.onMatchEnd ? Date.now() + RETRY_MS : null;
    return { status: "over", outcome: JSON.stringify(outcome), report_at };
  }

  announce(id: string): void {
    if (!this.services.options.onMatchEnd || this.running.has(id)) return;
    const call = this.call(id).catch((err) => this.services.log.error({ match: id, err }, "onMatchEnd failed"));
    this.running.set(
      id,
      call.finally(() => this.running.delete(id)),
    );
  }

  /** Takes over the calls that have failed, or whose node has died. */
  async retry(): Promise<void> {
    const { db, options } = this.services;
    if (!options.onMatchEnd) return;
    const now = Date.now();
    const due = await db.read((queries) =>
      queries.selectFrom("knockon_matches").select("id").where("report_at", "<=", now).limit(100).execute(),
    );
    if (due.length === 0) return;
    const claimed = await db.write((trx) =>
      trx
        .updateTable("knockon_matches")
        .set({ report_at: now + RETRY_MS })
        .where(
          "id",
          "in",
          due.map(({ id }) => id),
        )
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
    const { db, options } = this.services;
    const row = await needMatch(this.services, id);
    const seats = bySeat(row, await db.read((queries) => readSeats(queries, [id])));
    await options.onMatchEnd?.({
      id,
      outcome: JSON.parse(row.outcome as string),
      seats: seats.map((holder, seat) => ({ ...seatInfo(seat, holder), user: holder?.user_id ?? null })),
      record: await recordOf(this.services, row),
    });
    await db.write((trx) => trx.updateTable("knockon_matches").set({ report_at: null }).where("id", "=", id).execute());
  }
}
