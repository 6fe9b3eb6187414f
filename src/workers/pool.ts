import { Hand } from "./hand.ts";
import type { Connect, Pairing } from "./messages.ts";

/** Lends out workers, first come first served. It starts them as needed, and replaces those that were killed. */
export class Pool {
  private readonly connect: Connect;
  private readonly size: number;
  private readonly loadMs: number;
  private readonly hands = new Set<Hand>();
  private readonly idle: Hand[] = [];
  private readonly waiting = new Set<(hand: Hand) => void>();
  private readonly dying = new Set<Promise<unknown>>();
  private closed = false;

  constructor(connect: Connect, size: number, loadMs: number) {
    this.connect = connect;
    this.size = size;
    this.loadMs = loadMs;
  }

  async take(signal: AbortSignal): Promise<Hand> {
    signal.throwIfAborted();
    // The one used last has the most loaded, and its code is the best compiled.
    for (let hand = this.idle.pop(); hand; hand = this.idle.pop()) {
      if (hand.alive) return hand;
      this.bury(hand);
    }
    if (this.hands.size < this.size) return this.hire();
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        this.waiting.delete(receive);
        reject(signal.reason);
      };
      const receive = (hand: Hand): void => {
        signal.removeEventListener("abort", leave);
        resolve(hand);
      };
      signal.addEventListener("abort", leave, { once: true });
      this.waiting.add(receive);
    });
  }

  /** A dead worker's successor loads `pairing` ahead, so that it is warm by the next turn. */
  give(hand: Hand, pairing: Pairing | null): void {
    if (hand.alive) this.pass(hand);
    // Starting a worker holds up the host for some milliseconds, and the fallback should not wait for that.
    else if (!this.closed) setTimeout(() => this.replace(hand, pairing), 1);
  }

  async close(): Promise<void> {
    this.closed = true;
    for (const hand of this.hands) {
      hand.kill("exit", "The clock was closed.");
      this.bury(hand);
    }
    await Promise.all(this.dying);
  }

  private pass(hand: Hand): void {
    const [next] = this.waiting;
    this.waiting.delete(next);
    if (next) next(hand);
    else this.idle.push(hand);
  }

  private replace(hand: Hand, pairing: Pairing | null): void {
    if (this.closed) return;
    this.bury(hand);
    if (this.waiting.size > 0) this.pass(this.hire());
    else if (pairing) {
      const successor = this.hire();
      void successor.run({ type: "load", ...pairing }, 0).then(() => this.give(successor, null));
    }
  }

  private hire(): Hand {
    const hand = new Hand(this.connect, this.loadMs);
    this.hands.add(hand);
    return hand;
  }

  private bury(hand: Hand): void {
    this.hands.delete(hand);
    const gone: Promise<unknown> = hand.gone.then(() => this.dying.delete(gone));
    this.dying.add(gone);
  }
}
