// A WebSocket that reconnects by itself, with exponential backoff, and detects a dead connection by pinging.
import type { ClientMessage, ServerMessage } from "../../protocol/messages.ts";

/** The part of a WebSocket that the client uses. A browser's fits, and so does that of the `ws` package. */
export interface SocketLike {
  readonly readyState: number;
  send(data: string): void;
  close(): void;
  addEventListener(type: "open" | "error", listener: () => void): void;
  addEventListener(type: "close", listener: (event: { readonly code: number }) => void): void;
  addEventListener(type: "message", listener: (event: { readonly data: unknown }) => void): void;
}

export interface LinkOptions {
  /** By default the global one, which Node 20 lacks. */
  readonly WebSocket?: new (
    url: string,
  ) => SocketLike;
  /** A socket that is silent for this long is pinged, and after as long again it is replaced. 10,000 by default. */
  readonly pingMs?: number;
  /** The first wait before connecting again. It doubles, up to twenty times this. 250 by default. */
  readonly retryMs?: number;
}

interface Listener {
  hello(): ClientMessage;
  onMessage(message: ServerMessage): void;
  onLost(): void;
  /** The server closed the socket because a message was past its limit. */
  onTooLarge(): void;
}

export interface Link {
  /** A message is dropped while there is no socket: whoever sent it sends it again after the next welcome. */
  send(message: ClientMessage): void;
  /** Gives up this socket, and connects again. */
  reconnect(): void;
  close(): void;
}

const TOO_BIG = 1009;

export function openLink(url: string, options: LinkOptions, listener: Listener): Link {
  const { WebSocket: Socket = WebSocket, pingMs = 10_000, retryMs = 250 } = options;
  let socket: SocketLike | null = null;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let failures = 0;

  function setTimer(ms: number, work: () => void): void {
    clearTimeout(timer);
    timer = setTimeout(work, ms);
  }

  function send(message: ClientMessage): void {
    if (socket?.readyState === 1) socket.send(JSON.stringify(message));
  }

  // A connection can die without a close event, as when a phone changes network. Silence is then the only sign.
  function expectTraffic(): void {
    setTimer(pingMs, () => {
      send({ type: "ping" });
      setTimer(pingMs, reconnect);
    });
  }

  function disconnect(): void {
    const old = socket;
    socket = null;
    clearTimeout(timer);
    old?.close();
  }

  function reconnect(): void {
    disconnect();
    // The jitter keeps a restarted server from getting all of its clients back in one instant.
    setTimer(retryMs * Math.min(2 ** failures++, 20) * (0.5 + Math.random() / 2), open);
    listener.onLost();
  }

  function open(): void {
    const own: SocketLike = new Socket(url);
    socket = own;
    expectTraffic();
    const onFailure = (): void => void (socket === own && reconnect());
    own.addEventListener("close", ({ code }) => {
      if (socket === own && code === TOO_BIG) listener.onTooLarge();
      onFailure();
    });
    own.addEventListener("error", onFailure);
    own.addEventListener("open", () => send(listener.hello()));
    own.addEventListener("message", ({ data }) => {
      if (socket !== own) return;
      let message: ServerMessage;
      try {
        message = JSON.parse(String(data));
        if (message.type === "welcome") failures = 0;
      } catch {
        reconnect();
        return;
      }
      expectTraffic();
      listener.onMessage(message);
    });
  }

  open();
  return { send, reconnect, close: disconnect };
}
