import { blocksRules } from "knockon/games";
import { checkRules, makeRules, type Rule } from "knockon/patterns";
import { expect, test } from "vitest";
import { LEGEND, PLUS, setOf, shape, TEE } from "./support/scenes.ts";

const findings = (ruleSet) => checkRules(ruleSet).map(({ code, rule }) => `${code} ${rule}`);
const turn = (id: string, from: string, produce: string) => shape(id, from, { produce });
const first = { priority: 9 };
const near = { id: "NEAR", near: 2, of: "Work", around: "Study", radius: 2 };

test.each<[string, Rule[], string[]]>([
  ["a plus above a T", [PLUS, TEE], []],
  ["a plus below a T", [PLUS, { ...TEE, ...first }], ["always-loses PLUS"]],
  ["a plus below a T that keeps its tiles", [PLUS, { ...TEE, ...first, keep: ["W", "S"], produce: undefined }], []],
  ["twins", [shape("B", "WS"), shape("A", "WS")], ["always-loses B"]],
  [
    "a rival that takes only one of two alternatives",
    [shape("A", "WS", first), shape("B", "XS", { legend: { X: ["Work", "Funding"], S: "Study" } })],
    [],
  ],
  ["a rival that needs an empty cell outside", [shape("A", "WS_", first), shape("B", "WS")], []],
  [
    "a rival that needs anything but a tile outside",
    [shape("A", "WSX", { ...first, legend: { ...LEGEND, X: { not: "Work" } } }), shape("B", "WS")],
    [],
  ],
  [
    "a long run below a short one",
    [
      { id: "FOUR", run: 4 },
      { id: "THREE", run: 3, ...first },
    ],
    ["always-loses FOUR"],
  ],
  [
    "a long run above a short one",
    [
      { id: "FIVE", run: 5, ...first },
      { id: "THREE", run: 3 },
    ],
    [],
  ],
  [
    "a run too long to build",
    [
      { id: "SIX", run: 6, ...first },
      { id: "THREE", run: 3 },
    ],
    ["never-fires SIX"],
  ],
  [
    "a run below a group",
    [
      { id: "RUN", run: 3 },
      { id: "GROUP", group: 3, ...first },
    ],
    ["always-loses RUN"],
  ],
  [
    "a group below a run",
    [
      { id: "RUN", run: 3, ...first },
      { id: "GROUP", group: 3 },
    ],
    [],
  ],
  ["more tiles than a radius holds", [{ ...near, near: 13 }], ["never-fires NEAR"]],
  ["two rules that undo each other", [turn("ON", "W", "Study"), turn("OFF", "S", "Work")], ["endless ON"]],
  [
    "a circle of three",
    [turn("A", "W", "Study"), turn("B", "S", "Insight"), turn("C", "I", "Work"), turn("D", "FF", "Work")],
    ["endless A"],
  ],
  ["a circle that loses a tile", [turn("A", "WW", "Study"), turn("B", "S", "Work")], []],
  ["a rule that writes what was there", [turn("SAME", "W", "Work")], []],
  ["a tile that falls", [shape("FALL", "W/_", { anchor: [0, 1], produce: "Work" })], []],
  [
    "a tile that wanders",
    [shape("WALK", "W_", { anchor: [1, 0], produce: "Work", symmetry: "rotate" })],
    ["endless WALK"],
  ],
  [
    "a source and a sink",
    [shape("MAKE", "W_", { anchor: [1, 0], keep: ["W"], produce: "Study" }), shape("EAT", "S")],
    ["endless MAKE"],
  ],
  ["a source alone", [shape("MAKE", "W_", { anchor: [1, 0], keep: ["W"], produce: "Study" })], []],
  [
    "several mistakes",
    [shape("A", "WX"), shape("A", "W", { anchor: [4, 4], produce: "Gold" })],
    ["unknown-letter A", "duplicate-id A", "unknown-tile A", "bad-anchor A"],
  ],
])("%s", (_, rules, expected) => {
  expect(findings(setOf(...rules))).toEqual(expected);
});

test("a rule whose tile is neither supplied nor produced can never fire, nor can those that wait for it", () => {
  const ruleSet = { ...setOf(turn("A", "WS", "Insight"), turn("B", "II", "Funding")), supply: { Work: 1 } };
  expect(findings(ruleSet)).toEqual(["never-fires A", "never-fires B"]);
  expect(findings({ ...ruleSet, supply: { Work: 1, Study: 1 } })).toEqual([]);
});

test.each([
  [{ fires: ["TEE"], after: ["...", ".I."] }, undefined],
  [{ fires: [] }, "should fire nothing, but fires TEE"],
  [{ after: ["...", "I.."] }, "should end as ... / I.., but ends as ... / .I."],
  [{ changed: [[0, 0]], fires: ["TEE"] }, "but fires nothing"],
  [{ stopped: "cycle" }, 'stops as "settled"'],
  [{ fires: ["TEA"] }, 'Did you mean "TEE"?'],
  [{ changed: [[3, 0]] }, "outside its 3×2 grid"],
  [{ grid: ["WX"] }, 'row 1 of the grid has "X"'],
])("an example with %j", (fields, message) => {
  const problems = checkRules({ ...setOf(TEE), examples: [{ name: "mine", grid: [".W.", "WSW"], ...fields }] });
  expect(problems.map((problem) => problem.message)).toEqual(message ? [expect.stringContaining(message)] : []);
});

test("a finding in a file has its line", () => {
  const text = makeRules(setOf(shape("A", "WS"), shape("B", "WS")));
  expect(text.split("\n")[checkRules(text)[0].line!]).toContain('"id": "B"');
});

test("the rules of Blocks are clean", () => {
  expect(checkRules(blocksRules())).toEqual([]);
});
