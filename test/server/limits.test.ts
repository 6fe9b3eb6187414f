import { RESIGN } from "knockon";
import { expect, onTestFinished, test, vi } from "vitest";
import { fillLimits } from "../../src/server/limits.ts";
import { checkParameters } from "../../src/server/store/sqlite.ts";
import { add, eventually, serve } from "./support/harness.ts";
import { sponge } from "./support/sponge.ts";

const limited = (limits, options = {}) => serve(":memory:", { limits, ...options });
const soak = (input) => ({ type: "soak", input });
const nested = (depth: number) => "[".repeat(depth) + "]".repeat(depth);

test("a body and a frame have a size", async () => {
  const server = await limited({ maxBodyBytes: 1000, maxFrameBytes: 500 });
  const { id, tokens } = await server.table("sponge", ["Ann"]);
  expect((await server.act(id, tokens[0], 0, soak("x".repeat(900)))).status).toBe(200);
  expect(await server.act(id, tokens[0], 1, soak("x".repeat(1000)))).toMatchObject({ status: 413, code: "too-large" });
  const tap = await server.open(id, { token: tokens[0] });
  expect((await tap.ask({ type: "act", version: 1, action: soak("x".repeat(400)) })).type).toBe("accepted");
  tap.send({ type: "act", version: 2, action: soak("x".repeat(500)) });
  expect(await tap.closed).toBe(1009);
  expect((await server.state(id)).version).toBe(2);
});

test("an input that nests too deeply, or that JSON would not store as it is, never reaches the rules", async () => {
  const server = await limited({ maxNesting: 10 });
  const { id, tokens } = await server.table("sponge", ["Ann"]);
  const tap = await server.open(id, { token: tokens[0] });
  const raw = (input) => `{"type":"act","key":"k","version":0,"action":{"type":"soak","input":${input}}}`;
  const post = (input) => server.call(`POST /matches/${id}/actions`, { token: tokens[0], raw: raw(input) });
  const bad = [nested(9), nested(30_000), "1e999", '{"__proto__":{"a":1}}'];
  for (const input of bad) {
    expect((await post(input)).code).toBe("bad-request");
    tap.socket.send(raw(input));
  }
  await eventually(() => expect(tap.all("refused").map(({ key }) => key)).toEqual(bad.map(() => "k")));
  expect((await post(nested(8))).status).toBe(200);
});

test("names and chat have a length in characters, and a match has so many lines", async () => {
  const server = await limited({ maxNameLength: 3, maxChatLength: 5, maxChatLines: 1 });
  const { id, tokens } = await server.table("counter", ["😀😀😀", null]);
  expect((await server.call(`POST /matches/${id}/seats`, { body: { name: "Anna" } })).text).toContain(
    "body.name: it may have 3",
  );
  const say = (text) => server.call(`POST /matches/${id}/chat`, { token: tokens[0], body: { text } });
  expect([(await say("123456")).code, (await say("12345")).status, (await say("1")).code]).toEqual([
    "bad-request",
    201,
    "chat-full",
  ]);
});

test("the rate limit counts an address's requests and a socket's messages", async () => {
  const server = await limited({ rateLimit: 5 });
  const { id, tokens } = await server.table("counter", ["Ann"]);
  const tap = await server.open(id, { token: tokens[0] });
  await server.ok("GET /games");
  await server.ok("GET /health");
  const refused = await server.call("GET /games", { headers: { "x-forwarded-for": "192.0.2.1" } });
  expect(refused).toMatchObject({ status: 429, code: "rate-limited" });
  expect(Number(refused.headers.get("retry-after"))).toBeGreaterThan(0);
  for (let i = 0; i < 4; i++) expect((await tap.ask({ type: "ping" })).type).toBe("pong");
  expect(await tap.ask({ type: "act", version: 0, action: add(), key: "k" })).toMatchObject({
    key: "k",
    error: { code: "rate-limited" },
  });
  for (let i = 0; i < 5; i++) tap.send({ type: "ping" });
  expect(await tap.closed).toBe(1013);
});

test("behind a trusted proxy, each forwarded address has its own rate", async () => {
  const server = await limited({ rateLimit: 1 }, { trustProxy: ["127.0.0.1"] });
  const from = async (address) => (await server.call("GET /games", { headers: { "x-forwarded-for": address } })).status;
  expect([await from("192.0.2.1"), await from("192.0.2.2"), await from("192.0.2.1")]).toEqual([200, 200, 429]);
});

test.each([{ maxSockets: 2 }, { maxSocketsPerAddress: 2, rateLimit: 10_000 }])(
  "sockets are limited by %j",
  async (limits) => {
    const server = await limited(limits);
    const { id } = await server.table("counter");
    const [first] = [await server.open(id), await server.open(id)];
    await expect(server.open(id)).rejects.toThrow("503");
    first.socket.close();
    await eventually(() => server.open(id));
  },
);

