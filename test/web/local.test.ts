import { lanes } from "knockon/games";
import { describe, expect, test } from "vitest";
import { skipBrowser } from "../support/programs.ts";
import { checkPage, localUrl, PHONE, playToEnd, serveFiles, settle, useApp } from "./support/app.ts";
import {
  button,
  connectFourRecord,
  discs,
  drop,
  dropAnywhere,
  eventually,
  fromLobby,
  headline,
  logOf,
  recordUntil,
  tab,
} from "./support/match.ts";

const app = useApp(serveFiles);
const TWO = ["human", "human"];

describe.skipIf(skipBrowser)("with no server", () => {
  test("the lobby offers Connect Four against a bot in a Web Worker, to its end and on to a rematch", async () => {
    const page = await app.open("/");
    await fromLobby(page, "Connect Four", "Custom");
    await page.getByLabel("Seat 2", { exact: true }).selectOption("easy");
    // This bot stops after a few iterations, so the time is only a limit that a slow moment cannot reach.
    await page.getByLabel("Thinking time of seat 2").selectOption("10000");
    await page.getByLabel("Rows").fill("4");
    await page.getByLabel("Columns").fill("5");
    await button(page, "Start").click();
    await playToEnd(page, () => dropAnywhere(page));
    await headline(page).toMatch(/wins?|draw/);
    expect(await page.locator(".c4-column").count()).toBe(5);
    expect(page.workers()).toHaveLength(1);
    expect(await page.getByText("fallback").count()).toBe(0);
    await checkPage(page);

    await button(page, "Rematch").click();
    await headline(page).toBe("Your turn");
    expect(await logOf(page)).toEqual(["The match is set up", expect.stringMatching(/^Easy bot drops/)]);
    expect(await page.locator(".c4-column").count()).toBe(5);
  });

  test("two share a screen by keyboard, mouse and touch, and the match outlives a reload", async () => {
    const page = await app.open(localUrl({ game: "connect-four", seats: TWO }), { hasTouch: true, viewport: PHONE });
    await headline(page).toBe("Player 1 to play");
    await page.locator(".c4-column").nth(3).focus();
    await page.keyboard.press("ArrowLeft");
    expect(await page.getByRole("region", { name: "Preview" }).textContent()).toContain("Player 1 drops in column 3");
    await page.keyboard.press("Enter");
    await settle(page, 0);
    await page.keyboard.press("7");
    await settle(page, 1);
    await page.locator(".c4-column").nth(2).tap();
    await settle(page, 2);
    await page.reload();
    await headline(page).toBe("Player 2 to play");
    await page.getByRole("button", { name: "Column 3: red, red" }).waitFor();
    await page.getByRole("button", { name: "Column 7: blue" }).waitFor();

    await page.getByRole("link", { name: "Knockon" }).click();
    await page.getByRole("link", { name: /Player 1, Player 2/ }).click();
    await button(page, "Resign").click();
    await button(page, "Yes, resign").click();
    await headline(page).toBe("Player 1 wins");
  });

  test("a shared screen puts one hand away before it shows the other", async () => {
    const page = await app.open(localUrl({ game: "lanes", seats: TWO }));
    await button(page, "I am Player 1").click();
    await tab(page, "Inspect");
    await page.getByRole("radio", { name: "Actions" }).check();
    await page.locator(".legal").getByRole("button", { name: "Pass" }).click();
    async function viewer() {
      await tab(page, "Inspect");
      await page.getByRole("radio", { name: "View" }).check();
      return page.locator(".inspector h2").first().textContent();
    }
    expect(await viewer()).toBe("As seat 0 sees it");
    await button(page, "Hide and pass the screen").click();
    await eventually(viewer).toBe("As a spectator sees it");
    await button(page, "I am Player 2").click();
    await eventually(viewer).toBe("As seat 1 sees it");
  });

  test("only hard fetches a model, and only its own game's", async () => {
    const page = await app.open("/");
    async function modelsFetched() {
      const names = () => performance.getEntriesByType("resource").map(({ name }) => name);
      const lists = await Promise.all([
        page.evaluate(names),
        ...page.workers().map((worker) => worker.evaluate(names)),
      ]);
      return lists.flat().filter((name) => /model-.*\.json$/.test(name)).length;
    }
    await page.getByRole("listitem", { name: "Connect Four" }).waitFor();
    expect(await modelsFetched()).toBe(0);
    const warnings: string[] = [];
    page.on("console", (message) => message.type() === "warning" && warnings.push(message.text()));
    for (const [bot, models] of [
      ["medium", 0],
      ["hard", 1],
    ] as const) {
      await page.goto(localUrl({ game: "connect-four", seats: [bot, "human"], timeMs: 200 }));
      await settle(page, 0);
      expect(await modelsFetched()).toBe(models);
    }
    expect(warnings).toEqual([]);
  });

  test("a thinking bot leaves the page free", async () => {
    const page = await app.open(localUrl({ game: "connect-four", seats: ["mcts", "human"], timeMs: 60_000 }));
    await headline(page).toBe("MCTS bot is thinking");
    await eventually(() => page.workers().length).toBe(1);
    await page.evaluate(async () => {
      for (let frame = 0; frame < 45; frame++) await new Promise(requestAnimationFrame);
    });
    await tab(page, "Rules");
    await page.getByText("Four of your discs").waitFor();
    expect(await page.getByRole("img", { name: "Thinking" }).count()).toBe(1);
    await page.getByRole("link", { name: "Knockon" }).click();
    await eventually(() => page.workers().length).toBe(0);
  });

  test("a bot whose worker cannot load is marked as falling back, and play goes on", async () => {
    const page = await app.open("/replay", { allow: /bot-worker/ });
    await page.context().route(/bot-worker/, (route) => route.abort());
    await page.goto(localUrl({ game: "connect-four", seats: ["mcts", "human"] }));
    await page.getByText(/MCTS bot .*, so a fallback was played/).waitFor();
    await headline(page).toBe("Your turn");
  });

  test("a paused screen shows nothing of a later step, and opens input only once it has caught up", async () => {
    const page = await app.resume(connectFourRecord([0, 1, 0, 1, 0, 1]), TWO);
    await button(page, "Pause").click();
    await page.locator(".c4-column").first().click();
    await headline(page).toBe("Paused");
    expect([await discs(page), (await logOf(page)).length]).toEqual([6, 7]);
    expect(await page.locator('.c4-column[aria-disabled="false"]').count()).toBe(0);
    expect(await page.getByText(/Won|Rematch/).count()).toBe(0);
    await button(page, "Next step").click();
    await headline(page).toBe("Player 1 wins");
    expect(await discs(page)).toBe(7);
  });

  test("a slow animation can be skipped, and reduced motion has none", async () => {
    const page = await app.resume(connectFourRecord([]), TWO, { speed: 0.05 });
    const falling = () => page.evaluate(() => document.querySelector(".c4")!.getAnimations({ subtree: true }).length);
    await drop(page, 0);
    await eventually(falling).toBe(1);
    await button(page, "Skip to the end").click();
    await headline(page).toBe("Player 2 to play");
    expect(await falling()).toBe(0);

    await page.emulateMedia({ reducedMotion: "reduce" });
    await page.locator('html[data-motion="reduced"]').waitFor();
    await drop(page, 1);
    expect(await falling()).toBe(0);
  });

  test("the log highlights a step's piece, and looks back without losing its later lines", async () => {
    const page = await app.resume(connectFourRecord([2, 5, 2]), TWO);
    const line = button(page, "Player 2 drops in column 6");
    await line.hover();
    expect(await page.locator("[data-highlight]").getAttribute("data-piece")).toBe("30");
    await line.click();
    expect([await discs(page), (await logOf(page)).length]).toEqual([2, 4]);
    await button(page, "Play").click();
    await headline(page).toBe("Player 2 to play");
    expect(await discs(page)).toBe(3);
  });

  test("looking back ends at the newest step, so that the next move and its reply are shown", async () => {
    const page = await app.resume(connectFourRecord([2, 5]), ["human", "random"]);
    await button(page, "Random bot drops in column 6").click();
    await drop(page, 0);
    await settle(page, 3);
    await page.locator(".log .step").last().focus();
    for (const key of ["ArrowLeft", "ArrowRight"]) await page.keyboard.press(key);
    await drop(page, 6);
    expect((await settle(page, 5)).version).toBe(6);
  });

  test("the buttons of a finished match stay put while its steps are looked through", async () => {
    const page = await app.resume(connectFourRecord([0, 1, 0, 1, 0, 1, 0]), TWO, { viewport: PHONE });
    const places = () =>
      page.$$eval(".transport button, .match-actions > *", (all) =>
        all.map((one) => JSON.stringify(one.getBoundingClientRect())),
      );
    const before = await places();
    await button(page, "Previous step").click();
    await headline(page).toBe("Paused");
    expect(await places()).toEqual(before);
  });

  test("two tabs share one match, and full storage is reported until a move can be saved again", async () => {
    const page = await app.resume(connectFourRecord([]), TWO);
    const twin = await page.context().newPage();
    await twin.goto(page.url());
    await settle(twin);
    // A tab in the background draws about once a second.
    await page.bringToFront();
    for (const column of [0, 1, 2, 3, 4]) await drop(page, column);
    await twin.bringToFront();
    await settle(twin, 4);
    await drop(twin, 5);
    await page.bringToFront();
    await eventually(() => discs(page)).toBe(6);

    await page.evaluate(() => {
      for (let size = 2 ** 22, key = 0; size >= 1; key++) {
        try {
          localStorage[key] = "x".repeat(size);
        } catch {
          size /= 2;
        }
      }
    });
    await drop(page, 6);
    expect(await page.getByRole("alert").textContent()).toContain("storage is full");
    await page.evaluate(() => localStorage.removeItem("0"));
    await drop(page, 0);
    expect(await page.getByRole("alert").count()).toBe(0);
    await eventually(() => discs(twin)).toBe(8);
  });

  test("the log nests each step under its cause", async () => {
    const { record, steps } = recordUntil(
      lanes,
      (steps) => steps.some(({ depth }) => depth >= 2) && steps.every(({ cause }, i) => i === 0 || cause !== null),
    );
    const page = await app.replay(record);
    const depths = await page
      .locator(".entry")
      .last()
      .locator(".step")
      .evaluateAll((lines) =>
        lines.map((line) => {
          let depth = -1;
          for (let tree = line.closest(".tree"); tree; tree = tree.parentElement!.closest(".tree")) depth++;
          return depth;
        }),
      );
    expect(depths).toEqual(steps.map(({ depth }) => depth));
  });

  test("a wrong address says what is wrong", async () => {
    const page = await app.open("/nowhere");
    for (const [path, message] of [
      ["/local/chess", 'rules of "chess"'],
      ["/local/connect-four?seats=human,wizard", '"wizard" cannot take a seat'],
      ["/local/connect-four?seats=human", "2"],
      ["/local/connect-four?time=soon", 'not "soon"'],
      ["/local/connect-four?options={rows", "not JSON"],
      ['/local/connect-four?options={"rows":99}', "rows"],
      ["/local/connect-four/gone", "only in the browser that began it"],
      ["/nowhere", "Check the link"],
    ]) {
      await page.goto(path);
      expect(await page.getByRole("alert").textContent()).toContain(message);
    }
    await checkPage(page);
  });
});
