import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { mcts } from "knockon/bots";
import { connectFour } from "knockon/games";
import type { Page } from "playwright-core";
import { build, preview } from "vite";
import { beforeAll, describe, expect, test } from "vitest";
import { sourceAliases } from "../../scripts/aliases.js";
import { launchBrowser } from "../support/browser.ts";
import { skipBrowser } from "../support/programs.ts";
import { choose, dropped } from "./games.ts";

describe.skipIf(skipBrowser)("the clock on Web Workers", () => {
  let page: Page;
  let think: (options: object) => Promise<any>;

  beforeAll(async () => {
    const outDir = mkdtempSync(join(tmpdir(), "knockon-"));
    const config = {
      configFile: false,
      logLevel: "error",
      appType: "mpa",
      root: join(import.meta.dirname, "fixtures"),
      resolve: { alias: sourceAliases() },
      build: { outDir },
      preview: { host: "127.0.0.1", port: 0 },
    } as const;
    await build(config);
    const server = await preview(config);
    const browser = await launchBrowser();
    page = await browser.newPage();
    // The page's time runs as usual, but a test can move it on.
    await page.clock.install();
    await page.goto(server.resolvedUrls!.local[0]);
    think = (options) => page.evaluate((given) => (window as any).think(given), options);
    return async () => {
      await browser.close();
      await server.close();
      rmSync(outDir, { recursive: true });
    };
  });

  test("a search decides as it does in Node", async () => {
    const action = await choose(mcts, connectFour, dropped([]), 40);
    expect(await think({ bot: "mcts", iterations: 40 })).toMatchObject({ action, fallback: null });
  });

  test.each([
    ["loop", 100, "timeout"],
    ["wait", 100, "timeout"],
    ["flood", 100, "timeout"],
    ["throw", 30_000, "error"],
    ["stray", 30_000, "error"],
    ["illegal", 30_000, "illegal"],
  ])("the deed %s ends in a legal action, and the next turn works", async (deed, timeMs, fallback) => {
    const decision = await think({ deed, timeMs });
    expect(decision.fallback).toBe(fallback);
    expect([0, 1, 2, 3, 4, 5, 6]).toContain(decision.action.input);
    expect(await think({ deed: "behave" })).toMatchObject({ action: { input: 1 }, fallback: null });
  });

  test("an offer survives a hang, and the page stays free", async () => {
    const decision = think({ deed: "dither", timeMs: 600_000 });
    // The page can answer this only if it is free while the bot loops.
    await expect.poll(() => page.evaluate("window.lastOffer")).toBeGreaterThanOrEqual(5);
    await page.clock.fastForward(601_000);
    expect(await decision).toMatchObject({ action: { input: 5 }, fallback: "timeout" });
  });

  test("an unknown bot or a missing script is a fallback that says so", async () => {
    expect(await think({ bot: "nobody" })).toMatchObject({
      fallback: "load",
      detail: expect.stringMatching(/unruly, easy/),
    });
    expect(await think({ clock: "missing" })).toMatchObject({
      fallback: "load",
      detail: expect.stringMatching(/script/),
    });
  });
});
