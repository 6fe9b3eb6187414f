import type { Socket } from "node:net";
import type { WebSocket } from "ws";
import type { ServerMessage } from "../../protocol/messages.ts";
import type { NodeContext } from "../context.ts";

type Deps = Pick<NodeContext, "limits" | "metrics">;

const MINUTE_MS = 60_000;

/** One WebSocket, with the limits on its message rate, unanswered pings and unsent bytes. It knows nothing of matches. */
export class Connection {
  readonly socket: WebSocket;
  private readonly deps: Deps;
  private readonly stream: Socket;
  private corked = false;
  private ponged = true;
  private minuteEnd = 0;
  private received = 0;

  constructor(deps: Deps, socket: WebSocket, stream: Socket) {
    this.deps = deps;
    this.socket = socket;
    this.stream = stream;
    socket.on("pong", () => {
      this.ponged = true;
    });
    // The pong that ws sends by itself waits in the same buffer as any message.
    socket.on("ping", () => this.checkBacklog());
  }

  get isOpen(): boolean {
    return this.socket.readyState === this.socket.OPEN;
  }

  sendMessage(message: ServerMessage): void {
    this.send(JSON.stringify(message));
  }

  /** All that is sent in one turn of the event loop, such as an update and its acknowledgement, is one write. */
  send(frame: string): void {
    if (!this.isOpen) return;
    if (!this.corked) {
      if (!this.checkBacklog()) return;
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

  /** Drops a reader that is too far behind, with no closing frame, which would only queue too. False if it did. */
  private checkBacklog(): boolean {
    if (this.socket.bufferedAmount <= this.deps.limits.maxBufferBytes) return true;
    if (this.isOpen) this.deps.metrics.slowReaders.inc();
    this.socket.terminate();
    return false;
  }

  /** Counts a message, and says whether it is within the rate limit. Twice the limit closes the socket. */
  countMessage(): boolean {
    const { rateLimit } = this.deps.limits;
    if (rateLimit === 0) return true;
    const now = performance.now();
    if (now > this.minuteEnd) {
      this.minuteEnd = now + MINUTE_MS;
      this.received = 0;
    }
    if (++this.received > 2 * rateLimit) this.socket.close(1013, "Too many messages.");
    return this.received <= rateLimit;
  }

  checkAlive(): void {
    if (this.ponged) this.socket.ping();
    else this.socket.terminate();
    this.ponged = false;
  }
}
