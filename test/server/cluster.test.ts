import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { createRandom, replay, unwrap } from "knockon";
import { connect } from "knockon/client";
import { expect, onTestFinished, test } from "vitest";
import WebSocket from "ws";
import { freePort, query } from "../support/postgres.ts";
import counter from "./support/counter.ts";
import { add, eventually, inLogOf, onPostgres, serve, spawnServer } from "./support/harness.ts";

const COUNTER = fileURLToPath(new URL("support/counter.ts", import.meta.url));

onPostgres((postgres) => {
  async function twoNodes() {
    const db = await postgres().createDatabase();
    const [a, b] = await Promise.all([serve(db), serve(db)]);
    return { db, a, b };
  }

  test("when two nodes each accept a move or a join, only one lands, and all clients agree on which", async () => {
    const { a, b } = await twoNodes();
    const { id, tokens } = await a.table("counter", ["Ann", null]);
    const taps = [await a.open(id), await b.open(id)];
    const joins = await Promise.all(
      Array.from({ length: 20 }, (_, i) => [a, b][i % 2].call(`POST /matches/${id}/seats`, { body: { name: "Bob" } })),
    );
    expect(joins.map(({ status }) => status).sort()).toEqual([201, ...Array(19).fill(409)]);
    tokens.push(joins.find(({ status }) => status === 201).body.token);
    for (let version = 0; version < 20; version++) {
      const both = await Promise.all([a, b].map((node, i) => node.act(id, tokens[version % 2], version, add(i + 1))));
      expect(both.map(({ status }) => status).sort()).toEqual([200, 409]);
    }
    const { steps } = await b.ok(`GET /matches/${id}/steps`);
    for (const tap of taps) await eventually(() => expect(tap.steps).toEqual(steps));
  });

  test("eight simultaneous actions land across two nodes, and a key is one key on both", async () => {
    const { a, b } = await twoNodes();
    const { id, tokens } = await a.table("sealed-bids", [..."ABCDEFGH"]);
    const bid = (node) => Promise.all(tokens.map((token) => node.act(id, token, 0, { type: "bid", input: 1 }, "k")));
    const [onA, onB] = (await Promise.all([bid(a), bid(b)])).map((all) => all.map(({ body }) => body));
    expect(onA).toEqual(onB);
    expect(onA.map(({ version }) => version).sort()).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
  });

  test("presence and chat cross nodes, and a token that ends on one node is dead on the other", async () => {
    const { a, b } = await twoNodes();
    const { id, tokens } = await a.table("counter");
    const [ann, bob] = [await a.open(id, { token: tokens[0] }), await b.open(id, { token: tokens[1] })];
    // The welcome holds the presence so far, and a message follows only when that changes.
    const present = (tap) => (tap.all("presence").at(-1) ?? tap.all("welcome").at(-1)).presence.seats;
    await eventually(() =>
      expect([ann, bob].map(present)).toEqual([
        [0, 1],
        [0, 1],
      ]),
    );
    await bob.ask({ type: "chat", text: "hello" });
    await eventually(() => expect(ann.all("chat")).toMatchObject([{ line: { text: "hello" } }]));
    await b.ok(`DELETE /matches/${id}/seats/0`, { token: tokens[0] });
    expect((await a.act(id, tokens[0], 0, add())).code).toBe("bad-token");
    expect(await ann.closed).toBe(1008);
    await eventually(() => expect(present(bob)).toEqual([1]));
  });

  test("the database is the truth: a change that no hint announces reaches the sockets, and so does a step back", async () => {
    const { db, a } = await twoNodes();
    const { id } = await a.table("counter");
    const tap = await a.open(id);
    await query(
      db,
      `insert into knockon_actions select serial, 1, 0, '{"type":"add","input":2}', null, null, 0 from knockon_matches;
      update knockon_matches set version = 1`,
    );
    await eventually(() => expect(tap.situation.view.total).toBe(2));
    await query(db, "delete from knockon_actions; update knockon_matches set version = 0");
    expect((await a.state(id)).version).toBe(0);
    await eventually(() => expect(tap.situation.view.total).toBe(0));
  });

  test("two nodes under load are killed at random moments, and nothing is lost or doubled", {
    timeout: 180_000,
  }, async () => {
    const db = await postgres().createDatabase();
    const ports = [await freePort(), await freePort()];
    const launch = (place) => spawnServer([COUNTER, "--db", db, "--port", `${ports[place]}`, "--rate-limit", "0"]);
    const nodes = await Promise.all([0, 1].map(launch));
    const random = createRandom("kills");
    let playing = true;

    // A balancer without stickiness: each connection, and each reconnection, goes to either node.
    class Balanced extends WebSocket {
      constructor(url: string) {
        super(url.replace(/:\d+/, `:${random.pick(ports)}`));
      }
    }
    const join = (id, token?) => {
      const client = connect({ url: nodes[0].url, id, token, WebSocket: Balanced, retryMs: 20, timeoutMs: 120_000 });
      onTestFinished(client.close);
      return client;
    };
    async function play(client) {
      const acknowledged = [];
      for (; playing; await sleep(10)) {
        if (client.legalActions().length === 0) continue;
        const amount = 1 + random.int(2);
        expect(await client.submit(add(amount))).toMatchObject({ ok: true });
        acknowledged.push(amount);
      }
      return acknowledged;
    }

    const bot = { bot: "random", minMs: 100 };
    const matches = [];
    for (let i = 0; i < 8; i++) {
      const { id, tokens } = await nodes[i % 2].table("counter", ["Ann", i < 6 ? "Bob" : bot]);
      const players = tokens.filter(Boolean).map((token) => join(id, token));
      matches.push({ id, tokens, clients: [...players, join(id)], plays: players.map(play) });
    }
    const alone = [
      await nodes[0].table("counter", [bot, bot]),
      await nodes[1].table("counter", [bot, bot]),
      await nodes[0].table("counter", ["Away", "Gone"], { clock: { moveMs: 200, onTimeout: "random" } }),
    ];

    const versions = () => query(db, "select version from knockon_matches order by id");
    async function allMoveOn() {
      const before = await versions();
      await eventually(async () =>
        expect((await versions()).filter(({ version }, i) => version < before[i].version + 2)).toEqual([]),
      );
    }
    await allMoveOn();
    for (const victim of [0, 1, 0]) {
      await sleep(random.int(300));
      await nodes[victim].kill();
      // Once with the node left dead, so that it is the survivor that takes over.
      if (victim === 1) await allMoveOn();
      nodes[victim] = await launch(victim);
    }
    await allMoveOn();
    playing = false;

    const logOf = (id) => query(db, `select * from knockon_actions where ${inLogOf(id)} order by version`);
    for (const { id, tokens, clients, plays } of matches) {
      const acknowledged = await Promise.all(plays);
      await nodes[0].act(id, tokens[0], 0, { type: "@resign" });
      const record = await nodes[1].ok(`GET /matches/${id}/record`);
      for (const [seat, amounts] of acknowledged.entries()) {
        expect(
          record.actions.filter((action) => action.seat === seat && action.type === "add").map(({ input }) => input),
        ).toEqual(amounts);
      }
      const truth = unwrap(replay(counter, record)).history.map(({ steps }) => steps);
      for (const client of clients) {
        await eventually(() => expect(client.get().status).toBe("over"));
        const { history } = client.get();
        expect(history.slice(1).map(({ steps }) => steps)).toEqual(truth.slice(history[0].version + 1));
      }
    }
    for (const { id } of alone) {
      const log = await logOf(id);
      expect(log.map(({ version, seat }) => [version, seat])).toEqual(log.map((_, i) => [i + 1, i % 2]));
    }
  });
});
