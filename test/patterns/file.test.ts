import { readFileSync } from "node:fs";
import { createRandom, unwrap } from "knockon";
import { blocksRules } from "knockon/games";
import {
  checkRules,
  compileRules,
  makeRules,
  PATTERN_LIMITS,
  parseGrid,
  parseRules,
  tileLooks,
} from "knockon/patterns";
import { describe, expect, test } from "vitest";
import { jsonSchema } from "../../src/patterns/file/schema.ts";
import { KINDS, randomCase } from "./support/random-rules.ts";
import { setOf, shape, TEE } from "./support/scenes.ts";

const CLEAN = `{
  "format": 1,
  "tiles": ["Work", "Study", "Idée"],
  "rules": [
    { "id": "TEE", "priority": 90,
      "shape": [".W.",
                "WSW"],
      "legend": { "W": "Work", "S": "Study" },
      "anchor": [1, 1],
      "symmetry": "rotate",
      "produce": "Idée" }
  ]
}`;

test.each([
  ["a BOM", Buffer.from(`\ufeff${CLEAN}`)],
  ["a BOM in text", `\ufeff${CLEAN}`],
  ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
  ["UTF-16", Buffer.from(`\ufeff${CLEAN}`, "utf16le")],
  ["big-endian UTF-16", Buffer.from(`\ufeff${CLEAN}`, "utf16le").swap16()],
  ["Windows-1252", Buffer.from(CLEAN, "latin1")],
  ["comments", `// mine\n${CLEAN.replace('"rules"', '/* all */ "rules"')}`],
  ["trailing commas", CLEAN.replace('"Idée" }', '"Idée", },').replace('"Idée"]', '"Idée",]')],
])("a file with %s loads like a clean one", (_, file) => {
  expect(unwrap(parseRules(file))).toEqual(JSON.parse(CLEAN));
});

test.each([
  ['"S": "Study"', '"S": "Studdy"', "unknown-tile", /^line 8: rule "TEE": .*"Studdy".*Did you mean "Study"\?/],
  ['"produce": "Idée"', '"produce": "work"', "unknown-tile", /^line 11: rule "TEE": .*Did you mean "Work"\?/],
  ['"produce"', '"produces"', "unknown-field", /^line 11: rule "TEE": .*Did you mean "produce"\?/],
  ['"shape"', '"shapes"', "unknown-field", /^line 6: rule "TEE": .*Did you mean "shape"\?/],
  ['"rules"', '"Rules"', "unknown-field", /^line 4: .*Did you mean "rules"\?/],
  ['"rotate"', '"rotated"', "bad-rules", /^line 10: rule "TEE": .*Did you mean "rotate"\?/],
  ['"WSW"', '"WXW"', "unknown-letter", /^line 7: rule "TEE": the letter "X" is not in "legend". Add it/],
  ['"WSW"', '"WsW"', "unknown-letter", /^line 7: .*Did you mean "S"\?/],
  ['"WSW"', '"WS"', "bad-shape", /^line 7: rule "TEE": row 2 .*Fill rows out/],
  ["[1, 1]", "[3, 1]", "bad-anchor", /^line 9: rule "TEE": the anchor \[3, 1\] is outside the shape/],
  ["[1, 1]", "[0, 0]", "bad-anchor", /^line 9: /],
  ["90", '"90"', "bad-rules", /^line 5: rule "TEE": "priority" cannot have "90". It must be a number/],
  ['"id": "TEE", ', "", "bad-rules", /^line 5: rule number 1: "id" is missing/],
  ['"format": 1', '"format": 2', "bad-rules", /^line 2: .*only format/],
  ['"priority": 90', '"run": 3', "bad-rules", /^line 5: rule "TEE": it has both "shape" and "run"/],
  ['"priority": 90', '"keep": ["Work"]', "unknown-letter", /^line 5: rule "TEE": "keep" has "Work".*It has "W", "S"/],
  ['"Study", "Idée"', '"Study", "Study", "Idée"', "duplicate-tile", /^line 3: /],
  ['"format": 1', '"format": 1, "gravity": "down"', "unknown-field", /^line 2: .*write "fall": "down"/],
  ['"priority": 90', '"diagonal": true', "unknown-field", /^line 5: rule "TEE": .*Only a rule with "group"/],
  ['"rotate",', '"rotate"', "bad-json", /^line 11: .*comma is missing/],
])("%s changed to %s gets its line, its rule and the mend", (from, to, code, message) => {
  expect(parseRules(CLEAN.replace(from, to))).toEqual({
    ok: false,
    error: { code, message: expect.stringMatching(message) },
  });
});

