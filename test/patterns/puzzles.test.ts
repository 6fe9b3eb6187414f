import { act, createRandom, type Game, rulebook, start, unwrap } from "knockon";
import { blocks } from "knockon/games";
import {
  buildRule,
  checkRules,
  compileRules,
  type Drop,
  gridPatterns,
  makeRules,
  movesOf,
  orientations,
  type PatternFired,
  parseRules,
  type Rule,
  type RuleSet,
  type ShapeRule,
  supplyOf,
  type Wave,
} from "knockon/patterns";
import { strict } from "knockon/testing";
import { describe, expect, test } from "vitest";
import { at, drawn, gridOf, idsOf, LEGEND, matcherOf, setOf, shape } from "./support/scenes.ts";

function play(ruleSet: RuleSet, rows: string, x: number, y: number, options = {}) {
  const grid = gridOf(rows);
  const { fired, stopped } = unwrap(compileRules(ruleSet)).chain(grid, [at(x, y)], options);
  return [idsOf(fired).join(" "), drawn(grid), stopped];
}

const LINE = { id: "LINE", run: 3, crossing: true };
const JUMP = shape("JUMP", "WW_", { becomes: ["__W"], symmetry: "rotate" });
const LIFT = shape("LIFT", "_/W", { becomes: ["W", "_"] });
const falling = (...rules: Rule[]): RuleSet => ({ ...setOf(...rules), fall: "down" });
const TEE = shape("TEE", "WWW/.W./.W.", { priority: 1 });
const ALIKE = { alike: [["Work", "Funding"]] };

test.each<[string, RuleSet, string, number, number, string, string, string?]>([
  ["crossing runs both clear", setOf(LINE), ".W./WWW/.W.", 1, 1, "LINE LINE", ".../.../..."],
  ["without crossing, one is left", setOf({ id: "LINE", run: 3 }), ".W./WWW/.W.", 1, 1, "LINE", ".../W.W/..."],
  [
    "a product stays at the crossing",
    setOf({ ...LINE, ...ALIKE, produce: "Funding", produceAt: "changed" }),
    "WWW/W../W..",
    0,
    0,
    "LINE LINE",
    "F../.../...",
  ],
  ["another rule still beats a crossing run", setOf(LINE, TEE), "WWWW/.W../.W..", 1, 0, "TEE", "...W/..../...."],
  [
    "unless it may cross any",
    setOf({ ...LINE, crossing: "any" }, TEE),
    "WWWW/.W../.W..",
    1,
    0,
    "TEE LINE",
    "..../..../....",
  ],
  ["an alike tile joins a run of the other", setOf({ ...LINE, ...ALIKE, of: "Work" }), "WFWS", 1, 0, "LINE", "...S"],
  ["and a group", setOf({ id: "G", group: 3, ...ALIKE }), "WF/SF", 0, 0, "G", "../S."],
  ["a peg jumps upwards", setOf(JUMP), "./W/W", 0, 2, "JUMP", "W/./."],
  [
    "a bomb clears what of its blast is on the grid",
    setOf(shape("BOMB", ".../.F./...", { becomes: ["___", "___", "___"] })),
    "FWW/WWW",
    0,
    0,
    "BOMB",
    "..W/..W",
  ],
  [
    "a letter copies its tile",
    setOf(shape("PUSH", "FA_", { becomes: ["__A"], legend: { F: "Funding", A: { same: true } } })),
    "FS.",
    0,
    0,
    "PUSH",
    "..S",
  ],
  ["fallen tiles match where they land", falling(LINE), "S../WS./WIS/WSS", 0, 3, "LINE LINE", ".../.../.S./.IS"],
  [
    "even on cells that held the same",
    falling({ ...LINE, directions: ["horizontal"] }),
    "WWW/WWW",
    0,
    1,
    "LINE LINE",
    ".../...",
  ],
  ["tiles fall to the left", { ...setOf(LINE), fall: "left" }, "WWWS", 0, 0, "LINE", "S..."],
  ["nothing falls until something fires", falling(LINE), "W/.", 0, 0, "", "W/."],
  ["a tile that is lifted and falls back is a cycle", falling(LIFT), "./W", 0, 1, "LIFT", "./W", "cycle"],
  ["a manual rule waits for a player", setOf({ ...JUMP, manual: true }), "WW.", 0, 0, "", "WW."],
])("%s", (_, ruleSet, rows, x, y, fired, after, stopped = "settled") => {
  expect(play(ruleSet, rows, x, y)).toEqual([fired, after, stopped]);
  expect(unwrap(parseRules(makeRules(ruleSet)))).toEqual(ruleSet);
});

test("a refill needs a supply and a random source, and says where its tiles come from", () => {
  const ruleSet = { ...falling({ ...LINE, of: "Work" }), supply: { Study: 1 } };
  const [random, waves] = [createRandom("s"), [] as Wave[]];
  expect(play(ruleSet, "I/W/W/W", 0, 1)[1]).toBe("./././I");
  expect(play({ ...ruleSet, refill: false }, "I/W/W/W", 0, 1, { random })[1]).toBe("./././I");
  expect(play(ruleSet, "I/W/W/W", 0, 1, { random, onWave: (wave) => waves.push(wave) })[1]).toBe("S/S/S/I");
  expect(waves[0].drops?.map(({ y, tile, from }) => [from.y, y, tile])).toEqual([
    [0, 3, 3],
    [-1, 2, 2],
    [-2, 1, 2],
    [-3, 0, 2],
  ]);
  expect(() => play(ruleSet, "W", 0, 0, { random: Math.random })).toThrow("createRandom");
});

