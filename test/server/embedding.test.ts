import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import cors from "@fastify/cors";
import rateLimit from "@fastify/rate-limit";
import swagger from "@fastify/swagger";
import websocket from "@fastify/websocket";
import Fastify from "fastify";
import { connectFour } from "knockon/games";
import { knockonPlugin } from "knockon/server";
import { expect, onTestFinished, test } from "vitest";
import { scratch } from "../support/cli.ts";
import counter from "./support/counter.ts";
import { add, eventually, onBothDatabases, serve, sql } from "./support/harness.ts";
import { wire } from "./support/wire.ts";

test("the plugin lives under a host's prefix, beside the host's own plugins and routes, with its sign-in", async () => {
  const app = Fastify();
  onTestFinished(() => app.close());
  for (const plugin of [cors, rateLimit, swagger, websocket]) await app.register(plugin);
  const ends = [];
  await app.register(knockonPlugin, {
    prefix: "/play",
    db: ":memory:",
    games: [counter, connectFour],
    origins: ["https://example.com"],
    signIn: ({ headers }) => (headers["x-user"] ? { id: headers["x-user"], name: `User ${headers["x-user"]}` } : null),
    onMatchEnd: (end) => void ends.push(end),
  });
  app.post("/echo", ({ body }) => body);
  const server = wire(`${await app.listen({ host: "127.0.0.1", port: 0 })}/play`);
  expect(
    (await app.inject({ method: "POST", url: "/echo", body: "text", headers: { "content-type": "text/plain" } })).body,
  ).toBe("text");
  expect((await server.ok("GET /games")).map(({ bots }) => bots.includes("mcts"))).toEqual([false, true]);

  const body = { game: "counter", seats: 2, options: { until: 1 } };
  expect(await server.call("POST /matches", { body })).toMatchObject({ status: 401, code: "signed-out" });
  const { id } = await server.ok("POST /matches", { body, headers: { "x-user": "7" } });
  const sit = (user) =>
    server.call(`POST /matches/${id}/seats`, { body: { name: "Anyone" }, headers: user && { "x-user": user } });
  const { token } = (await sit("7")).body;
  expect([(await sit(null)).code, (await sit("7")).code, (await sit("8")).status]).toEqual([
    "signed-out",
    "already-seated",
    201,
  ]);
  await (await server.open(id, { token })).ask({ type: "act", version: 0, action: add() });
  await eventually(() =>
    expect(ends).toMatchObject([
      {
        id,
        outcome: { winners: [0] },
        seats: [{ user: "7", name: "User 7" }, { user: "8" }],
        record: { actions: [{ seat: 0 }] },
      },
    ]),
  );
  expect(await app.knockon.metrics()).toContain('knockon_actions_total{by="person"} 1');
});

onBothDatabases((fresh) => {
  test("a match's end is reported again, by any node, until the hook succeeds", async () => {
    const db = await fresh();
    const failing = await serve(db, { onMatchEnd: () => Promise.reject(new Error("the host is down")) });
    const { id, tokens } = await failing.table("counter", ["Ann"], { options: { until: 1 } });
    await failing.act(id, tokens[0], 0, add());
    await failing.app.close();
    expect(failing.logs.join()).toContain("the host is down");
    await sql(db, "update knockon_matches set report_at = report_at - 60000");
    const ends = [];
    await serve(db, { onMatchEnd: (end) => void ends.push(end.id) });
    await eventually(async () =>
      expect(await sql(db, "select report_at from knockon_matches")).toEqual([{ report_at: null }]),
    );
    expect(ends).toEqual([id]);
  });
});

test("a browser app on another origin works once the operator allows it", async () => {
  const origin = "https://example.com";
  const headers = { origin, "access-control-request-method": "PUT", "access-control-request-headers": "authorization" };
  const [shut, open] = [await serve(), await serve(":memory:", { origins: ["https://Example.com/"] })];
  const allowed = async (server, name) =>
    (await server.call(name, { headers })).headers.get("access-control-allow-origin");
  for (const name of ["OPTIONS /matches/x/seats/0", "GET /games", "GET /matches/unknown"]) {
    expect([await allowed(shut, name), await allowed(open, name)]).toEqual([null, origin]);
  }
  await expect(shut.open("x", null, { origin })).rejects.toThrow("403");
  await expect(open.open("x", null, { origin: "https://example.org" })).rejects.toThrow("403");
  await shut.open("x", null, { origin: shut.url });
  await open.open("x", null, { origin });
});

test("the app's routes get its page, under a policy that works on plain http", async () => {
  const folder = join(scratch({ secret: "outside" }), "web");
  mkdirSync(join(folder, "assets"), { recursive: true });
  writeFileSync(join(folder, "index.html"), "<script>1</script>page");
  writeFileSync(join(folder, "assets/a.js"), "code");
  const { app } = await serve(":memory:", { app: folder, metricsToken: "sesame" });
  for (const url of ["/", "/match/abc", "/local/maze?options=a.b"]) {
    const { body, headers } = await app.inject(url);
    expect([body, headers["cache-control"]]).toEqual(["<script>1</script>page", "no-cache"]);
    expect(headers["content-security-policy"]).toMatch(
      /script-src 'self' 'wasm-unsafe-eval' 'sha256-.*worker-src 'self'/,
    );
    expect(JSON.stringify(headers)).not.toMatch(/upgrade-insecure|strict-transport|opener-policy/);
  }
  expect((await app.inject("/assets/a.js")).headers["cache-control"]).toContain("immutable");
  for (const url of ["/assets/gone.js", "/api/nothing"])
    expect((await app.inject(url)).json().error.code).toBe("not-found");
  expect((await app.inject("/..%2fsecret")).body).not.toContain("outside");
  expect((await app.inject("/metrics")).statusCode).toBe(401);
  expect((await app.inject({ url: "/metrics", headers: { authorization: "Bearer sesame" } })).body).toContain(
    "process_resident",
  );
});
