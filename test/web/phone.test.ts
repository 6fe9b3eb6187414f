import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { recordUntil } from "../lanes/records.ts";
import { skipBrowser } from "../support/programs.ts";
import { localUrl, PHONE, serveFiles, settle, useApp } from "./support/app.ts";
import { button } from "./support/match.ts";

const app = useApp(serveFiles);
const TOUCH = { viewport: PHONE, hasTouch: true };

/** Those of the elements that are off the first screen, cut short, or under something else. */
const outOfSight = (page: Page, selectors: string) =>
  page.$$eval(`.status-headline, .seat-name bdi, .match-stage > *, .match-actions > *, ${selectors}`, (elements) =>
    elements.flatMap((element) => {
      const box = element.getBoundingClientRect();
      const frame = (element.closest(".match-stage") ?? document.body).getBoundingClientRect();
      const preview = element.closest(".match-stage") && document.querySelector(".preview")?.getBoundingClientRect();
      const bottom = Math.min(innerHeight, frame.bottom, preview?.top ?? innerHeight);
      const inside =
        box.top >= Math.max(0, frame.top) && box.bottom <= bottom + 1 && box.left >= 0 && box.right <= innerWidth;
      const cut = element.matches("bdi, p") && element.scrollWidth > element.clientWidth;
      return inside && !cut && scrollY === 0 ? [] : element.outerHTML.slice(0, 90);
    }),
  );
const AROUND = ".transport > *, [role=tab]";

describe.skipIf(skipBrowser)("on a phone, the turn, the board and the controls are in sight together", () => {
  test.each([
    ["connect-four", 2, ".c4-column", ".c4-column"],
    ["blocks", 4, ".blocks-cell, .blocks-offer button, .blocks-prompt", ".blocks-cell:not(:has(svg))"],
    ["maze", 4, ".maze-arrow, .maze-spare, .maze-buttons > *, .maze-prompt", ".maze-arrow"],
  ])("in %s", async (game, seats, controls, first) => {
    const page = await app.open(localUrl({ game, seats: Array(seats).fill("human"), seed: "phone" }), TOUCH);
    await settle(page);
    expect(await outOfSight(page, `${controls}, ${AROUND}`)).toEqual([]);
    await page.locator(first).first().tap();
    await settle(page);
    expect(await outOfSight(page, controls)).toEqual([]);
  });

  test("in Lanes, with a crowded lane, and nothing that is tapped to deploy lies over Pass", async () => {
    const { record, found } = recordUntil(
      ({ drones }, legal) =>
        [0, 1, 2].some((lane) => drones.filter((drone) => drone.lane === lane && drone.owner === 0).length > 2) &&
        legal.find(({ type }) => type === "deploy")?.input.card,
    );
    const page = await app.resume(record, ["human", "human"], TOUCH);
    await button(page, "I am Player 1").tap();
    await page.locator(`[data-card="${found}"]`).last().tap();
    expect(await outOfSight(page, `.lanes button, .lanes-prompt, ${AROUND}`)).toEqual([]);
    const label = await page.locator(".lanes-lane-target span").last().boundingBox();
    expect(label.y + label.height).toBeLessThan((await page.locator('[data-pick="pass"]').boundingBox()).y);
  });

  test("and the lobby keeps a game's buttons on one line", async () => {
    const page = await app.open("/", TOUCH);
    const buttons = page.locator(".game-buttons").first().getByRole("button");
    await buttons.first().waitFor();
    expect(new Set(await buttons.evaluateAll((all) => all.map((one) => one.offsetTop))).size).toBe(1);
  });
});
