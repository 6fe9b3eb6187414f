import { once } from "node:events";
import { connect, createServer, type Socket } from "node:net";
import { onTestFinished } from "vitest";

/**
 * A TCP proxy on loopback in front of a test's own PostgreSQL. `silence` makes the open connections swallow all that
 * they are sent, as after a failover, while new ones work.
 */
export async function proxyFor(database: string) {
  const url = new URL(database);
  const port = Number(url.port);
  const sockets: Socket[] = [];
  const greetings: string[] = [];
  const server = createServer({ allowHalfOpen: true }, (near) => {
    const far = connect(port, "127.0.0.1");
    near.once("data", (data) => greetings.push(String(data)));
    for (const side of [near, far]) sockets.push(side.on("error", () => {}));
    near.pipe(far).pipe(near);
  }).listen(0, "127.0.0.1");
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  await once(server, "listening");
  url.port = String(server.address().port);
  return {
    url: url.href,
    /** Each connection's startup message. */
    greetings,
    silence() {
      for (const socket of sockets) socket.unpipe().resume();
    },
  };
}
