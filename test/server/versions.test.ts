import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { connect } from "knockon/client";
import { expect, onTestFinished, test } from "vitest";
import WebSocket from "ws";
import { checksumOf } from "../../src/server/match/checksum.ts";
import { knockon, scratch } from "../support/cli.ts";
import { eventually, onBothDatabases, onPostgres, serve, spawnServer, sql, sqliteFile } from "./support/harness.ts";
import { nim, nimFile, take } from "./support/nim.ts";

const RESIGN = { type: "@resign" };

async function play(server, takes: number[]) {
  const match = await server.table("nim");
  for (const [version, some] of takes.entries())
    expect((await server.act(match.id, match.tokens[version % 2], version, take(some))).status).toBe(200);
  return match;
}

onBothDatabases((fresh) => {
  test("old matches finish on their version, new ones get the highest, and results outlast the rules", async () => {
    const db = await fresh();
    const first = await serve(db, { games: [nim(1)] });
    const [old, live] = [await play(first, [1]), await play(first, [])];
    await first.app.close();

    const both = await serve(db, { games: [nim(2, 10), nim(1)] });
    expect(await both.ok("GET /games")).toMatchObject([{ id: "nim", version: 2 }]);
    expect(await both.state((await play(both, [])).id)).toMatchObject({ gameVersion: 2, view: { stones: 10 } });
    await both.act(old.id, old.tokens[1], 1, take());
    expect(await both.state(old.id)).toMatchObject({ gameVersion: 1, view: { stones: 19 } });
    await both.act(old.id, old.tokens[0], 2, RESIGN);
    const rematch = await both.ok(`POST /matches/${old.id}/rematch`, { token: old.tokens[0] });
    expect((await both.state(rematch.id)).gameVersion).toBe(2);
    await both.app.close();

    expect(JSON.parse((await knockon(["versions", "--db", db, "--json"])).stdout).versions).toEqual([
      { game: "nim", version: 1, waiting: 0, playing: 1, over: 1, setAside: [] },
      { game: "nim", version: 2, waiting: 1, playing: 1, over: 0, setAside: [] },
    ]);

    const without = await serve(db, { games: ["connect-four"] });
    expect(without.logs.map((line) => JSON.parse(line)).filter((line) => line.matches)).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ game: "nim", gameVersion: 1, matches: 1 }),
        expect.objectContaining({ game: "nim", gameVersion: 2, matches: 2 }),
      ]),
    );
    expect(both.logs.join()).not.toContain("does not serve");
    const result = { id: old.id, gameVersion: 1, outcome: { winners: [1] } };
    expect((await without.ok("GET /matches?status=over&game=nim")).matches).toMatchObject([result]);
    expect(await without.state(old.id, old.tokens[1])).toMatchObject({ ...result, seat: 1, view: null });
    expect((await without.call(`GET /matches/${live.id}`)).code).toBe("unknown-game");
  });

  test("a match that replays differently is set aside unchanged, and plays on when its rules are back", async () => {
    const db = await fresh();
    const first = await serve(db, { games: [nim(1)] });
    const [same, changed] = [await play(first, [1, 2]), await play(first, [1, 3, 1])];
    await first.app.close();
    const dump = async () => [
      await sql(db, "select * from knockon_matches order by id"),
      await sql(db, "select * from knockon_actions"),
    ];
    const before = await dump();

    for (const [game, version] of [
      [nim(1, 10), 0],
      [nim(1, 21, 1), 2],
    ]) {
      const server = await serve(db, { games: [game] });
      const { body } = await server.act(changed.id, changed.tokens[1], 3, RESIGN);
      expect(body.error.code).toBe("bad-record");
      expect(body.error.message).toMatch(new RegExp(`^Version ${version} .*changed without a new version`));
      expect(server.logs.join()).toContain(changed.id);
      expect((await server.call(`GET /matches/${same.id}`)).status).toBe(version === 0 ? 500 : 200);
      await server.app.close();
    }
    expect(await dump()).toEqual(before);
    expect((await (await serve(db, { games: [nim(1)] })).state(changed.id)).view.stones).toBe(16);
  });
});