test("a grid that comes back by chance is no cycle", () => {
  const ruleSet = falling({ id: "EAT", group: 1 });
  const random = createRandom("s");
  expect(play({ ...ruleSet, supply: { Work: 9, Study: 1 } }, "W", 0, 0, { random })[2]).toBe("depth");
  expect(play({ ...ruleSet, supply: { Work: 9 } }, "W", 0, 0, { random })[2]).toBe("cycle");
});

test("the moves of a manual rule are listed, in both directions over the same cells", () => {
  const matcher = matcherOf(
    { ...JUMP, manual: true, score: 2 },
    shape("TAKE", "SS", { becomes: ["_."], symmetry: "rotate", manual: true }),
  );
  const grid = gridOf(".WW./SS..");
  const after = movesOf(matcher, grid).map(({ id, score, changes }) => {
    const cells = changes.reduce((now, { x, y, to }) => now.with(y * 4 + x, to), grid.cells);
    return `${id} ${score} ${drawn({ ...grid, cells })}`;
  });
  expect(after).toEqual(["JUMP 2 ...W/SS..", "JUMP 2 W.../SS..", "TAKE 0 .WW./.S..", "TAKE 0 .WW./S..."]);
  expect(drawn(grid)).toBe(".WW./SS..");
  expect(matcher.whyNot(grid, "JUMP", 1, 0).message).toContain("if a player chooses it");
});

test("why not knows alike tiles and crossing runs", () => {
  const matcher = matcherOf({ ...LINE, ...ALIKE }, TEE);
  expect(matcher.whyNot(gridOf("WFS"), "LINE", 0, 0).message).toContain("(2, 0) is Study and must be Work or Funding");
  expect(matcher.whyNot(gridOf("WWW/.W./.W."), "LINE", 1, 0)).toMatchObject({ verdict: "beaten", by: { id: "TEE" } });
});

test("the builder draws becomes, and orientations turn it", () => {
  const rule = buildRule("PUSH")
    .block(0, 0, { same: true }, { letter: "A" })
    .becomes(0, 0, "Work")
    .becomes(1, 0, null)
    .becomes(2, 0, { letter: "A" })
    .symmetry("mirror")
    .manual()
    .build();
  expect(rule).toMatchObject({
    shape: ["A.."],
    becomes: ["W_A"],
    legend: { A: { same: true }, W: "Work" },
    manual: true,
  });
  expect(orientations(rule as ShapeRule)[1]).toMatchObject({ shape: ["..A"], becomes: ["A_W"], anchor: [2, 0] });
});

test("a tile that only becomes brings in is not in the default supply", () => {
  expect(supplyOf(setOf(JUMP, shape("GROW", "S", { becomes: ["I"] }))).map(({ tile }) => tile)).toEqual([1, 2, 4]);
});

test.each<[object, string, RegExp]>([
  [
    setOf({ ...JUMP, becomes: ["_W"] }),
    '"becomes"',
    /^rule "JUMP": row 1 of "becomes" is 2 long.*Make them the same size/,
  ],
  [setOf({ ...JUMP, becomes: ["__W", "..."] }), '"becomes"', /^rule "JUMP": "becomes" has 2 rows, and "shape" has 1/],
  [setOf({ ...JUMP, becomes: ["__w"] }), '"becomes"', /^rule "JUMP": the letter "w".*Did you mean "W"/],
  [setOf({ ...JUMP, becomes: "__W" as never }), '"becomes"', /^rule "JUMP": .*must be a list of rows/],
  [
    setOf({ ...JUMP, legend: { ...LEGEND, W: ["Work", "Study"] } }),
    '"becomes"',
    /does not say which tile to write. Use/,
  ],
  [setOf({ ...JUMP, keep: ["W"] }), '"keep"', /Remove "keep"/],
  [setOf({ ...LINE, becomes: ["___"] }), '"becomes"', /^rule "LINE": .*Only a rule with "shape"/],
  [setOf({ ...LINE, alike: [["Work", "Studdy"]] }), '"alike"', /^rule "LINE": .*Did you mean "Study"/],
  [setOf({ ...LINE, alike: ["Work", "Study"] as never }), '"alike"', /^rule "LINE": .*a list of lists/],
  [setOf({ ...LINE, alike: [["Work"]] }), '"alike"', /two or more tiles/],
  [
    setOf({
      ...LINE,
      alike: [
        ["Work", "Study"],
        ["Insight", "Work"],
      ],
    }),
    '"alike"',
    /^rule "LINE": "alike" has "Work" twice.*join the lists/,
  ],
  [setOf({ ...JUMP, ...ALIKE }), '"alike"', /Only a rule with "run" or "group"/],
  [setOf({ ...LINE, crossing: "yes" as never }), '"crossing"', /It must be true/],
  [setOf({ ...LINE, fall: "down" } as Rule), '"fall"', /^rule "LINE": .*Move it to the top/],
  [{ ...setOf(), fall: "dwon" }, '"fall"', /Did you mean "down"/],
  [{ ...setOf(), refill: true }, '"refill"', /Add "fall"/],
  [{ ...setOf(), opening: ["WX"] }, '"opening"', /row 1 of the grid has "X"/],
])("mistake %# gets its line and its fix", (ruleSet, field, message) => {
  const text = makeRules(ruleSet as RuleSet);
  const [problem, ...more] = checkRules(text);
  expect([problem.message, text.split("\n")[problem.line! - 1], more]).toEqual([
    expect.stringMatching(message),
    expect.stringContaining(field),
    [],
  ]);
});

