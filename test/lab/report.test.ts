import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import { analysisReport, analyze, formatCsv, formatHtml, formatText, type Report } from "knockon/lab";
import { expect, onTestFinished, test } from "vitest";
import { launchBrowser } from "../support/browser.ts";
import { knockon, scratch } from "../support/cli.ts";
import { skipBrowser } from "../support/programs.ts";
import { fixture } from "./support.ts";

const reportOf = (rows: any[][]): Report => ({
  title: "T",
  subtitle: "S",
  headlines: [],
  warnings: [],
  tables: [{ title: "Cards", columns: [{ title: "Card" }, { title: "Lead", format: "number" }], rows }],
});

test("CSV keeps numbers as numbers, and no text as a formula", () => {
  const names = ["=1+1", "+a", "-a", "@may", " =a", "\t=a", 'say "hi", twice', "a;=b", "two\nlines"];
  const lines = formatCsv(
    reportOf([["x", { value: -2, low: -3, high: 1 }], ["y", null], ...names.map((name) => [name, 1])]),
  ).split("\r\n");
  expect(lines.slice(0, 3)).toEqual([
    "\uFEFFtable,row,measure,value,low,high",
    "Cards,x,Lead,-2,-3,1",
    "Cards,y,Lead,,,",
  ]);
  expect(lines.slice(3, -1).map((line) => line.slice("Cards,".length, -",Lead,1,,".length))).toEqual([
    "'=1+1",
    "'+a",
    "'-a",
    "'@may",
    "' =a",
    "\\u0009=a",
    '"say ""hi"", twice"',
    `"a;'=b"`,
    "two\\u000alines",
  ]);
});

test("text lines up its columns, and cannot move the cursor", () => {
  expect(
    formatText(
      reportOf([
        ["a\x1b[2J", { value: 12, low: 9, high: 15 }],
        ["b", 3],
      ]),
    ),
  ).toBe("T\nS\n\nCards\n  Card             Lead\n  a\\u001b[2J  12 (9–15)\n  b            3\n");
});

test.skipIf(skipBrowser)(
  "the HTML report stands alone, keeps text as text, and is readable in light and dark",
  async () => {
    const analysis = await analyze({
      game: fixture("picks.ts"),
      games: 40,
      iterations: 4,
      workers: 1,
      eachSeat: { decks: ["gold", "tin"] },
    });
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const page = await (await browser.newContext({ viewport: { width: 375, height: 700 } })).newPage();
    const requests: string[] = [];
    page.on("request", (request) => requests.push(request.url()));
    await page.setContent(formatHtml(analysisReport(analysis)));
    expect(await page.getByRole("rowheader", { name: "<b>ace</b>" }).count()).toBe(2);
    expect(await page.locator("b, script").count()).toBe(0);
    expect(await page.locator("svg rect").count()).toBeGreaterThan(4);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(375);
    for (const colorScheme of ["light", "dark"] as const) {
      await page.emulateMedia({ colorScheme });
      expect((await new AxeBuilder({ page }).analyze()).violations.map(({ id }) => id)).toEqual([]);
    }
    expect(requests).toEqual([]);
  },
);

test("knockon check exits with 0 for a clean game, and with 1 and a record for a fault", async () => {
  const rules = readFileSync(fixture("tic-tac-toe.ts"), "utf8");
  const cwd = scratch({
    "clean.ts": rules,
    "broken.ts": rules.replace("cells[cell] = ctx.seat", "cells[cell] = cell === 4 ? null.x : ctx.seat"),
  });
  expect(await knockon(["check", "clean.ts"], { cwd })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("No findings."),
  });
  const { code, stdout } = await knockon(["check", "broken.ts", "--records", "found"], { cwd });
  expect(code).toBe(1);
  expect(stdout).toMatch(/rule-error:action "mark"\n {2}broken\.ts:\d+: .*\n.*after:\n {4}seat 0: mark 4\n/);
  expect(readdirSync(join(cwd, "found"))).toEqual(["1-rule-error.json"]);
  const again = (file: string) => knockon(["check", file, "--record", "found/1-rule-error.json", "--json"], { cwd });
  expect(JSON.parse((await again("broken.ts")).stdout)).toMatchObject({
    matches: 1,
    findings: [{ kind: "rule-error" }],
  });
  expect((await again("clean.ts")).code).toBe(0);
});
