import { cpSync, existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unwrap } from "knockon";
import { createLobby } from "knockon/client";
import { expect, onTestFinished, test } from "vitest";
import { open, seated, serve, until } from "../client/support.ts";
import { launchBrowser } from "../support/browser.ts";
import { knockon, ROOT, scratch } from "../support/cli.ts";
import { skipBrowser } from "../support/programs.ts";

const PATIENT = { timeout: 30_000 };

const GAME = `import { rulebook } from "knockon";
import { worth } from "./worth.ts";
const rules = rulebook<{ total: number; list?: number[] }, { type: "added" }>();
export default rules.game({
  id: "adder", version: 1, seats: { min: 2, max: 2 },
  setup: () => ({ total: 0 }),
  actions: { add: rules.action({
    choices: () => [1, 2, 3],
    apply(state, n, ctx) {
      state.total += n * worth;
      ctx.emit({ type: "added" });
      ctx.endTurn();
    },
  }) },
  triggers: [rules.trigger({ id: "jackpot", on: "added", when: (state) => state.total > 999, effect() {} })],
});
`;

/** The first to reach 4 wins. */
const RACE = GAME.replace("ctx.endTurn();", "state.total < 4 ? ctx.endTurn() : ctx.endGame({ winners: [ctx.seat] });");

function template(name: string) {
  const cwd = scratch();
  cpSync(join(ROOT, "templates", name), cwd, { recursive: true });
  return cwd;
}

async function watch(cwd = scratch({ "game.ts": GAME, "worth.ts": "export const worth = 1;" })) {
  const server = await serve(["./game.ts", "--watch"], cwd);
  /** Saves as many editors do, by renaming another file over this one. */
  const save = (name: string, text: string | Buffer) => {
    writeFileSync(join(cwd, "saving"), text);
    renameSync(join(cwd, "saving"), join(cwd, name));
  };
  const index = async () => (await fetch(`${server.url}/screens/index.json`)).json();
  const expectMistake = (message: RegExp | null) =>
    expect.poll(async () => (await index()).watch.mistake, PATIENT).toEqual(message && expect.stringMatching(message));
  async function reload(name: string, text: string) {
    const { mark } = (await index()).watch;
    save(name, text);
    await expect.poll(async () => (await index()).watch.mark, PATIENT).not.toBe(mark);
  }
  return { ...server, cwd, save, reload, index, expectMistake };
}

async function played(url: string, ...inputs: number[]) {
  const { id, tokens } = await seated(url, "adder");
  const clients = tokens.map((token) => open({ url, id, token }));
  const add = async (input: number) => {
    const client = await until(() => clients.find((one) => one.legalActions().length));
    const result = await client.submit({ type: "add", input });
    await until(() => clients[0].get().history.length === clients[1].get().history.length);
    return result;
  };
  for (const input of inputs) unwrap(await add(input));
  const now = () => {
    const { version, situation } = clients[0].get().history.at(-1) as any;
    return [version, situation.view.total];
  };
  return { id, add, expectAt: (version: number, total: number) => expect.poll(now, PATIENT).toEqual([version, total]) };
}

test("a save replays the open match under the new rules, as far as it stays legal", async () => {
  const { url, save, index, cwd } = await watch();
  const match = await played(url, 1, 2, 3, 1);
  save("worth.ts", "export const worth = 10;");
  await match.expectAt(4, 70);
  save("game.ts", Buffer.from(`\ufeff${GAME.replace("[1, 2, 3]", "[1, 2]").replaceAll("\n", "\r\n")}`, "utf16le"));
  await match.expectAt(2, 30);
  await expect.poll(async () => (await index()).watch.news).toMatch(/taken back: 2/);
  unwrap(await match.add(2));
  await match.expectAt(3, 50);
  expect(existsSync(join(cwd, "knockon.db"))).toBe(false);
});