test("live matches are limited, and a finished one makes room", async () => {
  const server = await limited({ maxMatches: 3 });
  const { id, tokens } = await server.table("counter");
  const create = () => server.call("POST /matches", { body: { game: "counter" } });
  const results = await Promise.all(Array.from({ length: 6 }, create));
  expect(results.map(({ code }) => code ?? "made").sort()).toEqual([
    "made",
    "made",
    ...Array(4).fill("too-many-matches"),
  ]);
  await server.act(id, tokens[0], 0, RESIGN);
  expect((await create()).status).toBe(201);
});

test("a bot's times are limited", async () => {
  const server = await limited({ maxBotMs: 200 });
  const { id, hostToken } = await server.table("counter", [null, null]);
  const seat = (times) =>
    server.call(`POST /matches/${id}/seats`, { token: hostToken, body: { bot: "random", ...times } });
  expect((await seat({ timeMs: 201 })).text).toMatch(/body.timeMs.*200/);
  expect((await seat({ minMs: 201 })).text).toMatch(/body.minMs.*200/);
  await seat({});
  expect((await server.state(id)).seats[0].bot).toEqual({ id: "random", timeMs: 200, minMs: 200 });
});

test("a reader that stops is dropped, the others play on, and it can resume", async () => {
  const server = await limited({ maxBufferBytes: 300_000 });
  const { id, tokens } = await server.table("sponge", ["Ann"], { options: { bulk: 200_000 } });
  const [ann, slow] = [await server.open(id, { token: tokens[0] }), await server.open(id)];
  slow.socket.pause();
  let version = 0;
  // The system's own buffers take the first few megabytes.
  while (version < 400 && (await server.metric("slow_readers_total")) === 0) {
    for (let i = 0; i < 10; i++) ({ version } = await ann.ask({ type: "act", version, action: soak(version) }));
  }
  expect(await server.metric("slow_readers_total")).toBe(1);
  slow.socket.resume();
  expect(await slow.closed).toBe(1006);
  const back = await server.open(id, { since: slow.versions.at(-1) ?? 0 });
  expect([...slow.versions, ...back.versions]).toEqual(ann.versions);
});

test("the past comes in pages, and a long list of actions is cut short", async () => {
  const server = await limited({ maxHistory: 2, maxLegalActions: 2 });
  const { id, tokens } = await server.table("sponge", ["Ann"]);
  for (let version = 0; version < 3; version++) await server.act(id, tokens[0], version, soak(version));
  expect(await server.ok(`GET /matches/${id}/steps`)).toMatchObject({ version: 1, steps: { length: 2 }, more: true });
  expect((await server.ok(`GET /matches/${id}/history?since=1`)).more).toBeUndefined();
  expect((await server.call(`GET /matches/${id}/steps?since=4`)).code).toBe("stale");
  for (const since of [0, 9])
    expect((await server.open(id, { since })).heard[0]).toMatchObject({ since: 3, updates: [] });
  const tap = await server.open(id, { token: tokens[0] });
  expect(tap.heard[0].inputs).toBeNull();
  const cut = { legalActions: [soak(1), soak(2)], legalCount: 3 };
  expect(await tap.ask({ type: "legal" })).toMatchObject(cut);
  expect(await server.state(id, tokens[0])).toMatchObject(cut);
});

test("a list that is slow to make is made once for all who ask", async () => {
  let made = 0;
  function choices() {
    made++;
    for (const until = performance.now() + 30; performance.now() < until; );
    return [1];
  }
  const server = await limited({}, { games: [{ ...sponge, actions: { soak: { ...sponge.actions.soak, choices } } }] });
  const { id, tokens } = await server.table("sponge", ["Ann"]);
  made = 0;
  await Promise.all([1, 2, 3].map(() => server.state(id, tokens[0])));
  expect(made).toBe(1);
});

test("a socket that never says hello, or misses a ping, is closed", async () => {
  const strict = await limited({ helloMs: 50 });
  expect(await (await strict.open("any", null)).closed).toBe(1013);
  const pinging = await limited({ pingMs: 50 });
  expect(await (await pinging.open("any", null, { autoPong: false })).closed).toBe(1006);
});

test("each socket is pinged on its own beat, and not with all the others", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
  const server = await limited({ pingMs: 1000 });
  const { id } = await server.table("sponge", ["Ann"]);
  const pinged = [];
  const taps = [];
  for (const name of ["early", "late"]) {
    const tap = await server.open(id, {});
    tap.socket.on("ping", () => pinged.push(name));
    taps.push(tap);
    vi.advanceTimersByTime(600);
  }
  // An answer comes behind any ping that has been sent.
  for (const tap of taps) await tap.ask({ type: "ping" });
  expect(pinged).toEqual(["early"]);
});

test("a limit that makes no sense is refused by name", () => {
  expect(() => fillLimits({ maxSockets: 0 })).toThrow(/maxSockets must be/);
  expect(() => fillLimits({ maxSocket: 5 })).toThrow(/no limit "maxSocket"/);
});

test.each([true, undefined, Number.NaN, {}, "a\0b"])("%j is never bound in SQLite", (value) => {
  expect(() => checkParameters([1, "a", null, value])).toThrow(TypeError);
});
