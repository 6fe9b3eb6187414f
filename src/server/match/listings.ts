import { setTimeout as sleep } from "node:timers/promises";
import { type Action, legalActions, type Seat } from "knockon";
import type { NodeContext } from "../context.ts";
import type { RuleGuard } from "../guard/rule-guard.ts";
import type { Position } from "./position.ts";
import type { RoomSnapshot } from "./room.ts";
import { hasLongLists } from "./updates.ts";

/** A listing that takes longer than this is followed by a pause of `PAUSE_FACTOR` times its length. */
const SLOW_MS = 20;
const PAUSE_FACTOR = 4;

/** How many of the slow lists are kept for whoever asks again. */
const MAX_CACHED = 8;

interface Listing {
  readonly legalActions: Action[];
  readonly legalCount: number;
}

type Deps = Pick<NodeContext, "limits"> & { rules: RuleGuard };

/** Lists legal actions on request. There may be a million, so slow lists get at most a fifth of the thread's time. */
export class Listings {
  private readonly deps: Deps;
  private pausedUntil = 0;
  private slow: { position: Position; seat: Seat; listing: Listing }[] = [];

  constructor(deps: Deps) {
    this.deps = deps;
  }

  async list({ id, game, position }: RoomSnapshot, seat: Seat | null): Promise<Listing> {
    if (seat === null || !position?.match.active.includes(seat)) return { legalActions: [], legalCount: 0 };
    for (;;) {
      const known = this.slow.find((entry) => entry.position === position && entry.seat === seat);
      if (known) return known.listing;
      if (!hasLongLists(game) || performance.now() >= this.pausedUntil) break;
      await sleep(this.pausedUntil - performance.now());
    }
    const began = performance.now();
    const all = this.deps.rules.run(id, () => legalActions(game, position.match, seat));
    const listing = { legalActions: all.slice(0, this.deps.limits.maxLegalActions), legalCount: all.length };
    const took = performance.now() - began;
    if (took > SLOW_MS) {
      this.pausedUntil = performance.now() + PAUSE_FACTOR * took;
      this.slow = [{ position, seat, listing }, ...this.slow.slice(0, MAX_CACHED - 1)];
    }
    return listing;
  }
}
