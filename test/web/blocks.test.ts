import { makeRecord, RESIGN } from "knockon";
import { blocks } from "knockon/games";
import { describe, expect, test } from "vitest";
import { skipBrowser } from "../support/programs.ts";
import { checkPage, localUrl, PHONE, playToEnd, serveFiles, settle, useApp } from "./support/app.ts";

const app = useApp(serveFiles);

/** Study on cell 22 finishes the plus, whose product finishes the next shape, and that one's a third. */
const CHAIN = {
  opening: { grid: [".....", "..W..", ".W.WI", "..WWW", "....N"], offer: ["Study", "Work", "Networking"] },
};

async function open(seats, options, visit = {}) {
  const page = await app.open(localUrl({ game: "blocks", seats, options, seed: "board", timeMs: 30 }), visit);
  await settle(page);
  return { page, cell: (index) => page.locator(`.blocks-cell[data-piece="${index}"]`) };
}

const log = (page) => page.locator(".log .step").allInnerTexts();
const blocksOn = (page) =>
  page.$$eval(".blocks-cell:has(svg)", (cells) =>
    cells.map((cell) => cell.ariaLabel[0] + cell.dataset.piece).join(" "),
  );

describe.skipIf(skipBrowser)("the board of Blocks", () => {
  test("a match against a bot is played to its end", async () => {
    const { page } = await open(["human", "random"], { size: 6, turns: 5 });
    await playToEnd(page, () =>
      page
        .getByRole("button", { name: /^Empty at/ })
        .first()
        .click(),
    );
    expect(await page.locator(".status-headline").innerText()).toMatch(/wins?|draw/);
    expect((await log(page)).at(-1)).toContain("The turns have run out");
    await checkPage(page);
  });

  test("one placement sets off three rules, as three steps that each show only their own change", async () => {
    const { page, cell } = await open(["human"], CHAIN, { speed: 4 });
    const next = page.getByRole("button", { name: "Next step" });
    await page.getByRole("button", { name: "Pause" }).click();
    await cell(22).click();
    const steps = [
      ["places Study", "W12 W21 S22 W23 I24 W32 W33 W34 N44"],
      ["Innovation T5 makes Insight", "I22 I24 W33 W34 N44", "Wave 1 Innovation T5"],
      ["Wealth accumulation makes Funding", "I24 F34 N44", "Wave 2 Wealth accumulation"],
      ["Entrepreneurship makes Success", "S34", "Wave 3 Entrepreneurship"],
    ];
    for (const [place, [line, blocks, wave]] of steps.entries()) {
      await next.click();
      await expect.poll(async () => (await log(page)).length).toBe(place + 2);
      await page.waitForFunction(() => document.getAnimations().every(({ playState }) => playState !== "running"));
      expect((await log(page)).at(-1)).toContain(line);
      expect(await blocksOn(page)).toBe(blocks);
      if (wave) expect(await page.locator(".blocks-prompt b").innerText()).toBe(wave);
      if (wave) expect(await page.locator(".blocks-pop").innerText()).toMatch(/^\+\d+/);
    }
  });

  test("pointing at a cell previews the whole chain", async () => {
    const { page, cell } = await open(["human"], CHAIN);
    expect(await cell(22).getAttribute("aria-label")).toContain("finishes a shape");
    expect(await cell(99).getAttribute("aria-label")).toBe("Empty at row 10, column 10");
    await cell(22).hover();
    await expect.poll(() => page.locator(".blocks-prompt").innerText()).toContain("A chain of 3 for +251");
    expect(await page.locator(".blocks-ring").count()).toBe(9);
    expect(await page.locator('.blocks-library [data-lit="true"]').count()).toBe(3);
    await checkPage(page);
    await cell(22).click();
    await settle(page, 0);
    expect((await log(page))[1]).toMatch(/: \+1$/);
    expect(await page.locator(".seat-note").innerText()).toContain("251 points");
  });

  test("the turns that are left are counted among the seats that still play", async () => {
    const record = makeRecord(blocks, { seats: 3, seed: "", options: { turns: 4 } }, [{ seat: 0, ...RESIGN }]);
    const page = await app.resume(record, ["human", "human", "human"]);
    expect(await page.locator(".blocks-prompt small").innerText()).toBe("6 turns left");
  });

  test("blocks are moved by two clicks or by dragging", async () => {
    const { page, cell } = await open(["human"], CHAIN);
    await cell(44).click();
    await cell(90).click();
    await settle(page, 0);
    await cell(90).dragTo(cell(99), { steps: 4 });
    await settle(page, 1);
    expect((await log(page)).filter((line) => line.includes("moves Networking"))).toEqual([
      expect.stringContaining("row 10, column 1"),
      expect.stringContaining("row 10, column 10"),
    ]);
  });

  test("the keyboard takes an offered block and places it", async () => {
    const { page } = await open(["human"], CHAIN);
    await page.locator('.blocks-cell[tabindex="0"]').focus();
    for (const key of ["3", "ArrowRight", "ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
    await settle(page, 0);
    expect((await log(page))[1]).toContain("places Networking at row 8, column 7");
  });

  test("a finger's first tap previews, and its second places", async () => {
    const { page, cell } = await open(["human"], CHAIN, { viewport: PHONE, hasTouch: true });
    await cell(22).tap();
    await expect.poll(() => page.locator(".blocks-prompt").innerText()).toContain("Tap again");
    expect(await log(page)).toHaveLength(1);
    await cell(22).tap();
    await settle(page, 0);
    expect(await blocksOn(page)).toContain("S34");
  });

  test("a custom rule set is drawn with letters, and its names stay text", async () => {
    const rules = {
      format: 1,
      tiles: ["Fire", "<b>Ice</b>", "constructor"],
      rules: [
        { id: "<i>steam</i>", shape: ["FI_", "nAA"], produce: "constructor", score: 5 },
        { id: "line", run: 7, scorePerCell: 2 },
        { id: "heap", group: 4, of: "Fire" },
        { id: "warm", near: 2, of: "Fire", around: "constructor", radius: 2 },
      ],
    };
    rules.rules[0].legend = { F: ["Fire", "constructor"], I: "<b>Ice</b>", n: { not: "Fire" }, A: { same: true } };
    const { page } = await open(["human"], { rules, size: 6 });
    const names = await page.locator(".blocks-library li > b").allInnerTexts();
    expect(names).toEqual(["<i>steam</i>", "Line", "Heap", "Warm"]);
    expect(await page.locator(".blocks-offer text").count()).toBe(3);
    await checkPage(page);
  });

  test("the largest grid can be zoomed and played on a phone", async () => {
    const { page } = await open(["human"], { size: 50 }, { viewport: PHONE });
    await page.getByText("Zoom", { exact: true }).click();
    const cell = page.locator('.blocks-cell[aria-label^="Empty"]').last();
    expect((await cell.boundingBox()).width).toBeGreaterThan(30);
    await cell.click();
    await settle(page, 0);
    expect((await log(page))[1]).toMatch(/places .* at row 50/);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(PHONE.width);
  });
});
