import { readFileSync } from "node:fs";
import { lanes } from "knockon/games";
import { describe, expect, test } from "vitest";
import { skipBrowser } from "../support/programs.ts";
import { checkPage, chooseFile, serveFiles, useApp } from "./support/app.ts";
import { button, connectFourRecord, discs, eventually, headline, recordUntil, tab } from "./support/match.ts";

const app = useApp(serveFiles);
const WON = connectFourRecord([0, 1, 0, 1, 0, 1, 0]);

describe.skipIf(skipBrowser)("replays", () => {
  test("a record is moved through by slider, keys and play, and downloads as it came", async () => {
    const page = await app.replay(WON);
    expect(await discs(page)).toBe(0);
    await page.keyboard.press("End");
    await headline(page).toBe("Seat 1 wins");
    await page.keyboard.press("ArrowLeft");
    await headline(page).toBe("Seat 1 to play");
    await page.getByRole("slider", { name: "Action" }).fill("3");
    expect(await discs(page)).toBe(3);
    await button(page, "Play").click();
    await headline(page).toBe("Seat 1 wins");
    const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Record").click()]);
    expect(JSON.parse(readFileSync(await download.path(), "utf8"))).toEqual(WON);
  });

  test("the inspector shows a step's difference, each seat's view, and why a trigger did not fire", async () => {
    const { record, steps } = recordUntil(lanes, (steps) => steps[0].action.type === "deploy" && steps.length === 1);
    const { seat } = steps[0];
    const page = await app.replay(record);
    await page.keyboard.press("End");
    await tab(page, "Inspect");
    const handChange = () => page.locator(".changes li", { hasText: `hands[${seat}]` }).allTextContents();
    await page.getByLabel("View as").selectOption(String(seat));
    await eventually(handChange).toEqual([expect.stringContaining(steps[0].action.input.card)]);
    await page.getByLabel("View as").selectOption(String(1 - seat));
    await eventually(handChange).toEqual([expect.stringContaining("null")]);
    await checkPage(page);
    await page.getByRole("radio", { name: "Why not" }).check();
    expect(await page.locator(".findings li", { hasText: /^echo/ }).textContent()).toContain(
      "Nothing emitted cardsDrawn",
    );
  });

  test("the step slider goes through one action's cascade", async () => {
    const { record, steps } = recordUntil(lanes, (steps) => steps.length >= 3);
    const page = await app.replay(record);
    await page.keyboard.press("End");
    const slider = page.getByRole("slider", { name: "Step" });
    expect(await slider.getAttribute("max")).toBe(String(steps.length));
    await slider.fill("1");
    expect(await page.locator(".log [aria-current]").getAttribute("data-type")).toBe("action");
    await slider.fill("2");
    expect(await page.locator(".log [aria-current]").getAttribute("data-type")).toBe("trigger");
  });

  test("a damaged file is refused with its cause, and one saved in any way opens", async () => {
    const page = await app.open("/replay");
    const text = JSON.stringify(WON, null, 2);
    for (const [content, cause] of [
      ["", "it is empty"],
      [Buffer.from(`\x89PNG\r\n\x1a\n${"[".repeat(99)}`, "latin1"), "it is not a record"],
      [text.replace('"seats": 2,', '"seats": 2'), "line 6"],
      [JSON.stringify({ ...WON, game: "chess" }), '"chess"'],
      [JSON.stringify({ ...WON, version: 9 }), "version 9"],
      [JSON.stringify(connectFourRecord([0, 70])), "actions[1]"],
    ]) {
      await chooseFile(page, content, "<b>mine.json");
      await eventually(() => page.getByRole("alert").textContent()).toContain(cause);
      expect(await page.getByRole("alert").textContent()).toMatch(/^<b>mine.json: /);
    }
    await checkPage(page);
    const windows = `\ufeff// Saved by hand\r\n${text.replaceAll("\n", "\r\n")}`;
    for (const encoding of ["utf8", "utf16le"] as const) {
      await chooseFile(page, Buffer.from(windows, encoding));
      expect(await page.getByRole("slider", { name: "Action" }).getAttribute("max")).toBe("7");
      await button(page, "Close this record").click();
    }
  });
});
