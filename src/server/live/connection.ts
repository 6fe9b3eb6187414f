import type { Socket } from "node:net";
import type { WebSocket } from "ws";
import type { ServerMessage } from "../../protocol/messages.ts";
import type { NodeContext } from "../context.ts";
import { inSpareTime } from "../loop.ts";

type Deps = Pick<NodeContext, "limits" | "metrics">;

const MINUTE_MS = 60_000;

/** One WebSocket, with the limits on its message rate, unanswered pings and unsent bytes. It knows nothing of matches. */
export class Connection {
  readonly socket: WebSocket;
  private readonly deps: Deps;
  private readonly stream: Socket;
  private corked = false;
  /** The part of the backlog that is a welcome. */
  private exemptBytes = 0;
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

  /**
   * All that is sent in one turn of the event loop, such as an update and its acknowledgement, is one write. With
   * `unhurried`, that write waits for spare time: it is most of a message's cost, and hundreds in a row hold up moves.
   */
  send(frame: string, unhurried = false): void {
    if (!this.isOpen) return;
    if (!this.corked) {
      if (!this.checkBacklog()) return;
      this.corked = true;
      this.stream.cork();
      if (unhurried) void inSpareTime("writes", this.uncork);
      else process.nextTick(this.uncork);
    }
    this.socket.send(frame);
  }

  /**
   * Sends one message in two fragments, so that `tail` is not copied. A welcome has a limit of its own, and a reader
   * is not slow for taking a while over a large one.
   */
  sendWelcome(head: string, tail: Buffer): void {
    if (!this.isOpen) return;
    this.exemptBytes += tail.length;
    this.stream.cork();
    this.socket.send(head, { fin: false });
    this.socket.send(tail, () => {
      this.exemptBytes -= tail.length;
    });
    this.stream.uncork();
  }

  private readonly uncork = (): void => {
    this.corked = false;
    this.stream.uncork();
  };

  /** Drops a reader that is too far behind, with no closing frame, which would only queue too. False if it did. */
  private checkBacklog(): boolean {
    if (this.socket.bufferedAmount - this.exemptBytes <= this.deps.limits.maxBufferBytes) return true;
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
