import type { NodeContext } from "../context.ts";
import { refuse } from "../errors.ts";
import { serialByKey } from "../serial.ts";
import { hashToken } from "../tokens.ts";

export const DAY_MS = 86_400_000;
const RECOUNT_MS = 5000;

/** Keeps the number of live matches under its limits: for each address, and in all, which is counted only now and then. */
export class Quota {
  private readonly deps: Pick<NodeContext, "db" | "limits">;
  private readonly inOrder = serialByKey();
  private live = 0;
  private countedAt = Number.NEGATIVE_INFINITY;
  /** Matches that are being written, which a count may miss. */
  private writing = 0;

  constructor(deps: Quota["deps"]) {
    this.deps = deps;
  }

  /** Runs the write that adds a match, if there is room for one. The write is given the match's `creator`. */
  admit<T>(address: string, write: (creator: string | null) => Promise<T>): Promise<T> {
    const { rateLimit, maxMatches, maxMatchesPerAddress } = this.deps.limits;
    if (rateLimit === 0) return this.admitAny(() => write(null));
    const share = Math.min(maxMatchesPerAddress, Math.ceil(maxMatches / 2));
    const creator = hashToken(address).slice(0, 16);
    return this.inOrder(creator, async () => {
      if ((await this.count(creator)) >= share)
        refuse("too-many-matches", `One address may have ${share} live matches. Finish or cancel one first.`);
      return this.admitAny(() => write(creator));
    });
  }

  private async admitAny<T>(write: () => Promise<T>): Promise<T> {
    const { maxMatches } = this.deps.limits;
    if (this.live + this.writing >= maxMatches || performance.now() - this.countedAt > RECOUNT_MS) {
      this.live = await this.count();
      this.countedAt = performance.now();
    }
    if (this.live + this.writing >= maxMatches) {
      refuse("too-many-matches", `The server is at its limit of ${maxMatches} live matches. Try again later.`);
    }
    this.writing++;
    try {
      return await write();
    } finally {
      this.writing--;
      this.live++;
    }
  }

  private async count(creator?: string): Promise<number> {
    const { live } = await this.deps.db.read((db) => {
      const recent = db
        .selectFrom("knockon_matches")
        .select(({ fn }) => fn.countAll<number>().as("live"))
        .where("changed_at", ">", Date.now() - DAY_MS);
      // Each form can use only the index that suits it.
      const query = creator
        ? recent.where("creator", "=", creator).where("status", "!=", "over")
        : recent.where("status", "in", ["waiting", "playing"]);
      return query.executeTakeFirstOrThrow();
    });
    return live;
  }
}
