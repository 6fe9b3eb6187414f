import { unwrap } from "knockon";
import {
  buildRule,
  type CustomRule,
  compileRules,
  orientations,
  type Rule,
  type ShapeRule,
  type Wave,
} from "knockon/patterns";
import { describe, expect, test } from "vitest";
import { addWave, newHistory } from "../../src/patterns/history.ts";
import { plainScan } from "./support/plain.ts";
import { at, drawn, gridOf, idsOf, matcherOf, PLUS, setOf, shape, TEE } from "./support/scenes.ts";

const FUSE = shape("FUSE", "SW", { anchor: [1, 0], produce: "Study" });

describe("faults of other engines", () => {
  test.each([".W./WSW", "W./SW/W.", "WSW/.W.", ".W/WS/.W"])(
    "the T %s is found from each of its cells, at the edges too",
    (rows) => {
      const grid = gridOf(rows);
      const found = grid.cells.map(
        (_, cell) => matcherOf(TEE).matchesAt(grid, cell % grid.width, Math.floor(cell / grid.width)).length,
      );
      expect(found).toEqual(grid.cells.map((tile) => Number(tile !== 0)));
    },
  );

  test.each(["W../SWW", "W../WSW", "WW/.S/.W"])("the L %s is not taken for a T", (rows) => {
    expect(matcherOf(TEE).scan(gridOf(rows))).toEqual([]);
  });

  test.each([0, 1, 2, 3])("the product of a run can land where the player moved: %i", (x) => {
    const grid = gridOf("WWWW");
    matcherOf({ id: "RUN", run: 3, of: "Work", produce: "Funding", produceAt: "changed" }).chain(grid, [at(x, 0)]);
    expect(drawn(grid)).toBe([..."...."].with(x, "F").join(""));
  });

  test("writes that cancel out within a wave start no further one", () => {
    const there = shape("THERE", "WF", { priority: 1, keep: ["F"], produce: "Study" });
    const back = shape("BACK", "F", { keep: ["F"], produce: "Work", produceAt: [-1, 0] });
    const { fired, stopped } = matcherOf(there, back).chain(gridOf("WF"), [at(1, 0)]);
    expect([idsOf(fired), stopped]).toEqual([["THERE", "BACK"], "settled"]);
  });
});

test("a match has the documented fields", () => {
  const cells = [at(1, 0), at(0, 1), at(1, 1), at(2, 1)];
  expect(matcherOf(TEE).scan(gridOf(".W./WSW"))).toStrictEqual([{ id: "TEE", priority: 1, anchor: at(1, 1), cells }]);
});

test("a chain reads no more cells of a large grid than of a small one", () => {
  const reads = [20, 1000].map((side) => {
    const cells = new Uint8Array(side * side);
    cells.set([2, 1, 1, 1, 1], 10 * side + 10);
    let count = 0;
    const get = (target, key) => {
      count++;
      return target[key];
    };
    const grid = {
      width: side,
      height: side,
      cells: new Proxy(cells, { get, set: (target, key, tile) => Reflect.set(target, key, tile) }),
    };
    const others = [
      { id: "RUN", run: 9 },
      { id: "GROUP", group: 9 },
      { id: "NEAR", near: 9, of: "Work", around: "Study", radius: 3 },
    ];
    expect(matcherOf(FUSE, ...others).chain(grid, [at(10, 10)]).fired).toHaveLength(4);
    return count;
  });
  expect(reads[1]).toBe(reads[0]);
});

test("a grid full of one tile is one group and a run for each line", () => {
  const grid = { width: 300, height: 300, cells: new Uint8Array(90_000).fill(1) };
  expect(matcherOf({ id: "GROUP", group: 3 }, { id: "RUN", run: 3 }).scan(grid)).toHaveLength(601);
});

