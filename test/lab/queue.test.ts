import { readFileSync } from "node:fs";
import { join } from "node:path";
import { analyze, arena, train, work } from "knockon/lab";
import pg from "pg";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { knockon, scratch } from "../support/cli.ts";
import { type Postgres, query, startPostgres } from "../support/postgres.ts";
import { skipPostgres } from "../support/programs.ts";
import { proxyFor } from "../support/proxy.ts";
import { background, botFile, fixture, PATIENT, untimed } from "./support.ts";

const DUEL = { game: "connect-four", bots: ["mcts", "random"], iterations: 20, games: 300 };
const ARGS = "arena connect-four --bots mcts,random --games 300 --iterations 20 --batch 3 --json".split(" ");

describe.skipIf(skipPostgres)("the queue", () => {
  let postgres: Postgres;
  let local: unknown;
  beforeAll(async () => {
    postgres = await startPostgres();
    local = untimed(await arena({ ...DUEL, workers: 1 }));
  });
  afterAll(() => postgres?.stop());

  /** A worker in this process. Calling the result stops it. */
  function startWorker(db: string, options = {}) {
    const control = new AbortController();
    const done = work({ db, workers: 1, signal: control.signal, ...options });
    const stop = () => {
      control.abort();
      return done;
    };
    onTestFinished(async () => void (await stop()));
    return stop;
  }

  const count = (db: string, rows: string) =>
    query(db, `select count(*)::int as n from ${rows}`).then(
      ([{ n }]) => n,
      () => 0,
    );
  const stored = (db: string) => count(db, "knockon_lab.batches");

  test("two workers give the results of one thread, and leave no job behind", async () => {
    const db = await postgres.createDatabase();
    const workers = [startWorker(db), startWorker(db)];
    expect(untimed(await arena({ ...DUEL, db, batch: 7 }))).toEqual(local);
    const played = await Promise.all(workers.map((stop) => stop()));
    expect(played[0].games + played[1].games).toBe(300);
    expect(await count(db, "knockon_queue.queue where name like 'run-%'")).toBe(0);
    // With no worker left, this can only come from the database.
    expect(untimed(await arena({ ...DUEL, db, batch: 7 }))).toEqual(local);
  });

  test("a killed worker and a killed command lose no game and count none twice", async () => {
    const db = await postgres.createDatabase();
    const command = background([...ARGS, "--db", db]);
    await vi.waitUntil(() => count(db, "knockon_queue.job"), PATIENT);
    // Half of the jobs are held back, so that the run is unfinished however late the kill comes.
    await query(db, "update knockon_queue.job set start_after = 'infinity' where (data->>'first')::int >= 150");
    const worker = background(["worker", "--db", db, "--workers", "2"]);
    await vi.waitUntil(async () => (await stored(db)) >= 3, PATIENT);
    await Promise.all([worker.kill(), command.kill()]);
    expect(await stored(db)).toBeLessThan(100);
    await query(db, "update knockon_queue.job set start_after = now()");
    // The first batch is as if its worker had died after storing it. No lease is waited out.
    await query(
      db,
      `insert into knockon_queue.job (name, data, state, started_on, expire_in)
       select name, '{"first":0,"count":3}', 'active', now(), expire_in from knockon_queue.job limit 1`,
    );
    await query(db, "update knockon_queue.job set started_on = now() - interval '1 minute' where state = 'active'");
    startWorker(db);
    expect(untimed(JSON.parse((await knockon([...ARGS, "--db", db])).stdout))).toEqual(local);
    expect(await stored(db)).toBe(100);
  });

  test("a run outlives a crash of the database", async () => {
    const db = await postgres.createDatabase();
    startWorker(db);
    const running = arena({ ...DUEL, db, batch: 3 });
    await vi.waitUntil(async () => (await stored(db)) >= 3, PATIENT);
    await postgres.crash();
    await postgres.resume();
    await query(db, "update knockon_queue.job set started_on = now() - interval '1 minute' where state = 'active'");
    expect(untimed(await running)).toEqual(local);
  });

  test("a run outlives connections that go silent, and a signal stops those that wait on one", async () => {
    const db = await postgres.createDatabase();
    const proxy = await proxyFor(db);
    const control = new AbortController();
    const endless = `${proxy.url}?query_timeout=600000`;
    const stopped = arena({ ...DUEL, seed: "other", db: endless, signal: control.signal }).catch((error) => error);
    await vi.waitUntil(() => count(db, "knockon_lab.runs"), PATIENT);
    const running = arena({ ...DUEL, games: 4, db: `${proxy.url}?query_timeout=1500` });
    await vi.waitUntil(async () => (await count(db, "knockon_lab.runs")) === 2, PATIENT);
    const stop = await new Promise((ready) => {
      const idle = startWorker(endless, { onReady: () => ready(idle) });
    });
    proxy.silence();
    control.abort("enough");
    expect([await stopped, await stop()]).toMatchObject(["enough", { refused: 0 }]);
    await query(db, "update knockon_lab.runs set open = false; delete from knockon_queue.job");
    startWorker(db);
    expect((await running).games).toBe(4);
  });

  test("a run ends while a dump holds its locks, and the next one clears its queue", async () => {
    const db = await postgres.createDatabase();
    const short = { ...DUEL, games: 2, db };
    const running = arena(short);
    await vi.waitUntil(() => count(db, "knockon_queue.job"), PATIENT);
    const dump = new pg.Client(db);
    await dump.connect();
    await dump.query("begin; lock table knockon_queue.job, knockon_queue.queue in access share mode");
    startWorker(db);
    expect((await running).games).toBe(2);
    await dump.end();
    const queues = "knockon_queue.queue where name like 'run-%'";
    expect(await count(db, queues)).toBe(1);
    await arena({ ...short, games: 4 });
    expect(await count(db, queues)).toBe(0);
  });

  test("a worker keeps the lease of a long game, and hands the job back when it is told to stop", async () => {
    const db = await postgres.createDatabase();
    const bot = join(scratch({ "slow.js": botFile("slow", "return new Promise(() => {});") }), "slow.js");
    const worker = background(["worker", "--db", db, "--bot", bot, "--workers", "1"]);
    background(["arena", "connect-four", "--bots", bot, "--games", "1", "--time", "600000", "--db", db]);
    const active = "knockon_queue.job where state = 'active'";
    await vi.waitUntil(() => count(db, active), PATIENT);
    const [{ at }] = await query(db, `select started_on::text as at from ${active}`);
    await vi.waitUntil(() => count(db, `${active} and retry_count = 0 and started_on > '${at}'`), PATIENT);
    expect(await worker.kill("SIGTERM")).toMatchObject({ code: 0 });
    expect(await count(db, "knockon_queue.job where state = 'retry'")).toBe(1);
  });

  test("a worker with other rules or bots refuses, and one with the same plays", async () => {
    const db = await postgres.createDatabase();
    const rules = readFileSync(fixture("tic-tac-toe.ts"), "utf8");
    const files = (place: string, save = (text: string) => text) => {
      const folder = scratch({
        "game.ts": save(rules),
        "changed.ts": rules.replace('"246"', '"247"'),
        "bot.ts": save(`import { place } from "./place";\n${botFile("mine", "return turn.legal[place];")}`),
        "place.ts": `export const place = ${place};`,
      });
      return (name: string) => join(folder, name);
    };
    const [ours, other, theirs] = [
      files("0"),
      files("1"),
      files("0", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`),
    ];
    const warnings: string[] = [];
    const options = { game: ours("game.ts"), bots: [ours("bot.ts"), "random"], iterations: 1, games: 4 };
    const running = arena({ ...options, db, onWarning: (message) => warnings.push(message) });
    await vi.waitUntil(() => count(db, "knockon_queue.job"), PATIENT);

    const refusal = (...args: string[]) => knockon(["worker", "--db", db, "--idle", "0", ...args]);
    expect(await refusal()).toMatchObject({ code: 2, stderr: expect.stringContaining('it has no game "tic-tac-toe"') });
    expect((await refusal("--game", ours("changed.ts"))).stderr).toContain('its game "tic-tac-toe" has other code');
    expect((await refusal("--game", ours("game.ts"), "--bot", other("bot.ts"))).stderr).toContain(
      'its bot "mine" has other code',
    );
    await vi.waitUntil(() => warnings.filter((warning) => warning.includes("refuses this run")).length === 3, PATIENT);
    expect(await stored(db)).toBe(0);

    startWorker(db, { games: [theirs("game.ts")], bots: [theirs("bot.ts")] });
    expect(await running).toMatchObject({ games: 4, bots: [{ id: "mine", fallbacks: 0 }, { id: "random" }] });
  });

  test("a rule's error comes back to the command", async () => {
    const db = await postgres.createDatabase();
    const broken = readFileSync(fixture("tic-tac-toe.ts"), "utf8").replace(
      "cells[cell] = ctx.seat",
      "cells[cell].x = 1",
    );
    const game = join(scratch({ "game.ts": broken }), "game.ts");
    startWorker(db, { games: [game] });
    await expect(arena({ game, bots: ["random"], iterations: 1, db })).rejects.toThrow(
      'In game 0: The action "mark" threw',
    );
  });

  test("an analysis is the same on the queue", async () => {
    const db = await postgres.createDatabase();
    const options = { game: fixture("picks.ts"), games: 20, iterations: 4, ladder: 4 };
    startWorker(db, { games: [options.game] });
    expect(untimed(await analyze({ ...options, db }))).toEqual(untimed(await analyze({ ...options, workers: 1 })));
  });

  test("a training is the same on the queue, leaves nothing behind, and its model plays there", async () => {
    const db = await postgres.createDatabase();
    const rules = readFileSync(fixture("tic-tac-toe.ts"), "utf8");
    const [ours, theirs] = [0, 1].map(() => join(scratch({ "game.ts": rules }), "game.ts"));
    const stop = startWorker(db, { games: [theirs], workers: 2 });
    const queued = await train({ game: ours, games: 12, db, workers: 1 });
    const local = await train({ game: theirs, games: 12, workers: 1 });
    expect(readFileSync(queued.out, "utf8")).toBe(readFileSync(local.out, "utf8"));

    const timed = await train({ game: ours, out: `${ours}.json`, minutes: 0.001, db, workers: 1 });
    expect([timed.games > 0, (await stop()).games]).toEqual([true, 12 + timed.games]);
    expect(await count(db, "knockon_lab.runs")).toBe(0);

    startWorker(db, { games: [theirs], bots: [local.out] });
    const duel = { game: ours, bots: [`${queued.out}@4`, "hard"], games: 4, iterations: 8 };
    expect(untimed(await arena({ ...duel, db }))).toEqual(untimed(await arena({ ...duel, workers: 1 })));
  });

  test("a database that is not there is bad input, and its password is not shown", async () => {
    const db = postgres.url.replace("postgres@", "postgres:hunter2@").replace(/postgres$/, "missing");
    const { code, stderr } = await knockon(["worker", "--db", db]);
    expect([code, stderr]).toEqual([2, 'knockon: The database cannot be used: database "missing" does not exist.\n']);
  });
});
