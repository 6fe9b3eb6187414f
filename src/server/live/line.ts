import type { Socket } from "node:net";
import type { WebSocket } from "ws";
import type { ServerMessage } from "../../client/messages.ts";
import type { Services } from "../services.ts";
import { textFrame } from "./framing.ts";

const MINUTE_MS = 60_000;

/** One socket as a pipe, under the limits on its rate, its silence and its backlog. It knows nothing of matches. */
export class Line {
  /** The lines that have something to write at the end of this turn. */
  private static readonly writers: Line[] = [];
  readonly socket: WebSocket;
  private readonly services: Services;
  private readonly stream: Socket;
  private unwritten = "";
  private answered = true;
  private minuteEnd = 0;
  private heard = 0;

  constructor(services: Services, socket: WebSocket, stream: Socket) {
    this.services = services;
    this.socket = socket;
    this.stream = stream;
    socket.on("pong", () => {
      this.answered = true;
    });
    // The pong that ws sends by itself waits in the same buffer as any message.
    socket.on("ping", () => this.keepsUp());
  }

  get isOpen(): boolean {
    return this.socket.readyState === this.socket.OPEN;
  }

  tell(message: ServerMessage): void {
    this.send(JSON.stringify(message));
  }

  /** All that is sent in one turn of the event loop, such as an update and its acknowledgement, is one write. */
  send(frame: string): void {
    if (this.unwritten === "") {
      if (Line.writers.length === 0) process.nextTick(Line.writeAll);
      Line.writers.push(this);
    }
    this.unwritten += textFrame(frame);
  }

  /** What has been sent goes out ahead of the closing frame. */
  close(code: number, reason?: string): void {
    this.write();
    this.socket.close(code, reason);
  }

  private static writeAll(): void {
    for (const line of Line.writers.splice(0)) line.write();
  }

  private write(): void {
    const bytes = this.unwritten;
    this.unwritten = "";
    if (bytes !== "" && this.isOpen && this.keepsUp()) this.stream.write(bytes, "latin1");
  }

  /** A reader that is too far behind is cut off: a closing frame would only join its queue. It can resume later. */
  private keepsUp(): boolean {
    if (this.stream.writableLength <= this.services.limits.maxBufferBytes) return true;
    if (this.isOpen) this.services.metrics.slowReaders.inc();
    this.socket.terminate();
    return false;
  }

  /** Counts a message, and says whether it is within the rate limit. Twice the limit closes the socket. */
  count(): boolean {
    const { rateLimit } = this.services.limits;
    if (rateLimit === 0) return true;
    const now = performance.now();
    if (now > this.minuteEnd) {
      this.minuteEnd = now + MINUTE_MS;
      this.heard = 0;
    }
    if (++this.heard > 2 * rateLimit) this.close(1013, "Too many messages.");
    return this.heard <= rateLimit;
  }

  checkAlive(): void {
    if (this.answered) this.socket.ping();
    else this.socket.terminate();
    this.answered = false;
  }
}
