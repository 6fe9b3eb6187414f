import fc from "fast-check";
import { expect, test } from "vitest";
import { onBothDatabases, serve, sql } from "./support/harness.ts";

const junk = fc.oneof(
  fc.jsonValue({ maxDepth: 3 }),
  fc.constantFrom(
    0,
    -1,
    0.5,
    2 ** 31,
    2 ** 53,
    true,
    null,
    "",
    "\0",
    "\ud800",
    "constructor",
    "@may",
    "@undo",
    "' or 1=1 --",
  ),
);
const or = (...likely) => fc.oneof(fc.constantFrom(...likely), junk);

// Near misses get further than noise. None is a legal action: the seat that sends them is not active.
const nearMiss = fc.record(
  {
    type: or("hello", "act", "legal", "ping"),
    version: or(0),
    action: fc.oneof(fc.record({ type: or("drop"), input: or(3) }), junk),
    key: or("k"),
    since: or(-1),
    seat: or(0),
    name: or("Eve"),
    bot: or("random"),
  },
  { requiredKeys: [] },
);
const creation = fc.record(
  { game: fc.constantFrom("connect-four", "sponge"), seats: or(2), options: or({}), clock: or({ moveMs: 1e9 }) },
  { requiredKeys: ["game"] },
);
const json = fc.oneof(nearMiss, nearMiss, creation, junk).map((value) => JSON.stringify(value));
const payload = fc.oneof(
  { weight: 5, arbitrary: json },
  fc.tuple(json, fc.nat(40)).map(([text, at]) => text.slice(0, at)),
  fc.uint8Array().map((bytes) => Buffer.from(bytes)),
);

onBothDatabases((fresh) => {
  test("fuzzed requests and frames never crash the server or change a match", async () => {
    const db = await fresh();
    const server = await serve(db);
    const { id, tokens } = await server.table("connect-four");
    const dump = () =>
      sql(db, `select * from knockon_matches join knockon_seats on id = match_id where id = '${id}' order by seat`);
    const before = await dump();

    const posts = [
      "POST /matches",
      "PUT /matches/ID/seats/0",
      ...["actions", "seats", "rematch"].map((end) => `POST /matches/ID/${end}`),
    ];
    const request = fc.tuple(
      fc.constantFrom(...posts),
      payload,
      fc.constantFrom("application/json", "application/json", "text/plain", ";"),
    );
    for (const [name, raw, type] of fc.sample(request, { seed: 1, numRuns: 400 })) {
      const answer = await server.call(name.replace("ID", id), {
        token: tokens[1],
        raw,
        headers: { "content-type": type },
      });
      if (name === posts[0] && answer.status === 201) continue;
      expect([answer.status >= 400 && answer.status < 500, typeof answer.code], `${name} ${raw}`).toEqual([
        true,
        "string",
      ]);
    }
    const gets = [
      "/matches/",
      "/matches?game=",
      "/matches?after=",
      "/matches?limit=",
      `/matches/${id}/steps?since=`,
      "/",
    ];
    const piece = fc.oneof(
      fc.string().map(encodeURIComponent),
      fc.constantFrom("%00", "%", "%ff", "1e3", "9".repeat(400), "1&since=2"),
    );
    for (const [path, end] of fc.sample(fc.tuple(fc.constantFrom(...gets), piece), { seed: 2, numRuns: 150 })) {
      const { status, code } = await server.call(`GET ${path}${end}`);
      expect(status === 200 || (status < 500 && typeof code === "string"), path + end).toBe(true);
    }

    let tap = await server.open(id, { token: tokens[1] });
    for (const [place, frame] of fc.sample(payload, { seed: 3, numRuns: 600 }).entries()) {
      const heard = tap.heard.length;
      // Bytes sent as text are seldom UTF-8, which closes the socket.
      tap.socket.send(frame, { binary: typeof frame !== "string" && place % 4 > 0 });
      const answered = new Promise((resolve) => tap.socket.once("message", () => resolve(0)));
      if (await Promise.race([answered, tap.closed])) tap = await server.open(id, { token: tokens[1] });
      else expect(tap.heard[heard].type).toMatch(/^(error|refused|pong|legal|presence)$/);
    }
    expect(await dump()).toEqual(before);
    expect(server.logs.filter((line) => JSON.parse(line).level >= 50)).toEqual([]);
    expect((await server.act(id, tokens[0], 0, { type: "drop", input: 3 })).status).toBe(200);
  });
});
