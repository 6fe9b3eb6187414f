import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { describe, expect, onTestFinished, test } from "vitest";
import { serve } from "../client/support.ts";
import { launchBrowser } from "../support/browser.ts";
import { knockon, scratch } from "../support/cli.ts";
import { skipBrowser } from "../support/programs.ts";
import { PHONE, settle } from "../web/support/app.ts";
import { button, eventually, fromLobby, headline } from "../web/support/match.ts";

const NIM = `import { rulebook } from "knockon";
const rules = rulebook<{ stones: number }>();
export default rules.game({
  id: "nim", version: 1, seats: { min: 2, max: 2 },
  setup: () => ({ stones: 3 }),
  actions: { take: rules.action({
    choices: (state) => [1, 2, 3].filter((count) => count <= state.stones),
    apply(state, count, ctx) {
      state.stones -= count;
      state.stones === 0 ? ctx.endGame({ winners: [ctx.seat] }) : ctx.endTurn();
    },
  }) },
});
`;

async function screenOf(args: string[], cwd: string) {
  const { url } = await serve(args, cwd);
  const { script, model } = (await (await fetch(`${url}/screens/index.json`)).json()).screens.nim;
  return { hasRules: (await (await fetch(url + script)).text()).includes("stones"), hasModel: !!model };
}

test("a lone game's rules and model reach the page only with --public-rules, which a build keeps", async () => {
  const cwd = scratch({ "nim.ts": NIM });
  const { stdout } = await knockon(["train", "nim.ts", "--games", "4", "--workers", "1"], { cwd });
  expect(stdout).toContain('nim.model.json, and the bot "hard" now plays with it.');
  const dist = join(cwd, "dist");
  for (const flags of [["--public-rules"], []]) {
    expect((await knockon(["build", "nim.ts", "--from", "1", ...flags], { cwd })).code).toBe(0);
    const { start } = JSON.parse(readFileSync(join(dist, "package.json"), "utf8")).scripts;
    const isPublic = flags.length > 0;
    expect(await screenOf(start.split(" ").slice(2), dist)).toEqual({ hasRules: isPublic, hasModel: isPublic });
  }
});

test.each(["serve", "build"])("%s --public-rules refuses rules that need Node", async (command) => {
  const cwd = scratch({ "nim.ts": `import "node:fs";\n${NIM}` });
  const { code, stderr } = await knockon([command, "nim.ts", "--public-rules"], { cwd });
  expect([code, stderr]).toEqual([2, expect.stringMatching(/nim\.ts:1: .*node:fs.*--public-rules/)]);
});

/** A phone at the lobby of a server of the lone file. */
async function visit(...flags: string[]) {
  const [{ url }, browser] = await Promise.all([
    serve(["nim.ts", ...flags], scratch({ "nim.ts": NIM })),
    launchBrowser(),
  ]);
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: PHONE });
  await page.goto(url);
  return page;
}

async function expectReview(page: Page, text: string) {
  await headline(page).toBe("You win");
  await page.goto(`${page.url().replace("/match/", "/replay/")}?review`);
  await eventually(() => page.locator(".review").textContent()).toContain(text);
}

describe.skipIf(skipBrowser)("a lone game in the app", () => {
  test("has local play, a hint and a review with --public-rules", async () => {
    const page = await visit("--public-rules");
    await fromLobby(page, "nim", "Custom");
    await page.getByText("On this device").waitFor();
    await page.keyboard.press("Escape");
    await fromLobby(page, "nim", "Play a bot");
    await button(page, "Hint").click();
    await button(page, "Play it").click();
    await expectReview(page, "no mistakes");
  });

  test("has no hint without it, and the Review tab names the flag", async () => {
    const page = await visit();
    await fromLobby(page, "nim", "Play a bot");
    await settle(page);
    expect(await button(page, "Hint").count()).toBe(0);
    await button(page, "Take 3").click();
    await expectReview(page, "--public-rules");
  });
});
