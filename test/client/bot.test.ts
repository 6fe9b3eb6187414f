import { unwrap } from "knockon";
import { createLobby } from "knockon/client";
import { afterAll, beforeAll, expect, test } from "vitest";
import { knockon, scratch } from "../support/cli.ts";
import { serveApp } from "../web/support/server.ts";
import { launch, seated } from "./support.ts";

const BIDS = "examples/sealed-bids/game.ts";
const MARKET = "test/server/support/market.ts";

let server: Awaited<ReturnType<typeof serveApp>>;
beforeAll(async () => {
  server = await serveApp(["connect-four", BIDS, MARKET]);
});
afterAll(() => server.close());

async function againstRandom(game: string, more = {}) {
  const lobby = createLobby(server.url);
  const { id, hostToken } = unwrap(await lobby.create({ game, ...more }));
  unwrap(await lobby.addBot(id, hostToken, { bot: "random", minMs: 0 }));
  return { id, lobby, link: `${server.url}/match/${id}` };
}

test("it takes a seat by the match's link, and plays to the end", async () => {
  const { id, lobby, link } = await againstRandom("connect-four");
  const { code, stdout } = await knockon(["bot", link, "--iterations", "200", "--name", "Far away", "--json"]);
  const { outcome, seats } = unwrap(await lobby.match(id));
  const actions = unwrap(await lobby.record(id)).actions.filter(({ seat }) => seat === 1).length;
  expect([code, JSON.parse(stdout)]).toMatchObject([0, { id, seat: 1, outcome, actions }]);
  expect(seats[1]).toMatchObject({ name: "Far away", bot: null });
});

test("it plays a game from a file, with secrets and simultaneous turns", async () => {
  const { id, lobby } = await againstRandom("sealed-bids");
  const { code } = await knockon(["bot", id, "--server", server.url, "--game", BIDS, "--iterations", "20"]);
  expect([code, unwrap(await lobby.match(id)).status]).toEqual([0, "over"]);
});

test("it walks forms, answers timed questions and trades out of turn, with no failure", async () => {
  const { link, lobby, id } = await againstRandom("market");
  const { stdout, stderr } = await knockon([
    "bot",
    link,
    "--game",
    MARKET,
    "--bot",
    "random",
    "--time",
    "4000",
    "--json",
  ]);
  const own = unwrap(await lobby.record(id)).actions.filter(({ seat }) => seat === 1);
  // Out of turn a bot has a quarter of a second, whatever its --time, and a busy machine may use that up.
  const fallbacks = stderr.match(/fell back \(timeout\)\. There was no answer within 250 ms/g)?.length ?? 0;
  expect(JSON.parse(stdout)).toMatchObject({ outcome: { winners: expect.any(Array) }, fallbacks });
  expect(own.filter(({ type }) => type === "work")).toHaveLength(5);
});

test("the server's clock binds it, and it cuts a bot that would think for too long", async () => {
  const cwd = scratch({ "slow.ts": 'export default { id: "slow", think() { for (;;); } };' });
  const { link, lobby, id } = await againstRandom("connect-four", { clock: { moveMs: 5000 } });
  const bot = launch(["bot", link, "--bot", "slow.ts", "--time", "600000"], cwd);
  await bot.says(/fell back \(timeout\)/);
  bot.child.kill("SIGSTOP");
  try {
    await expect.poll(async () => unwrap(await lobby.match(id)).outcome?.winners).toEqual([0]);
  } finally {
    bot.child.kill("SIGCONT");
  }
  await bot.says(/Seat 1 lost/);
});

test("stopped while it waits, it frees its seat", async () => {
  const lobby = createLobby(server.url);
  const { id } = unwrap(await lobby.create({ game: "connect-four" }));
  const bot = launch(["bot", `${server.url}/match/${id}`]);
  await bot.says(/has seat 0/);
  bot.child.kill("SIGINT");
  await bot.exited;
  expect(unwrap(await lobby.match(id)).seats[0].name).toBeNull();
});

test("bad input gets one line and exit code 2, and takes no seat", async () => {
  const full = await seated(server.url, "connect-four");
  const bids = await againstRandom("sealed-bids");
  for (const [args, message] of [
    [["abc"], /not a match's link/],
    [[`${server.url}/match/nothing`], /match/],
    [[`${server.url}/match/${full.id}`], /seat|full/],
    [[bids.link], /--game/],
    [[bids.link, "--game", "connect-four"], /rules here are connect-four/],
  ] as const) {
    const { code, stderr } = await knockon(["bot", ...args]);
    expect([code, stderr.trim().split("\n")]).toEqual([2, [expect.stringMatching(message)]]);
  }
  expect(unwrap(await bids.lobby.match(bids.id)).status).toBe("waiting");
});
