import type { Socket } from "node:net";
import type { WebSocket } from "ws";
import type { ServerMessage } from "../../protocol/messages.ts";
import type { Services } from "../services.ts";

const MINUTE_MS = 60_000;

/** One socket as a pipe, under the limits on its rate, its silence and its backlog. It knows nothing of matches. */
export class Line {
  readonly socket: WebSocket;
  private readonly services: Services;
  private readonly stream: Socket;
  private corked = false;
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
    if (!this.isOpen) return;
    if (!this.corked) {
      if (!this.keepsUp()) return;
      this.corked = true;
      this.stream.cork();
      process.nextTick(this.uncork);
    }
    this.socket.send(frame);
  }

  private readonly uncork = (): void => {
    this.corked = false;
    this.stream.uncork();
  };

  /** A reader that is too far behind is cut off: a closing frame would only join its queue. It can resume later. */
  private keepsUp(): boolean {
    if (this.socket.bufferedAmount <= this.services.limits.maxBufferBytes) return true;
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
    if (++this.heard > 2 * rateLimit) this.socket.close(1013, "Too many messages.");
    return this.heard <= rateLimit;
  }

  checkAlive(): void {
    if (this.answered) this.socket.ping();
    else this.socket.terminate();
    this.answered = false;
  }
}
