// The examples on the table, played by clicking things. test/board has the inference itself.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { ROOT } from "../support/cli.ts";
import { skipBrowser } from "../support/programs.ts";
import { checkPage, localUrl, PHONE, serveApp, settle, useApp } from "./support/app.ts";
import { button, eventually, logOf } from "./support/match.ts";

const EXAMPLES = readdirSync(join(ROOT, "examples")).filter((name) => !name.includes("."));
const app = useApp(() => serveApp(EXAMPLES.map((name) => `examples/${name}/game.ts`)));
const TOUCH = { viewport: PHONE, hasTouch: true, isMobile: true };

async function sit(game: string, bots: number, options = {}) {
  const seats = ["human", ...Array(bots).fill("random")];
  const page = await app.open(localUrl({ game, seats, seed: "1", timeMs: 20 }), { name: "Ada", ...options });
  await page.locator(".kt [data-offered]").first().waitFor();
  return page;
}

const offered = (page: Page, within: string) => page.locator(`${within} [data-offered]`);
const logged = (page: Page) => eventually(async () => (await logOf(page)).join("\n"));

async function expectFit(page: Page) {
  const surface = page.locator(".kt-surface");
  expect(await surface.evaluate((table) => table.scrollHeight - table.clientHeight)).toBe(0);
  const { y, height } = (await page.locator(".kt-controls").boundingBox())!;
  expect(y + height).toBeLessThanOrEqual(page.viewportSize()!.height);
  expect(await page.locator(".kt").innerText()).not.toMatch(/[{}[\]"]|null|undefined/);
}

test.each(EXAMPLES)("the looks of %s are under 60 lines", (name) => {
  expect(readFileSync(join(ROOT, "examples", name, "looks.ts"), "utf8").split("\n").length).toBeLessThan(60);
});

describe.skipIf(skipBrowser)("the table", () => {
  test("fits a deck-builder on a phone, and shows a card's text before a tap buys it", async () => {
    const page = await sit("big-top", 1, TOUCH);
    await button(page, "Go to the market").tap();
    await button(page, /^Quick Change/)
      .and(offered(page, ".kt"))
      .tap();
    expect(await page.locator(".kt-prompt").textContent()).toContain("Discard any number of cards");
    await expectFit(page);
    await button(page, "Buy Quick Change").tap();
    await logged(page).toContain("Ada gains Quick Change");
    await checkPage(page);
  });

  test("is played by keyboard, a decision at a time, and goes back", async () => {
    const page = await sit("rope-team", 1);
    const focused = () => eventually(() => page.evaluate(() => document.activeElement?.textContent));
    await offered(page, "[data-own]").first().focus();
    await page.keyboard.press("Enter");
    await focused().toMatch(/^Fix/);
    await page.keyboard.press("Escape");
    await button(page, /^Call to/).press("Enter");
    await page.getByRole("spinbutton").fill("15");
    await page.keyboard.press("Enter");
    await logged(page).toContain("Ada: Call 15");
    expect(await page.locator(".kt-others .kt-notes").first().textContent()).toMatch(/1–15|16–30/);
  });

  test("takes a word, and keeps it beside the reason why it was refused", async () => {
    const page = await sit("odd-socks", 2, TOUCH);
    const clue = page.locator(".kt").getByRole("textbox");
    await clue.fill("two words");
    await clue.press("Enter");
    expect(await page.locator(".kt-controls").getByRole("alert").textContent()).toContain("A clue is one word");
    expect(await clue.inputValue()).toBe("two words");
    await expectFit(page);
    await clue.fill("thing");
    await clue.press("Enter");
    await logged(page).toContain("“thing”");
  });

  test("swaps two cells by a drag, and moves between them by arrow keys", async () => {
    const page = await sit("match-three", 0);
    const centre = async (cell) =>
      cell.boundingBox().then(({ x, y, width }) => [x + width / 2, y + width / 2] as const);
    const first = offered(page, ".kt-cells").first();
    const from = await centre(first);
    await first.press("Enter");
    await page.locator(".kt-cell[aria-pressed=true]").waitFor();
    const to = await centre(page.locator(".kt-cell[data-offered]").first());
    await page.keyboard.press("Escape");
    await page.locator(".kt-cell").first().press("ArrowDown");
    expect(await page.evaluate(() => document.activeElement?.ariaLabel)).toMatch(/^a6/);
    await page.mouse.move(...from);
    await page.mouse.down();
    await page.mouse.move(...to, { steps: 4 });
    await page.mouse.up();
    await settle(page, 0);
    await logged(page).toMatch(/Ada swaps [a-g]\d, [a-g]\d/);
    await checkPage(page);
  });

  test("names the seats as the app does, and moves a card from the hand", async () => {
    const page = await sit("hearts", 3);
    const names = ["Random bot 2", "Random bot 3", "Random bot 4", "Ada"];
    expect(await page.locator(".kt-seat-name bdi").allTextContents()).toEqual(names);
    await page.evaluate(() => {
      const { animate } = Element.prototype;
      Element.prototype.animate = function (...args) {
        document.body.dataset.moved += ` ${this.closest("[data-key]")?.getAttribute("data-key")}`;
        return animate.apply(this, args);
      };
    });
    await offered(page, "[data-own]").first().click();
    await eventually(() => page.locator("body").getAttribute("data-moved")).toContain("/passes/0/0");
    await expectFit(page);
  });
});
