import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { knockon, scratch } from "../support/cli.ts";
import { eventually, serve, spawnServer } from "./support/harness.ts";

const drop = { type: "drop", input: 3 };

test("with no arguments it serves the shipped games on loopback, survives a kill, and shuts down gracefully", async () => {
  const cwd = scratch({ "mine.js": 'export default { id: "mine", think: (turn) => turn.legal[6] };' });
  const options = { cwd, env: { KNOCKON_BOT: "mine.js", KNOCKON_MAX_BOT_MS: "5000", KNOCKON_LOG_LEVEL: "debug" } };
  const first = await spawnServer([], options);
  expect(first.url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  const games = await first.ok("GET /games");
  expect(games.map(({ id }) => id).sort()).toEqual(["blocks", "connect-four", "lanes", "maze"]);
  expect(games.find(({ id }) => id === "maze").botSeats).toMatchObject({ mcts: [1, 2, 3, 4], alphabeta: [2] });
  expect(games[0].maxBotMs).toBe(5000);
  const { id, tokens } = await first.table("connect-four", ["Ann", { bot: "mine", timeMs: 5000 }]);
  expect((await first.act(id, tokens[0], 0, drop)).status).toBe(200);
  await first.kill();
  expect(existsSync(join(cwd, "knockon.db"))).toBe(true);

  const second = await spawnServer([], options);
  const tap = await second.open(id, { token: tokens[0], since: 0 });
  await eventually(() => expect(tap.steps.map(({ action }) => action.input)).toEqual([3, 6]));
  expect(await second.kill("SIGTERM")).toEqual([0, null]);
  expect(await tap.closed).toBe(1012);
  const lines = first.output.stderr.trim().split("\n");
  expect(lines.map((line) => JSON.parse(line).msg)).toContain("request");
  for (const secret of [id, tokens[0]]) expect(lines.join()).not.toContain(secret);
});

test("an action that is under way at a shutdown is answered before its socket closes", async () => {
  const server = await serve();
  const { id, tokens } = await server.table("connect-four");
  const connected = once(server.app.websocketServer, "connection");
  const tap = await server.open(id, { token: tokens[0] });
  const [socket] = await connected;
  socket.on("message", () => setImmediate(() => server.app.close()));
  tap.send({ type: "act", version: 0, action: drop });
  expect(await tap.closed).toBe(1012);
  expect(tap.all("accepted")).toHaveLength(1);
});

test("a port that is in use is one line and exit code 2", async () => {
  const { port } = new URL((await serve()).url);
  const { code, stderr } = await knockon(["serve", "--port", port, "--db", ":memory:"]);
  expect([code, stderr]).toEqual([2, expect.stringMatching(/^knockon: .*in use.*--port\.\n$/)]);
});

test.each([
  [
    () => ({ db: join(scratch({ "notes.db": "These are my notes, and no database at all." }), "notes.db") }),
    /not a database/,
  ],
  [() => ({ db: join(scratch(), "no/such.db") }), /folder does not exist/],
  [() => ({ db: scratch() }), /is a folder/],
  [() => ({ db: "mysql://ann:sesame@127.0.0.1/x" }), /"mysql:\/\/127.0.0.1\/x".*postgres:/],
  [() => ({ origins: ["example.com"] }), /An origin is like/],
  [() => ({ trustProxy: ["yes"] }), /A proxy is/],
  [() => ({ games: ["maze", "maze"] }), /Two of the games/],
  [() => ({ games: ["mase"] }), /no game "mase"/],
])("a bad setting is refused with its cause: %#", async (options, message) => {
  await expect(serve(":memory:", options())).rejects.toMatchObject({
    name: "KnockonError",
    message: expect.stringMatching(message),
  });
});
