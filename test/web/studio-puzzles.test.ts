import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { createRandom } from "knockon";
import { checkRules } from "knockon/patterns";
import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { skipBrowser } from "../support/programs.ts";
import { checkPage, chooseFile, PHONE, serveFiles, useApp } from "./support/app.ts";
import { begin, button, canvas, cell, eventually, exported, labelOf, textOf, within } from "./support/studio.ts";

const app = useApp(serveFiles);

const open = (path = "/studio", options = {}) => app.open(path, { reducedMotion: "reduce", ...options });
const field = (page: Page, label: string) => page.getByLabel(label, { exact: true });
const inputOf = (page: Page, label: string) => eventually(() => field(page, label).inputValue());
const tilesOn = (page: Page) => page.locator(".studio-bench .studio-grid > button > *").count();

async function type(page: Page, label: string, text: string) {
  await field(page, label).selectText();
  await page.keyboard.type(text);
  await field(page, label).blur();
}

async function swapByHint(page: Page) {
  await button(page, "Hint").click();
  await page.locator('.studio-bench [data-marks~="target"]').first().click();
  await textOf(page, ".studio-waves").toMatch(/fired.*tiles fell/s);
  await textOf(page, ".studio-bench header").toMatch(/1 move · score [1-9]/);
  expect(await tilesOn(page)).toBe(64);
}

