import type { Connect, GameAndBot } from "./messages.ts";
import { WorkerHandle } from "./worker-handle.ts";

interface Waiter {
  readonly background: boolean;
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
  private readonly inBackground = new Set<WorkerHandle>();
  private waiting: Waiter[] = [];
  private readonly exiting = new Set<Promise<unknown>>();
  private closed = false;

  constructor(connect: Connect, size: number, loadMs: number) {
    this.connect = connect;
    this.size = size;
    this.loadMs = loadMs;
  }

  get queued(): number {
    return this.waiting.length;
  }

  take(signal: AbortSignal, background: boolean): Promise<WorkerHandle> {
    return new Promise((receive, reject) => {
      signal.throwIfAborted();
      const waiter = { background, receive, reject };
      signal.addEventListener("abort", () => {
        this.waiting = this.waiting.filter((other) => other !== waiter);
        reject(signal.reason);
      });
      this.waiting.push(waiter);
      this.lend();
    });
  }

  /** Returns a worker. If it has died, its replacement loads `players` at once, to be ready for the next turn. */
  give(worker: WorkerHandle, players: GameAndBot | null): void {
    this.inBackground.delete(worker);
    if (worker.alive) this.idle.push(worker);
    // Starting a worker holds up the host for some milliseconds, and the fallback should not wait for that.
    else if (!this.closed) setTimeout(() => this.replace(worker, players), 1);
    this.lend();
  }

  async close(): Promise<void> {
    this.closed = true;
    for (const worker of this.workers) {
      worker.kill("exit", "The clock was closed.");
      this.discard(worker);
    }
    await Promise.all(this.exiting);
  }

  private lend(): void {
    while (!this.closed && this.waiting.length > 0) {
      const next = this.waiting.find(({ background }) => !background) ?? this.waiting[0];
      if (next.background && this.inBackground.size >= Math.max(1, this.size - 1)) return;
      try {
        const worker = this.available();
        if (!worker) return;
        if (next.background) this.inBackground.add(worker);
        next.receive(worker);
      } catch (error) {
        // The user's `spawn` may throw.
        next.reject(error);
      }
      this.waiting.splice(this.waiting.indexOf(next), 1);
    }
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
