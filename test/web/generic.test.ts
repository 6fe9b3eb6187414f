import { unwrap } from "knockon";
import { createLobby } from "knockon/client";
import { describe, expect, test } from "vitest";
import { skipBrowser } from "../support/programs.ts";
import { checkPage, DESKTOP, PHONE, playToEnd, serveApp, useApp } from "./support/app.ts";
import { button, eventually, fromLobby, headline, logOf } from "./support/match.ts";

const app = useApp(() => serveApp(["test/web/fixtures/noughts.ts", "examples/sealed-bids/game.ts"]));

describe.skipIf(skipBrowser)("a game with no board of its own", () => {
  test("is played to its end at once, with simultaneous turns and three seats", async () => {
    const page = await app.open("/");
    await page.getByRole("radio", { name: "Easy" }).check();
    await fromLobby(page, "Sealed Bids", "Custom");
    await button(page, "Add a seat").click();
    await button(page, "Start").click();
    await headline(page).toBe("Your turn");
    await button(page, "More").click();
    expect(await page.getByRole("spinbutton").inputValue()).toBe("1");
    await checkPage(page);
    await playToEnd(page, () => button(page, /^Bid( 0)?$/).click());
    expect((await logOf(page)).join()).toContain("The bids are opened: Guest 1, ");
  });

  test("shows the whole of a result with three winners", async () => {
    const page = await app.open("/");
    const lobby = createLobby(app.site().url);
    const { id } = unwrap(await lobby.create({ game: "sealed-bids", seats: 3 }));
    const seats = [];
    for (const name of ["Wilhelmina", "Bartholomew", "Maximiliana"]) seats.push(unwrap(await lobby.join(id, name)));
    for (let version = 0; version < 30; version++) {
      await page.request.post(`/api/matches/${id}/actions`, {
        headers: { authorization: `Bearer ${seats[version % 3].token}` },
        data: { version, action: { type: "bid", input: 0 } },
        failOnStatusCode: true,
      });
    }
    await page.goto(`/match/${id}`);
    await headline(page).toBe("Wilhelmina, Bartholomew and Maximiliana win");
    for (const size of [DESKTOP, PHONE]) {
      await page.setViewportSize(size);
      expect(await page.locator(".status-headline").evaluate((line) => line.scrollWidth - line.clientWidth)).toBe(0);
    }
  });

  test("asks for its required options, marks what changed, undoes, and shows a refusal", async () => {
    const host = await app.open("/", { name: "Ada" });
    await fromLobby(host, "Noughts", "Play a bot");
    await host.getByLabel("Seat 2", { exact: true }).selectOption("@other");
    await host.getByLabel("Mark").fill("#");
    await host.getByLabel("Centre").check();
    await button(host, "Create and invite").click();
    const guest = await app.open(await host.getByLabel("Invite someone").inputValue());
    await button(guest, "Take a seat").click();

    const grid = () => host.locator(".kt-cells").textContent();
    await button(host, "c1: empty").click();
    expect(await host.getByRole("alert").textContent()).toContain("A rule of the game failed");
    await button(host, "a3: empty").click();
    await eventually(() => logOf(host)).toEqual(["The match is set up", "Ada: Mark a3", "Tally"]);
    expect(await grid()).toBe("X#");
    expect(await host.locator('[data-changed="true"]').allTextContents()).toEqual(["X"]);
    expect(await host.getByRole("alert").count()).toBe(0);
    await button(host, "Undo").click();
    await eventually(() => logOf(guest)).toContain("Ada took an action back");
    await eventually(grid).toBe("#");
  });
});