describe("past a limit", () => {
  const many = (count: number, rule) => Array.from({ length: count }, (_, i) => ({ ...rule, id: `R${i}` }));
  const square = (side: number) => Array(side).fill("W".repeat(side)).join("/");

  test.each([
    ["rules", { ...setOf(), rules: many(PATTERN_LIMITS.rules + 1, TEE) }, "at most 1000 rules"],
    ["a million rules", { ...setOf(), rules: Array(1e6).fill(TEE) }, "a list of 1000000"],
    ["tiles", { ...setOf(), tiles: many(65, {}).map(({ id }) => id) }, "1 to 64 names"],
    ["a shape's side", setOf(shape("X", "W".repeat(16))), "at most 15 letters"],
    ["a shape's cells", setOf(shape("X", square(9))), "the limit is 64"],
    ["all shapes' cells", setOf(...many(200, shape("X", square(8), { symmetry: "all" }))), "the limit is 64000"],
    ["a radius", setOf({ id: "X", near: 1, of: "Work", around: "Work", radius: 1e9 }), "from 1 to 10"],
    ["a run", setOf({ id: "X", run: 101 }), "from 2 to 100"],
  ])("of %s, a rule set is refused", (_, ruleSet, message) => {
    expect(compileRules(ruleSet)).toEqual({
      ok: false,
      error: { code: "over-limit", message: expect.stringContaining(message) },
    });
  });

  test("so are a large file and a large drawing", () => {
    expect(parseRules(CLEAN + " ".repeat(PATTERN_LIMITS.fileBytes))).toMatchObject({ error: { code: "over-limit" } });
    expect(parseGrid(setOf(), ".".repeat(101))).toMatchObject({ error: { code: "over-limit" } });
  });
});

test("any rule set survives being written and read", () => {
  const random = createRandom("round trip");
  for (let i = 0; i < 100; i++) {
    const { ruleSet } = randomCase(KINDS, random);
    expect(unwrap(parseRules(makeRules(ruleSet)))).toEqual(ruleSet);
  }
});

test("a damaged rule set is refused or works, and never throws", () => {
  const random = createRandom("damage");
  const junk = [
    null,
    undefined,
    0,
    -1,
    1.5,
    1e99,
    "",
    ".",
    "Work",
    "__proto__",
    "constructor",
    true,
    [],
    [[]],
    [null],
    {},
    { not: [] },
    [1, 1],
  ];
  let accepted = 0;
  for (let i = 0; i < 1500; i++) {
    const root = { set: structuredClone(i % 10 === 0 ? blocksRules() : randomCase(KINDS, random).ruleSet) };
    let [holder, key] = [root, "set"];
    while (Object.keys(Object(holder[key]) === holder[key] ? holder[key] : {}).length > 0 && random.int(8) > 0) {
      [holder, key] = [holder[key], random.pick(Object.keys(holder[key]))];
    }
    holder[key] = random.pick(junk);
    const matcher = compileRules(root.set);
    if (!matcher.ok) continue;
    accepted++;
    matcher.value.chain({ width: 2, height: 2, cells: [1, 1, 0, 1] }, [{ x: 0, y: 0 }]);
    checkRules(root.set);
  }
  expect(accepted).toBeGreaterThan(50);
  expect(accepted).toBeLessThan(750);
});

test("tiles get letters of their own, whatever they are called", () => {
  const looks = tileLooks({ tiles: ["Study", "Success", "constructor", "石"], looks: { Success: { letter: "S" } } });
  expect(looks.map(({ letter }) => letter)).toEqual(["T", "S", "C", "A"]);
});

test("a drawn grid may have spaces, blank lines and small letters", () => {
  expect(unwrap(parseGrid(setOf(), "\ufeff\r\nw . S\r\n\r\n_ I\tF \r\n"))).toEqual({
    width: 3,
    height: 2,
    cells: [1, 0, 2, 0, 3, 4],
  });
  expect(parseGrid(setOf(), "WW\n\nWX")).toMatchObject({
    error: { message: expect.stringMatching(/^line 3 .*"X".*W for Work/) },
  });
});

test("the published schema is the one that files are checked by", () => {
  const published = JSON.parse(readFileSync(new URL("../../schemas/rules.schema.json", import.meta.url), "utf8"));
  expect(published).toEqual(jsonSchema());
});
