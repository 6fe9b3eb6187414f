import { createRandom, unwrap } from "knockon";
import { connect, createLobby, replayRecord } from "knockon/client";
import { blocks } from "knockon/games";
import { afterAll, beforeAll, expect, test } from "vitest";
import { WebSocket } from "ws";
import { serveApp } from "../web/support/server.ts";
import { secrets } from "./fixtures/secrets.ts";
import { open, seated, until } from "./support.ts";

const TAP = { type: "tap", input: null };
const FILES = ["test/client/fixtures/skirmish.ts", "test/client/fixtures/secrets.ts", "examples/sealed-bids/game.ts"];

let server: Awaited<ReturnType<typeof serveApp>>;
let url: string;
beforeAll(async () => {
  server = await serveApp(["connect-four", "blocks", ...FILES]);
  ({ url } = server);
});
afterAll(() => server.close());

/** Real sockets, on which `fault` may "cut" the link at a message, or leave it open and "mute". */
function faulty(fault: (message: any) => "cut" | "mute" | false | undefined) {
  return class extends WebSocket {
    dead = false;
    passes(data: unknown) {
      const verdict = !this.dead && fault(JSON.parse(String(data)));
      this.dead ||= !!verdict;
      if (verdict === "cut") this.terminate();
      return !this.dead;
    }
    override send(data: any) {
      if (this.passes(data)) super.send(data);
    }
    override emit(name: string, ...args: any[]) {
      return (name !== "message" || this.passes(args[0])) && super.emit(name, ...args);
    }
  };
}

const viewOf = (client: any) => client.get().history.at(-1)?.situation.view;
const ready = (client: any) => until(() => client.legalActions().length);

test.each([
  ["cut", "before the commit", "act"],
  ["cut", "after the commit", "update"],
  ["cut", "before the acknowledgement", "accepted"],
  ["mute", "before the commit", "act"],
  ["mute", "after the commit", "update"],
] as const)("a link that is %s %s applies the action once", async (kind, _, type) => {
  const { id, tokens, lobby } = await seated(url, "skirmish");
  let faults = 0;
  const Socket = faulty((message) => message.type === type && faults++ === 0 && kind);
  const client = open({ url, id, token: tokens[0], WebSocket: Socket, pingMs: 300 });
  const connections = new Set();
  client.subscribe(() => connections.add(client.get().connection));
  await ready(client);
  expect(await client.submit(TAP)).toEqual({ ok: true, value: null });
  expect(connections).toContain("reconnecting");
  expect(client.get().history.map(({ version }) => version)).toEqual([0, 1]);
  expect(viewOf(client).taps).toBe(1);
  expect(unwrap(await lobby.match(id))).toMatchObject({ version: 1, view: { taps: 1 } });
});

test("over links that keep failing, each seat sees just what its replay shows", async () => {
  const { id, tokens, lobby } = await seated(url, "secrets", 3);
  const random = createRandom("cuts");
  const Socket = faulty(() => random.int(5) === 0 && "cut");
  const clients = [...tokens, undefined].map((token) => open({ url, id, token, WebSocket: Socket }));
  for (let turn = 0; turn < 6; turn++) {
    await ready(clients[turn % 3]);
    unwrap(await clients[turn % 3].submit({ type: "draw", input: null }));
  }
  await until(() => clients.every((client) => client.get().status === "over"));
  const record = unwrap(await clients[0].record());
  expect(record.actions).toHaveLength(6);
  for (const [i, client] of clients.entries()) {
    const { seat, history } = client.get();
    expect(history).toEqual(replayRecord(secrets, record, { seat }).get().history);
    expect(unwrap(await lobby.history(id, tokens[i]))).toEqual(history);
  }
});

test("eight seats that submit at once all land", async () => {
  const { id, tokens } = await seated(url, "sealed-bids", 8);
  const clients = tokens.map((token) => open({ url, id, token }));
  await Promise.all(clients.map(ready));
  const results = await Promise.all(clients.map((client) => client.submit(client.legalActions()[0])));
  expect(results.map(({ ok }) => ok)).toEqual(tokens.map(() => true));
  await until(() => clients.every((client) => client.get().history.length === 9));
});

