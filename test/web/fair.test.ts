import { describe, expect, test } from "vitest";
import { skipBrowser } from "../support/programs.ts";
import { checkPage, localUrl, pressElsewhere, serveFiles, settle, useApp } from "./support/app.ts";
import { button, drop, fromLobby, headline, logOf } from "./support/match.ts";

const app = useApp(serveFiles);
const shared = (game: string) => app.open(localUrl({ game, seats: ["human", "human"], options: { fair: true } }));

describe.skipIf(skipBrowser)("a fair start", () => {
  test("is on in a match from the lobby, unless the form turns it off", async () => {
    const page = await app.open("/");
    await fromLobby(page, "Blocks", "Play a bot");
    await settle(page);
    expect(await page.locator(".blocks-prompt small").innerText()).toMatch(/^Fair start: shapes score \d+%$/);

    await page.goto("/");
    await fromLobby(page, "Blocks", "Custom");
    expect(await page.getByLabel("Fair start").isChecked()).toBe(true);
    await page.getByLabel("Fair start").uncheck();
    await button(page, "Start").click();
    await settle(page);
    expect(await page.locator(".blocks-prompt small").innerText()).toBe("25 turns left");
  });

  test("in Connect Four offers the second player the first disc", async () => {
    const page = await shared("connect-four");
    await page.getByText("the second player may take over the first disc.").waitFor();
    await drop(page, 3);
    await settle(page, 0);
    await checkPage(page);
    await pressElsewhere(page);
    await button(page, "Take over the first disc").click();
    await headline(page).toBe("Player 1 to play");
    expect((await logOf(page)).at(-1)).toBe("Player 2 takes over the disc in column 4");
    await button(page, "Column 4: blue").waitFor();
    await drop(page, 3);
    expect(await page.locator(".c4-swap").count()).toBe(0);
  });

  test("in Maze says that the first turn has no walk, and passes the turn after the push", async () => {
    const page = await shared("maze");
    await settle(page);
    await button(page, "Push row 2 right").hover();
    expect(await page.locator(".maze-prompt").innerText()).toContain("a push with no walk");
    await button(page, "Push row 2 right").click();
    await headline(page).toBe("Player 2 to play");
  });
});
