// Reviews and hints in the app. test/bots/review.test.ts has the verdicts themselves.
import { createRandom, type Game, makeRecord, RESIGN, simulate, start, unwrap } from "knockon";
import { blocks, lanes, maze } from "knockon/games";
import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import sealedBids from "../../examples/sealed-bids/game.ts";
import { skipBrowser } from "../support/programs.ts";
import { checkPage, localUrl, PHONE, pressElsewhere, serveApp, settle, useApp } from "./support/app.ts";
import { button, connectFourRecord, discs, eventually, fromLobby, headline, logOf, tab } from "./support/match.ts";

const app = useApp(() => serveApp(["connect-four", "blocks", "maze", "lanes", "examples/sealed-bids/game.ts"]));
const TOUCH = { viewport: PHONE, hasTouch: true, isMobile: true };

/** Random play to the end. After `most` actions, the seat to act resigns. */
function finished(game: Game, options: object, most = Infinity) {
  const setup = { seats: 2, seed: "review", options };
  const random = createRandom("actions");
  const world = simulate(game, unwrap(start(game, setup)).match);
  const actions = [];
  while (!world.match.outcome && actions.length < most) {
    const [seat] = world.match.active;
    const action = structuredClone(world.randomAction(random, seat));
    actions.push({ seat, ...action });
    world.apply(action, seat);
  }
  const resignation = world.match.outcome ? [] : [{ seat: world.match.active[0], ...RESIGN }];
  return makeRecord(game, setup, [...actions, ...resignation]);
}

async function reviewed(record: object) {
  const page = await app.replay(record, TOUCH);
  await eventually(() => page.locator(".review-comment").textContent()).toBe("Reviewed");
  return page;
}

const suggested = (page: Page) => page.locator(".match-stage [data-suggested]");

describe.skipIf(skipBrowser)("a review on a phone", () => {
  test("marks a missed win, shows the winning column, and plays on from there", async () => {
    const page = await reviewed(connectFourRecord([0, 1, 0, 1, 0, 1, 6, 1]));
    await tab(page, "Review");
    await button(page, /^Seat 1 drops in column 7 Serious mistake −100%/).tap();
    expect(await page.locator(".review-comment").textContent()).toBe("Better: Seat 1 connects four in column 1");
    expect(await discs(page)).toBe(6);
    await page.locator(".c4-column").first().locator("[data-suggested]").waitFor();
    expect(await page.locator('.review-dot[data-grade="serious mistake"]').count()).toBeGreaterThan(0);
    await checkPage(page);

    await button(page, "Play on from here as Seat 1").tap();
    await headline(page).toBe("Your turn");
    expect(await page.locator(".match-table").textContent()).toContain("Hard bot");
    await button(page, "Hint").tap();
    await button(page, "Play it").tap();
    await headline(page).toBe("You win");
  });

  test.each([
    ["Blocks", () => finished(blocks, { size: 6, turns: 1, fair: true })],
    ["Maze", () => finished(maze, { size: 5, rounds: 1, fair: true })],
    ["Lanes", () => finished(lanes, { fair: true }, 2)],
    ["a game with no board", () => finished(sealedBids, {})],
  ])("of %s draws each seat's chances, and marks a better action on the board", async (name, record) => {
    const page = await reviewed(record());
    const lines = await page.locator(".review-line").evaluateAll((all) => all.map((line) => line.getAttribute("d")));
    expect(lines).toEqual(Array(2).fill(expect.stringMatching(/^M0 [\d.]+(L[\d.]+ [\d.]+)*L100 [\d.]+h0$/)));
    const { y, height } = await button(page, "Play").boundingBox();
    expect(y + height).toBeLessThanOrEqual(PHONE.height);

    const show = button(page, "Show the better action");
    for (let version = 1; !(await show.isVisible()); version++)
      await page.getByRole("slider", { name: "Action" }).fill(String(version));
    await show.tap();
    expect(await page.locator(".review-better .step").count()).toBeGreaterThanOrEqual(2);
    // A bid is a number, and has no place on the table.
    if (name !== "a game with no board") await suggested(page).first().waitFor();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
  });

  test("leaves the page free while it works, and stops when the page is left", async () => {
    const page = await app.replay(finished(maze, { rounds: 200 }), TOUCH);
    await eventually(() => page.locator(".review-comment").textContent()).toMatch(/^Reviewing: [1-9]/);
    await button(page, "Skip to the end").tap();
    await eventually(() => page.locator(".review-figures").textContent()).toMatch(/%/);
    await tab(page, "Review");
    await page.locator(".review-progress").waitFor();
    expect(page.workers()).toHaveLength(1);
    await button(page, "Close this record").tap();
    await eventually(() => page.workers()).toEqual([]);
  });
});

describe.skipIf(skipBrowser)("during a match", () => {
  test("two people online get no hint and no review, and one against a bot gets a hint", async () => {
    const host = await app.open("/");
    await fromLobby(host, "Maze", "Invite");
    await button(host, "Create and invite").click();
    const guest = await app.open(await host.getByLabel("Invite someone").inputValue());
    await button(guest, "Take a seat").click();
    await settle(host);
    expect(await button(host, "Hint").count()).toBe(0);
    await host.goto(host.url().replace("/match/", "/replay/"));
    await tab(host, "Review");
    expect(await host.locator(".review").textContent()).toBe("A match is reviewed once it is over.");
    expect(host.workers()).toEqual([]);

    await host.goto("/");
    await fromLobby(host, "Connect Four", "Play a bot");
    await settle(host);
    await button(host, "Hint").click();
    await suggested(host).waitFor();
  });

  test("a local match with secrets has no review, and a hint does not outlast its player", async () => {
    const page = await app.resume(makeRecord(lanes, { seats: 2, seed: "" }, []), ["human", "human"]);
    await button(page, "I am Player 1").click();
    await pressElsewhere(page);
    await button(page, "Hint").click();
    await button(page, "Play it").waitFor();
    await button(page, "Pass").click();
    await page.locator(".handover").waitFor();
    expect(await page.locator(".hint, [data-suggested]").count()).toBe(0);

    await page.goto("/replay/given?review");
    expect(await page.locator(".review").textContent()).toBe("A match is reviewed once it is over.");
  });

  test("a hint in an author's game outlasts the action of a seat that acts at the same time", async () => {
    const page = await app.open(localUrl({ game: "sealed-bids", seats: ["human", "mcts"], timeMs: 1000 }));
    await button(page, "Hint").click();
    await eventually(() => logOf(page)).toHaveLength(2);
    await button(page, "Play it").click();
    await eventually(async () => (await logOf(page)).join()).toContain("The bids are opened");
    expect(await page.locator(".hint").count()).toBe(0);
  });
});
