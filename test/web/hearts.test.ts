import { expect, test } from "vitest";
import { skipBrowser } from "../support/programs.ts";
import { serveApp, useApp } from "./support/app.ts";
import { fromLobby, headline } from "./support/match.ts";

const app = useApp(() => serveApp(["examples/hearts/game.ts"]));

test.skipIf(skipBrowser)("an author's board has the names that the app shows", async () => {
  const page = await app.open("/", { name: "Ada" });
  await fromLobby(page, "Hearts", "Play a bot");
  await headline(page).toBe("Your turn");
  const names = ["Ada", "Medium bot 2", "Medium bot 3", "Medium bot 4"];
  expect(await page.locator(".hearts-table b").allTextContents()).toEqual(names);
  expect(await page.locator(".seats bdi").allTextContents()).toEqual(names);
});
