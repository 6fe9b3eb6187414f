// What the server needs of HTTP clients, of a host's plugins and of the machine.
import { statSync } from "node:fs";
import { Agent, request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import websocket from "@fastify/websocket";
import Fastify from "fastify";
import { knockonPlugin } from "knockon/server";
import { sql } from "kysely";
import { expect, onTestFinished, test, vi } from "vitest";
import { postgresAdvice } from "../../src/node/database-errors.ts";
import { openDatabase } from "../../src/server/store/database.ts";
import { scratch } from "../support/cli.ts";
import counter from "./support/counter.ts";
import { add, serve, spawnServer, sqliteFile } from "./support/harness.ts";
import { wire } from "./support/wire.ts";

test("a client that offers to upgrade to HTTP/2 is answered in HTTP/1.1, on one connection", async () => {
  const server = await serve();
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  onTestFinished(() => agent.destroy());
  const offer = { connection: "Upgrade, HTTP2-Settings", upgrade: "h2c", "http2-settings": "AAMAAABk" };
  const sockets = new Set();
  const ask = (method, path, body?) =>
    new Promise((resolve, reject) => {
      const headers = { ...offer, "content-type": "application/json" };
      const sent = request(`${server.url}/api${path}`, { method, agent, headers }, (answer) => {
        sockets.add(answer.socket);
        resolve(text(answer).then(JSON.parse));
      });
      sent.on("error", reject).end(body && JSON.stringify(body));
    });
  for (const padding of [0, 60_000, 0]) {
    const { id } = await ask("POST", "/matches", { game: "sponge", options: { padding: "é".repeat(padding / 2) } });
    expect((await ask("GET", `/matches/${id}`)).options.padding).toHaveLength(padding / 2);
  }
  expect(sockets.size).toBe(1);
});

test("with a host's own WebSocket plugin, a shutdown answers the action under way and closes with 1012", async () => {
  const app = Fastify();
  await app.register(websocket);
  await app.register(knockonPlugin, { db: ":memory:", games: [counter] });
  const server = wire(await app.listen({ host: "127.0.0.1", port: 0 }));
  const { id, tokens } = await server.table("counter");
  const tap = await server.open(id, { token: tokens[0] });
  tap.send({ type: "act", version: 0, action: add() });
  await tap.ask({ type: "ping" });
  await app.close();
  expect([await tap.closed, tap.all("accepted").length]).toEqual([1012, 1]);
});

test("the start says why a game given as an object has no searching bots, and the remedy works", async () => {
  const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const why = /counter.* was given as an object.*path or URL/;
  expect((await serve(":memory:", { games: [counter] })).logs.join()).toMatch(why);
  await serve(":memory:", { games: [counter, "connect-four"], logger: false });
  const source = join(import.meta.dirname, "support/counter.ts");
  const server = await serve(":memory:", { games: [{ game: counter, source }], logger: false });
  expect(warn.mock.calls).toEqual([[expect.stringMatching(why), { code: "KNOCKON_GAME_OBJECT" }]]);
  expect((await server.ok("GET /games"))[0].bots).toContain("mcts");
});

test("every scrape of the metrics has numbers, the first included", async () => {
  const { app } = await serve();
  for (let scrape = 0; scrape < 3; scrape++)
    expect((await app.inject("/metrics")).body).toMatch(/^nodejs_eventloop_lag_mean_seconds \d/m);
});

test.skipIf(process.platform === "win32")("a new SQLite file and its logs are for their owner alone", async () => {
  const file = sqliteFile();
  const db = await openDatabase(file, () => {});
  onTestFinished(() => db.close());
  expect(["", "-wal", "-shm"].map((end) => statSync(file + end).mode & 0o777)).toEqual([0o600, 0o600, 0o600]);
  expect((await db.read((queries) => sql`pragma fullfsync`.execute(queries))).rows).toEqual([{ fullfsync: 1 }]);
});

test("a machine that libsql has no binary for is named", async () => {
  const script = join(
    scratch({ "arch.cjs": 'Object.defineProperty(process, "arch", { value: "mips" });' }),
    "arch.cjs",
  );
  await expect(spawnServer([], { env: { NODE_OPTIONS: `--require ${JSON.stringify(script)}` } })).rejects.toThrow(
    `libsql, has no binary that loads on ${process.platform} mips`,
  );
});

test("a certificate that cannot be verified comes with its remedies", () => {
  expect(postgresAdvice({ code: "DEPTH_ZERO_SELF_SIGNED_CERT" })).toMatch(/sslrootcert.*sslmode=no-verify/);
  expect(postgresAdvice({ code: "ECONNREFUSED" })).toBe("");
});
