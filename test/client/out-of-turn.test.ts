import { unwrap } from "knockon";
import { random, runBot } from "knockon/bots";
import { playLocally, replayRecord } from "knockon/client";
import { expect, onTestFinished, test, vi } from "vitest";
import { WebSocket } from "ws";
import { makeDraftStore } from "../../src/react/draft-store.ts";
import { serve } from "../server/support/harness.ts";
import market, { openMarket } from "../server/support/market.ts";
import { open, until } from "./support.ts";

const act = (client, type: string, input: unknown = null) => client.submit({ type, input });
const viewOf = (client) => client.get().history.at(-1).situation.view;
const typesOf = async (client) => unwrap<any>(await client.walk()).map(({ type }) => type);

function local(game, options) {
  const client = playLocally(game, options);
  onTestFinished(client.close);
  return client;
}

function fakeTimers() {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  return vi.advanceTimersByTimeAsync;
}

/** The first seat's client, and the types of all that it sends. */
async function online(game, rules) {
  const server = await serve(":memory:", { games: [game], limits: { maxLegalActions: 50 } });
  const { id, tokens } = await server.table(game.id);
  const sent: string[] = [];
  class Socket extends WebSocket {
    override send(data: string) {
      sent.push(JSON.parse(data).type);
      super.send(data);
    }
  }
  const client = open({ url: server.url, id, token: tokens[0], game: rules, WebSocket: Socket });
  await typesOf(client);
  await until(() => client.get().status === "playing");
  return { client, sent, other: (version, action) => server.act(id, tokens[1], version, action) };
}

test.each([
  ["in local play", async () => ({ client: local(openMarket, { seats: [{}, {}] }), sent: [] })],
  ["online with the rules", () => online(openMarket, openMarket)],
  ["online with secrets", () => online(market, market)],
  ["online without the rules", () => online(market, null)],
])("an action is walked in the same way %s, and nothing is listed", async (_, make) => {
  const { client, sent } = (await make()) as any;
  expect(await typesOf(client)).toEqual(["work", "poll", "strike", "pack", "offer"]);
  const next = async (...answers) => unwrap<any>(await client.walk("pack", answers))[0];
  expect((await next()).prompt).toMatchObject({ kind: "number", path: ["count"], min: 1, max: 10 });
  expect((await client.walk("pack", [1, [13]])).error).toMatchObject({ message: expect.stringContaining("unlucky") });
  expect((await client.walk("pack", [Number.NaN])).error.code).toBe("illegal-action");
  const { action } = await next(10, [9, 8, 7, 6, 5, 4, 3, 2, 1, 0]);
  unwrap(await client.submit(action));
  expect(await typesOf(client)).toEqual(["work", "poll", "strike", "offer"]);
  expect(sent).not.toContain("legal");
});

test("a client that walks still gives the list when it is read, and sends nothing that JSON would change", async () => {
  const { client } = await online(market, null);
  await until(() => client.legalActions().length === 50);
  expect((await act(client, "offer", Number.POSITIVE_INFINITY)).error.message).toMatch(/action.input is Infinity/);
});

test("a draft outlasts other seats' trades, goes back without a request, and ends with the turn", async () => {
  const { client, sent, other } = await online(market, null);
  const drafts = makeDraftStore(client);
  onTestFinished(drafts.subscribe(() => {}));
  const current = () => until(() => drafts.get().at === client.get().history.at(-1));
  const answers = () => drafts.get().path.map((draft) => draft.answers);
  await current();
  unwrap(await drafts.choose("pack", [1]));
  expect((await drafts.choose("pack", [1, [13]])).ok).toBe(false);
  expect([answers(), drafts.get().refusal?.code]).toEqual([[[], [1]], "illegal-action"]);

  await other(0, { type: "offer", input: 9 });
  await until(() => drafts.get().offers.some(({ type }) => type === "accept"));
  expect(answers()).toEqual([[], [1]]);
  const requests = sent.length;
  drafts.keep(-1);
  expect([answers(), sent.length]).toEqual([[[]], requests]);

  unwrap(await act(client, "work"));
  await current();
  expect([answers(), drafts.get().offers.map(({ type }) => type)]).toEqual([[], ["offer", "accept"]]);
  unwrap(await drafts.choose("accept"));
  await other(2, { type: "offer", input: 1 });
  await until(() => viewOf(client).offer.price === 1);
  expect((await client.submitAt!(2, { type: "accept", input: null })).error.code).toBe("stale");
});

