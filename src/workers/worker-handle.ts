import type { Action } from "knockon";
import type { FallbackReason } from "../bots/bot.ts";
import { MAX_TIME_MS } from "../bots/budget.ts";
import type { Verdict } from "../bots/run-bot.ts";
import type { Connect, FromWorker, Link, ToWorker } from "./messages.ts";

/** The extra time for an answer that was sent at the limit to arrive. */
const GRACE_MS = 20;
/** An idle worker acknowledges a request at once, unless an earlier bot has left something running in it. */
const ACKNOWLEDGE_MS = 2000;
/** The part of its time that a bot keeps, however late it starts. */
const LEAST_PART = 1 / 4;

export interface Report extends Verdict {
  /** The worker failed before it acknowledged the request, so another worker should be asked. */
  readonly retry?: boolean;
}

interface PendingRequest {
  readonly limitMs: number;
  readonly graceMs: number;
  readonly startBy: number;
  readonly finish: (report: Report) => void;
  acknowledged: boolean;
  began: number | null;
  offer: Action | null;
}

/** One worker as the host sees it: it runs one request at a time, and is killed if that takes too long. */
export class WorkerHandle {
  alive = true;
  /** Whether a bot has run in it. */
  used = false;
  /** Settles once a killed worker has exited. */
  exited: Promise<unknown> = Promise.resolve();
  private readonly link: Link;
  private readonly loadMs: number;
  private allowedMs = 0;
  private pending: PendingRequest | null = null;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(connect: Connect, loadMs: number) {
    this.loadMs = loadMs;
    this.link = connect({
      message: (message) => this.receive(message),
      died: (reason, detail) => this.kill(reason, detail),
    });
  }

  /** A bot that starts after `startBy`, as when its worker was cold or the host was held up, thinks for that much less. */
  run(request: ToWorker, limitMs: number, graceMs: number = GRACE_MS, startBy = Infinity): Promise<Report> {
    return new Promise((finish) => {
      this.link.send(request);
      this.pending = { limitMs, graceMs, startBy, finish, acknowledged: false, began: null, offer: null };
      this.killAfter(this.used ? ACKNOWLEDGE_MS : this.loadMs, "load", "The worker did not start.");
    });
  }

  /** Lifts the last borrower's `shorten`. */
  allowFullTime(): void {
    if (this.allowedMs < MAX_TIME_MS) this.allow(MAX_TIME_MS);
  }

  /** Asks the bot to answer within `ms` from now, or from its start. It is still killed only at its own limit. */
  shorten(ms: number): void {
    const began = this.pending?.began ?? null;
    const total = Math.ceil(ms + (began === null ? 0 : performance.now() - began));
    if (this.alive && total < this.allowedMs) this.allow(total);
  }

  private allow(ms: number): void {
    this.allowedMs = ms;
    this.link.allow?.(ms);
  }

  kill(reason: FallbackReason, detail: string): void {
    if (!this.alive) return;
    this.alive = false;
    this.exited = this.link.kill();
    if (!this.pending) return;
    const { began, offer, acknowledged } = this.pending;
    if (began !== null) this.end({ action: offer, ms: performance.now() - began, fallback: reason, detail });
    else this.end({ action: null, ms: 0, fallback: "load", detail, retry: this.used && !acknowledged });
  }

  private receive(message: FromWorker): void {
    const { pending } = this;
    if (!pending) return;
    switch (message?.type) {
      case "acknowledged":
        pending.acknowledged = true;
        this.killAfter(this.loadMs, "load", `The game and the bot did not load within ${this.loadMs} ms.`);
        break;
      case "loaded":
        this.end({ action: null, ms: 0, fallback: null });
        break;
      case "unloadable":
        this.end({ action: null, ms: 0, fallback: "load", detail: message.detail });
        break;
      case "started":
        this.used = true;
        pending.began = performance.now();
        if (pending.began > pending.startBy)
          this.shorten(Math.max(LEAST_PART * pending.limitMs, pending.startBy + pending.limitMs - pending.began));
        this.killAfter(
          pending.limitMs + pending.graceMs,
          "timeout",
          `There was no answer within ${pending.limitMs} ms.`,
        );
        break;
      case "offered":
        pending.offer = message.action;
        break;
      case "answered":
        this.end(message.verdict);
    }
  }

  private killAfter(ms: number, reason: FallbackReason, detail: string): void {
    clearTimeout(this.timer);
    // If the host itself was held up, an answer may be unread when this timer fires. A second timer lets it be read.
    this.timer = setTimeout(() => {
      this.timer = setTimeout(() => this.kill(reason, detail), 1);
    }, ms);
  }

  private end(report: Report): void {
    clearTimeout(this.timer);
    this.pending?.finish(report);
    this.pending = null;
  }
}
