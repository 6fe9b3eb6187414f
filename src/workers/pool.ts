// Queues bots' turns for a fixed number of workers. When the queue is long, it shortens the turns that are running.
import type { Connect, GameAndBot } from "./messages.ts";
import { WorkerHandle } from "./worker-handle.ts";

/** However long the queue, a bot gets this long. Handing a turn to a worker costs about a tenth of it. */
const LEAST_SHARE_MS = 10;

/** A turn's claim on a pool that many matches share. */
export interface Claim {
  /** It waits behind all others, and never takes the last worker unless there is only one. */
  readonly background: boolean;
  /** When it should have a worker, by `performance.now()`. The turns ahead of it are shortened to that end. */
  readonly startBy: number;
}

const NO_HURRY: Claim = { background: false, startBy: Infinity };

/** A turn that has waited this many times as long as it should gets a worker even if the pool is holding back. */
const OVERDUE = 1.5;

interface Waiter extends Claim {
  readonly overdueAt: number;
  readonly receive: (worker: WorkerHandle) => void;
  readonly reject: (error: unknown) => void;
}

/** Lends out workers, and queues those who must wait. It starts workers as needed, and replaces those that died. */
export class WorkerPool {
  private readonly connect: Connect;
  private readonly size: number;
  private readonly loadMs: number;
  private readonly workers = new Set<WorkerHandle>();
  private readonly idle: WorkerHandle[] = [];
  private readonly lent = new Map<WorkerHandle, Claim>();
  /** In the order of service. */
  private waiting: Waiter[] = [];
  private readonly exiting = new Set<Promise<unknown>>();
  private readonly preferredSize: () => number;
  private overdueTimer: ReturnType<typeof setTimeout> | undefined;
  private closed = false;

  /** While `preferredSize` gives less than `size`, the other workers are held back for turns that are overdue. */
  constructor(connect: Connect, size: number, loadMs: number, preferredSize = (): number => size) {
    this.preferredSize = preferredSize;
    this.connect = connect;
    this.size = size;
    this.loadMs = loadMs;
  }

  get queued(): number {
    return this.waiting.length;
  }

  take(signal: AbortSignal, claim: Claim = NO_HURRY): Promise<WorkerHandle> {
    return new Promise((receive, reject) => {
      signal.throwIfAborted();
      const now = performance.now();
      const waiter = { ...claim, overdueAt: now + OVERDUE * (claim.startBy - now), receive, reject };
      signal.addEventListener("abort", () => {
        this.waiting = this.waiting.filter((other) => other !== waiter);
        reject(signal.reason);
      });
      const ahead = this.waiting.findLastIndex(({ background, startBy }) =>
        background === claim.background ? startBy <= claim.startBy : claim.background,
      );
      this.waiting.splice(ahead + 1, 0, waiter);
      this.lend();
    });
  }

  /** Returns a worker. If it has died, its replacement loads `players` at once, to be ready for the next turn. */
  give(worker: WorkerHandle, players: GameAndBot | null): void {
    this.lent.delete(worker);
    if (worker.alive) this.idle.push(worker);
    // Starting a worker holds up the host for some milliseconds, and the fallback should not wait for that.
    else if (!this.closed) setTimeout(() => this.replace(worker, players), 1);
    this.lend();
  }

  async close(): Promise<void> {
    this.closed = true;
    clearTimeout(this.overdueTimer);
    for (const worker of this.workers) {
      worker.kill("exit", "The clock was closed.");
      this.discard(worker);
    }
    await Promise.all(this.exiting);
  }

  private lend(): void {
    clearTimeout(this.overdueTimer);
    while (!this.closed && this.waiting.length > 0) {
      const [next] = this.waiting;
      const alike = [...this.lent.values()].filter(({ background }) => background === next.background).length;
      if (alike >= this.usableBy(next)) {
        if (next.background || alike >= this.size) break;
        const patienceMs = next.overdueAt - performance.now();
        if (patienceMs > 0) {
          if (patienceMs < Infinity) this.overdueTimer = setTimeout(() => this.lend(), Math.ceil(patienceMs));
          break;
        }
      }
      try {
        const worker = this.available();
        if (!worker) break;
        this.lent.set(worker, next);
        worker.allowFullTime();
        next.receive(worker);
      } catch (error) {
        // The user's `spawn` may throw.
        next.reject(error);
      }
      this.waiting.shift();
    }
    this.shareTime();
  }

  private usableBy({ background }: Claim): number {
    return background ? Math.max(1, this.size - 1) : this.preferredSize();
  }

  /**
   * Gives each running turn the longest time that, if every turn ahead took as long, would still start each waiting
   * one by its `startBy`. A background turn shortens only others of its kind.
   */
  private shareTime(): void {
    const now = performance.now();
    let [foreground, any] = [Infinity, Infinity];
    for (const [place, waiter] of this.waiting.entries()) {
      const rounds = Math.floor(place / this.usableBy(waiter)) + 1;
      any = Math.min(any, Math.max(LEAST_SHARE_MS, (waiter.startBy - now) / rounds));
      if (!waiter.background) foreground = any;
    }
    for (const [worker, { background }] of this.lent) worker.shorten(background ? any : foreground);
  }

  private available(): WorkerHandle | null {
    // The one used last has the most loaded, and its code is the best compiled.
    for (let worker = this.idle.pop(); worker; worker = this.idle.pop()) {
      if (worker.alive) return worker;
      this.discard(worker);
    }
    return this.workers.size < this.size ? this.spawn() : null;
  }

  private replace(worker: WorkerHandle, players: GameAndBot | null): void {
    if (this.closed) return;
    this.discard(worker);
    this.lend();
    if (!players || this.workers.size >= this.size) return;
    const replacement = this.spawn();
    void replacement.run({ type: "load", ...players }, 0).then(() => this.give(replacement, null));
  }

  private spawn(): WorkerHandle {
    const worker = new WorkerHandle(this.connect, this.loadMs);
    this.workers.add(worker);
    return worker;
  }

  private discard(worker: WorkerHandle): void {
    this.workers.delete(worker);
    const exited: Promise<unknown> = worker.exited.then(() => this.exiting.delete(exited));
    this.exiting.add(exited);
  }
}