test("a local deadline shows its time, fires once, and is in the history, the record and its replay", async () => {
  const advance = fakeTimers();
  const client = local(openMarket, { seats: [{}, {}, {}] });
  await act(client, "poll");
  await advance(4000);
  await act(client, "vote", "yes");
  expect(client.get().deadlines).toMatchObject([1, 2].map((seat) => ({ seat, leftMs: 6000, since: Date.now() })));
  await advance(5999);
  expect(viewOf(client).votes).toEqual(["yes", null, null]);
  await advance(60_000);
  expect([viewOf(client).votes, client.get().deadlines]).toEqual([["yes", "no", "no"], []]);
  const fallbacks = ({ get }) => get().history.map(({ fallback }) => fallback);
  const record = unwrap(await client.record());
  for (const shown of [client, replayRecord(openMarket, record), local(openMarket, { seats: [{}, {}, {}], record })])
    expect(fallbacks(shown)).toEqual([undefined, undefined, undefined, "deadline", "deadline"]);
});

test("on a shared screen, a question with one answer still passes the device, and then needs no click", async () => {
  const advance = fakeTimers();
  const client = local(market, { seats: [{}, {}, {}] });
  client.viewAs(0);
  await act(client, "strike", 2);
  await advance(60_000);
  expect(client.get().handover).toBe(2);
  client.viewAs(2);
  expect(await typesOf(client)).toEqual(["offer"]);
  await advance(1);
  expect(client.get().handover).toBe(0);
  expect(client.get().history.at(-1)).not.toHaveProperty("fallback");
});

test("a person among four eager bots has time to take an offer, and the match ends", async () => {
  const advance = fakeTimers();
  const asked: number[] = [];
  // Each bot trades whenever it may, and works only when it must.
  const think = async ({ seat, legal }) => {
    asked.push(seat);
    await new Promise((resolve) => setTimeout(resolve, 700));
    return { action: ["accept", "offer", "work"].flatMap((type) => legal.filter((one) => one.type === type))[0] };
  };
  const client = local(market, { seats: [{}, ...Array(4).fill({ bot: "eager" })], think });
  const times: number[] = [];
  client.subscribe(() => (times[client.get().history.length - 1] ??= Date.now()));
  let taken = 0;
  while (client.get().status !== "over") {
    const { version, situation } = client.get().history.at(-1) as any;
    // The person needs a second and a half to react.
    await advance(Math.max(50, (times[version] ?? 0) + 1500 - Date.now()));
    if (situation.view.offer && taken < 5) {
      unwrap(await client.submitAt!(version, { type: "accept", input: null }));
      taken++;
    } else if (situation.active.includes(0)) unwrap(await client.submitAt!(version, { type: "work", input: null }));
    else while (client.get().history.length === version + 1) await advance(50);
  }
  expect([taken, new Set(asked).size]).toEqual([5, 4]);
  expect(client.get().history.filter(({ fallback }) => fallback)).toEqual([]);
});

test("local bots that decline or fail out of turn take no action", async () => {
  const advance = fakeTimers();
  const turns: any[] = [];
  const think = async (turn) => {
    turns.push(turn);
    if (turn.seat === 1) throw new Error("no");
    return runBot({
      ...turn,
      game: market,
      bot: { ...random, think: ({ decline }) => decline },
      seed: "s",
      iterations: 1,
    });
  };
  const client = local(market, { seats: [{}, { bot: "a" }, { bot: "b" }], think });
  await advance(60_000);
  expect(turns.map(({ seat, maxMs }) => [seat, maxMs]).sort()).toEqual([
    [1, 250],
    [2, 250],
  ]);
  expect(client.get()).toMatchObject({ error: null, history: { length: 1 } });
});
