import { act, createRandom, rulebook, start, unwrap } from "knockon";
import { compileRules, gridPatterns, type Match, type PatternFired } from "knockon/patterns";
import { describe, expect, test } from "vitest";
import { plainChain, plainScan } from "./support/plain.ts";
import { KINDS, randomCase, randomPuzzle } from "./support/random-rules.ts";

const brief = ({ id, anchor, cells, wave = 0 }) => `${id} at ${anchor} over ${cells} in ${wave}`;

function briefs(matches: readonly Match[], width: number) {
  const place = ({ x, y }) => y * width + x;
  return matches.map((match) => brief({ ...match, anchor: place(match.anchor), cells: match.cells.map(place) }));
}

const eitherCase: typeof randomCase = (kinds, random) => random.pick([randomCase, randomPuzzle])(kinds, random);

describe.each([
  ...[...KINDS.map((kind) => [kind]), [...KINDS]].map((kinds) => [kinds, "", randomCase] as const),
  ...[["shape"], ["run"], [...KINDS]].map((kinds) => [kinds, "that cross, rewrite and fall", randomPuzzle] as const),
])("rules of %j %s", (kinds, _, makeCase) => {
  test("scan, and matchesAt of every cell, agree with brute force", () => {
    const random = createRandom(`matches ${kinds}`);
    let found = 0;
    for (let i = 0; i < 300; i++) {
      const { ruleSet, grid } = makeCase(kinds, random);
      const matcher = unwrap(compileRules(ruleSet));
      const all = plainScan(ruleSet, grid);
      found += all.length;
      const each = grid.cells.map((_, cell) =>
        matcher.matchesAt(grid, cell % grid.width, Math.floor(cell / grid.width)),
      );
      const covering = grid.cells.map((_, cell) => all.filter(({ cells }) => cells.includes(cell)));
      expect(
        [matcher.scan(grid), ...each].map((matches) => briefs(matches, grid.width)),
        JSON.stringify({ ruleSet, grid }),
      ).toEqual([all, ...covering].map((matches) => matches.map(brief)));
    }
    expect(found).toBeGreaterThan(500);
  });

  test("chains agree with brute force", () => {
    const random = createRandom(`chains ${kinds}`);
    const endings = new Set();
    for (let i = 0; i < 300; i++) {
      const { ruleSet, grid } = makeCase(kinds, random);
      const about = JSON.stringify({ ruleSet, grid });
      const changed = Array.from({ length: random.pick([1, 1, 3, 40]) }, () => random.int(grid.cells.length));
      const maxDepth = random.pick([1, 20]);
      const twin = structuredClone(grid);
      const expected = plainChain(ruleSet, twin, changed, maxDepth, i % 3 ? createRandom(about) : undefined);
      const points = changed.map((cell) => ({ x: cell % grid.width, y: Math.floor(cell / grid.width) }));
      const { fired, stopped } = unwrap(compileRules(ruleSet)).chain(grid, points, {
        maxDepth,
        random: i % 3 ? createRandom(about) : undefined,
      });
      expect([briefs(fired, grid.width), stopped, grid], about).toEqual([
        expected.fired.map(brief),
        expected.stopped,
        twin,
      ]);
      endings.add(stopped);
    }
    expect([...endings]).toEqual(
      expect.arrayContaining(["settled", "depth", ...(kinds[0] === "shape" ? ["cycle"] : [])]),
    );
  });
});

test("why not says that a rule fails exactly where nothing of it matches, and its spoilers mend a shape", () => {
  const random = createRandom("why not");
  let mended = 0;
  for (let i = 0; i < 400; i++) {
    const { ruleSet, grid } = eitherCase(KINDS, random);
    const matcher = unwrap(compileRules(ruleSet));
    const [rule, x, y] = [random.pick(ruleSet.rules), random.int(grid.width), random.int(grid.height)];
    const matches = () => matcher.matchesAt(grid, x, y).some(({ id }) => id === rule.id);
    const why = matcher.whyNot(
      Object.freeze({ ...grid, cells: Object.freeze([...grid.cells]) as number[] }),
      rule.id,
      x,
      y,
    );
    expect(["fires", "beaten"].includes(why.verdict), why.message).toBe(matches());
    if (why.verdict !== "spoiled" || !("shape" in rule || "run" in rule)) continue;
    const tiles = why.spoilers.map(({ wanted }) =>
      /^(empty|anything)/.test(wanted) ? 0 : Math.max(1, ruleSet.tiles.indexOf(wanted.split(" ")[0]) + 1),
    );
    for (const [j, spoiler] of why.spoilers.entries()) grid.cells[spoiler.y * grid.width + spoiler.x] = tiles[j];
    expect(matches(), why.message).toBe(true);
    mended++;
  }
  expect(mended).toBeGreaterThan(50);
});

test("in a game, the steps are the firings of the chain, and one that does not settle halts", () => {
  const random = createRandom("in a game");
  let halts = 0;
  for (let i = 0; i < 400; i++) {
    const drawn = eitherCase(KINDS, random);
    const { grid } = drawn;
    // With one tile in the supply, a refill is the same whatever the random source.
    const ruleSet = { ...drawn.ruleSet, supply: drawn.ruleSet.supply && { T1: 1 } };
    const cell = random.int(grid.cells.length);
    const tile = (grid.cells[cell] + 1) % (ruleSet.tiles.length + 1);
    const rules = rulebook<typeof grid, PatternFired>();
    const game = rules.game({
      id: "put",
      version: 1,
      seats: { min: 1, max: 1 },
      setup: () => grid,
      cascade: { maxSteps: 10_000 },
      actions: { put: rules.action({ apply: (state) => void state.cells.splice(cell, 1, tile) }) },
      patterns: [gridPatterns({ rules: ruleSet, grid: (state) => state })],
    });
    const { match, steps } = unwrap(
      act(game, unwrap(start(game, { seats: 1, seed: "s" })).match, 0, { type: "put", input: null }),
    );
    const twin = { ...grid, cells: grid.cells.with(cell, tile) };
    const { fired, stopped } = unwrap(compileRules(ruleSet)).chain(
      twin,
      [{ x: cell % grid.width, y: Math.floor(cell / grid.width) }],
      { random },
    );
    expect(
      briefs(
        steps.flatMap(({ events }) => events),
        grid.width,
      ),
    ).toEqual(briefs(fired, grid.width));
    expect([match.state, steps.at(-1)?.type === "halt"]).toEqual([twin, stopped !== "settled"]);
    halts += Number(stopped !== "settled");
  }
  expect(halts).toBeGreaterThan(3);
});
