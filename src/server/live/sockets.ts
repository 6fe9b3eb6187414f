import { once } from "node:events";
import { refuse } from "../errors.ts";
import type { Limits } from "../limits.ts";
import type { Connection } from "./connection.ts";

/** How long a socket has to finish closing at a shutdown. */
const CLOSE_GRACE_MS = 1000;

/** Every open socket of this node, welcomed or not. */
export class Sockets {
  private readonly limits: Limits;
  private readonly connections = new Set<Connection>();
  private readonly byAddress = new Map<string, number>();

  constructor(limits: Limits) {
    this.limits = limits;
  }

  get size(): number {
    return this.connections.size;
  }

  checkCapacity(address: string): void {
    const { maxSockets, maxSocketsPerAddress, rateLimit } = this.limits;
    if (this.connections.size >= maxSockets)
      refuse("too-many-sockets", `The server is at its limit of ${maxSockets} sockets.`);
    if (rateLimit > 0 && (this.byAddress.get(address) ?? 0) >= maxSocketsPerAddress) {
      refuse("too-many-sockets", `One address may have ${maxSocketsPerAddress} sockets.`);
    }
  }

  add(connection: Connection, address: string): void {
    this.connections.add(connection);
    this.byAddress.set(address, (this.byAddress.get(address) ?? 0) + 1);
    // Each has its own timer: pinging ten thousand sockets in one turn would hold every match up for half a second.
    const pinging = setInterval(() => connection.checkAlive(), this.limits.pingMs).unref();
    connection.socket.once("close", () => {
      clearInterval(pinging);
      this.connections.delete(connection);
      const left = (this.byAddress.get(address) ?? 1) - 1;
      if (left > 0) this.byAddress.set(address, left);
      else this.byAddress.delete(address);
    });
  }

  async close(): Promise<void> {
    // Answers to the last actions are a few promises behind their commits.
    await new Promise(setImmediate);
    const sockets = [...this.connections].map(({ socket }) => socket);
    const deadline = setTimeout(() => {
      for (const socket of sockets) socket.terminate();
    }, CLOSE_GRACE_MS);
    const closed = sockets.map((socket) => once(socket, "close"));
    for (const socket of sockets) socket.close(1012, "The server is restarting.");
    await Promise.allSettled(closed);
    clearTimeout(deadline);
  }
}
