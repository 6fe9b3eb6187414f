import { makeRules } from "knockon/patterns";
import { expect, test } from "vitest";
import { knockon, scratch } from "../support/cli.ts";
import { PLUS, setOf, shape, TEE } from "./support/scenes.ts";

const GOOD = makeRules(setOf(PLUS, TEE));
const patterns = (args: string, files = {}) =>
  knockon(["patterns", ...args.split(" ")], { cwd: scratch({ "good.json": GOOD, ...files }) });

test("check passes a good file, however it was saved", async () => {
  const saved = Buffer.from(`\ufeff// mine\n${GOOD}`.replaceAll("\n", "\r\n"), "utf16le");
  expect(await patterns("check a.json", { "a.json": saved })).toEqual({
    code: 0,
    stdout: "a.json: no problems in 2 rules and 0 examples.\n",
    stderr: "",
  });
});

test("check lists each mistake by line, and keeps a terminal safe", async () => {
  const { code, stdout } = await patterns("check a.json", {
    "a.json": makeRules(setOf(shape("A\u009b2J", "WX", { produce: "Insigt" }))),
  });
  expect(code).toBe(1);
  expect(stdout).toMatch(
    /^a.json:7: error: .*\na.json:9: error: rule "A\\u009b2J": .*Did you mean "Insight"\? \[unknown-tile\]\n2 errors, 0 warnings.\n$/,
  );
});

test("a warning fails the check, unless allowed", async () => {
  const files = { "a.json": makeRules(setOf(shape("A", "WS"), shape("B", "WS"))) };
  expect((await patterns("check a.json", files)).code).toBe(1);
  const { code, stdout } = await patterns("check a.json --allow-warnings --json", files);
  expect([code, JSON.parse(stdout)]).toMatchObject([0, { ok: true, problems: [{ code: "always-loses", rule: "B" }] }]);
});

test("a mistake in a rule file that a game imports is reported at its line in that file", async () => {
  const cwd = scratch({
    "other.json": "{}",
    "rules.json": makeRules(setOf(shape("A", "WS", { produce: "Insigt" }))),
    "game.ts": `import { unwrap } from "knockon"; import { compileRules } from "knockon/patterns";
      import other from "./other.json"; import file from "./rules.json"; export default [other, unwrap(compileRules(file))];`,
  });
  const { stderr } = await knockon(["perft", "game.ts", "--depth", "1"], { cwd });
  expect(stderr).toMatch(/^knockon: rules.json:9: rule "A": there is no tile "Insigt"/);
});

test("run draws each wave", async () => {
  const { stdout } = await patterns("run good.json grid.txt --place 1,0=Work --why 1,0=TEE", {
    "grid.txt": "...\r\nWSW\r\n.W.\r\n",
  });
  expect(stdout).toContain("Start\n   . [W] .\n   W  S  W\n   .  W  .\n  TEE matches, but PLUS");
  expect(stdout).toContain(
    "Wave 1\n  PLUS at 1,1 fires\n  TEE at 1,1 loses to PLUS at 1,1 (3 times)\n   . [.] .\n  [.][I][.]\n   . [.] .\n\nSettled after 1 wave",
  );
});

test("run takes an example, or a grid as JSON", async () => {
  const example = JSON.parse(
    (await knockon(["patterns", "run", "blocks", "--example", "three in a chain", "--json"])).stdout,
  );
  expect([example.waves.length, example.stopped]).toEqual([3, "settled"]);
  const { stdout } = await patterns("run good.json grid.json --json", {
    "grid.json": '{"width":3,"height":2,"cells":[0,1,0,1,2,1]}',
  });
  expect(JSON.parse(stdout).grid.cells).toEqual([0, 0, 0, 0, 3, 0]);
});

test("run begins on the opening if it is given no grid", async () => {
  const { stdout } = await patterns("run a.json --place 1,0=Work", {
    "a.json": makeRules({ ...setOf(TEE), opening: ["...", "WSW"] }),
  });
  expect(stdout).toContain("TEE at 1,1 fires");
});

test.each([
  ["run good.json", "Give either a grid or --example"],
  ["check missing.json", "missing.json: there is no such file"],
  ["check broken.json", "broken.json: line 1"],
  ["run good.json WW/W", "row 2 of the grid has 1 cell,"],
  ["run good.json WW --place 5,0=Work", "(5, 0) is not a cell"],
  ["run good.json WW --place 0,0=Wrok", 'Did you mean "Work"?'],
])("%s is bad input", async (args, message) => {
  const { code, stderr } = await patterns(args, { "broken.json": "{" });
  expect([code, stderr.trim().split("\n")]).toEqual([2, [expect.stringContaining(message)]]);
});
