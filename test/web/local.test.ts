import { describe, expect, test } from "vitest";
import { skipBrowser } from "../support/programs.ts";
import { checkPage, localUrl, playToEnd, serveFiles, useApp } from "./support/app.ts";

const app = useApp(serveFiles);

describe.skipIf(skipBrowser)("with no server", () => {
  test("Connect Four is played to its end against a bot in a Web Worker", async () => {
    const page = await app.open(localUrl({ game: "connect-four", seats: ["human", "mcts"], timeMs: 30 }));
    await playToEnd(page, () => page.locator('.c4-column[aria-disabled="false"]').first().click());
    expect(await page.locator(".status-headline").innerText()).toMatch(/wins?|draw/);
    expect(page.workers()).toHaveLength(1);
    await checkPage(page);
  });
});