test("a match without checksums is held to its outcome", async () => {
  const db = sqliteFile();
  const first = await serve(db, { games: [nim(1)] });
  const { id } = await play(first, [2, 2]);
  await first.app.close();
  for (const table of ["matches", "actions"]) await sql(db, `update knockon_${table} set checksum = null`);
  expect((await (await serve(db, { games: [nim(1, 4)] })).call(`GET /matches/${id}`)).code).toBe("bad-record");
});

test("the checksum keeps its values, and sees all that JSON keeps but the order of keys", () => {
  const of = (state) =>
    checksumOf({ state, active: [0], outcome: null, current: 0, turn: 1, phase: null, eliminated: [], choice: null });
  expect(of({ cells: [0, 1, -2.5], name: "é", done: false, last: null })).toMatchInlineSnapshot(`1694340807`);
  expect(of({ a: 1, b: [undefined, -0], c: undefined })).toBe(of({ b: [null, 0], a: 1 }));
  const states = [0, 1, "1", true, null, [], {}, [0], [0, 0], [[0]], [1, 2], [2, 1], { a: 1, b: 2 }, { a: 2, b: 1 }];
  expect(new Set(states.map(of)).size).toBe(states.length);
});

test("a reload of one version leaves the other's matches alone", async () => {
  const db = sqliteFile();
  const first = await serve(db, { games: [nim(1)] });
  const old = await play(first, [1]);
  await first.app.close();
  const server = await serve(db, { games: [nim(1), nim(2, 10)] });
  const { id } = await play(server, [1]);
  expect(await server.app.knockon.reloadGame(nim(3, 12))).toEqual([{ id, kept: 1, dropped: 0 }]);
  expect(await server.state(old.id)).toMatchObject({ gameVersion: 1, view: { stones: 20 } });
  expect((await server.ok(`GET /matches/${id}/steps`)).steps.at(-1).stateAfter.stones).toBe(11);
});

test("build keeps earlier versions with their boards and bots, and refuses changed rules under one version", async () => {
  const board = (word: string) => `export default function Board() { return <p>${word}</p>; }`;
  const cwd = scratch({ "game.js": nimFile(1), "board.jsx": board("first-board") });
  const build = (rules: string, ...flags: string[]) => {
    writeFileSync(join(cwd, "game.js"), rules);
    return knockon(["build", "game.js", "--from", "1", ...flags], { cwd });
  };
  const start = () => spawnServer(["dist/game.js"], { cwd });
  await build(nimFile(1));
  const built = readFileSync(join(cwd, "dist/game.js"), "utf8");
  const first = await start();
  const old = await first.table("nim", ["Ann", { bot: "mcts", iterations: 20, minMs: 0 }]);
  await first.kill("SIGTERM");

  // As release 1.0 left the folder.
  rmSync(join(cwd, "dist/versions"), { recursive: true });
  expect(await build(nimFile(1, 21, 3))).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/action \d+ .*version 2/),
  });
  expect(readFileSync(join(cwd, "dist/game.js"), "utf8")).toBe(built);
  const renamed = await build(nimFile(1).replaceAll("some", "count"));
  expect(renamed).toMatchObject({ code: 0, stderr: expect.stringMatching(/rules have changed.*play the same/) });
  writeFileSync(join(cwd, "board.jsx"), board("second-board"));
  expect((await build(nimFile(2, 9, 5))).stdout).toMatch(/version 2 in dist, and kept 1/);
  expect((await build(nimFile(2, 7, 7), "--replace")).code).toBe(0);
  expect(await build(nimFile(1))).toMatchObject({ code: 2, stderr: expect.stringMatching(/has version 2/) });

  const server = await start();
  await server.act(old.id, old.tokens[0], 0, take());
  const fresh = await server.table("nim", [{ bot: "mcts", iterations: 200, minMs: 0 }, "Ann"]);
  for (const [{ id }, since, inputs] of [
    [old, 1, [1, 2]],
    [fresh, 0, [1, 7]],
  ]) {
    await eventually(async () => expect((await server.state(id)).version).toBe(since + 1));
    const [{ steps, fallback }] = (await server.ok(`GET /matches/${id}/history?since=${since}`)).updates;
    expect([fallback, inputs.includes(steps[0].action.input)]).toEqual([undefined, true]);
  }
  const { nim: screens } = (await (await fetch(`${server.url}/screens/index.json`)).json()).screens;
  const boardOf = async ({ script }) => (await (await fetch(server.url + script)).text()).match(/\w+-board/)[0];
  const boards = await Promise.all([screens.versions[1], screens.versions[2], screens].map(boardOf));
  expect(boards).toEqual(["first-board", "second-board", "second-board"]);
});