test("each kind of mistake is named with its place, and costs neither the server nor the match", async () => {
  const { url, save, cwd, expectMistake } = await watch();
  const match = await played(url, 1, 2);
  for (const [before, after, message] of [
    ["state.total += n", "state.total +=* n", /^game\.ts:10: Unexpected/],
    ["n * worth", "n * wirth", /^game\.ts:10: .*wirth is not defined/],
    ["({ total: 0 })", "({ total: zero })", /^game\.ts:6: .*zero is not defined/],
    ["const rules =", "null.x; const rules =", /^game\.ts:3: /],
    ["ctx.endTurn();", "state.list = new Set(); ctx.endTurn();", /^game\.ts:12: .*state\.list/],
    ["({ total: 0 })", "({ total: NaN })", /^game\.ts:6: .*state\.total/],
    ["export default", "const game =", /exports no game/],
    ['"adder"', '"other"', /id has changed/],
    ["./worth.ts", "./later.ts", /^game\.ts:2: .*later\.ts/],
  ] as const) {
    save("game.ts", GAME.replace(before, after));
    await expectMistake(message);
  }
  unwrap(await match.add(3));
  await match.expectAt(3, 6);
  save("later.ts", "export const worth = 2;");
  await match.expectAt(3, 12);
  await expectMistake(null);

  rmSync(join(cwd, "game.ts"));
  await expectMistake(/no such file/);
  save("game.ts", GAME.replace("ctx.endTurn();", "if (state.total > 6) throw new Error('too much'); ctx.endTurn();"));
  await match.expectAt(3, 6);
  await expectMistake(null);
  expect(await match.add(1)).toMatchObject({ error: { code: "rule-error" } });
  await expectMistake(/^game\.ts:12: .*too much/);
});

test("a saved rule file reaches the server, or its mistake is shown", async () => {
  const { url, cwd, save, reload, expectMistake } = await watch(template("grid"));
  const rules = JSON.parse(readFileSync(join(cwd, "rules.json"), "utf8"));
  const lobby = createLobby(url);
  const { id, tokens } = await seated(url, "my-game");
  const client = open({ url, id, token: tokens[0] });
  await until(() => client.legalActions().length);
  unwrap(await client.submit({ type: "plant", input: 0 }));
  const score = async () => (unwrap(await lobby.match(id)).view as any).scores[0];
  expect(await score()).toBe(0);
  const lone = ["Seed", "Sprout"].map((tile) => ({ id: tile, shape: ["T"], legend: { T: tile }, score: 7 }));
  await reload("rules.json", JSON.stringify({ ...rules, rules: lone }));
  expect(await score()).toBe(7);
  save("rules.json", JSON.stringify({ ...rules, rules: 5 }));
  await expectMistake(/rules/);
});

test("a bot that meets a rule's error in its worker has the place shown", async () => {
  const game = GAME.replace("ctx.endTurn();", "if (state.total > 9) throw new Error('too much'); ctx.endTurn();");
  const { url, expectMistake } = await watch(scratch({ "game.ts": game, "worth.ts": "export const worth = 1;" }));
  const lobby = createLobby(url);
  const { id, hostToken } = unwrap(await lobby.create({ game: "adder" }));
  unwrap(await lobby.addBot(id, hostToken, { bot: "mcts", iterations: 50, timeMs: 5000, minMs: 0, seat: 0 }));
  unwrap(await lobby.join(id, "Author"));
  await expectMistake(/^game\.ts:12: While the bot "mcts" was thinking: .*too much/);
});

test("without --watch the rules stay on the server, and bad flags get one line", async () => {
  const cwd = scratch({
    "game.ts": GAME,
    "worth.ts": "export const worth = 1;",
    "board.tsx": "export default () => 1;",
  });
  const { url } = await serve(["game.ts"], cwd);
  const { screens, watch } = await (await fetch(`${url}/screens/index.json`)).json();
  expect(watch).toBeNull();
  expect(await (await fetch(url + screens.adder.script)).text()).not.toContain("jackpot");
  const { id } = await seated(url, "adder");
  for (const route of ["record", "earlier", "place"])
    expect((await fetch(`${url}/screens/${route}?match=${id}`)).status).toBe(404);
  for (const args of [
    ["--watch"],
    ["none.ts", "--watch"],
    ["game.ts", "--board", "none.tsx"],
    ["worth.ts", "--watch"],
  ]) {
    const { code, stderr } = await knockon(["serve", ...args, "--port", "0"], { cwd });
    expect([code, stderr.trim().split("\n").length], stderr).toEqual([2, 1]);
  }
});

async function visitor() {
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const errors: string[] = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  async function sit(url: string, game: string) {
    const lobby = createLobby(url);
    const { id, hostToken } = unwrap(await lobby.create({ game }));
    unwrap(await lobby.addBot(id, hostToken, { bot: "random", minMs: 0, seat: 1 }));
    await page.goto(`${url}/match/${id}`);
    await page.getByLabel(/name/i).fill("Author");
    await page.getByRole("button", { name: /join|take/i }).click();
    await page.locator(".match[data-state=your-turn]").waitFor();
  }
  return { page, errors, sit };
}

