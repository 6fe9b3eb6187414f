// Playwright needs its own build of Firefox, so the stock one is driven by Puppeteer over WebDriver BiDi.
import { type Browser, launch } from "puppeteer-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { localUrl } from "../../src/web/local/url.ts";
import { firefoxPath, skipFirefox } from "../support/programs.ts";
import { type Site, serveApp } from "./support/server.ts";

const against = (game: string, bot: string, options = {}) =>
  localUrl({ game, seats: ["human", bot], options, seed: "firefox", timeMs: 30_000 });

/** For each game, where its match begins and what to click, in order of preference. */
const MATCHES = [
  ["Connect Four, online", "/", ['.c4-column[aria-disabled="false"]']],
  ["Blocks", against("blocks", "random", { size: 6, turns: 3 }), [".blocks-cell:not(:has(svg))"]],
  ["Maze", against("maze", "random", { rounds: 2 }), [".maze-arrow:enabled", ".maze-cell"]],
  [
    "Lanes",
    against("lanes", "greedy"),
    [
      '.lanes-lane-target[data-action="deploy"]',
      '[data-card="hornet"][data-option]',
      '[data-pick="no"]',
      '[data-pick="pass"]:enabled',
    ],
  ],
] as const;

describe.skipIf(skipFirefox)("in Firefox", () => {
  let browser: Browser;
  let site: Site;
  beforeAll(async () => {
    site = await serveApp();
    browser = await launch({ browser: "firefox", executablePath: firefoxPath, timeout: 100_000 });
  });
  afterAll(async () => {
    await browser?.close();
    await site?.close();
  });

  test.each(MATCHES)("a match of %s is played to its end", async (_name, path, controls) => {
    const page = await browser.newPage();
    const errors: unknown[] = [];
    page.on("pageerror", (error) => errors.push(error));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await page.setViewport({ width: 1280, height: 800 });
    await page.goto(`${site.url}/icon.svg`);
    await page.evaluate(`localStorage["knockon:preferences"] = '{"speed":100,"strength":"random"}'`);
    await page.goto(site.url + path);
    if (path === "/") await page.locator('[aria-label="Connect Four"] .primary').click();

    let clicks = 0;
    for (;;) {
      const next = await page.waitForFunction(
        (controls) => {
          const state = document.querySelector<HTMLElement>(".match")?.dataset.state;
          const control = controls.map((selector) => document.querySelector(selector)).find(Boolean);
          return state === "over" ? state : state === "your-turn" && control?.getBoundingClientRect().toJSON();
        },
        { polling: 20 },
        controls,
      );
      const box = await next.jsonValue();
      if (box === "over") break;
      // Never twice at one spot, which would be a double click.
      await page.mouse.click(box.x + 10 + 10 * (clicks++ % 3), box.y + box.height / 2);
    }
    expect(clicks).toBeGreaterThan(2);
    expect(await page.$eval(".status-headline", (line) => line.textContent)).toMatch(/wins?$|draw/);
    expect(await page.$eval(".log", (log) => log.textContent)).not.toContain("fallback");
    expect(await page.$eval(".match-stage", (stage) => stage.scrollHeight - stage.clientHeight)).toBe(0);
    expect(errors).toEqual([]);
    await page.close();
  });
});
