import { type Clock, createClock } from "knockon/bots/node";

/**
 * The bots' workers, and who gets them. A match with a person in it goes first, and matches of bots alone never hold
 * the last worker, so they cannot keep a person waiting.
 */
export class Thinkers {
  private readonly clock: Clock;
  private readonly workers: number;
  private readonly waiting = { people: new Set<() => void>(), bots: new Set<() => void>() };
  private readonly busy = { people: 0, bots: 0 };

  constructor(workers: number) {
    this.clock = createClock({ workers });
    this.workers = workers;
  }

  get queued(): number {
    return this.waiting.people.size + this.waiting.bots.size;
  }

  /** Runs work that takes one worker, when it is its turn. */
  async use<T>(audience: "people" | "bots", signal: AbortSignal, work: (clock: Clock) => Promise<T>): Promise<T> {
    signal.throwIfAborted();
    const queue = this.waiting[audience];
    await new Promise<void>((resolve, reject) => {
      queue.add(resolve);
      signal.addEventListener("abort", () => queue.delete(resolve) && reject(signal.reason), { once: true });
      this.admit();
    });
    try {
      return await work(this.clock);
    } finally {
      this.busy[audience]--;
      this.admit();
    }
  }

  private admit(): void {
    const { busy, waiting, workers } = this;
    while (busy.people + busy.bots < workers) {
      const audience = waiting.people.size > 0 ? "people" : "bots";
      const [next] = waiting[audience];
      if (!next || (audience === "bots" && busy.bots >= Math.max(1, workers - 1))) return;
      waiting[audience].delete(next);
      busy[audience]++;
      next();
    }
  }

  close(): Promise<void> {
    return this.clock.close();
  }
}
