import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setImmediate } from "node:timers/promises";
import Libsql from "libsql";
import pg from "pg";
import { expect, onTestFinished, test, vi } from "vitest";
import { openDatabase } from "../../src/server/store/database.ts";
import { query } from "../support/postgres.ts";
import { proxyFor } from "../support/proxy.ts";
import { add, eventually, onPostgres, serve, spawnServer, sql, sqliteFile } from "./support/harness.ts";

/** While `fault` lasts, every write is refused and nothing is broadcast. Afterwards people and bots play on. */
async function survives(db: string, fault: () => Promise<() => Promise<unknown>>) {
  const server = await serve(db);
  const { id, tokens } = await server.table("counter", ["Ann", { bot: "random", minMs: 0 }]);
  const tap = await server.open(id, { token: tokens[0] });
  const bots = await server.table("counter", [{ bot: "random", minMs: 50 }]);
  const mend = await fault();
  const message = { type: "act", version: 0, action: add(), key: "k" };
  const [overSocket, ...overHttp] = await Promise.all([
    tap.ask(message),
    server.call("POST /matches", { body: { game: "counter" } }),
  ]);
  expect(overSocket).toMatchObject({ type: "refused", key: "k", error: { code: "unavailable" } });
  expect(overHttp).toMatchObject([{ status: 503, code: "unavailable" }]);
  expect(tap.versions).toEqual([]);
  await mend();
  await eventually(async () => expect(await tap.ask(message)).toEqual({ type: "accepted", key: "k", version: 1 }));
  await eventually(() => expect(tap.versions).toEqual([1, 2]));
  const { version } = await server.state(bots.id);
  await eventually(async () => expect((await server.state(bots.id)).version).toBeGreaterThan(version));
}

test("a locked SQLite file gives refusals, and play resumes when it is free", async () => {
  const db = sqliteFile();
  await survives(db, async () => {
    const other = new Libsql(db);
    other.exec("begin immediate");
    return async () => other.exec("rollback");
  });
});

// A limit on the size of the process's files fails its writes as a full disk does.
test.skipIf(process.platform === "win32")("a full disk gives refusals, and loses no acknowledged action", async () => {
  const db = sqliteFile();
  const args = ["connect-four", "--db", db, "--rate-limit", "0"];
  const server = await spawnServer(args, { prefix: ["sh", "-c", 'ulimit -f 800 && exec "$@"', "sh"] });
  const { id, tokens } = await server.table("connect-four", ["Ann", "Bob"], { options: { rows: 12, columns: 12 } });
  // Rows filled in this order hold no line of four.
  const play = (some, version) =>
    some.act(id, tokens[version % 2], version, {
      type: "drop",
      input: [0, 2, 1, 3, 4, 6, 5, 7, 8, 10, 9, 11][version % 12] ^ (2 * (Math.floor(version / 12) % 2)),
    });
  let version = 0;
  let answer = await play(server, version);
  while (answer.status === 200) answer = await play(server, ++version);
  expect(answer).toMatchObject({ status: 503, code: "unavailable" });
  expect((await server.state(id)).version).toBe(version);
  // Room is made by folding the log into the file, which lets the log begin again.
  await eventually(async () => expect(await sql(db, "pragma wal_checkpoint(truncate)")).toMatchObject([{ busy: 0 }]));
  expect((await play(server, version)).status).toBe(200);
  await server.kill();
  expect((await (await serve(db)).state(id)).version).toBe(version + 1);
});

