// One contestant's server, in a process of its own so that its CPU time and memory are its alone.
import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";

async function knockon(db: string, kind: string): Promise<Server> {
  const { createServer } = await import("knockon/server");
  const limits = { rateLimit: 0, ...(kind === "unguarded" && { maxRuleMs: 0 }) };
  const looping = ["connect-four", "maze", "blocks", "lanes", new URL("looping.js", import.meta.url)];
  const app = await createServer({ db, app: false, limits, games: kind === "looping" ? looping : undefined });
  await app.listen({ host: "127.0.0.1", port: 0, backlog: 4096 });
  return app.server;
}

async function peer(): Promise<Server> {
  const { peerGame, requirePeer } = await import("../support/peer.ts");
  const { Server } = requirePeer("boardgame.io/server");
  // Its `run` passes `port` straight to `listen`, which also takes an object.
  const { appServer } = await Server({ games: [peerGame], origins: false }).run({
    port: { host: "127.0.0.1", port: 0 },
  });
  if (!appServer.listening) await once(appServer, "listening");
  return appServer;
}

const [kind, db] = process.argv.slice(2);
const server = await (kind === "peer" ? peer() : knockon(db, kind));
process.on("disconnect", () => process.exit());
process.on("message", (collect) => {
  if (collect) globalThis.gc?.();
  const { user, system } = process.cpuUsage();
  const { rss, heapUsed } = process.memoryUsage();
  process.send?.({ cpuMs: (user + system) / 1000, rss, heapUsed, peakRss: process.resourceUsage().maxRSS * 1024 });
});
process.send?.(server.address() as AddressInfo);