test.skipIf(skipBrowser)("the page follows each save: the table, why not, mistakes, then a board", async () => {
  const { url, save } = await watch();
  const { page, errors, sit } = await visitor();
  await sit(url, "adder");
  await page.getByRole("button", { name: "Add 2" }).first().click();
  await page.locator(".match[data-state=your-turn][data-version='2']").waitFor();
  await page.getByRole("tab", { name: "Inspect" }).click();
  await page.getByText("Why not").click();
  await page.getByText("its condition did not hold").waitFor();

  save("worth.ts", "\n\nexport const worth = ;");
  await page.getByRole("alert").getByText("worth.ts:3: Unexpected").waitFor();
  save("worth.ts", "export const worth = 100;");
  const board =
    'import { useMatch } from "knockon/react";\nexport default () => {\n  return <h2>Total {useMatch().view.total}</h2>;\n};';
  save("board.tsx", board);
  await page.getByText(/Total [345]00/).waitFor();
  expect(errors).toEqual([]);

  save("board.tsx", board.replace("view.total", "view.none.total"));
  await page.getByRole("alert").getByText("board.tsx:3: Cannot read").waitFor();
  save("board.tsx", board);
  await page.getByText(/Total [345]00/).waitFor();
});

test.skipIf(skipBrowser)(
  "a local match has bots in Web Workers, is cut back by a save, and shows mistakes",
  async () => {
    const { url, save, reload } = await watch();
    const { page, errors } = await visitor();
    const at = (version: number) => page.locator(`.match[data-state=your-turn][data-version='${version}']`).waitFor();
    await page.goto(`${url}/local/adder?seats=human,random`);
    await page.getByRole("button", { name: "Add 3" }).click();
    await at(2);
    expect(await page.getByText(/fell back|fallback/i).count()).toBe(0);
    save("game.ts", GAME.replace("[1, 2, 3]", "[1, 2]"));
    await at(0);
    await page.getByRole("status").getByText("taken back: 2 in all").waitFor();
    expect(errors).toEqual([]);

    for (const [mistake, seats, message] of [
      ["null.x;", "human,human", /game\.ts:12: .*Cannot read/],
      ["state.list = LIST;", "human,human", /game\.ts:12: .*state\.list is a constant/],
      ["if (state.total > 9) null.x;", "human,mcts", /game\.ts:12: While the bot "mcts" was thinking: .*Cannot read/],
    ] as const) {
      await page.goto("about:blank");
      await reload(
        "game.ts",
        `${GAME.replace("ctx.endTurn();", `${mistake} ctx.endTurn();`)}const LIST = Object.freeze([]);`,
      );
      await page.goto(`${url}/local/adder?seats=${seats}`);
      await page.getByRole("button", { name: "Add 1" }).click();
      await page.locator(".watch-notice").getByText(message).waitFor();
    }
  },
);

test.skipIf(skipBrowser)("a save leaves a finished match alone, online, local or replayed", async () => {
  const { url, reload } = await watch(scratch({ "game.ts": RACE, "worth.ts": "export const worth = 1;" }));
  const online = await played(url, 3, 1);
  const { page, errors } = await visitor();
  await page.goto(`${url}/local/adder?seats=human,human`);
  for (const [version, input] of [3, 1].entries()) {
    await page.locator(`.match[data-state=your-turn][data-version='${version}']`).waitFor();
    await page.getByRole("button", { name: `Add ${input}` }).click();
  }
  await page.locator(".match[data-state=over]").waitFor();
  const local = page.url();
  await page.goto("about:blank");
  // Under the first the other seat would have won, and under the second the match would go on.
  await reload("worth.ts", "export const worth = 2;");
  await reload("game.ts", GAME.replace("version: 1", "version: 2"));
  const state = unwrap(await createLobby(url).match(online.id));
  expect(state).toMatchObject({ version: 2, view: { total: 4 }, outcome: { winners: [1] } });
  expect(unwrap(await createLobby(url).history(online.id))).toHaveLength(3);
  const replays = [online.id, local.split("/").at(-1)].map((id) => `${url}/replay/${id}`);
  for (const address of [local, `${url}/match/${online.id}`, ...replays]) {
    await page.goto(address);
    await page.locator(".match").waitFor();
    if (replays.includes(address)) await page.keyboard.press("End");
    await page.locator(".match[data-state=over][data-version='2']").waitFor();
  }
  expect(errors).toEqual([]);
});