test("every refusal settles, and the next legal action works", async () => {
  const { id, tokens } = await seated(url, "skirmish");
  const [mine, theirs, watching] = [...tokens, undefined].map((token) => open({ url, id, token }));
  expect(await mine.submit(TAP)).toMatchObject({ error: { code: "not-started" } });
  await until(() => [mine, theirs, watching].every((client) => client.get().history.length));
  const codeOf = async (client: any, action: unknown) => (await client.submit(action)).error?.code;
  expect(await codeOf(mine, { type: "tap", input: 1 })).toBe("illegal-action");
  expect(await codeOf(mine, { type: "fumble" })).toBe("rule-error");
  expect(await codeOf(mine, { type: "tap", input: 1n })).toBe("bad-action");
  expect(await codeOf(mine, null)).toBe("bad-request");
  expect(await codeOf(mine, { type: "tap", input: "x".repeat(2 ** 21) })).toBe("too-large");
  expect(await codeOf(theirs, TAP)).toBe("not-active");
  expect(await codeOf(watching, TAP)).toBe("no-seat");
  const twice = Promise.all([codeOf(mine, TAP), codeOf(mine, TAP)]);
  expect([mine.get().pending, mine.legalActions()]).toEqual([true, []]);
  expect(await twice).toEqual([undefined, "stale"]);
  expect(mine.get()).toMatchObject({ pending: false, canUndo: true });
  unwrap(await mine.undo());
  expect(viewOf(mine).taps).toBe(0);
});

test("an action that is never answered settles, by the timeout or by close", async () => {
  const { id, tokens } = await seated(url, "skirmish");
  const Socket = faulty(({ type }) => type === "act" && "mute");
  const client = open({ url, id, token: tokens[0], WebSocket: Socket, timeoutMs: 50 });
  await ready(client);
  expect(await client.submit(TAP)).toMatchObject({ error: { code: "unconfirmed" } });
  const pending = client.submit(TAP);
  client.close();
  expect(await pending).toMatchObject({ error: { code: "closed" } });
});

test("a wrong token or match closes the client for good, and says why", async () => {
  const { id } = await seated(url, "secrets");
  const other = await seated(url, "secrets");
  for (const client of [open({ url, id, token: other.tokens[0] }), open({ url, id: "nothing" })]) {
    await until(() => client.get().connection === "closed");
    expect(client.get()).toMatchObject({ history: [], error: { code: expect.any(String) } });
    expect(await client.submit(TAP)).toEqual({ ok: false, error: client.get().error });
  }
});

test("from the waiting room through chat, clocks and resigning to a rematch", async () => {
  const lobby = createLobby(`${url}/`);
  const { id } = unwrap(await lobby.create({ game: "connect-four", clock: { bankMs: 600_000 } }));
  const client = open({ url, id, token: unwrap(await lobby.join(id, "Ann")).token });
  await until(() => client.get().status === "waiting");
  expect(client.get().seats.map(({ name }) => name)).toEqual(["Ann", null]);
  expect(unwrap(await lobby.matches({ status: "waiting", game: undefined })).matches.map((one) => one.id)).toContain(
    id,
  );
  const left = unwrap(await lobby.join(id, "Bo"));
  unwrap(await lobby.leave(id, left.token, left.seat));
  unwrap(await lobby.join(id, "Cy"));
  await ready(client);
  expect(client.get()).toMatchObject({ seen: -1, clocks: [{ since: expect.any(Number) }, { since: null }] });
  await until(() => client.get().seats[0].present && client.get().seats[1].name === "Cy");
  unwrap(await client.say("<b>hi</b>"));
  await until(() => client.get().chat[0]?.text === "<b>hi</b>");
  expect((await client.record()).ok).toBe(false);
  unwrap(await client.resign());
  const next = unwrap(await client.rematch());
  await until(() => client.get().info?.rematch === next?.id);
});

test("a long list of actions is made from the rules, or else asked for", async () => {
  const { id, tokens } = await seated(url, "blocks", 1);
  const [withRules, without] = [blocks, null].map((game) => open({ url, id, token: tokens[0], game }));
  await Promise.all([ready(withRules), ready(without)]);
  expect(withRules.legalActions().slice(0, 200)).toEqual(without.legalActions().slice(0, 200));
});

test("an action taken while the server is down lands when it is back", async () => {
  const { id, tokens, lobby } = await seated(url, "skirmish");
  const client = open({ url, id, token: tokens[0], timeoutMs: 50_000 });
  await ready(client);
  await server.crash();
  const pending = client.submit(TAP);
  expect(await lobby.games()).toMatchObject({ error: { code: "unreachable" } });
  await server.restart();
  expect((await pending).ok).toBe(true);
  expect(viewOf(client).taps).toBe(1);
});

test.skipIf("WebSocket" in globalThis)("with no WebSocket, connect says what to pass", () => {
  expect(() => connect({ url, id: "any" })).toThrow(/"ws" package/);
});
