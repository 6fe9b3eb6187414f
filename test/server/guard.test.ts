import { AsyncLocalStorage } from "node:async_hooks";
import { fileURLToPath } from "node:url";
import { expect, test, vi } from "vitest";
import { openStoppers, vmStoppers } from "../../src/server/guard/stopper.ts";
import { knockon } from "../support/cli.ts";
import { eventually, onBothDatabases, onPostgres, serve, spawnServer, sql, sqliteFile } from "./support/harness.ts";
import unruly, { loop } from "./support/unruly.ts";

// The limit is real, but a rule that was only slow, on a busy machine, is run again: only a loop counts as stopped.
vi.mock("../../src/node/time-limit.ts", async (original) => {
  const [real, { begun }] = [await original(), await import("./support/unruly.ts")];
  function withTimeLimit(ms, work, ...rest) {
    for (let more = 0; ; more += ms) {
      begun.loop = false;
      try {
        return real.withTimeLimit(ms + more, work, ...rest);
      } catch (error) {
        if (!(error instanceof real.Overrun) || begun.loop) throw error;
      }
    }
  }
  function withTimeLimitLater(ms, work, done, ...rest) {
    const noted = () => {
      begun.loop = false;
      work();
    };
    const retried = (overrun) =>
      overrun && !begun.loop ? withTimeLimitLater(2 * ms, work, done, ...rest) : done(overrun);
    real.withTimeLimitLater(ms, noted, retried, ...rest);
  }
  return { ...real, withTimeLimit, withTimeLimitLater };
});

const UNRULY = fileURLToPath(new URL("support/unruly.ts", import.meta.url));
const options = { games: [unruly], limits: { maxRuleMs: 250 } };
const go = (input: number) => ({ type: "go", input });
const table = (server, fault: string, clock?: object) =>
  server.table("unruly", ["Ann", "Bob"], { options: { fault }, clock });
const stops = (server) => server.logs.map((line) => JSON.parse(line)).filter(({ rule }) => rule);

test.each([
  ["apply", 'action "go"'],
  ["choices", 'choices of action "go"'],
  ["view", "view of unruly"],
  ["trigger", 'trigger "echo"'],
])("a loop in %s is stopped once and named, and actions that arrive with it land", async (fault, rule) => {
  const server = await serve(":memory:", options);
  const matches = [await table(server, ""), await table(server, fault), await table(server, "")];
  const taps = await Promise.all(matches.map(({ id, tokens }) => server.open(id, { token: tokens[0] })));
  const answers = await Promise.all(taps.map((tap) => tap.ask({ type: "act", version: 0, action: go(2) })));
  expect(answers.map(({ type, error }) => error?.code ?? type)).toEqual(["accepted", "rule-error", "accepted"]);
  const { id, tokens } = matches[1];
  expect((await server.act(id, tokens[0], 0, go(2))).code).toBe("rule-error");
  expect(stops(server)).toMatchObject([{ match: id, rule }]);
  expect((await server.act(id, tokens[0], 0, go(1))).body.version).toBe(1);
});

test.each([
  ["setup", 'setup "unruly"'],
  ["options", "options of unruly"],
])("a loop in %s refuses that match alone", async (fault, rule) => {
  const server = await serve(":memory:", options);
  const create = async () =>
    (await server.call("POST /matches", { body: { game: "unruly", options: { fault } } })).code;
  expect([await create(), await create()]).toEqual(["rule-error", "rule-error"]);
  expect(stops(server)).toMatchObject([{ rule }]);
  await table(server, "");
});

test("a timeout whose random choice loops stops the node once, and the seat resigns", async () => {
  const server = await serve(":memory:", options);
  const { id } = await table(server, "pick", { moveMs: 100, onTimeout: "random" });
  await eventually(async () => expect((await server.state(id)).outcome).toEqual({ winners: [1] }));
  expect(stops(server)).toMatchObject([{ match: id, rule: 'pick of action "go"' }]);
});

test("a reload whose rules loop is rejected, and changes nothing", async () => {
  const server = await serve(":memory:", options);
  const { id } = await table(server, "");
  await expect(server.app.knockon.reloadGame({ ...unruly, setup: loop })).rejects.toThrow(
    /setup "unruly" did not finish/,
  );
  expect((await server.state(id)).view.moves).toBe(0);
});

test("a match that keeps looping is set aside, also after a restart, until it is resumed", async () => {
  const db = sqliteFile();
  const first = await serve(db, options);
  const { id, tokens } = await table(first, "apply");
  const tap = await first.open(id);
  for (const input of [2, 3, 4]) await first.act(id, tokens[0], 0, go(input));
  expect(stops(first)).toHaveLength(3);
  expect(await tap.closed).toBe(1008);
  await first.app.close();
  const server = await serve(db, options);
  expect((await server.act(id, tokens[0], 0, go(1))).code).toBe("set-aside");
  expect((await server.call(`GET /matches/${id}`)).code).toBe("set-aside");
  expect(server.logs.filter((line) => line.includes("a match is set aside"))).toHaveLength(1);
  expect((await knockon(["versions", "--db", db])).stdout).toBe(
    `unruly version 1: 1 live (1 playing, 0 waiting), 0 finished\n  set aside: ${id}\n`,
  );
  expect((await knockon(["resume", id, "--db", db])).code).toBe(0);
  expect((await server.act(id, tokens[0], 0, go(1))).status).toBe(200);
});

