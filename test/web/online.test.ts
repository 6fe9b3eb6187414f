import { unwrap } from "knockon";
import { createLobby } from "knockon/client";
import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { skipBrowser } from "../support/programs.ts";
import { checkPage, useApp, type VisitOptions } from "./support/app.ts";
import { button, discs, drop, eventually, fromLobby, headline, logOf, tab } from "./support/match.ts";

const app = useApp();
const MARKUP = "<img src=x>Bo";

async function invite(game: string, options: VisitOptions = {}, fill = async (_: Page): Promise<unknown> => null) {
  const host = await app.open("/", { name: "Ada", ...options });
  await fromLobby(host, game, "Invite");
  await fill(host);
  await button(host, "Create and invite").click();
  return { host, link: await host.getByLabel("Invite someone").inputValue() };
}

async function pair(game: string, options: VisitOptions = {}) {
  const { host, link } = await invite(game, options);
  const guest = await app.open(link, { name: "Bo", ...options });
  await button(guest, "Take a seat").click();
  return { host, guest, link };
}

const takenSeats = async (link: string) => {
  const { seats } = await (await fetch(link.replace("/match/", "/api/matches/"))).json();
  return seats.flatMap(({ name }) => name ?? []);
};

describe.skipIf(skipBrowser)("online", () => {
  test("two people play by invitation, with clocks and chat, and agree on a rematch", async () => {
    const { host, link } = await invite("Connect Four", {}, (page) =>
      page.getByLabel("Clock").selectOption({ label: "10 min + 5 s" }),
    );
    await checkPage(host);
    const guest = await app.open(link, { allow: /status of 400/ });
    await guest.getByLabel("Your name").fill(MARKUP);
    await button(guest, "Take a seat").click();
    await headline(guest).toBe("Ada to play");
    await eventually(() => guest.getByRole("timer").allTextContents()).toEqual([
      expect.stringMatching(/^9:\d\d$/),
      "10:00",
    ]);

    await tab(guest, "Chat");
    await guest.getByLabel("Message").fill("<b>good luck</b>");
    await guest.keyboard.press("Enter");
    await tab(host, "Chat 1");
    expect(await host.getByRole("log").textContent()).toBe(`${MARKUP} <b>good luck</b>`);
    await checkPage(host);

    // On a slow link a second line is typed before the first is answered. Half a line outlives a change of tab.
    let release: (value?: unknown) => void;
    const released = new Promise((resolve) => (release = resolve));
    await guest.route("**/chat", (route) => released.then(() => route.continue()));
    for (const line of ["gg\n", "well played\n", "half a li"]) await guest.keyboard.type(line);
    release();
    await eventually(() => host.locator(".chat bdi:last-child").allTextContents()).toEqual([
      "<b>good luck</b>",
      "gg",
      "well played",
    ]);
    for (const name of ["Log", "Chat"]) await tab(guest, name);
    expect(await guest.getByLabel("Message").inputValue()).toBe("half a li");
    await guest.getByLabel("Message").fill("x".repeat(5000));
    await guest.keyboard.press("Enter");
    expect(await guest.getByRole("alert").textContent()).toMatch(/^Not sent. Message: it may have \d+ characters/);
    expect(await guest.getByLabel("Message").inputValue()).toHaveLength(5000);

    for (const [turn, column] of [0, 1, 0, 1, 0, 1, 0].entries()) await drop(turn % 2 ? guest : host, column);
    await headline(host).toBe("You win");
    await headline(guest).toBe("Ada wins");
    await button(guest, "Rematch").click();
    await guest.getByText(/Waiting for .* to accept/).waitFor();
    expect(await guest.getByLabel("Send this link").inputValue()).toBe(guest.url());
    await button(guest, "Leave").click();
    await button(guest, "Take a seat").click();
    await button(host, "Go to rematch").waitFor();
    await host.getByRole("link", { name: "Knockon" }).click();
    await host.getByRole("link", { name: /Rematch offered/ }).click();
    await button(host, "Accept the rematch").click();
    await headline(guest).toBe("Your turn");
    await headline(host).toBe(`${MARKUP} to play`);
  });

  test("a link never joins by itself, and two tabs take one seat", async () => {
    const { link } = await invite("Maze", {}, (page) => button(page, "Add a seat").click());
    const guest = await app.open(link, { name: "Bo" });
    const twin = await guest.context().newPage();
    await twin.goto(link);
    for (const page of [guest, twin]) await button(page, "Take a seat").waitFor();
    expect(await takenSeats(link)).toEqual(["Ada"]);

    await Promise.all(
      [guest, twin].map((page) => page.evaluate(() => document.querySelector("form")?.requestSubmit())),
    );
    for (const page of [guest, twin]) await button(page, "Leave").waitFor();
    await guest.reload();
    await button(guest, "Leave").waitFor();
    expect(await takenSeats(link)).toEqual(["Ada", "Bo"]);
    await button(guest, "Leave").click();
    await button(twin, "Take a seat").waitFor();
    expect(await takenSeats(link)).toEqual(["Ada"]);
  });

  test("a new name is shown, a guest who is removed is told and may join again, and the host can cancel", async () => {
    const { host, link } = await invite("Maze", {}, (page) => button(page, "Add a seat").click());
    const guest = await app.open(link, { name: "Bo" });
    await button(guest, "Take a seat").click();
    await button(guest, "Leave").waitFor();
    await button(guest, "Settings").click();
    await guest.getByLabel("Your name").fill("Bob");
    await button(guest, "Close").click();
    await host.getByText("Bob").waitFor();
    await button(host, "Remove").click();
    await guest.getByText("The host removed you").waitFor();
    await button(guest, "Take a seat").click();
    await eventually(() => takenSeats(link)).toEqual(["Ada", "Bob"]);
    await button(host, "Cancel the match").click();
    await button(host, "Yes, cancel it").click();
    await guest.getByText("The host has cancelled the match.").waitFor();
    await host.getByText("The matches that you play wait for you here.").waitFor();
  });

  test("a seat that is handed to a bot plays on, and its person watches and keeps their past moves", async () => {
    const { host, guest } = await pair("Connect Four");
    await drop(host, 0);
    await drop(guest, 1);
    await button(guest, "Share or leave").click();
    await guest.getByLabel("Bot", { exact: true }).selectOption("random");
    await button(guest, "Hand over my seat").click();
    await host.getByText("Bo left the match. Random bot plays on").waitFor();
    await drop(host, 3);
    await eventually(() => logOf(guest)).toContainEqual(expect.stringMatching(/^Random bot drops/));
    expect(await button(guest, "Resign").count()).toBe(0);

    await button(host, "Share or leave").click();
    await host.getByRole("link", { name: "Replay the match so far" }).click();
    await host.getByRole("slider", { name: "Action" }).waitFor();
    expect((await logOf(host))[2]).toBe("Bo drops in column 2");
    await host.getByRole("link", { name: "Back to the match" }).click();
    await headline(host).toBe("Your turn");
    await guest.getByRole("link", { name: "Knockon" }).click();
    await button(guest, "Hide this match").click();
    await guest.reload();
    await guest.getByText("The matches that you play wait for you here.").waitFor();
  });

  test("a replay shows each seat the steps that it was shown in play", async () => {
    const { host, guest } = await pair("Lanes");
    const pages = [host, guest];
    const at = (page: Page, version: number) =>
      page.locator(`.match[data-version="${version}"]:not([data-state="behind"])`).waitFor();
    const seen = (page: Page) => page.locator(".inspector .json").allTextContents();
    const live: string[][][] = [[], []];
    for (const page of pages) await tab(page, "Inspect");
    for (let version = 0; version < 6; version++) {
      for (const [seat, page] of pages.entries()) {
        await at(page, version);
        await page.locator(".inspector .json").first().waitFor();
        live[seat].push(await seen(page));
      }
      const actor = (await host.locator('[data-state="your-turn"]').count()) ? host : guest;
      await actor.getByRole("radio", { name: "Actions" }).check();
      await actor.locator(".legal button").first().click();
      await actor.getByRole("radio", { name: "Step" }).check();
    }
    expect(live[0]).not.toEqual(live[1]);
    await button(guest, "Resign").click();
    await button(guest, "Yes, resign").click();
    await host.getByRole("main").getByRole("link", { name: "Replay" }).click();
    await host.getByLabel("View as").waitFor();
    await tab(host, "Inspect");
    for (const seat of [0, 1]) {
      await host.getByLabel("View as").selectOption(String(seat));
      for (let version = 5; version >= 0; version--) {
        await host.getByRole("slider", { name: "Action" }).fill(String(version));
        await eventually(() => seen(host)).toEqual(live[seat][version]);
      }
    }
  });

  test("the page carries on after the server is killed and started again", async () => {
    const { host, guest } = await pair("Connect Four", { allow: /WebSocket connection|ERR_CONNECTION/ });
    await drop(host, 0);
    await headline(guest).toBe("Your turn");
    await host.getByRole("link", { name: "Knockon" }).click();
    const row = host.getByRole("link", { name: /Ada, Bo/ });
    await row.waitFor();
    await guest.clock.install();
    await app.site().crash();
    await guest.getByText("Reconnecting").waitFor();
    await guest.locator(".c4-column").nth(1).click();
    await guest.clock.fastForward(31_000);
    await guest.getByText("may have counted").waitFor();
    await host.getByText("The server cannot be reached").waitFor();
    await app.site().restart();
    await guest.getByText("may have counted").waitFor({ state: "detached" });
    await row.click();
    await drop(guest, 1);
    await eventually(() => discs(host)).toBe(2);
    for (const [turn, column] of [0, 1, 0, 1, 0].entries()) await drop(turn % 2 ? guest : host, column);
    await headline(guest).toBe("Ada wins");
    expect(await logOf(guest)).toEqual(await logOf(host));
    expect(await discs(guest)).toBe(7);
  });

  test("steps hurry while the viewer's clock runs, and a paused screen says that it does", async () => {
    const { host, link } = await invite("Connect Four", {}, (page) =>
      page.getByLabel("Clock").selectOption({ label: "3 min + 2 s" }),
    );
    const guest = await app.open(link, { speed: 0.05 });
    await button(guest, "Take a seat").click();
    await headline(guest).toBe("Ada to play");
    await guest.evaluate(() => {
      const { animate } = Element.prototype;
      Element.prototype.animate = function (frames, duration) {
        window.fall = duration;
        return animate.call(this, frames, 0);
      };
    });
    await drop(host, 0);
    await headline(guest).toBe("Your turn");
    // At the visitor's own speed, the disc would take over 9 s to fall.
    expect(await guest.evaluate(() => window.fall)).toBeLessThan(3600);
    await button(guest, "Previous step").click();
    await headline(guest).toBe("Paused: your time is running");
  });

  test("a seat whose time is up loses, and the page says why", async () => {
    const lobby = createLobby(app.site().url);
    const { id } = unwrap(await lobby.create({ game: "connect-four", private: true, clock: { moveMs: 1000 } }));
    for (const name of ["Ada", "Bo"]) unwrap(await lobby.join(id, name));
    const page = await app.open(`/match/${id}`);
    await headline(page).toBe("Bo wins");
    await page.getByText("Ada ran out of time.").waitFor();
    expect(await logOf(page)).toContain("Ada ran out of time");
    await page.getByRole("main").getByRole("link", { name: "Replay" }).click();
    await page.getByLabel("View as").waitFor();
    expect(await logOf(page)).toContain("Ada ran out of time");
  });

  test("a link to no match says so", async () => {
    const page = await app.open("/match/nothing", { allow: /status of 404/ });
    expect(await page.getByRole("alert").textContent()).toMatch(/match/);
  });
});
