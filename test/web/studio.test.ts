import { readFileSync } from "node:fs";
import { parseRules } from "knockon/patterns";
import { describe, expect, test } from "vitest";
import { knockon } from "../support/cli.ts";
import { skipBrowser } from "../support/programs.ts";
import { checkPage, chooseFile, PHONE, serveFiles, settle, useApp } from "./support/app.ts";
import { begin, button, canvas, cell, eventually, exported, labelOf, textOf, within } from "./support/studio.ts";

const app = useApp(serveFiles);

const open = (options = {}) => app.open("/studio", { reducedMotion: "reduce", ...options });

describe.skipIf(skipBrowser)("the studio", () => {
  test("a drawn rule fires on the test grid and in Blocks, and its file passes the check", async () => {
    const page = await open();
    await begin(page, "Blank");
    await textOf(page, ".studio-problems").toContain("no cells");
    await page.getByLabel("Rule name").fill("STEAM");
    await canvas(page, 2, 3).hover();
    await page.mouse.down();
    await canvas(page, 3, 3).hover();
    await page.mouse.up();
    await within(page, "Product", "Leaf").click();
    await page.getByLabel("Priority").fill("7");
    await page.getByLabel("Supply of Water").fill("0");
    await page.getByText("No problems").waitFor();
    expect(await page.getByRole("list", { name: "Orientations" }).getByRole("listitem").count()).toBe(2);

    await within(page, "Tile to place", "Fire").click();
    await cell(page, 1, 1).click();
    await cell(page, 1, 2).click();
    await textOf(page, ".studio-waves").toContain("STEAM fired at (1, 1)");
    await labelOf(cell(page, 1, 1)).toBe("1, 1: Leaf");
    await page.getByRole("tab", { name: "Examples" }).click();
    await button(page, "Save this chain as an example").click();

    const { path, ruleSet } = await exported(page);
    expect(ruleSet.rules).toMatchObject([
      { id: "STEAM", priority: 7, shape: ["FF"], symmetry: "rotate", produce: "Leaf" },
    ]);
    expect(await knockon(["patterns", "check", path])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("1 rule and 1 example"),
    });

    await button(page, "Play Blocks with these rules").click();
    await settle(page);
    // Only Fire is on offer, and the board marks the cells where it completes a rule.
    await page.locator(".blocks-cell[data-promising]").first().click();
    await page.locator(".log .step", { hasText: /steam/i }).first().waitFor();
  });

  test("waves are stepped through, with their losers, the counters and why not", async () => {
    const page = await open({ reducedMotion: "no-preference" });
    await cell(page, 2, 2).click();
    await page.getByText("Wave 3 of 3").waitFor();
    await labelOf(cell(page, 4, 3)).toBe("4, 3: Success");
    await button(page, "Previous wave").click();
    await labelOf(cell(page, 4, 3)).toBe("4, 3: Funding");
    await button(page, "LEARNING_T4 lost to INNOVATION_T5").first().click();
    expect(await page.locator('.studio-bench [data-marks~="outlined"]').count()).toBe(4);

    await page.getByLabel("Why not?").check();
    await button(page, /^LEARNING_T4 shape/).click();
    await textOf(page, ".studio-prompt").toContain("INNOVATION_T5 at (2, 2) takes its cells first");
    await button(page, /^ENTREPRENEURSHIP shape/).click();
    await cell(page, 4, 4).click();
    await textOf(page, ".studio-prompt").toContain("(4, 3) is Work and must be Funding");
    await page.getByRole("tab", { name: "Counters" }).click();
    expect(
      await page
        .getByRole("row", { name: /LEARNING_T4/ })
        .getByRole("cell")
        .allInnerTexts(),
    ).toEqual(["4", "4", "0", "4", expect.any(String)]);
    await checkPage(page);
  });

  test("an edit reruns the chain and the examples, is undone, reaches another tab and survives a reload", async () => {
    const page = await open();
    await cell(page, 2, 2).click();
    await page.getByLabel("Priority").fill("1");
    await textOf(page, ".studio-waves").toContain("LEARNING_T4 fired");
    await textOf(page, ".studio-problems").toContain("always loses");
    await button(page, "Undo").click();
    await textOf(page, ".studio-waves").toContain("INNOVATION_T5 fired");
    await page.keyboard.press("Control+Shift+Z");
    await page.getByLabel("Name of tile 1").fill("<b>Graft</b>");
    const other = await page.context().newPage();
    await other.goto("/studio");
    await other.getByLabel("Rule name").fill("PLUS");
    await button(page, /^PLUS shape/).waitFor();
    await other.close();
    await page.reload();
    await labelOf(canvas(page, 3, 2)).toBe("3, 2: <b>Graft</b>");
    await page.getByRole("tab", { name: /Examples/ }).click();
    await eventually(() => page.locator(".studio-examples .badge").allInnerTexts()).toEqual([
      "Fails",
      ...Array(5).fill("Passes"),
    ]);
    await checkPage(page);
  });

  test("a broken file is named and keeps the draft, and one from Windows is read", async () => {
    const page = await open();
    await begin(page, "Village");
    const { ruleSet } = await exported(page);
    const file = '{ "format": 1, "tiles": ["Ore"], // mine\r\n"rules": [{ "id": "SMELT", "run": 3, "of": "Oar", }] }';
    await chooseFile(page, file, "mine.json");
    await textOf(page, "[role=alert]").toMatch(
      /mine.json: line 2: rule "SMELT": there is no tile "Oar". Did you mean "Ore"/,
    );
    expect((await exported(page)).ruleSet).toEqual(ruleSet);
    await chooseFile(page, Buffer.from(`\ufeff${file.replace("Oar", "Ore")}`, "utf16le"));
    await button(page, /^SMELT run/).waitFor();
    await button(page, "Undo").click();
    await button(page, /^CASTLE group/).waitFor();
    await page.getByText("No problems").waitFor();
  });

  test("every kind of rule and of cell can be made, by touch and by keyboard", async () => {
    const page = await open({ viewport: PHONE, hasTouch: true });
    await begin(page, "Blank");
    await canvas(page, 1, 1).tap();
    for (const [blend, tile, x] of [
      ["Or", "Water", 1],
      ["Not", "Leaf", 2],
    ] as const) {
      await page.getByLabel(blend, { exact: true }).check();
      await within(page, "Tile to draw", tile).tap();
      await canvas(page, x, 1).tap();
    }
    for (const [tool, x] of [
      ["Empty", 3],
      ["Same", 4],
      ["Keep", 1],
      ["Anchor", 3],
    ] as const) {
      await button(page, tool).tap();
      await canvas(page, x, 1).tap();
    }
    await button(page, "Same").tap();
    await canvas(page, 4, 1).press("ArrowDown");
    await page.keyboard.press("Enter");

    for (const kind of ["Run", "Group", "Near"]) {
      await button(page, "Add rule").tap();
      await page.getByLabel(kind, { exact: true }).check();
      await page.getByLabel(/^Least/).fill("4");
      await within(page, "Of", "Leaf").tap();
    }
    await page.getByLabel("Square").check();
    const { path, ruleSet } = await exported(page);
    expect(parseRules(readFileSync(path)).ok).toBe(true);
    expect(ruleSet.rules).toMatchObject([
      {
        shape: ["FL_=", "...="],
        legend: { F: ["Fire", "Water"], L: { not: "Leaf" }, "=": { same: true } },
        anchor: [2, 0],
        keep: ["F"],
      },
      { run: 4, of: "Leaf" },
      { group: 4, of: "Leaf" },
      { near: 4, of: ["Fire", "Leaf"], around: "Water", metric: "chebyshev" },
    ]);
    await checkPage(page);
  });

  test("on a tablet, a removed tile is reported, and a damaged draft gives way to the rules of Blocks", async () => {
    const page = await open();
    await page.setViewportSize({ width: 780, height: 1000 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(780);
    await button(page, "Remove Study").click();
    await textOf(page, ".studio-problems").toContain('no tile "Study"');
    await button(page, "Play Blocks with these rules").click();
    await textOf(page, "[role=alert]").toContain('no tile "Study"');
    await page.evaluate(() =>
      localStorage.setItem("knockon:studio", '{"ruleSet":{"format":1,"tiles":["A"],"rules":[7]}}'),
    );
    await page.reload();
    await button(page, /^INNOVATION_T5 shape/).waitFor();
  });
});