test.each(["large", "setup-large"])("a rule that takes much memory and returns leaves no mark: %s", async (fault) => {
  const db = sqliteFile();
  const server = await serve(db, { games: [unruly], limits: { maxRuleMs: 60_000 } });
  const { id, tokens } = await table(server, fault);
  expect((await server.act(id, tokens[0], 0, go(2))).status).toBe(200);
  expect((await server.state(id)).version).toBe(1);
  await server.app.close();
  expect(await sql(db, "select set_aside from knockon_matches")).toEqual([{ set_aside: null }]);
});

/** A node that a rule's memory ends long before the time limit would stop the rule. */
const fragile = (db: string) =>
  spawnServer([UNRULY, "--db", db, "--max-rule-ms", "60000"], { env: { NODE_OPTIONS: "--max-old-space-size=200" } });

/** As if the time had passed in which a node that is still alive takes its mark back. */
const expireMarks = (db: string) => sql(db, "update knockon_matches set set_aside_at = 0 where set_aside is not null");

test("a match whose rule ends the process is not tried again after a restart", async () => {
  const db = sqliteFile();
  const first = await fragile(db);
  const [{ id, tokens }, other] = [await table(first, "exit"), await table(first, "")];
  await expect(first.act(id, tokens[0], 0, go(2))).rejects.toThrow();
  await first.kill();
  await expireMarks(db);
  const server = await serve(db, options);
  expect((await server.call(`GET /matches/${id}`)).body.error).toMatchObject({
    code: "set-aside",
    message: expect.stringContaining("brought a server down"),
  });
  expect((await server.act(other.id, other.tokens[0], 0, go(2))).status).toBe(200);
});

onBothDatabases((fresh) => {
  test("settings whose setup ends the process are refused from then on, until they are resumed", async () => {
    const db = await fresh();
    const create = (server, fault) => server.call("POST /matches", { body: { game: "unruly", options: { fault } } });
    const first = await fragile(db);
    await expect(create(first, "setup-exit")).rejects.toThrow();
    await first.kill();
    await expireMarks(db);
    // These rules are mended, or a second try would end this process.
    const server = await serve(db, { games: [{ ...unruly, setup: () => ({ moves: 0, fault: "", last: 0 }) }] });
    expect([(await create(server, "setup-exit")).code, (await create(server, "")).status]).toEqual(["set-aside", 201]);
    const { versions } = JSON.parse((await knockon(["versions", "--db", db, "--json"])).stdout);
    expect(versions).toMatchObject([{ game: "unruly", version: 1, waiting: 1, setAside: [expect.any(String)] }]);
    expect((await knockon(["resume", versions[0].setAside[0], "--db", db])).code).toBe(0);
    expect((await create(server, "setup-exit")).status).toBe(201);
  });
});

onPostgres((postgres) => {
  const clock = { moveMs: 100, onTimeout: "random" };
  /** A node learns of the others at its next heartbeat. */
  async function allNodesKnown(db: string) {
    const [{ seen }] = await sql(db, "select max(seen_at) as seen from knockon_nodes");
    await eventually(async () =>
      expect(await sql(db, `select id from knockon_nodes where seen_at > ${seen}`)).toHaveLength(2),
    );
  }

  test("a timeout whose action loops stops one node once, and the seat resigns", async () => {
    const db = await postgres().createDatabase();
    const nodes = [await serve(db, options), await serve(db, options)];
    await allNodesKnown(db);
    const { id } = await nodes[0].table("unruly", ["Ann", null], { options: { fault: "apply!" }, clock });
    await nodes[1].open(id);
    await nodes[0].ok(`POST /matches/${id}/seats`, { body: { name: "Bob" } });
    await eventually(async () => expect((await nodes[1].state(id)).outcome).toEqual({ winners: [1] }));
    expect(nodes.flatMap(stops)).toMatchObject([{ match: id }]);
  });

  test("a match that uses up one node's memory is set aside, and the other node lives", async () => {
    const db = await postgres().createDatabase();
    const nodes = await Promise.all([fragile(db), fragile(db)]);
    await allNodesKnown(db);
    const { id } = await nodes[0].table("unruly", ["Ann", null], { options: { fault: "memory!" }, clock });
    await nodes[1].open(id);
    await nodes[0].call(`POST /matches/${id}/seats`, { body: { name: "Bob" } }).catch(() => {});
    const dead = () => nodes.filter(({ output }) => /out of memory/.test(output.stderr));
    await eventually(() => expect(dead()).toHaveLength(1));
    await expireMarks(db);
    const survivor = nodes.find((node) => node !== dead()[0]);
    expect((await survivor.call(`GET /matches/${id}`)).code).toBe("set-aside");
    await eventually(() => expect(survivor.output.stderr).toContain(id));
    await table(survivor, "");
  });
});

test("stopping work that has a stack of its own loses no other callback, and the next call learns of it first", async () => {
  const stoppers = await openStoppers();
  expect(stoppers).not.toBe(vmStoppers);
  // A store turns on Node's async hooks, whose record of the open callback must not outlast the stop.
  const store = new AsyncLocalStorage<string>();
  for (let round = 0; round < 2; round++) {
    const seen: string[] = [];
    const stopped = (): void => {
      void Promise.resolve().then(() => seen.push("promise"));
      process.nextTick(() => {
        stoppers.reportStop();
        seen.push(`tick in ${store.getStore()}`, `${stoppers.now(10_000, () => "now")}`);
      });
      loop();
    };
    await new Promise((ended) => {
      stoppers.later(
        50,
        () => store.run("store", stopped),
        (wasStopped) => seen.push(`stopped ${wasStopped}`),
      );
      stoppers.later(10_000, () => seen.push("next"), ended);
    });
    expect(seen[0]).toBe("stopped true");
    expect(seen.toSorted()).toEqual(["next", "now", "promise", "stopped true", "tick in store"]);
  }
  store.disable();
});