test("versions makes no database", async () => {
  const cwd = scratch();
  expect(await knockon(["versions"], { cwd })).toMatchObject({ code: 2, stderr: expect.stringMatching(/no database/) });
  expect(existsSync(join(cwd, "knockon.db"))).toBe(false);
});

onPostgres((postgres) => {
  test("a rolling deploy over two nodes loses and refuses nothing", async () => {
    const db = await postgres().createDatabase();
    const [v1, v2, v3] = [nim(1, 100_000), nim(2, 200_000), nim(3, 300_000)];
    const nodes = [await serve(db, { games: [v1] }), await serve(db, { games: [v1] })];
    let turn = 0;
    const anyNode = () => nodes[turn++ % nodes.length];
    class Balanced extends WebSocket {
      constructor(url: string) {
        super(url.replace(/:\d+/, `:${new URL(anyNode().url).port}`));
      }
    }

    const matches = [];
    let playing = true;
    /** A match that is played without a pause, and of which every node must be able to serve the seats. */
    async function begin(node) {
      const { id } = await node.ok("POST /matches", { body: { game: "nim" } });
      const match = { id, version: (await anyNode().state(id)).gameVersion, acknowledged: 0, refused: [], clients: [] };
      for (const name of ["Ann", "Bob"]) {
        const { token } = await anyNode().ok(`POST /matches/${id}/seats`, { body: { name } });
        match.clients.push(connect({ url: node.url, id, token, WebSocket: Balanced, retryMs: 20, timeoutMs: 60_000 }));
        onTestFinished(match.clients.at(-1).close);
      }
      match.done = (async () => {
        while (playing) {
          const client = match.clients[match.acknowledged % 2];
          await eventually(() => expect(client.legalActions()).not.toEqual([]));
          const result = await client.submit(take());
          if (result.ok) match.acknowledged++;
          else match.refused.push(result.error);
        }
      })();
      matches.push(match);
      return match.version;
    }
    async function replaceOldest(games) {
      await nodes.shift().app.close();
      nodes.push(await serve(db, { games }));
      const versions = [await begin(nodes[0]), await begin(nodes[1])];
      const before = matches.map(({ acknowledged }) => acknowledged);
      await eventually(() => expect(matches.filter((match, i) => match.acknowledged < before[i] + 2)).toEqual([]));
      return versions;
    }

    await begin(nodes[0]);
    expect(await replaceOldest([v1, v2])).toEqual([1, 1]);
    expect(await replaceOldest([v1, v2])).toEqual([2, 2]);
    expect(await replaceOldest([v1, v2, v3])).toEqual([2, 2]);
    expect(await replaceOldest([v1, v2, v3])).toEqual([3, 3]);
    playing = false;
    for (const match of matches) {
      await match.done;
      const { view } = await anyNode().state(match.id);
      expect([match.refused, view.stones]).toEqual([[], match.version * 100_000 - match.acknowledged]);
    }
  });

  test("a node asks for another try when only its peer has a match's rules", async () => {
    const db = await postgres().createDatabase();
    const [has, lacks] = [await serve(db, { games: [nim(1)] }), await serve(db, { games: ["connect-four"] })];
    const { id } = await has.table("nim");
    expect((await lacks.call(`GET /matches/${id}`)).code).toBe("unavailable");
    await has.app.close();
    expect((await lacks.call(`GET /matches/${id}`)).code).toBe("unknown-game");
  });
});
