// Java's HTTP client and `curl --http2` offer to upgrade every plain-http request to HTTP/2 ("h2c"). Once a server has
// WebSockets, Node hands it every such request as an upgrade, with its body unparsed. The offer may be ignored, so
// this gives the connection back to the HTTP parser, with the same request less its Upgrade header.
import type { IncomingMessage, Server } from "node:http";
import type { Duplex } from "node:stream";

export function ignoreH2cOffers(server: Server): void {
  const emit = server.emit.bind(server) as (event: string, ...args: unknown[]) => boolean;
  // A listener could not keep the event from the WebSocket plugin's own.
  server.emit = (event: string, ...args: unknown[]) => {
    const [request, socket, body] = args as [IncomingMessage, Duplex, Buffer];
    if (event !== "upgrade" || request.headers.upgrade !== "h2c" || "encrypted" in socket) return emit(event, ...args);
    const { method, url, httpVersion, rawHeaders } = request;
    const headers = rawHeaders.map((name, at) =>
      at % 2 === 0 && name.toLowerCase() !== "upgrade" ? `${name}: ${rawHeaders[at + 1]}\r\n` : "",
    );
    const head = `${method} ${url} HTTP/${httpVersion}\r\n${headers.join("")}\r\n`;
    socket.unshift(Buffer.concat([Buffer.from(head, "latin1"), body]));
    return emit("connection", socket);
  };
}
