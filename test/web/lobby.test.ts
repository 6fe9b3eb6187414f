import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { skipBrowser } from "../support/programs.ts";
import { checkPage, playToEnd, useApp } from "./support/app.ts";
import { button, dropAnywhere, eventually, fromLobby, headline, logOf } from "./support/match.ts";

const app = useApp();

describe.skipIf(skipBrowser)("the lobby", () => {
  test("loads under 150 kB of gzipped script, with no game, board or studio, and nothing from another host", async () => {
    const page = await app.open("/");
    await fromLobby(page, "Maze", "Custom");
    await page.getByLabel("Points to win").waitFor();
    const loaded = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
    expect(loaded.filter((url) => !url.startsWith(app.site().url))).toEqual([]);
    const scripts = await Promise.all(
      loaded.filter((url) => url.endsWith(".js")).map(async (url) => (await fetch(url)).text()),
    );
    const size = scripts.reduce((sum, script) => sum + gzipSync(script).length, 0);
    expect((await fetch(loaded.find((url) => url.endsWith(".js"))!)).headers.get("content-encoding")).toBe("gzip");
    expect(size).toBeGreaterThan(30_000);
    expect(size).toBeLessThan(150_000);
    expect(scripts.join().match(/c4-column|INNOVATION_T5|Resupply|studio-grid/g)).toBeNull();
    await checkPage(page);
    await button(page, "Close").click();
    await checkPage(page);
  });

  test("a visitor plays a bot within two clicks, finds the match after a reload, and ends it", async () => {
    const page = await app.open("/");
    await page.getByRole("radio", { name: "Easy" }).click();
    await fromLobby(page, "Connect Four", "Play a bot");
    await headline(page).toBe("Your turn");
    await page.goto("/");
    await page.getByRole("link", { name: /Guest, Easy bot.*Your turn/ }).click();
    await playToEnd(page, () => dropAnywhere(page));
    await headline(page).toMatch(/wins?|draw/);
    await page.getByRole("main").getByRole("link", { name: "Replay" }).click();
    await page.getByLabel("View as").selectOption({ label: "View as Easy bot" });
  });

  test("a match of bots is listed, and watched to its end by a stranger", async () => {
    const host = await app.open("/");
    await fromLobby(host, "Connect Four", "Custom");
    await host.getByLabel("Seat 1", { exact: true }).selectOption("alphabeta");
    await host.getByLabel("Seat 2", { exact: true }).selectOption("@other");
    await host.getByLabel("Thinking time of seat 1").selectOption("100");
    await host.getByLabel("List it in the lobby").check();
    await button(host, "Create and invite").click();

    const stranger = await app.open("/");
    await stranger
      .getByRole("region", { name: "Open to join" })
      .getByRole("link", { name: /Alpha-beta bot/ })
      .click();
    await button(stranger, "Take a seat").waitFor();
    await host.getByLabel("Bot", { exact: true }).selectOption("random");
    await button(host, "Add bot").click();
    await headline(stranger).toMatch(/wins|draw/);
    expect((await logOf(stranger)).length).toBeGreaterThan(7);
    expect(await stranger.locator(".seats").textContent()).not.toContain("You");
  });

  test("one click starts a match of bots, which others can find", async () => {
    const page = await app.open("/");
    await fromLobby(page, "Connect Four", "Watch bots");
    await headline(page).toMatch(/Medium bot \d is thinking/);
    await page.getByRole("link", { name: "Knockon" }).click();
    await page
      .getByRole("region", { name: "Being played" })
      .getByRole("link", { name: /Medium bot, Medium bot/ })
      .waitFor();
  });

  test("a bot is offered only for the numbers of seats that it can play", async () => {
    const page = await app.open("/");
    await fromLobby(page, "Maze", "Custom");
    const seat = page.getByLabel("Seat 2", { exact: true });
    await seat.selectOption("alphabeta");
    await button(page, "Add a seat").click();
    expect(await seat.inputValue()).toBe("medium");
    expect(await seat.locator("option").allTextContents()).not.toContain("Alpha-beta bot");
  });

  test("options that the game refuses keep the form open, with the reason", async () => {
    const page = await app.open("/", { allow: /status of 4\d\d/ });
    await fromLobby(page, "Blocks", "Custom");
    await page.getByText("More options").click();
    await page.getByLabel(/Opening.*as JSON/).fill('{"grid": 5}');
    await button(page, "Start").click();
    await eventually(() => page.getByRole("alert").textContent()).toContain("grid");
  });

  test("the theme and the name are kept", async () => {
    const page = await app.open("/", { colorScheme: "light" });
    const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await paper();
    await button(page, "Settings").click();
    await page.getByRole("radio", { name: "Dark" }).check();
    await page.getByLabel("Your name").fill("Ada");
    await page.reload();
    await button(page, "Settings").click();
    expect(await paper()).not.toBe(light);
    expect(await page.getByLabel("Your name").inputValue()).toBe("Ada");
  });
});