const SECRETIVE = `import { rulebook } from "knockon";
import { form } from "knockon/kit";
const rules = rulebook();
const bid = rules.choice({
  input: () => form.number({ min: 1, max: 1e9 }),
});
const sale = rules.script({ *run(flow, seat) {
  const coins = yield* flow.ask(bid, seat);
  yield* flow.step("Pay", (state, ctx) => { ctx.emit({ type: "paid", coins, to: state.secret }); ctx.endTurn(); });
} });
export default rules.game({
  id: "sale", version: 1, seats: { min: 2, max: 2 },
  setup: () => ({ secret: "the mayor" }), view: () => ({}), viewEvent: () => null, scripts: { sale },
  actions: { bid, sell: rules.action({ apply: (_state, _input, ctx) => ctx.run(sale, ctx.seat) }) },
  triggers: [rules.trigger({ id: "tax", on: "paid", when: (_state, { coins }) => coins < 0, effect() {} })],
});
`;

test.skipIf(skipBrowser)(
  "the inspector walks a script's form, and tells the author of a secret action's misses",
  async () => {
    const { url } = await watch(scratch({ "game.ts": SECRETIVE }));
    const { page, errors } = await visitor();
    const { id, tokens } = await seated(url, "sale");
    await page.goto(url);
    await page.evaluate((seat) => localStorage.setItem(`knockon:match:${seat.id}`, JSON.stringify(seat)), {
      id,
      token: tokens[0],
    });
    await page.goto(`${url}/match/${id}`);
    await page.getByRole("tab", { name: "Inspect" }).click();
    await page.getByRole("radio", { name: "Actions" }).check();
    const inspector = page.locator(".inspector");
    await inspector.getByRole("button", { name: "Sell" }).click();
    await inspector.getByRole("spinbutton").fill("123456789");
    await inspector.getByRole("spinbutton").press("Enter");
    await page.locator(".match[data-version='2']").waitFor();
    // A spectator sees neither the action nor its events.
    await page.evaluate(() => localStorage.clear());
    await page.reload();
    await page.getByRole("tab", { name: "Inspect" }).click();
    await page.getByRole("radio", { name: "Why not" }).check();
    expect(await page.locator(".findings").textContent()).toMatch(
      /tax did not fire.*Step 2, Pay.*123456789.*the mayor.*condition/,
    );
    expect(errors).toEqual([]);
  },
);

test.skipIf(skipBrowser)("a board may use WebAssembly and sounds", async () => {
  // A module that exports nothing, and a tenth of a second of silence.
  const wasm = Buffer.from("0061736d01000000", "hex");
  const header = "UklGRkQDAABXQVZFZm10IBAAAAABAAEAQB8AAEAfAAABAAgAZGF0YSADAAA=";
  const wav = Buffer.concat([Buffer.from(header, "base64"), Buffer.alloc(800, 128)]);
  const board = `import bytes from "./a.wasm"; import sound from "./a.wav";
    await WebAssembly.instantiate(bytes);
    await new Promise((oncanplay, onerror) => Object.assign(new Audio(sound), { oncanplay, onerror }));
    export default () => <h2>Heard {sound.slice(0, 10)}</h2>;`;
  const files = {
    "game.ts": GAME,
    "worth.ts": "export const worth = 1;",
    "board.tsx": board,
    "a.wasm": wasm,
    "a.wav": wav,
  };
  const { url } = await serve(["game.ts"], scratch(files));
  const { page, errors } = await visitor();
  await page.goto(`${url}/match/${(await seated(url, "adder")).id}`);
  await page.getByText("Heard data:audio").waitFor();
  expect(errors).toEqual([]);
});

test.skipIf(skipBrowser).each([
  ["board", ".kalah"],
  ["cards", ".duel"],
  ["grid", ".garden"],
])("the %s template's board plays inside the app", async (name, root) => {
  const { url } = await watch(template(name));
  const { page, errors, sit } = await visitor();
  await sit(url, "my-game");
  await page.locator(`${root} button:enabled:not([aria-disabled=true])`).first().click();
  await page.locator(".match[data-state=your-turn]:not([data-version='0'])").waitFor();
  expect(await page.locator(root).evaluate((board) => getComputedStyle(board).display)).not.toBe("block");
  expect(errors).toEqual([]);
});
