import { join } from "node:path";
import { expect, test } from "vitest";
import { knockon, scratch } from "../support/cli.ts";
import { planWorks } from "./plain.ts";
import { LINES, PUZZLE_FILE, PUZZLES, WALLED_IN } from "./puzzles.ts";

const parse = (stdout) =>
  stdout
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

async function solve(content, ...flags) {
  const folder = scratch({ "p.jsonl": content });
  const { code, stdout, stderr } = await knockon(["solve", "maze", "p.jsonl", "--json", ...flags], { cwd: folder });
  return { code, found: parse(stdout).map(({ id, depth }) => `${id} ${depth}`), stderr };
}

const TWO = ["7-d1-01 1", "7-d1-03 1"];

test("--json gives a line for each puzzle", async () => {
  const { code, stdout, stderr } = await knockon(["solve", "maze", PUZZLE_FILE, "--json"]);
  expect([code, stderr]).toEqual([0, ""]);
  const results = parse(stdout);
  expect(results.map(({ id, depth }) => [id, depth])).toEqual(PUZZLES.map(({ id, depth }) => [id, depth]));
  expect(Object.keys(results[0])).toEqual(["id", "depth", "plan", "ms"]);
  expect(results.every(({ plan }, i) => planWorks(PUZZLES[i], plan))).toBe(true);
});

test("it reads standard input, and keeps an id from moving the cursor", async () => {
  const input = JSON.stringify({ ...PUZZLES[0], id: "a\x1b[2J" });
  const { stdout } = await knockon(["solve", "maze", "-"], { input });
  expect(stdout).toMatch(/^a\\u001b\[2J: 1 turn\n {2}1\. insert . at \[\d, \d\], move to \[\d, \d\]\n$/);
});

test("a bad line gets its number and cause, and the others are still solved", async () => {
  const lines = [LINES[0], '{"rows": [', "", LINES[0].replace("forbidden", "forbiden"), "7", "x".repeat(1e6)];
  const { code, found, stderr } = await solve([...lines, LINES[0].replace("[4,2]", "[4,9]"), LINES[1]].join("\n"));
  expect([code, found]).toEqual([2, TWO]);
  expect(stderr.trim().split("\n")).toEqual([
    expect.stringMatching(/^knockon: p.jsonl: line 2: Column 11: a closing ] is missing/),
    expect.stringContaining('line 4: There is no field "forbiden". Did you mean "forbidden"?'),
    expect.stringContaining("line 5: A puzzle is an object"),
    expect.stringContaining("line 6: The line is longer than the limit"),
    expect.stringContaining('line 7: "player" must be a cell'),
  ]);
});

test("a puzzle with no plan ends at the stated limit", async () => {
  const { code, found, stderr } = await solve(`${JSON.stringify(WALLED_IN)}\n${LINES[0]}`, "--max-depth", "7");
  expect([code, found]).toEqual([1, ["1 null", TWO[0]]]);
  expect(stderr).toContain("line 1: There is no plan within the limit of 7 turns. Raise --max-depth");
});

test.each([
  ["UTF-16 and CRLF", Buffer.from(`\ufeff${LINES[0]}\r\n\r\n${LINES[1]}\r\n`, "utf16le")],
  ["comments and other letter case", `# mine\n${LINES[0].replace("rows", "Rows")},\n// more\n${LINES[1]}`],
  ["one list over many lines", JSON.stringify(PUZZLES.slice(0, 2), null, 2)],
])("a file with %s reads like a clean one", async (_, content) => {
  expect(await solve(content)).toEqual({ code: 0, found: TWO, stderr: "" });
});

test("an empty, broken or missing file is bad input", async () => {
  expect(await solve("\n")).toMatchObject({ code: 2, stderr: expect.stringContaining("it has no puzzle") });
  expect(await solve('[\n{"id": 1}\n{"id": 2}]')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("line 3: Column 1: a comma is missing"),
  });
  expect((await knockon(["solve", "maze", join(scratch(), "none")])).stderr).toContain("there is no such file");
});