test("what is left of a beaten run fires in the next wave, if it is long enough", () => {
  const grid = gridOf("WWWWW/W..../W..../W....");
  const { fired } = matcherOf({ id: "RUN", run: 3 }).chain(grid, [at(0, 0)]);
  expect(fired.map(({ wave, cells }) => [wave, cells.length])).toEqual([
    [1, 5],
    [2, 3],
  ]);
});

test("onWave tells of the winners, the losers and the changes", () => {
  const waves: Wave[] = [];
  matcherOf({ ...PLUS, score: 10, scorePerCell: 2 }, TEE).chain(gridOf(".W./WSW/.W."), [at(1, 0)], {
    onWave: (wave) => waves.push(wave),
  });
  expect(waves).toHaveLength(1);
  expect(waves[0].fired).toMatchObject([{ id: "PLUS", wave: 1, score: 20 }]);
  expect(waves[0].beaten.map(({ id, by }) => `${id}<${by.id}`)).toEqual(["TEE<PLUS", "TEE<PLUS", "TEE<PLUS"]);
  expect(waves[0].changes).toContainEqual({ x: 1, y: 1, from: 2, to: 3 });
});

test("a cancelled chain stops between waves", () => {
  const controller = new AbortController();
  const grid = gridOf("SWWWW");
  const onWave = ({ wave }) => wave === 2 && controller.abort();
  expect(matcherOf(FUSE).chain(grid, [at(0, 0)], { signal: controller.signal, onWave }).stopped).toBe("cancelled");
  expect(drawn(grid)).toBe("..SWW");
  expect(matcherOf(FUSE).chain(grid, [at(2, 0)], { signal: controller.signal })).toEqual({
    fired: [],
    stopped: "cancelled",
  });
});

test("a cycle is found exactly, however late it begins and however long it is", () => {
  // A fuse burns for 30 waves to a wall, and the spark then runs to and fro between two walls.
  const step = (id: string, rows: string, anchor: number, produce: string) =>
    shape(id, rows, { anchor: [anchor, 0], produce, keep: ["F"] });
  const matcher = matcherOf(
    step("BURN", "SW", 1, "Study"),
    step("RIGHT", "S_", 1, "Study"),
    step("BACK", "SF", 0, "Insight"),
    step("LEFT", "_I", 0, "Insight"),
    step("FORTH", "FI", 1, "Study"),
  );
  const { fired, stopped } = matcher.chain(gridOf(`FS${"W".repeat(30)}F`), [at(1, 0)], { maxDepth: Infinity });
  expect([fired.length, stopped]).toEqual([30 + 2 * 31, "cycle"]);
});

test("two grids with one hash are not taken for a cycle", () => {
  const history = newHistory();
  addWave(history, { cells: [1, 0] }, [0, 0]);
  const twin = newHistory();
  addWave(twin, { cells: [1, 0] }, [0, 0]);
  addWave(twin, { cells: [1, 2] }, [1, 0]);
  history.early[0] = twin.hash;
  expect(addWave(history, { cells: [1, 2] }, [1, 0])).toBe(-1);
});

test("rules come and go, and a bad one changes nothing", () => {
  const matcher = matcherOf(TEE);
  const grid = gridOf(".W./WSW/.W.");
  expect(matcher.scan(grid)).toHaveLength(4);
  expect(matcher.register(PLUS).ok).toBe(true);
  expect(matcher.register(PLUS)).toMatchObject({ error: { code: "duplicate-id" } });
  expect(matcher.register({ id: "X", run: 3, of: "Wrk" })).toMatchObject({ error: { code: "unknown-tile" } });
  expect([matcher.unregister("TEE"), matcher.unregister("TEE")]).toEqual([true, false]);
  expect([idsOf(matcher.scan(grid)), idsOf(matcher.ruleSet.rules)]).toEqual([["PLUS"], ["PLUS"]]);
});

