import { cpSync, existsSync, renameSync, rmSync, writeFileSync } from "node:fs";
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
  return { ...server, cwd, save, index, expectMistake };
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
  return { add, expectAt: (version: number, total: number) => expect.poll(now, PATIENT).toEqual([version, total]) };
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
    ["ctx.endTurn();", "state.list = new Set(); ctx.endTurn();", /state\.list/],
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

test.skipIf(skipBrowser)("a local match has bots in Web Workers, and is cut back by a save too", async () => {
  const { url, save } = await watch();
  const { page, errors } = await visitor();
  const at = (version: number) => page.locator(`.match[data-state=your-turn][data-version='${version}']`).waitFor();
  await page.goto(`${url}/local/adder?seats=human,random`);
  await page.getByRole("button", { name: "Add 3" }).click();
  await at(2);
  expect(await page.getByText(/fell back|fallback/i).count()).toBe(0);
  save("game.ts", GAME.replace("[1, 2, 3]", "[1, 2]"));
  await at(0);
  expect(errors).toEqual([]);
});

test.skipIf(skipBrowser).each([
  ["board", ".kalah"],
  ["cards", ".duel"],
  ["grid", ".garden"],
])("the %s template's board plays inside the app", async (template, root) => {
  const cwd = scratch();
  cpSync(join(ROOT, "templates", template), cwd, { recursive: true });
  const { url } = await watch(cwd);
  const { page, errors, sit } = await visitor();
  await sit(url, "my-game");
  await page.locator(`${root} button:enabled:not([aria-disabled=true])`).first().click();
  await page.locator(".match[data-state=your-turn]:not([data-version='0'])").waitFor();
  expect(await page.locator(root).evaluate((board) => getComputedStyle(board).display)).not.toBe("block");
  expect(errors).toEqual([]);
});