describe.skipIf(skipBrowser)("puzzles in the studio", () => {
  test("a match-3 is made from Blank, played by swapping, and opened from its link by someone else", async () => {
    const page = await open();
    await begin(page, "Blank");
    await type(page, "Name of the draft", "Gems 石");
    await button(page, "Add tile").click();
    await button(page, "Add tile").click();
    await field(page, "Run").check();
    await button(page, "Tiles that count as one").click();
    await within(page, "Alike tiles 1", "Fire").click();
    await within(page, "Alike tiles 1", "Tile 2").click();
    await page.getByLabel("After each wave, tiles").selectOption("down");
    await field(page, "Swap").check();
    await swapByHint(page);
    await checkPage(page);

    const { ruleSet } = await exported(page);
    expect(ruleSet).toMatchObject({
      fall: "down",
      refill: true,
      rules: [{ run: 3, crossing: true, alike: [["Fire", "Tile 2"]] }],
    });
    await button(page, "Link").click();
    const link = await field(page, "Link to these rules").inputValue();
    const friend = await open(link);
    await inputOf(friend, "Name of the draft").toBe("Gems 石");
    expect((await exported(friend)).ruleSet).toEqual(ruleSet);
    await swapByHint(friend);

    const bomb = gzipSync(" ".repeat(5_000_000)).toString("base64url");
    for (const [address, cause] of [
      [link.slice(0, -10), "is damaged"],
      [`${link}${"A".repeat(30_000)}`, "is too long"],
      [`${link.slice(0, -40)}${link.at(-40) === "A" ? "B" : "A"}${link.slice(-39)}`, "is damaged"],
      [`/studio#rules=${bomb}`, "limit of 1 MB"],
    ]) {
      await friend.goto(address);
      await textOf(friend, "[role=alert]").toContain(cause);
    }
    await friend.reload();
    expect((await exported(friend)).ruleSet).toEqual(ruleSet);
  });

  test("the starters have no problems, and a solitaire is drawn and played on a phone", async () => {
    const page = await open("/studio", { viewport: PHONE, hasTouch: true });
    await begin(page, "Match three");
    await swapByHint(page);
    expect(checkRules((await exported(page)).ruleSet)).toEqual([]);
    await begin(page, "Peg solitaire");
    await cell(page, 3, 1).tap();
    await cell(page, 3, 3).tap();
    await labelOf(cell(page, 3, 2)).toBe("3, 2: empty");
    await button(page, "Restart").tap();
    await labelOf(cell(page, 3, 2)).toBe("3, 2: Peg");
    expect(checkRules((await exported(page)).ruleSet)).toEqual([]);

    await begin(page, "Blank");
    for (const x of [1, 2]) await canvas(page, x, 1).tap();
    await button(page, "Empty").tap();
    await canvas(page, 3, 1).tap();
    await field(page, "Becomes").check();
    await within(page, "What it becomes", /^3, 1:/).tap();
    await field(page, "A player's move").check();
    await field(page, "Arrange").check();
    await within(page, "Tile to place", "Fire").tap();
    for (const x of [0, 1]) await cell(page, x, 0).tap();
    await button(page, "Set as opening").tap();
    await field(page, "Move").check();
    await cell(page, 0, 0).tap();
    await cell(page, 2, 0).tap();
    await textOf(page, ".studio-prompt").toContain("No move is left, with 1 Fire on the grid.");
    await button(page, "Play Blocks with these rules").tap();
    await textOf(page, "[role=alert]").toContain("Every rule is a player's move");
    await button(page, "Dismiss").tap();
    const { rules, opening } = (await exported(page)).ruleSet;
    expect([rules, opening[0]]).toMatchObject([[{ shape: ["FF_"], becomes: ["__F"], manual: true }], "FF......"]);
  });

  test("tiles named for colours are dropped into a tall well, which outlasts edits to the list of tiles", async () => {
    const page = await open();
    const rules = [{ id: "POP", group: 2, of: ["Green", "Blue"] }];
    const puzzle = { format: 1, tiles: ["Green", "Blue", "Stone"], fall: "down", rules };
    await field(page, "Name of the draft").fill("Still being typed");
    await chooseFile(page, JSON.stringify(puzzle), "well.json");
    await inputOf(page, "Name of the draft").toBe("well");
    await inputOf(page, "Rule name").toBe("POP");
    await type(page, "Size of the test grid", "4");
    await type(page, "Rows of the test grid", "12");
    await type(page, "Size of the test grid", "6");
    await field(page, "Drop").check();
    await cell(page, 5, 0).click();
    await labelOf(cell(page, 5, 11)).toBe("5, 11: Blue");

    await button(page, "Text").click();
    await field(page, "The rule file's text").fill(JSON.stringify({ ...puzzle, tiles: ["Sand", ...puzzle.tiles] }));
    await button(page, "Apply").click();
    await labelOf(cell(page, 5, 11)).toBe("5, 11: Blue");
    await type(page, "Name of tile 4", "RedBomb");
    expect((await exported(page)).ruleSet.looks).toMatchObject({
      Green: { color: "#43a876" },
      Blue: { color: "#4a8fe0" },
      RedBomb: { color: "#d9453d" },
    });

    await button(page, "Remove Green").click();
    await button(page, "Play Blocks with these rules").click();
    await textOf(page, "[role=alert]").toContain('yet. Rule "POP": there is no tile "Green"');
    await within(page, "Of", "Green").click();
    await page.getByText("No problems").waitFor();
    await cell(page, 5, 0).click();
    await textOf(page, ".studio-waves").toContain("POP fired");
  });

  test("the draft of release 1.0 opens, stays beside new drafts, and is exported and imported unfinished", async () => {
    const stored = readFileSync(new URL("fixtures/studio-draft-1.0.txt", import.meta.url), "utf8");
    const page = await open();
    await page.evaluate((text) => localStorage.setItem("knockon:studio", text), stored);
    await page.reload();
    await labelOf(cell(page, 3, 1)).toBe("3, 1: Grass");
    const { path, ruleSet } = await exported(page);
    expect(ruleSet).toEqual({ ...JSON.parse(stored).ruleSet, unfinished: true });

    await begin(page, "Blank");
    await chooseFile(page, readFileSync(path), "rules.json");
    await inputOf(page, "Name of the draft").toBe("Village");
    expect((await exported(page)).ruleSet).toEqual(ruleSet);
    await type(page, "Name of the draft", "Town");
    await button(page, "Drafts").click();
    await button(page, "Delete Village").click();
    await button(page, "Restore Village").click();
    await button(page, "Delete Untitled").click();
    await button(page, /^Village 5 rules/).click();
    await page.reload();
    await labelOf(cell(page, 3, 1)).toBe("3, 1: Grass");
    await button(page, "Drafts").click();
    expect(await page.locator(".studio-drafts b").allInnerTexts()).toEqual(["Village", "Town"]);
  });

  test("what is typed on the way to a value leaves no trace, and nothing is lost unasked", async () => {
    const page = await open();
    await cell(page, 0, 0).waitFor();
    const tiles = await tilesOn(page);
    await type(page, "Size of the test grid", "20");
    await labelOf(cell(page, 19, 19)).toBe("19, 19: empty");
    expect(await tilesOn(page)).toBe(tiles);
    await button(page, "Undo").click();
    await cell(page, 2, 2).dblclick();
    await textOf(page, ".studio-waves").toContain("INNOVATION_T5 fired");
    await textOf(page, ".studio-bench header").toContain("1 move");

    await begin(page, "Blank");
    for (const [label, text, old, reason] of [
      ["Name of tile 1", "Water", "Fire", 'already named "Water"'],
      ["Supply of Fire", "5000", "1", "from 0 to 1,000"],
    ]) {
      await type(page, label, text);
      await inputOf(page, label).toBe(old);
      await textOf(page, "[role=alert]").toContain(reason);
    }
    for (const name of ["Fire", "Water", "Leaf"]) await type(page, `Supply of ${name}`, "0");
    await textOf(page, "[role=alert]").toContain("Leaf is the only tile with a supply");
    await type(page, "Supply of Water", "2");

    for (const score of ["50", "70"]) await type(page, "Score", score);
    await button(page, "Undo").click();
    await inputOf(page, "Score").toBe("50");

    await within(page, "Tile to draw", "Leaf").click();
    await canvas(page, 3, 3).click();
    await field(page, "Run").check();
    await field(page, "Shape").check();
    await button(page, "Remove Leaf").click();
    await type(page, "Name of tile 2", "Leafy");
    await textOf(page, ".studio-problems").toContain('no tile "Leaf"');
    expect((await exported(page)).ruleSet).toMatchObject({ supply: { Leafy: 2 }, rules: [{ legend: { L: "Leaf" } }] });

    await button(page, "Text").click();
    await field(page, "The rule file's text").fill("{ half");
    await page.mouse.click(2, 400);
    await textOf(page, "[role=alert]").toContain("kept, but not applied");
    await button(page, "Text").click();
    await inputOf(page, "The rule file's text").toBe("{ half");
  });

  test("an idle tab follows the one that is typed in, and writes nothing", async () => {
    const page = await open();
    const idle = await page.context().newPage();
    await idle.goto("/studio");
    await field(idle, "Rule name").waitFor();
    await idle.evaluate(() => {
      Storage.prototype.setItem = (key) => console.error(`The idle tab wrote ${key}.`);
    });
    const text = "Every letter stays";
    await type(page, "Description for players", text);
    await inputOf(idle, "Description for players").toBe(text);
    await inputOf(page, "Description for players").toBe(text);
  });

  test("edits are taken while the check has not answered, and rules too large for a link say so", async () => {
    const page = await open();
    const random = createRandom("descriptions");
    const noise = () => Array.from({ length: 450 }, () => random.int(36).toString(36)).join("");
    const rules = Array.from({ length: 100 }, (_, i) => ({ id: `R${i}`, run: 3, description: noise() }));
    await page.getByText("No problems").waitFor();
    // The worker is held until the edit has shown.
    await page.evaluate(() => {
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function (message) {
        Worker.prototype.postMessage = postMessage;
        addEventListener("release", () => this.postMessage(message));
      };
    });
    await chooseFile(page, JSON.stringify({ format: 1, tiles: ["A"], rules }), "many.json");
    await inputOf(page, "Rule name").toBe("R0");
    await field(page, "Rule name").fill("FIRST");
    await page.locator(".studio-rule", { hasText: "FIRST" }).waitFor();
    await page.getByText("Checking…").waitFor();
    await page.evaluate(() => dispatchEvent(new Event("release")));
    await page.getByText("99 problems").waitFor();
    await button(page, "Link").click();
    await textOf(page, "dialog [role=alert]").toContain("would be too long");
  });
});