test("later changes to a rule set do not reach its matcher", () => {
  const rule = { id: "NEAR", near: 1, of: "Work", around: "Study", radius: 1 };
  const matcher = matcherOf(rule);
  rule.near = 4;
  expect(matcher.scan(gridOf("WS"))).toHaveLength(1);
});

describe("a rule with its own function", () => {
  const fullRow: CustomRule = {
    id: "ROW",
    produce: "Funding",
    find(grid, _x, y) {
      const cells = Array.from({ length: grid.width }, (_, x) => at(x, y));
      return cells.every(({ x }) => grid.cells[y * grid.width + x] !== 0) ? [{ cells }] : [];
    },
  };

  test("is found once, chains, and can lose", () => {
    const grid = gridOf("WSI/S..");
    const matcher = matcherOf(fullRow, shape("NEXT", "F/S"));
    expect(matcher.scan(grid)).toHaveLength(1);
    expect(idsOf(matcher.chain(grid, [at(2, 0)]).fired)).toEqual(["ROW", "NEXT"]);
    matcher.register(shape("THIEF", "I", { priority: 1 }));
    expect(idsOf(matcher.chain(gridOf("WSI"), [at(2, 0)]).fired)).toEqual(["THIEF"]);
  });

  test.each([
    [() => JSON.parse("{"), /rule "OWN" threw/],
    [() => undefined, /must return an array/],
    [() => [{ cells: [at(0, 0), at(9, 9)] }], /rule "OWN": \(9, 9\) is not a cell/],
    [() => [{ cells: [at(1, 0)] }], /does not cover \(0, 0\)/],
  ])("is named when it goes wrong: %s", (find, message) => {
    expect(() => matcherOf({ id: "OWN", find } as CustomRule).matchesAt(gridOf("WW"), 0, 0)).toThrow(message);
  });
});

describe("why not", () => {
  const matcher = matcherOf(
    PLUS,
    TEE,
    { id: "BIG", group: 4, of: "Work" },
    { id: "NEAR", near: 3, of: "Work", around: "Study", radius: 1 },
  );

  test("gives the closest placement and the cells that spoil it", () => {
    expect(matcher.whyNot(gridOf("..W./.WSI/..W."), "PLUS", 1, 1)).toMatchObject({
      verdict: "spoiled",
      match: { anchor: at(2, 1) },
      spoilers: [{ x: 3, y: 1, found: "Insight", wanted: "Work" }],
    });
  });

  test.each([
    [".W./WSW/.W.", "TEE", "beaten", "PLUS at (1, 1) takes its cells first: its priority is 2, against 1"],
    [".W./WSW/.W.", "PLUS", "fires", "anchor at (1, 1)"],
    ["WW/WS", "PLUS", "absent", "no placement"],
    ["WW/SW", "BIG", "spoiled", "has 3 of the 4 cells"],
    ["WW/WS", "NEAR", "spoiled", "(1, 1) has 2 Work within 1, and needs 3"],
  ])("on %s, %s %s", (rows, id, verdict, message) => {
    expect(matcher.whyNot(gridOf(rows), id, 1, 0)).toMatchObject({
      verdict,
      message: expect.stringContaining(message),
    });
  });

  test("suggests a misspelt id", () => {
    expect(() => matcher.whyNot(gridOf("W"), "PLUSS", 0, 0)).toThrow('Did you mean "PLUS"?');
  });
});

test("counters count when on, and are empty when off", () => {
  let clock = 0;
  const matcher = unwrap(compileRules(setOf(PLUS, TEE, { id: "RUN", run: 3 }), { counters: { now: () => clock++ } }));
  matcher.whyNot(gridOf(".W./WSW/.W."), "TEE", 1, 1);
  matcher.chain(gridOf(".W./WSW/.W."), [at(1, 1)]);
  expect(matcher.counters()).toEqual({
    PLUS: { tried: 1, matched: 1, fired: 1, beaten: 0, time: 1 },
    TEE: { tried: 4, matched: 4, fired: 0, beaten: 4, time: 4 },
    RUN: { tried: 2, matched: 0, fired: 0, beaten: 0, time: 2 },
  });
  matcher.resetCounters();
  expect(matcher.counters().TEE.tried).toBe(0);
  expect(matcherOf(PLUS).counters()).toEqual({});
});

