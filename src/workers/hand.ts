import type { Action } from "knockon";
import type { FallbackReason } from "../bots/bot.ts";
import type { Verdict } from "../bots/run-bot.ts";
import type { Connect, FromWorker, Link, ToWorker } from "./messages.ts";

/** For an answer given at the limit to arrive. */
const GRACE_MS = 20;
/** A worker that was idle hears a request at once, unless a bot has left something running in it. */
const HEARING_MS = 2000;

export interface Report extends Verdict {
  /** The worker failed before it had heard the request, so another should be asked. */
  readonly unheard?: boolean;
}

interface Errand {
  readonly limitMs: number;
  readonly finish: (report: Report) => void;
  heard: boolean;
  began: number | null;
  offer: Action | null;
}

/** One worker as the host sees it: it runs one request at a time, and is killed if that takes too long. */
export class Hand {
  alive = true;
  /** Whether a bot has run in it. */
  used = false;
  /** Settles once a killed worker is gone. */
  gone: Promise<unknown> = Promise.resolve();
  private readonly link: Link;
  private readonly loadMs: number;
  private errand: Errand | null = null;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(connect: Connect, loadMs: number) {
    this.loadMs = loadMs;
    this.link = connect({
      message: (message) => this.hear(message),
      died: (reason, detail) => this.kill(reason, detail),
    });
  }

  run(request: ToWorker, limitMs: number): Promise<Report> {
    return new Promise((finish) => {
      this.link.send(request);
      this.errand = { limitMs, finish, heard: false, began: null, offer: null };
      this.allow(this.used ? HEARING_MS : this.loadMs, "load", "The worker did not start.");
    });
  }

  kill(reason: FallbackReason, detail: string): void {
    if (!this.alive) return;
    this.alive = false;
    this.gone = this.link.kill();
    if (!this.errand) return;
    const { began, offer, heard } = this.errand;
    if (began !== null) this.end({ action: offer, ms: performance.now() - began, fallback: reason, detail });
    else this.end({ action: null, ms: 0, fallback: "load", detail, unheard: this.used && !heard });
  }

  private hear(message: FromWorker): void {
    const { errand } = this;
    if (!errand) return;
    switch (message?.type) {
      case "heard":
        errand.heard = true;
        this.allow(this.loadMs, "load", `The game and the bot did not load within ${this.loadMs} ms.`);
        break;
      case "loaded":
        this.end({ action: null, ms: 0, fallback: null });
        break;
      case "unloadable":
        this.end({ action: null, ms: 0, fallback: "load", detail: message.detail });
        break;
      case "started":
        this.used = true;
        errand.began = performance.now();
        this.allow(errand.limitMs + GRACE_MS, "timeout", `There was no answer within ${errand.limitMs} ms.`);
        break;
      case "offered":
        errand.offer = message.action;
        break;
      case "answered":
        this.end(message.verdict);
    }
  }

  private allow(ms: number, reason: FallbackReason, detail: string): void {
    clearTimeout(this.timer);
    // If the host itself was held up, an answer may be waiting behind this timer. The second lets it in.
    this.timer = setTimeout(() => {
      this.timer = setTimeout(() => this.kill(reason, detail), 1);
    }, ms);
  }

  private end(report: Report): void {
    clearTimeout(this.timer);
    this.errand?.finish(report);
    this.errand = null;
  }
}
