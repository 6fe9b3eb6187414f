import { start, unwrap } from "knockon";
import { maze, mazePuzzle, solveMaze } from "knockon/games";
import { describe, expect, test } from "vitest";
import { plainRegion, plainShift } from "../maze/plain.ts";
import { skipBrowser } from "../support/programs.ts";
import { checkPage, localUrl, PHONE, playToEnd, serveFiles, settle, useApp } from "./support/app.ts";

const app = useApp(serveFiles);
const SEED = "board";

async function open(seats, options = {}, visit = {}) {
  const page = await app.open(localUrl({ game: "maze", seats, options, seed: SEED, timeMs: 30 }), visit);
  await settle(page);
  const { state } = unwrap(start(maze, { seats: seats.length, seed: SEED, options })).match;
  const button = (name) => page.getByRole("button", { name, exact: typeof name === "string" });
  return { page, button, puzzle: mazePuzzle(state, 0) };
}

const count = (page, selector) => page.locator(selector).count();
const version = (page) => page.locator(".match").getAttribute("data-version");
const lastLine = (page) => page.locator(".log .step").last().innerText();

describe.skipIf(skipBrowser)("the maze's board", () => {
  test("a match against a bot is won by following the hints", async () => {
    const { page, button } = await open(["human", "random"], { target: 2 });
    await playToEnd(page, async () => {
      await button("Hint").click();
      await page.locator('[data-aimed="true"]').waitFor();
      await button(/^(Push|Walk|Stay)$/).click();
    });
    expect(await page.locator(".status-headline").innerText()).toMatch(/You win/);
    expect(await count(page, '.maze-race [data-seat="0"] [data-filled="true"]')).toBe(2);
    await checkPage(page);
  });

  test("pointing at an arrow previews its shift, and the way back is then barred", async () => {
    const { page, button, puzzle } = await open(["human", "human"]);
    await button("Push row 2 right").hover();
    const region = plainRegion(plainShift(puzzle, { insert: [1, 0], tile: puzzle.spare }));
    await expect.poll(() => count(page, ".maze-tile[data-lit]")).toBe(region.length);
    expect(await count(page, ".maze-slide .maze-tile")).toBe(8);
    expect(await version(page)).toBe("0");
    await checkPage(page);

    await button("Push row 2 right").click();
    await settle(page, 0);
    expect(await count(page, ".maze-cell")).toBe(region.length);
    await button("Stay").click();
    await settle(page, 1);
    expect(await button(/^Push row 2 left: not allowed/).isDisabled()).toBe(true);
    expect(await count(page, ".maze-arrow:enabled")).toBe(11);
  });

  test("the keyboard alone plays a turn, and keeps the focus for the next", async () => {
    const { page, button } = await open(["human"]);
    const spare = () => button(/^Turn the spare/).getAttribute("aria-label");
    const before = await spare();
    await page.locator('.maze-arrow[tabindex="0"]').focus();
    for (const key of ["ArrowRight", "r"]) await page.keyboard.press(key);
    expect(await spare()).not.toBe(before);
    await page.keyboard.press("Enter");
    await settle(page, 0);
    expect(await lastLine(page)).toContain("pushes column 4 down");
    await page.keyboard.press("Enter");
    await settle(page, 1);
    expect(await lastLine(page)).toContain("stays");
    for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
    await settle(page, 2);
    expect(await lastLine(page)).toContain("pushes column 2 down");
  });

  test("a finger's first tap previews, and its second pushes", async () => {
    const { page, button } = await open(["human"], {}, { viewport: PHONE, hasTouch: true });
    await button("Push column 2 up").tap();
    await page.locator(".maze-slide").first().waitFor();
    expect(await version(page)).toBe("0");
    await button("Push column 2 up").tap();
    await settle(page, 0);
    expect(await lastLine(page)).toContain("pushes column 2 up");
  });

  test("a pawn walks its path on the board as it was, before the step is shown", async () => {
    const { page, button } = await open(["human"], {}, { speed: 2 });
    await page.evaluate(() => {
      const { animate } = Element.prototype;
      Element.prototype.animate = function (frames, timing) {
        if (this.matches("[data-piece=pawn-0]")) window.walk = { frames, from: this.getAttribute("transform") };
        return animate.call(this, frames, timing);
      };
    });
    await button("Hint").click();
    await button("Push").click();
    await settle(page, 0);
    const from = await page.locator("[data-piece=pawn-0]").getAttribute("transform");
    await page.locator(".maze-cell").last().hover();
    const path = (await page.locator(".maze-trail").getAttribute("points")).split(" ");
    await page.locator(".maze-cell").last().click();
    await settle(page, 1);
    const walk = await page.evaluate(() => window.walk);
    expect([walk.from, walk.frames.length]).toEqual([from, path.length]);
    const pawn = page.locator("[data-piece=pawn-0]");
    expect(await pawn.getAttribute("transform")).toBe(`translate(${path.at(-1).replace(",", " ")})`);
    expect(await pawn.evaluate((element) => getComputedStyle(element).translate)).toBe("none");
  });

  test("on the largest board a worker finds the hint, and a phone can zoom in", async () => {
    const { page, button, puzzle } = await open(["human"], { size: 31 }, { viewport: PHONE });
    const worker = page.waitForEvent("worker", (started) => started.url().includes("hint"));
    await button("Hint").click();
    await worker;
    await page.locator('[data-aimed="true"]').waitFor();
    const solved = solveMaze(puzzle, { maxPositions: 1_000_000 });
    expect(await page.locator(".maze-prompt").innerText()).toContain(
      solved.ok ? `${solved.value.depth} turns away` : "a long way off",
    );
    await button("Zoom").click();
    expect((await page.locator(".maze-arrow").first().boundingBox()).width).toBeGreaterThan(30);
    await checkPage(page);
  });
});