test.each([
  [{ width: 2, height: 2, cells: [1] }, 0, "needs 4 cells, and this has 1"],
  [{ width: 5000, height: 1, cells: new Uint8Array(5000) }, 0, "from 1 to 4096"],
  [undefined, 0, "from 1 to 4096"],
  [{ width: 2, height: 1, cells: [1, 0] }, 2, "(2, 0) is not a cell of a 2×1 grid"],
  [{ width: 2, height: 1, cells: [1, 0] }, 0.5, "is not a cell"],
  [{ width: 2, height: 1, cells: [9, 0] }, 0, "(0, 0) holds 9"],
  [{ width: 2, height: 1, cells: ["Work", 0] }, 0, '(0, 0) holds "Work"'],
  [{ width: 2, height: 1, cells: [null, 0] }, 0, "(0, 0) holds null"],
])("a bad grid or cell is named: %#", (grid, x, message) => {
  expect(() => matcherOf(TEE).matchesAt(grid as never, x, 0)).toThrow(message);
  expect(() => matcherOf({ id: "RUN", run: 3 }).chain(grid as never, [at(x, 0)])).toThrow(message);
});

describe("the builder", () => {
  test("makes the rule that a file would have", () => {
    const rule = buildRule("TEE")
      .priority(1)
      .horizontal(-1, 0, 3, "Work")
      .vertical(0, -1, 2, "Work")
      .block(0, 0, "Study");
    expect(rule.symmetry("rotate").produce("Insight").build()).toEqual({ ...TEE, legend: { W: "Work", S: "Study" } });
  });

  test("gives a letter of its own to each different block", () => {
    const rule = buildRule("X")
      .block(0, 0, "Work")
      .block(1, 0, "Work", { keep: true })
      .block(2, 0, null)
      .block(3, 0, { not: "Work" })
      .build();
    expect(rule).toEqual({
      id: "X",
      shape: ["WO_R"],
      legend: { W: "Work", O: "Work", R: { not: "Work" } },
      anchor: [0, 0],
      keep: ["O"],
    });
  });

  test("makes the other kinds", () => {
    expect(buildRule("R").run(4, { of: "Work" }).produce("Funding", "changed").score(1, 2).build()).toEqual({
      id: "R",
      run: 4,
      of: "Work",
      produce: "Funding",
      produceAt: "changed",
      score: 1,
      scorePerCell: 2,
    });
  });
});

test.each([
  ["W", 1],
  ["WW", 2],
  ["WS", 4],
  ["WS/I.", 8],
])("%s has %i orientations", (rows, count) => {
  expect(orientations(shape("X", rows, { symmetry: "all" }) as ShapeRule)).toHaveLength(count);
});

test.each([1, 1.5, 4.2, 10])("a near rule of radius %d takes the cells that a plain scan does", (radius) => {
  const rule: Rule = { id: "NEAR", near: 1, of: "Work", around: "Study", radius, metric: "chebyshev" };
  // Work everywhere fills the largest square that a rule may have, and the corners cut it short.
  const grid = gridOf(Array(23).fill("W".repeat(23)).join("/"));
  for (const cell of [0, 22, 11 * 23 + 11, 23 * 23 - 1]) grid.cells[cell] = gridOf("S").cells[0];
  const cellsOf = (points) => points.map(({ x, y }) => y * 23 + x);
  const found = matcherOf(rule).scan(grid);
  expect(found.map(({ cells }) => cellsOf(cells))).toEqual(plainScan(setOf(rule), grid).map(({ cells }) => cells));
  expect(found).toHaveLength(4);
});
