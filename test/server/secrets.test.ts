import { RESIGN, start, UNDO, unwrap } from "knockon";
import { expect, test, vi } from "vitest";
import { add, eventually, onBothDatabases, serve, sql } from "./support/harness.ts";
import { vault } from "./support/vault.ts";

const markersIn = (text: string) => new Set(text.match(/marker-\d+-\d+/g));

onBothDatabases((fresh) => {
  test("nothing that a viewer is ever sent holds another's card, the seed or the generator", async () => {
    const db = await fresh();
    const server = await serve(db);
    const { id, tokens, hostToken } = await server.table("vault");
    const viewers = [...tokens, undefined, hostToken];
    const taps = await Promise.all(viewers.map((token) => server.open(id, { token, since: -1 })));
    const sent = viewers.map(() => "");
    const own = [new Set(), new Set()];
    let version = 0;
    const script = [
      { type: "jot" },
      UNDO,
      { type: "note" },
      UNDO,
      { type: "draw" },
      UNDO,
      { type: "fail", input: "trigger" },
      { type: "bury", input: "x" },
      null,
    ];
    for (const seat of [0, 1, 0, 1]) {
      for (const action of script) {
        const { view } = await server.state(id, tokens[seat]);
        for (const card of view.hand) own[seat].add(card);
        const answer = await server.act(id, tokens[seat], version, action ?? { type: "bury", input: view.hand[0] });
        sent[seat] += answer.text;
        version = answer.body.version ?? version;
      }
    }
    expect(version).toBe(20);
    const [{ seed }] = await sql(db, "select seed from knockon_matches");
    const { key } = unwrap(start(vault, { seed })).match.engine.random;
    for (const [place, token] of viewers.entries()) {
      const again = await server.open(id, { token, since: -1 });
      await again.ask({ type: "legal" });
      for (const path of ["", "/steps", "/history", "/history?since=3", "/record", "/chat"]) {
        sent[place] += (await server.call(`GET /matches/${id}${path}`, { token })).text;
      }
      await eventually(() => expect(taps[place].versions.at(-1)).toBe(version));
      const all = [
        sent[place],
        ...taps[place].frames,
        ...again.frames,
        (await server.call("GET /matches")).text,
      ].join();
      expect(markersIn(all)).toEqual(own[place] ?? new Set());
      for (const secret of [seed, String(key[0]), '"drawn"', ...tokens, hostToken]) expect(all).not.toContain(secret);
      // A replay is what was seen live.
      expect(again.steps).toEqual(taps[place].steps);
      expect((await server.ok(`GET /matches/${id}/steps`, { token })).steps).toEqual(taps[place].steps);
    }
    const stored = JSON.stringify(await sql(db, "select * from knockon_matches join knockon_seats on id = match_id"));
    for (const token of [...tokens, hostToken]) expect(stored + server.logs.join()).not.toContain(token);
    expect(server.logs.join()).not.toContain(seed);
    await server.act(id, tokens[0], version, RESIGN);
    expect((await server.ok(`GET /matches/${id}/record`)).seed).toBe(seed);
  });

  test("changing what is hidden from a viewer changes no byte that it gets", async () => {
    const server = await serve(await fresh());
    const seen = [];
    for (const armed of [0, 1]) {
      const { id, tokens } = await server.table("vault");
      const taps = [
        await server.open(id, { token: tokens[1] }),
        await server.open(id),
        await server.open(id, { token: tokens[0] }),
      ];
      await server.act(id, tokens[0], 0, { type: "arm", input: armed });
      await server.act(id, tokens[1], 1, { type: "note" });
      await eventually(() => expect(taps.map((tap) => tap.versions.at(-1))).toEqual([2, 2, 2]));
      seen.push(taps.map((tap) => JSON.stringify(tap.all("update")).replace(/marker-\d+-\d+/g, "own")));
    }
    expect(seen[0].slice(0, 2)).toEqual(seen[1].slice(0, 2));
    expect(seen[0][2]).not.toEqual(seen[1][2]);
  });

  test("a sealed bid is in nobody else's steps until it is revealed", async () => {
    const server = await serve(await fresh());
    const { id, tokens } = await server.table("sealed-bids");
    await server.act(id, tokens[0], 0, { type: "bid", input: 17 });
    const steps = async (token) => (await server.call(`GET /matches/${id}/history`, { token })).text;
    expect(await steps(tokens[0])).toContain("17");
    expect(await steps(tokens[1])).not.toContain("17");
    expect(await steps(undefined)).not.toContain("17");
    await server.act(id, tokens[1], 0, { type: "bid", input: 17 });
    expect(await steps(undefined)).toContain("17");
  });

  test("seeds have 128 bits or more, and 1,000 made while time stands still all differ", async () => {
    const db = await fresh();
    const { app } = await serve(db, { logger: false });
    const frozen = vi.spyOn(Date, "now").mockReturnValue(Date.now());
    const create = () => app.inject({ method: "POST", url: "/api/matches", body: { game: "counter" } });
    for (let i = 0; i < 100; i++) await Promise.all(Array.from({ length: 10 }, create));
    frozen.mockRestore();
    const seeds = (await sql(db, "select distinct seed from knockon_matches")).map(({ seed }) => seed);
    expect(seeds.filter((seed) => /^[0-9a-f]{32,}$/.test(seed))).toHaveLength(1000);
  });

  test("undo is refused after a draw", async () => {
    const server = await serve(await fresh());
    const { id, tokens } = await server.table("vault");
    await server.act(id, tokens[0], 0, { type: "draw" });
    expect((await server.state(id, tokens[0])).canUndo).toBe(false);
    expect((await server.act(id, tokens[0], 1, UNDO)).code).toBe("no-undo");
  });

  test("a token that is wrong, given up or from another match can neither write nor read", async () => {
    const server = await serve(await fresh());
    const [{ id, tokens }, other] = [await server.table("counter"), await server.table("counter")];
    const left = await server.open(id, { token: tokens[0] });
    await server.ok(`DELETE /matches/${id}/seats/0`, { token: tokens[0] });
    expect(await left.closed).toBe(1008);
    const heir = await server.ok(`POST /matches/${id}/seats`, { body: { name: "Cy" } });
    const asks = [
      ["GET "],
      ["GET /steps"],
      ["GET /history"],
      ["POST /actions", { version: 0, action: add() }],
      ["POST /chat", { text: "hi" }],
      ["POST /seats", { bot: "random" }],
      ["PUT /seats/0", { bot: "random" }],
      ["DELETE /seats/0"],
      ["POST /rematch"],
    ];
    const refused = [];
    for (const token of ["", "wrong", tokens[0], other.tokens[0], other.hostToken, undefined]) {
      for (const [name, body] of token === undefined ? asks.slice(3) : asks) {
        const answer = await server.call(name.replace(" ", ` /matches/${id}`), { token, body });
        expect([name, answer.status, Object.keys(answer.body)]).toEqual([name, 401, ["error"]]);
      }
      const tap = await server.open(id, null);
      for (const message of [
        { type: "hello", token },
        { type: "act", ...asks[3][1] },
        { type: "chat", text: "hi" },
      ])
        tap.send(message);
      if (token === undefined) await eventually(() => expect(tap.frames.join().match(/no-token/g)).toHaveLength(2));
      else refused.push(tap);
    }
    expect(await Promise.all(refused.map((tap) => tap.closed))).toEqual(Array(5).fill(1008));
    expect((await server.act(id, heir.token, 0, add())).body.version).toBe(1);
    expect((await server.ok(`GET /matches/${id}/chat`)).chat).toEqual([]);
    for (const tap of refused) expect(tap.heard.map(({ error }) => error?.code)).toEqual(["bad-token"]);
    expect(left.versions).toEqual([]);
  });
});
