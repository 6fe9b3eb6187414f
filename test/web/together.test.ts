import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { skipBrowser } from "../support/programs.ts";
import { checkPage, localUrl, serveApp, useApp } from "./support/app.ts";
import { button, eventually, fromLobby, headline, logOf } from "./support/match.ts";

const GAME = "test/web/fixtures/bucket-line.ts";
const onBoard = (page: Page, name: string) => page.locator(".match-stage").getByRole("button", { name, exact: true });

describe.skipIf(skipBrowser)("a cooperative game, online and without its rules in the page", () => {
  const app = useApp(() => serveApp([GAME]));

  test("uses the game's own timeout, offers actions out of turn, shows a deadline, and is lost with a score", async () => {
    const host = await app.open("/", { name: "Ada" });
    await fromLobby(host, "Bucket Line", "Invite");
    await host.getByLabel("Clock").selectOption({ label: "30 min" });
    await button(host, "Create and invite").click();
    const link = await host.getByLabel("Invite someone").inputValue();
    expect((await (await fetch(link.replace("/match/", "/api/matches/"))).json()).clock.onTimeout).toBe("game");
    const guest = await app.open(link, { name: "Bo" });
    await button(guest, "Take a seat").click();
    await headline(guest).toBe("Ada to play");
    await guest.getByText("You may act out of turn").waitFor();
    await onBoard(host, "Throw").click();
    await headline(guest).toBe("Your choice");
    expect(await guest.getByRole("timer", { name: "Time left to answer" }).textContent()).toMatch(/^[01]:\d\d$/);
    await checkPage(guest);
    await onBoard(guest, "Drop").click();
    await headline(host).toBe("You lost, with a score of 3");
    await host.getByRole("link", { name: "Knockon" }).click();
    await host.getByRole("link", { name: /Bucket Line.*Lost/ }).waitFor();
  });
});

describe.skipIf(skipBrowser)("a cooperative game on one device", () => {
  const app = useApp(() => serveApp([GAME, "--watch"]));

  test("lets a person act out of turn, and logs a deadline that passes", async () => {
    const page = await app.open("/replay");
    await page.clock.install();
    await page.goto(localUrl({ game: "bucket-line", seats: ["human", "human"] }));
    await button(page, "Change player").click();
    await button(page, /Player 2/).click();
    await page.getByText("Player 2 may act out of turn").waitFor();
    await onBoard(page, "Cheer").click();
    await onBoard(page, "Throw").click();
    await headline(page).toBe("Player 2 to choose");
    await page.clock.fastForward(61_000);
    await eventually(() => logOf(page)).toEqual([
      expect.anything(),
      expect.stringMatching(/^Player 2.*cheer/i),
      expect.stringMatching(/^Player 1.*throw/i),
      expect.stringMatching(/^Player 2.*drop.*the deadline passed/i),
    ]);

    await button(page, "Rematch").click();
    await onBoard(page, "Throw").click();
    await onBoard(page, "Catch").click();
    await headline(page).toBe("You won, with a score of 4");
  });
});
