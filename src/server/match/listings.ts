import { setTimeout as sleep } from "node:timers/promises";
import { type Action, legalActions, type Seat } from "knockon";
import type { Services } from "../services.ts";
import type { Progress } from "./progress.ts";
import type { Glimpse } from "./reading.ts";
import { guarded } from "./rules.ts";
import { hasLongLists } from "./updates.ts";

/** A listing that takes longer than this is followed by a rest of `REST` times its length. */
const SLOW_MS = 20;
const REST = 4;

/** How many of the slow lists are kept for whoever asks again. */
const KEPT = 8;

interface Listing {
  readonly legalActions: Action[];
  readonly legalCount: number;
}

/** Lists legal actions on request. There may be a million, so those who ask for such lists share a fifth of the thread. */
export class Listings {
  private readonly services: Services;
  private restUntil = 0;
  private slow: { progress: Progress; seat: Seat; listing: Listing }[] = [];

  constructor(services: Services) {
    this.services = services;
  }

  async list({ id, game, progress }: Glimpse, seat: Seat | null): Promise<Listing> {
    if (seat === null || !progress?.match.active.includes(seat)) return { legalActions: [], legalCount: 0 };
    for (;;) {
      const known = this.slow.find((entry) => entry.progress === progress && entry.seat === seat);
      if (known) return known.listing;
      if (!hasLongLists(game) || performance.now() >= this.restUntil) break;
      await sleep(this.restUntil - performance.now());
    }
    const began = performance.now();
    const all = guarded(this.services, id, () => legalActions(game, progress.match, seat));
    const listing = { legalActions: all.slice(0, this.services.limits.maxLegalActions), legalCount: all.length };
    const took = performance.now() - began;
    if (took > SLOW_MS) {
      this.restUntil = performance.now() + REST * took;
      this.slow = [{ progress, seat, listing }, ...this.slow.slice(0, KEPT - 1)];
    }
    return listing;
  }
}
