import { once } from "node:events";
import { refuse } from "../errors.ts";
import type { Services } from "../services.ts";
import type { Line } from "./line.ts";

/** How long a socket has to finish closing at a shutdown. */
const GOODBYE_MS = 1000;

/** Every open socket of this node, welcomed or not. */
export class Sockets {
  private readonly services: Services;
  private readonly lines = new Set<Line>();
  private readonly byAddress = new Map<string, number>();

  constructor(services: Services) {
    this.services = services;
  }

  get size(): number {
    return this.lines.size;
  }

  checkRoomFor(address: string): void {
    const { maxSockets, maxSocketsPerAddress, rateLimit } = this.services.limits;
    if (this.lines.size >= maxSockets)
      refuse("too-many-sockets", `The server is at its limit of ${maxSockets} sockets.`);
    if (rateLimit > 0 && (this.byAddress.get(address) ?? 0) >= maxSocketsPerAddress) {
      refuse("too-many-sockets", `One address may have ${maxSocketsPerAddress} sockets.`);
    }
  }

  add(line: Line, address: string): void {
    this.lines.add(line);
    this.byAddress.set(address, (this.byAddress.get(address) ?? 0) + 1);
    // Each has its own beat: pinging ten thousand sockets in one turn would hold every match up for half a second.
    const beat = setInterval(() => line.checkAlive(), this.services.limits.pingMs).unref();
    line.socket.once("close", () => {
      clearInterval(beat);
      this.lines.delete(line);
      const left = (this.byAddress.get(address) ?? 1) - 1;
      if (left > 0) this.byAddress.set(address, left);
      else this.byAddress.delete(address);
    });
  }

  async close(): Promise<void> {
    // Answers to the last actions are a few promises behind their commits.
    await new Promise(setImmediate);
    const sockets = [...this.lines].map(({ socket }) => socket);
    const impatient = setTimeout(() => {
      for (const socket of sockets) socket.terminate();
    }, GOODBYE_MS);
    const closed = sockets.map((socket) => once(socket, "close"));
    for (const socket of sockets) socket.close(1012, "The server is restarting.");
    await Promise.allSettled(closed);
    clearTimeout(impatient);
  }
}