onPostgres((postgres) => {
  test("a locked table gives refusals, and play resumes when it is free", async () => {
    const db = await postgres().createDatabase();
    await survives(db, async () => {
      const other = new pg.Client(db);
      await other.connect();
      await other.query("begin; lock table knockon_matches in exclusive mode");
      return () => other.end();
    });
  });

  test("a database that reports a full disk at the commit gives refusals", async () => {
    const db = await postgres().createDatabase();
    await survives(db, async () => {
      await query(
        db,
        `create function fail() returns trigger language plpgsql as $$ begin raise disk_full; end $$;
        create constraint trigger fail after insert or update on knockon_matches
        initially deferred for each row execute function fail()`,
      );
      return () => query(db, "drop function fail cascade");
    });
  });

  test("a database that is gone gives refusals, and play resumes when it is back", async () => {
    await survives(await postgres().createDatabase(), async () => {
      await postgres().crash();
      return postgres().resume;
    });
  });

  test("a locked match holds up no other, and goes on when it is free", async () => {
    const db = await postgres().createDatabase();
    const server = await serve(db);
    const [locked, free] = [await server.table("counter", ["Ann"]), await server.table("counter", ["Ann"])];
    const other = new pg.Client(db);
    await other.connect();
    await other.query(`begin; update knockon_matches set changed_at = 0 where id = '${locked.id}'`);
    const taps = await Promise.all([locked, free].map(({ id, tokens }) => server.open(id, { token: tokens[0] })));
    // Sent together, they share a transaction.
    const act = { type: "act", version: 0, action: add(), key: "k" };
    expect(await Promise.all(taps.map((tap) => tap.ask(act)))).toMatchObject([
      { type: "refused", error: { code: "unavailable" } },
      { type: "accepted" },
    ]);
    await other.end();
    expect(await taps[0].ask(act)).toMatchObject({ type: "accepted", version: 1 });
  });

  test("connections that go silent cost one timeout between them, and are not used again", async () => {
    const proxy = await proxyFor(await postgres().createDatabase());
    const db = await openDatabase(`${proxy.url}?query_timeout=600000`, () => {});
    onTestFinished(() => db.close());
    const read = (queries) => queries.selectFrom("knockon_schema").select("version").execute();
    const many = () => Promise.all(Array.from({ length: 10 }, () => db.read(read)));
    await many();
    proxy.silence();
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    const failed = db.write(read).catch((error) => error);
    // By then the query has been sent on an idle connection.
    await setImmediate();
    vi.advanceTimersByTime(600_000);
    vi.useRealTimers();
    expect(await failed).toMatchObject({ code: "unavailable" });
    expect(await many()).toHaveLength(10);
  });

  test("a connection starts with no parameter that PgBouncer refuses", async () => {
    const proxy = await proxyFor(await postgres().createDatabase());
    await serve(proxy.url);
    const names = proxy.greetings.flatMap((text) =>
      text
        .slice(8)
        .split("\0")
        .filter((part, at) => part && at % 2 === 0),
    );
    expect(new Set(names)).toEqual(new Set(["user", "database", "application_name", "client_encoding"]));
  });

  test("a user who may not create tables is told what to grant", async () => {
    const db = await postgres().createDatabase();
    await query(db, "create user guest; revoke create on schema public from public");
    await expect(serve(db.replace("postgres@", "guest@"))).rejects.toThrow("grant create on schema public");
  });

  test("a commit whose answer is lost is refused, then found in the log, and applied once", async () => {
    const db = new URL(await postgres().createDatabase());
    const port = Number(db.port);
    let armed = true;
    const proxy = createServer((near) => {
      const far = connect(port, "127.0.0.1");
      let appending = false;
      for (const side of [near, far]) side.on("error", () => {});
      near.on("data", (data) => {
        appending ||= data.includes("insert into knockon_actions");
      });
      near.pipe(far);
      far.on("data", (data) => {
        if (!(armed && appending && data.includes("COMMIT"))) return void near.write(data);
        armed = false;
        near.destroy();
        far.destroy();
      });
      far.on("end", () => near.end());
    }).listen(0, "127.0.0.1");
    onTestFinished(() => void proxy.close());
    await once(proxy, "listening");
    db.port = String(proxy.address().port);
    const server = await serve(db.href);
    const { id, tokens } = await server.table("counter", ["Ann"]);
    const tap = await server.open(id);
    expect((await server.act(id, tokens[0], 0, add(), "k")).code).toBe("unavailable");
    await eventually(() => expect(tap.versions).toEqual([1]));
    expect((await server.act(id, tokens[0], 0, add(), "k")).body.version).toBe(1);
    expect((await server.state(id)).view.total).toBe(1);
  });
});