test.each<[string, RuleSet, string[]]>([
  ["a jump runs out of pegs", setOf(JUMP), []],
  ["a lift comes to rest", setOf(LIFT), []],
  ["unless tiles fall", falling(LIFT), ["endless LIFT"]],
  [
    "rewrites that undo each other",
    setOf(shape("A", "WS", { becomes: ["I."] }), shape("B", "IS", { becomes: ["W."] })),
    ["endless A"],
  ],
  [
    "a player may move for ever",
    setOf(shape("SLIDE", "W_", { becomes: ["_W"], symmetry: "rotate", manual: true })),
    [],
  ],
  [
    "becomes supplies a tile",
    { ...setOf(shape("A", "W", { becomes: ["S"] }), shape("B", "SS")), supply: { Work: 1 } },
    [],
  ],
  ["an alike tile supplies a run", { ...setOf({ ...LINE, ...ALIKE, of: "Funding" }), supply: { Work: 1 } }, []],
  [
    "a run with alike tiles survives a plain one",
    setOf({ ...LINE, ...ALIKE }, { id: "PLAIN", run: 3, priority: 1 }),
    [],
  ],
  ["falling builds a long run at once", falling({ id: "SIX", run: 6, priority: 1 }, LINE), []],
])("the check: %s", (_, ruleSet, expected) => {
  expect(checkRules(ruleSet).map(({ code, rule }) => `${code} ${rule}`)).toEqual(expected);
});

test("the check finds a rule that always loses among 1,000", () => {
  const rules = Array.from(
    { length: 998 },
    (_, i) => ({ id: `R${i}`, near: 2, of: "Insight", around: "Funding", radius: 10, keep: ["of", "around"] }) as Rule,
  );
  expect(checkRules(setOf(...rules, shape("A", "WS"), shape("B", "WS")))).toMatchObject([
    { code: "always-loses", rule: "B" },
  ]);
});

describe("in a game", () => {
  type Event = PatternFired | { type: "fell"; drops: readonly Drop[] };
  const rules = rulebook<ReturnType<typeof gridOf>, Event>();
  const answer = rules.choice({ choices: () => ["yes"], apply() {} });
  const game: Game = strict(
    rules.game({
      id: "cross",
      version: 1,
      seats: { min: 1, max: 1 },
      setup: () => gridOf("IWI/W.W/IWI"),
      actions: { answer, put: rules.action({ apply: (state) => void state.cells.splice(4, 1, 1) }) },
      triggers: [
        rules.trigger({ id: "ask", on: "patternFired", effect: (_state, _event, _reactor, ctx) => ctx.ask(answer, 0) }),
      ],
      patterns: [
        gridPatterns<ReturnType<typeof gridOf>, Event>({
          rules: { ...falling({ ...LINE, of: "Work" }), supply: { Study: 1 } },
          grid: (state) => state,
          onFall: (_state, drops, ctx) => ctx.emit({ type: "fell", drops }),
        }),
      ],
    }),
  );

  test("a choice between two crossing runs survives JSON, and the fall is a step", () => {
    let { match } = unwrap(start(game, { seats: 1, seed: "s" }));
    const steps = ["put", "answer", "answer"].flatMap((type) => {
      const played = unwrap(
        act(game, JSON.parse(JSON.stringify(match)), 0, { type, input: type === "put" ? null : "yes" }),
      );
      match = played.match;
      return played.steps;
    });
    expect(steps.map(({ label }) => label).join(" ")).toBe("put LINE ask answer LINE ask answer fall");
    expect(steps.at(-1)?.events).toMatchObject([{ type: "fell", drops: { length: 7 } }]);
    expect(drawn(match.state)).toBe("SSS/ISI/ISI");
  });

  test("Blocks lets tiles fall, and does not fill its grid", () => {
    const options = { size: 4, rules: { ...falling(LINE), supply: { Work: 1 } }, opening: { grid: ["S...", "WW.."] } };
    const { match } = unwrap(start(blocks, { seats: 1, seed: "s", options }));
    const { steps } = unwrap(act(blocks, match, 0, { type: "place", input: { tile: 1, cell: 6 } }));
    expect(drawn(steps.find(({ label }) => label === "fall")?.stateAfter)).toBe("..../..../..../S...");
  });
});
