import { RESIGN, replay, UNDO, unwrap } from "knockon";
import { connectFour } from "knockon/games";
import { expect, test } from "vitest";
import { answers } from "../../src/server/http/answers.ts";
import counter from "./support/counter.ts";
import { add, eventually, inLogOf, onBothDatabases, serve, sql } from "./support/harness.ts";

const drop = (input) => ({ type: "drop", input });

onBothDatabases((fresh) => {
  test("a match is played to its end, and each answer is as OpenAPI describes it", async () => {
    const server = await serve(await fresh());
    const described = async (name, path, options?) => {
      const body = await server.ok(path, options);
      expect(answers[name].parse(body)).toEqual(body);
      return body;
    };
    await described("health", "GET /health");
    const games = await described("games", "GET /games");
    expect(games.at(-1)).toMatchObject({ id: "connect-four", options: { properties: { rows: { default: 6 } } } });
    expect(games.at(-1).bots).toContain("mcts");
    expect(games[0].bots).toEqual(["random"]);
    expect(Object.keys(games.at(-1).botSeats)).toEqual(games.at(-1).bots);

    const { id } = await described("created", "POST /matches", { body: { game: "connect-four", seats: 2 } });
    const ann = await described("seat", `POST /matches/${id}/seats`, { body: { name: "Ann" } });
    expect(await described("state", `GET /matches/${id}`)).toMatchObject({ status: "waiting", version: 0, view: null });
    expect((await server.act(id, ann.token, 0, drop(0))).code).toBe("not-started");
    const tap = await server.open(id, { token: ann.token });
    const bob = await server.ok(`POST /matches/${id}/seats`, { body: { name: "Bob" } });
    expect([ann.seat, bob.seat]).toEqual([0, 1]);
    expect((await server.state(id, ann.token)).legalActions).toHaveLength(7);
    expect((await server.state(id, bob.token)).legalActions).toEqual([]);
    expect((await server.call(`GET /matches/${id}/record`)).code).toBe("not-over");
    await described("page", "GET /matches");

    for (let version = 0; version < 7; version++) {
      const asked = { token: [ann, bob][version % 2].token, body: { version, action: drop(version % 2) } };
      expect((await described("steps", `POST /matches/${id}/actions`, asked)).version).toBe(version + 1);
    }
    const end = await described("state", `GET /matches/${id}`);
    expect(end).toMatchObject({ status: "over", version: 7, active: [], outcome: { winners: [0] } });
    await described("history", `GET /matches/${id}/history`);
    const replayed = unwrap(replay(connectFour, await described("record", `GET /matches/${id}/record`)));
    expect((await described("steps", `GET /matches/${id}/steps`)).steps).toEqual(replayed.steps);
    expect((await server.ok(`GET /matches/${id}/steps?since=5`)).steps).toEqual(replayed.steps.slice(6));
    await eventually(() => expect(tap.all("match").at(-1).match.status).toBe("over"));
    expect(tap.steps).toEqual(replayed.steps);
    const offered = tap.all("update").map(({ inputs }) => inputs);
    expect(offered.slice(0, 2)).toEqual([[["drop", [0, 1, 2, 3, 4, 5, 6]]], undefined]);
    expect(await server.act(id, bob.token, 7, drop(3))).toMatchObject({ status: 422, code: "match-over" });
    const { paths } = await server.ok("GET /openapi.json");
    expect(paths["/api/matches/{id}/actions"].post.requestBody.content["application/json"].schema.required).toContain(
      "version",
    );
  });

  test("every refusal has a code and changes nothing, and the next legal action works", async () => {
    const server = await serve(await fresh());
    const { id, tokens, hostToken } = await server.table("connect-four");
    const [ann, bob] = tokens;
    await server.act(id, ann, 0, drop(0));
    await server.act(id, bob, 1, drop(0));
    const before = await server.state(id);
    const tap = await server.open(id, { token: ann });
    for (const [token, version, action, status, code] of [
      [undefined, 2, drop(0), 401, "no-token"],
      ["wrong", 2, drop(0), 401, "bad-token"],
      [hostToken, 2, drop(0), 403, "forbidden"],
      [bob, 2, drop(0), 422, "not-active"],
      [ann, 0, drop(0), 409, "stale"],
      [ann, 3, drop(0), 409, "stale"],
      [ann, 2, drop(7), 422, "illegal-action"],
      [ann, 2, { type: "endGame", input: { winners: [0] } }, 422, "unknown-action"],
      [ann, 2, UNDO, 422, "no-undo"],
      [ann, 2, "drop", 400, "bad-request"],
    ]) {
      expect(await server.act(id, token, version, action)).toMatchObject({ status, code });
      if (token !== ann) continue;
      expect(await tap.ask({ type: "act", version, action, key: code })).toMatchObject({
        type: "refused",
        key: code,
        error: { code },
      });
    }
    expect(await server.state(id)).toEqual({ ...before, presence: { seats: [0], spectators: 0 } });
    expect(await tap.ask({ type: "act", version: 2, action: drop(1), key: "stale" })).toEqual({
      type: "accepted",
      key: "stale",
      version: 3,
    });
    expect(tap.versions).toEqual([3]);
    for (const [body, code] of [
      [{ game: "chess" }, "unknown-game"],
      [{ game: "connect-four", seats: 1e9 }, "bad-seats"],
      [{ game: "connect-four", options: { rows: 99 } }, "bad-options"],
      [{ game: "connect-four", seed: "mine" }, "bad-request"],
      [{ game: "connect-four", clock: { moveMs: 500, bankMs: 500 } }, "bad-request"],
    ]) {
      expect((await server.call("POST /matches", { body })).code).toBe(code);
    }
  });

  test("eight simultaneous actions that name the same version all land, once each", async () => {
    const server = await serve(await fresh());
    const { id, tokens } = await server.table("sealed-bids", [..."ABCDEFGH"]);
    const bid = (token) => server.act(id, token, 0, { type: "bid", input: 1 });
    const results = await Promise.all([...tokens, ...tokens].map(bid));
    expect(results.flatMap(({ body }) => body.version ?? []).sort()).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
    expect(results.filter(({ code }) => code === "stale")).toHaveLength(8);
    expect((await server.state(id)).view.coins).toEqual(Array(8).fill(19));
  });

  test("a repeated key gets the first answer, at once, later and after a restart", async () => {
    const db = await fresh();
    const server = await serve(db);
    const { id, tokens } = await server.table("counter");
    const [first, ...again] = await Promise.all([1, 2, 3].map(() => server.act(id, tokens[0], 0, add(), "k")));
    expect(first.status).toBe(200);
    for (const { body } of again) expect(body).toEqual(first.body);
    expect((await server.act(id, tokens[1], 1, add(), "k")).body.version).toBe(2);
    await server.app.close();
    const next = await serve(db);
    expect((await next.act(id, tokens[0], 2, add(2), "k")).body).toEqual(first.body);
    expect((await next.state(id)).view.total).toBe(2);
  });

  test("an action whose link drops before or after the commit applies once", async () => {
    const server = await serve(await fresh());
    const { id, tokens } = await server.table("counter", ["Ann"]);
    for (let version = 0; version < 6; version++) {
      const message = { type: "act", version, action: add(), key: `k${version}` };
      const lost = await server.open(id, { token: tokens[0] });
      if (version % 3 === 1) lost.send(message);
      if (version % 3 === 2) await lost.ask(message);
      lost.socket.terminate();
      const back = await server.open(id, { token: tokens[0], since: version });
      expect(await back.ask(message)).toMatchObject({ type: "accepted", version: version + 1 });
      expect(back.versions).toEqual([version + 1]);
      expect(back.situation.view.total).toBe(version + 1);
    }
  });

  test("a rule that throws, in an action, a trigger or a view, harms neither its own match nor another", async () => {
    const heard = [];
    const server = await serve(await fresh(), { onRuleError: (error) => heard.push(error.cause.message) });
    const { id, tokens } = await server.table("vault");
    const before = await server.state(id, tokens[0]);
    for (const input of ["action", "trigger", "view"]) {
      const answer = await server.act(id, tokens[0], 0, { type: "fail", input });
      expect(answer.code).toBe("rule-error");
      expect(answer.text).not.toMatch(/marker|bomb/);
    }
    expect(heard).toEqual(Array(3).fill(expect.stringContaining("marker")));
    expect(await server.state(id, tokens[0])).toEqual(before);
    expect((await server.act(id, tokens[0], 0, { type: "note" })).status).toBe(200);
  });

  test("undo and resignation are actions of the log", async () => {
    const server = await serve(await fresh());
    const { id, tokens } = await server.table("counter");
    const tap = await server.open(id, { token: tokens[0], since: -1 });
    await tap.ask({ type: "act", version: 0, action: add(2) });
    expect(tap.all("update")[0].canUndo).toBe(true);
    await tap.ask({ type: "act", version: 1, action: UNDO });
    expect(tap.situation).toMatchObject({ view: { total: 0 }, active: [0] });
    expect((await server.act(id, tokens[1], 0, RESIGN)).status).toBe(200);
    const record = await server.ok(`GET /matches/${id}/record`);
    expect(unwrap(replay(counter, record)).match.outcome).toEqual({ winners: [0] });
  });

  test("a match loads the same from its snapshot, from a damaged one and from none", async () => {
    const db = await fresh();
    const server = await serve(db);
    const { id, tokens } = await server.table("counter", ["Ann"]);
    const tap = await server.open(id, { token: tokens[0] });
    for (let version = 0; version < 103; version++) await tap.ask({ type: "act", version, action: add() });
    expect(await sql(db, "select version from knockon_snapshots")).toEqual([{ version: 100 }]);
    const look = async (some) => [
      (await some.state(id, tokens[0])).view,
      await some.ok(`GET /matches/${id}/history?since=100`),
    ];
    const seen = await look(server);
    for (const damage of ["select 1", "update knockon_snapshots set data = '{'", "delete from knockon_snapshots"]) {
      await sql(db, damage);
      expect(await look(await serve(db))).toEqual(seen);
    }
  });

  test("a damaged log, another version of the game and a newer schema are refused and left untouched", async () => {
    const db = await fresh();
    const server = await serve(db);
    const [old, damaged] = [await server.table("counter"), await server.table("connect-four")];
    await server.act(old.id, old.tokens[0], 0, add());
    await server.act(damaged.id, damaged.tokens[0], 0, drop(0));
    await server.app.close();
    await sql(db, `update knockon_actions set action = '{"type":"drop","input":9}' where ${inLogOf(damaged.id)}`);
    const dump = () =>
      sql(db, "select * from knockon_matches join knockon_actions on serial = match_serial order by id");
    const before = await dump();
    const newer = await serve(db, { games: [{ ...counter, version: 2 }, "connect-four"] });
    expect(await newer.act(old.id, old.tokens[1], 1, add())).toMatchObject({ status: 409, code: "wrong-version" });
    expect((await newer.call(`GET /matches/${damaged.id}`)).code).toBe("bad-record");
    expect((await newer.ok("GET /matches")).matches.map(({ id }) => id)).toEqual([damaged.id]);
    await newer.app.close();
    await sql(db, "insert into knockon_schema values (99)");
    await expect(serve(db)).rejects.toMatchObject({ code: "newer-schema" });
    expect(await dump()).toEqual(before);
  });

  test("reloading the rules keeps a match as far as it stays legal, and a slip cuts nothing", async () => {
    const server = await serve(await fresh());
    const { id, tokens } = await server.table("counter", ["Ann"]);
    const tap = await server.open(id, { token: tokens[0] });
    for (const [version, amount] of [1, 2, 1].entries()) await tap.ask({ type: "act", version, action: add(amount) });
    const changed = (rule) => ({ ...counter, actions: { add: { ...counter.actions.add, ...rule } } });
    await expect(server.app.knockon.reloadGame(changed({ apply: () => JSON.parse("{") }))).rejects.toThrow(/threw/);
    expect((await server.state(id)).version).toBe(3);
    expect(await server.app.knockon.reloadGame(changed({ choices: () => [1] }))).toEqual([{ id, kept: 1, dropped: 2 }]);
    await eventually(() => expect(tap.all("welcome")).toHaveLength(2));
    expect(await tap.ask({ type: "act", version: 1, action: add() })).toMatchObject({ version: 2 });
    expect(tap.situation.view.total).toBe(2);
  });
});
