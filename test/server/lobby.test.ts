import { RESIGN } from "knockon";
import { createLobby } from "knockon/client";
import { expect, test } from "vitest";
import { add, eventually, onBothDatabases, serve, sql } from "./support/harness.ts";

const QUICK = { bot: "random", minMs: 0 };

onBothDatabases((fresh) => {
  test("the last seat goes to just one of twenty who race for it", async () => {
    const server = await serve(await fresh());
    const { id, tokens } = await server.table("counter", ["Ann", null]);
    const join = (token?) => server.call(`POST /matches/${id}/seats`, { token, body: { name: "Bob" } });
    expect((await join(tokens[0])).code).toBe("already-seated");
    const results = await Promise.all(Array.from({ length: 20 }, () => join()));
    expect(results.map(({ status }) => status).sort()).toEqual([201, ...Array(19).fill(409)]);
  });

  test("a name can be changed until play starts, and those who leave during play are remembered", async () => {
    const server = await serve(await fresh());
    const { id, tokens } = await server.table("counter", ["Ann", null]);
    const rename = (seat, name) =>
      server.call(`PUT /matches/${id}/seats/${seat}/name`, { token: tokens[0], body: { name } });
    expect([(await rename(1, "Eve")).code, (await rename(0, " ")).code]).toEqual(["forbidden", "bad-request"]);
    expect((await rename(0, "Anna")).status).toBe(204);
    const { token } = await server.ok(`POST /matches/${id}/seats`, { body: { name: "Bob" } });
    expect((await rename(0, "Eve")).code).toBe("already-started");
    expect((await server.ok(`GET /matches/${id}`)).departures).toBeUndefined();

    await server.ok(`PUT /matches/${id}/seats/1`, { token, body: QUICK });
    await server.ok(`DELETE /matches/${id}/seats/0`, { token: tokens[0] });
    expect((await server.ok(`GET /matches/${id}`)).departures).toEqual([
      { seat: 1, name: "Bob", version: 0 },
      { seat: 0, name: "Anna", version: 0 },
    ]);
  });

  test("the lists are paged, newest first, and leave private matches out", async () => {
    const server = await serve(await fresh());
    const open = await Promise.all(Array.from({ length: 5 }, () => server.table("counter", ["Ann", null])));
    const running = await server.table("connect-four");
    const hidden = await server.table("counter", ["Ann", null], { private: true });
    const pages = [];
    for (let after = ""; after !== null; ) {
      const { matches, next } = await server.ok(`GET /matches?status=waiting&limit=2${after}`);
      pages.push(matches);
      after = next && `&after=${next}`;
    }
    expect(pages.map((page) => page.length)).toEqual([2, 2, 1]);
    expect(
      pages
        .flat()
        .map(({ id }) => id)
        .sort(),
    ).toEqual(open.map(({ id }) => id).sort());
    expect(pages.flat().map(({ createdAt }) => createdAt)).toEqual(
      pages
        .flat()
        .map(({ createdAt }) => createdAt)
        .sort()
        .reverse(),
    );
    expect(pages[0][0].seats.map(({ name }) => name)).toEqual(["Ann", null]);
    for (const query of ["status=playing", "game=connect-four"]) {
      expect((await server.ok(`GET /matches?${query}`)).matches.map(({ id }) => id)).toEqual([running.id]);
    }
    expect((await server.ok(`POST /matches/${hidden.id}/seats`, { body: { name: "Bob" } })).seat).toBe(1);
  });

  test("the host frees seats only before play, and a seat is handed to a bot only by its holder", async () => {
    const server = await serve(await fresh());
    const { id, hostToken, tokens } = await server.table("counter", ["Ann", "Bob", null]);
    const free = (seat, token) => server.call(`DELETE /matches/${id}/seats/${seat}`, { token });
    const join = (body) => server.call(`POST /matches/${id}/seats`, { body });
    expect((await free(1, tokens[0])).code).toBe("forbidden");
    expect((await free(1, hostToken)).status).toBe(204);
    expect((await join({ name: "Cy", seat: 0 })).code).toBe("seat-taken");
    expect((await join({ name: "Cy", seat: 3 })).code).toBe("bad-seat");
    expect((await join({ name: "Cy", seat: 2 })).body.seat).toBe(2);
    expect((await join({ name: "Di" })).body.seat).toBe(1);
    expect((await free(1, hostToken)).code).toBe("forbidden");
    const hand = (token, body = QUICK) => server.call(`PUT /matches/${id}/seats/0`, { token, body });
    expect((await hand(hostToken)).code).toBe("forbidden");
    expect((await hand(tokens[0], { bot: "./evil.js" })).code).toBe("unknown-bot");
    expect((await hand(tokens[0])).status).toBe(200);
    await eventually(async () => expect(await server.state(id)).toMatchObject({ version: 1, active: [1] }));
    expect((await hand(tokens[0])).code).toBe("bad-token");
  });

  test("presence follows the sockets, and names and chat stay text", async () => {
    const server = await serve(await fresh());
    const name = `<b>"Ann"</b>'; drop table x; -- 😀`;
    const { id, tokens } = await server.table("counter", [name, "Bob"]);
    const ann = await server.open(id, { token: tokens[0] });
    const [bob, watcher] = [await server.open(id, { token: tokens[1] }), await server.open(id)];
    const present = (presence) => eventually(() => expect(ann.all("presence").at(-1)?.presence).toEqual(presence));
    await present({ seats: [0, 1], spectators: 1 });
    bob.socket.close();
    await present({ seats: [0], spectators: 1 });
    const text = "<script>alert($1)</script> \\ ? %s";
    await ann.ask({ type: "chat", text });
    await server.ok(`POST /matches/${id}/chat`, { token: tokens[1], body: { text: "  hello " } });
    const chat = [
      { id: 1, seat: 0, name, text },
      { id: 2, seat: 1, name: "Bob", text: "hello" },
    ];
    await eventually(() => expect(watcher.all("chat").map(({ line }) => line)).toMatchObject(chat));
    expect((await server.open(id)).heard[0].chat).toMatchObject(chat);
    expect((await server.call(`GET /matches/${id}/chat`)).headers.get("content-type")).toMatch(/^application\/json/);
    for (const bad of ["", " ", "a\0b", "a\nb", "\x1b[2J", "\ud83d", "a\u202eb"]) {
      expect((await ann.ask({ type: "chat", text: bad })).error.code).toBe("bad-request");
      expect((await server.call(`POST /matches/${id}/seats`, { body: { name: bad } })).code).toBe("bad-request");
    }
  });

  test("a rematch is made once, keeps each player's seat, and starts when all have accepted", async () => {
    const server = await serve(await fresh());
    const { id, tokens } = await server.table("counter", ["Ann", "Bob", { bot: "random", minMs: 9000 }], {
      options: { until: 1 },
    });
    const ask = (token) => server.call(`POST /matches/${id}/rematch`, { token });
    expect((await ask(tokens[0])).code).toBe("not-over");
    const tap = await server.open(id);
    await server.act(id, tokens[0], 0, add());
    const [ann, again] = (await Promise.all([ask(tokens[0]), ask(tokens[0])])).map(({ body }) => body);
    expect([again.id, again.seat, again.token]).toEqual([ann.id, 1, ann.token]);
    await eventually(() => expect(tap.all("match").at(-1).match.rematch).toBe(ann.id));
    expect((await server.call(`POST /matches/${ann.id}/seats`, { body: { name: "Eve" } })).code).toBe("match-full");
    expect((await server.call(`GET /matches/${ann.id}`, { token: tokens[0] })).code).toBe("bad-token");
    expect(await server.state(ann.id, ann.token)).toMatchObject({
      status: "waiting",
      options: { until: 1 },
      seats: [{ bot: { id: "random" } }, { name: "Ann", invited: false }, { name: "Bob", invited: true }],
    });
    expect((await ask(tokens[1])).body).toEqual({ id: ann.id, seat: 2, token: expect.any(String) });
    expect((await server.state(ann.id)).status).toBe("playing");

    const bots = await server.table("counter", [QUICK, QUICK], { options: { until: 3 } });
    const next = await eventually(() => server.ok(`POST /matches/${bots.id}/rematch`, { token: bots.hostToken }));
    await eventually(async () => expect((await server.state(next.id)).status).toBe("over"));
  });

  test("the host can cancel a match until it begins, which frees its place", async () => {
    const db = await fresh();
    const server = await serve(db, { limits: { maxMatches: 2 } });
    const [waiting, playing] = [await server.table("counter", ["Ann", null]), await server.table("counter")];
    const tap = await server.open(waiting.id, { token: waiting.tokens[0] });
    const { cancel } = createLobby(server.url);
    expect((await server.call(`DELETE /matches/${waiting.id}`)).code).toBe("no-token");
    expect((await cancel(waiting.id, waiting.tokens[0])).error.code).toBe("forbidden");
    expect((await cancel(waiting.id, playing.hostToken)).error.code).toBe("bad-token");
    expect((await cancel(playing.id, playing.hostToken)).error.code).toBe("already-started");
    expect(await cancel(waiting.id, waiting.hostToken)).toEqual({ ok: true, value: null });
    expect(await tap.closed).toBe(1008);
    expect(tap.all("error")[0].error).toEqual({ code: "unknown-match", message: "The host has cancelled the match." });
    expect((await server.call(`GET /matches/${waiting.id}`)).code).toBe("unknown-match");
    expect(await sql(db, "select distinct match_id from knockon_seats")).toEqual([{ match_id: playing.id }]);
    await server.table("counter");
  });

  test("one address has a share of the live matches, on all nodes together", async () => {
    const db = await fresh();
    const options = { limits: { rateLimit: 1000, maxMatches: 6 }, trustProxy: ["loopback"] };
    const server = await serve(db, options);
    const from = (address) => ({ "x-forwarded-for": address });
    const create = (address, node = server) =>
      node.call("POST /matches", { body: { game: "counter", options: { until: 1 } }, headers: from(address) });
    const answers = await Promise.all(Array.from({ length: 8 }, () => create("192.0.2.1")));
    const made = answers.filter(({ status }) => status === 201).map(({ body }) => body);
    expect(made).toHaveLength(3);
    expect((await create("192.0.2.1", await serve(db, options))).text).toContain("One address may have 3 live");
    expect((await create("192.0.2.2")).status).toBe(201);

    const { token } = await server.ok(`POST /matches/${made[0].id}/seats`, { body: { name: "Ann" } });
    await server.act(made[0].id, token, 0, add());
    expect((await create("192.0.2.1")).status).toBe(201);
    const rematch = () => server.call(`POST /matches/${made[0].id}/rematch`, { token, headers: from("192.0.2.1") });
    expect((await rematch()).code).toBe("too-many-matches");
    await server.ok(`DELETE /matches/${made[1].id}`, { token: made[1].hostToken });
    expect((await rematch()).status).toBe(201);
  });

  test("a rematch can be joined again after leaving it, and is made anew after it is cancelled", async () => {
    const server = await serve(await fresh());
    const { id, tokens } = await server.table("counter");
    await server.act(id, tokens[0], 0, RESIGN);
    const ask = () => server.ok(`POST /matches/${id}/rematch`, { token: tokens[0] });
    const first = await ask();
    await server.ok(`DELETE /matches/${first.id}/seats/1`, { token: first.token });
    expect(await ask()).toMatchObject({ id: first.id, seat: 1 });
    expect((await server.state(first.id)).seats[1]).toMatchObject({ name: "Ann", invited: false });
    await server.ok(`DELETE /matches/${first.id}`, { token: first.hostToken });
    const second = await ask();
    expect(second.id).not.toBe(first.id);
    expect((await server.state(id)).rematch).toBe(second.id);
  });

  test("old matches are cleared only when the operator asks, and finished ones leave memory", async () => {
    const db = await fresh();
    const first = await serve(db);
    const [old, recent] = [await first.table("counter"), await first.table("counter")];
    for (const { id, tokens } of [old, recent]) await first.act(id, tokens[0], 0, RESIGN);
    await sql(db, "update knockon_matches set created_at = 1");
    await sql(db, `update knockon_matches set changed_at = 1 where id = '${old.id}'`);
    await eventually(async () => expect(await first.metric("matches_in_memory")).toBe(0));
    await first.app.close();
    expect((await (await serve(db)).state(old.id)).status).toBe("over");
    const tidy = await serve(db, { keepDays: 1 / 7 });
    await eventually(async () => expect((await tidy.call(`GET /matches/${old.id}`)).code).toBe("unknown-match"));
    expect(await sql(db, "select distinct match_id from knockon_seats")).toEqual([{ match_id: recent.id }]);
    const logged = "select id from knockon_actions left join knockon_matches on serial = match_serial";
    expect(await sql(db, logged)).toEqual([{ id: recent.id }]);
  });
});
