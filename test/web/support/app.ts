import { AxeBuilder } from "@axe-core/playwright";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launchBrowser } from "../../support/browser.ts";
import { skipBrowser } from "../../support/programs.ts";
import { type Site, serveApp } from "./server.ts";

export { localUrl } from "../../../src/web/local/url.ts";
export { serveApp, serveFiles } from "./server.ts";

export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 375, height: 667 };

export interface VisitOptions extends BrowserContextOptions {
  /** Of steps. By default so fast that they take no time. */
  speed?: number;
  /** The visitor's name. */
  name?: string;
  /** Console errors that the test means to cause. */
  allow?: RegExp;
}

/** A browser and the built app, for the tests of one file. Run `npm run build` first. */
export function useApp<S extends Site = Awaited<ReturnType<typeof serveApp>>>(
  serve = serveApp as unknown as () => Promise<S>,
) {
  let browser: Browser;
  let site: S;
  beforeAll(async () => {
    if (skipBrowser) return;
    await Promise.all([launchBrowser().then((own) => (browser = own)), serve().then((own) => (site = own))]);
  });
  afterAll(async () => {
    await browser?.close();
    await site?.close();
  });

  /** A new visitor, with storage of their own. A console error or an uncaught one fails the test. */
  async function open(path: string, { speed = 100, name = "", allow, ...options }: VisitOptions = {}) {
    const context = await browser.newContext({ baseURL: site.url, viewport: DESKTOP, ...options });
    context.setDefaultTimeout(20_000);
    const errors: string[] = [];
    context.on(
      "console",
      (message) => message.type() === "error" && errors.push(`${message.text()} (${message.location().url})`),
    );
    context.on("weberror", (error) => errors.push(String(error.error().stack)));
    onTestFinished(async () => {
      const unexpected = errors.filter((error) => !allow?.test(error));
      await context.close();
      expect(unexpected).toEqual([]);
    });
    await context.addInitScript((preferences) => {
      if (location.protocol === "http:") localStorage["knockon:preferences"] ??= preferences;
    }, JSON.stringify({ speed, name }));
    const page = await context.newPage();
    await page.goto(path);
    return page;
  }

  /** A local match that goes on from a record. `seats` are "human" or bots' ids. */
  async function resume(record: { game: string }, seats: string[], options: VisitOptions = {}) {
    const page = await open("/replay", options);
    const named = seats.map((kind, seat) => ({
      name: `Player ${seat + 1}`,
      ...(kind !== "human" && { bot: kind, timeMs: 30_000 }),
    }));
    const saved = { id: "given", at: 0, title: record.game, seats: named, record, over: false };
    await page.evaluate((text) => localStorage.setItem("knockon:local:given", text), JSON.stringify(saved));
    await page.goto(`/local/${record.game}/given`);
    await page.locator(".match").waitFor();
    return page;
  }

  /** The replay of a record, paused at its setup. */
  async function replay(record: object, options: VisitOptions = {}) {
    const page = await open("/replay", options);
    await chooseFile(page, JSON.stringify(record));
    await page.locator(".match").waitFor();
    return page;
  }

  return { open, resume, replay, site: () => site };
}

export function chooseFile(page: Page, content: string | Uint8Array, name = "record.json") {
  return page
    .locator("input[type=file]")
    .setInputFiles({ name, mimeType: "application/json", buffer: Buffer.from(content) });
}

/** Waits until the visitor may act or the match is over, past version `after`, and says which. */
export async function settle(page: Page, after = -1) {
  const state = await page.waitForFunction((after) => {
    const { state = "", version } = document.querySelector<HTMLElement>(".match")?.dataset ?? {};
    return (
      ["your-turn", "over"].includes(state) &&
      Number(version) > after && { over: state === "over", version: Number(version) }
    );
  }, after);
  return (await state.jsonValue()) as { over: boolean; version: number };
}

/** Presses outside the page, so that the next click need not wait for the guard against double taps to end. */
export const pressElsewhere = (page: Page) =>
  page.evaluate(() => void dispatchEvent(new PointerEvent("pointerdown", { clientX: -100, clientY: -100 })));

/** Calls `act` at each of the visitor's turns, until the match is over. It must take one action. */
export async function playToEnd(page: Page, act: () => Promise<unknown>) {
  for (let now = await settle(page); !now.over; now = await settle(page, now.version)) {
    await pressElsewhere(page);
    await act();
  }
}

/** No serious finding of axe in light or dark, and no sideways scroll at 375 px. */
export async function checkPage(page: Page) {
  const viewport = page.viewportSize()!;
  for (const [colorScheme, size] of [
    ["light", DESKTOP],
    ["dark", PHONE],
  ] as const) {
    await page.setViewportSize(size);
    await page.emulateMedia({ colorScheme });
    // Contrast cannot be judged half way through a fade. The bar of a running clock never stops shrinking.
    await page.waitForFunction(
      () => !document.getAnimations().some((one) => one instanceof CSSTransition && one.transitionProperty !== "scale"),
    );
    const { violations } = await new AxeBuilder({ page })
      .setLegacyMode()
      .options({ resultTypes: ["violations"] })
      .analyze();
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    expect(
      serious.flatMap(({ id, nodes }) =>
        nodes.map(({ html, failureSummary }) => `${colorScheme} ${id}: ${html} ${failureSummary}`),
      ),
    ).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(size.width);
  }
  await page.setViewportSize(viewport);
  await page.emulateMedia({ colorScheme: null });
}
