import fc from "fast-check";
import { createRandom, unwrap } from "knockon";
import { solveMaze } from "knockon/games";
import { expect, test } from "vitest";
import { mazeDepths } from "../../src/cli/analyze/maze-depths.ts";
import { plainDepth, plainShifts, planWorks } from "./plain.ts";
import { PUZZLES, WALLED_IN } from "./puzzles.ts";

test("every stored puzzle gets a legal plan of its stated depth", () => {
  expect(PUZZLES).toHaveLength(104);
  for (const puzzle of PUZZLES) {
    const { depth, plan } = unwrap(solveMaze(puzzle));
    expect([puzzle.id, depth, plan.length, planWorks(puzzle, plan)]).toEqual([puzzle.id, puzzle.depth, depth, true]);
  }
});

// Any tile on any cell, and mostly narrow ones, so that plans are long and some puzzles have none.
function wildPuzzle(size, random) {
  const tile = () => random.pick([..."││││────└┌┐┘└┌┐┘├┬┤┴┼"]);
  const cell = () => [random.int(size), random.int(size)];
  const rows = Array.from({ length: size }, () => Array.from({ length: size }, tile).join(""));
  const ends = plainShifts({ rows, spare: "┼", forbidden: null }).map(({ insert }) => insert);
  const objective = random.int(6) === 0 ? "spare" : cell();
  return { rows, spare: tile(), player: cell(), objective, forbidden: random.pick([null, ...ends]) };
}

test.each([
  { size: 3, maxDepth: 4, count: 250 },
  { size: 5, maxDepth: 3, count: 60 },
  { size: 9, maxDepth: 2, count: 30 },
])("random mazes of side $size agree with a plain search", ({ size, maxDepth, count }) => {
  const random = createRandom(`wild ${size}`);
  const seen = new Set();
  for (let i = 0; i < count; i++) {
    const puzzle = wildPuzzle(size, random);
    const solved = solveMaze(puzzle, { maxDepth });
    const depth = solved.ok ? solved.value.depth : null;
    expect(depth, JSON.stringify(puzzle)).toBe(plainDepth(puzzle, maxDepth));
    if (solved.ok) expect(planWorks(puzzle, solved.value.plan)).toBe(true);
    seen.add(depth);
  }
  expect([...seen]).toEqual(expect.arrayContaining([1, 2, Math.min(maxDepth, 3), null]));
});

test("plans at the far edges of the largest board are legal", () => {
  const random = createRandom("edges");
  let solved = 0;
  for (let i = 0; i < 60; i++) {
    const near = () => [30 - random.int(3), random.pick([0, 1, 29, 30])];
    const puzzle = { ...wildPuzzle(31, random), player: near(), objective: near() };
    const result = solveMaze(puzzle, { maxDepth: 2 });
    expect(result.ok && result.value.depth === 1).toBe(plainDepth(puzzle, 1) === 1);
    if (result.ok) expect(planWorks(puzzle, result.value.plan)).toBe(true);
    if (result.ok) solved++;
  }
  expect(solved).toBeGreaterThan(20);
});

test("a search ends at its limits, and says which", () => {
  expect(solveMaze(WALLED_IN, { maxDepth: 6 }).error).toEqual({
    code: "no-plan",
    message: "There is no plan within the limit of 6 turns.",
  });
  const stopped = solveMaze(WALLED_IN, { maxDepth: 100, maxPositions: 5000 }).error;
  expect(stopped.code).toBe("search-limit");
  expect(stopped.message).toMatch(/limit of 5000 positions. A plan takes at least \d+ turns/);
  expect(solveMaze(WALLED_IN, { maxDepth: 0 }).error.code).toBe("bad-setting");
  expect(solveMaze(WALLED_IN, { maxPositions: Number.NaN }).error.code).toBe("bad-setting");
});

test.each([
  [{ rows: undefined }, '"rows" is missing'],
  [{ rows: ["──", "──"] }, "has 2 rows, and the side must be odd"],
  [{ rows: Array(33).fill("─".repeat(33)) }, "from 3 to 31"],
  [{ rows: ["───", "─x─", "───"] }, '"x" at [1, 1] is not a tile'],
  [{ rows: ["───", "────", "───"] }, "Row 1 has 4 tiles"],
  [{ size: 5 }, '"size" must be 3'],
  [{ spare: "──" }, '"spare" must be one of'],
  [{ player: [0, 3] }, '"player" must be a cell [row, column] from [0, 0] to [2, 2], not [0,3]'],
  [{ objective: [0.5, 1] }, '"objective" must be "spare" or a cell'],
  [{ forbidden: [1, 1] }, '"forbidden" must be null or the cell at an end'],
  [{ forbidden: [0, 0] }, '"forbidden" must be null or the cell at an end'],
])("a bad puzzle is refused with its cause (%#)", (change, cause) => {
  const { error } = solveMaze({ ...WALLED_IN, ...change });
  expect(error.code).toBe("bad-puzzle");
  expect(error.message).toContain(cause);
});

test("no value in any field makes the solver throw or give a wrong plan", () => {
  const field = fc.constantFrom("rows", "size", "spare", "player", "objective", "forbidden");
  const value = fc.oneof(fc.jsonValue(), fc.array(fc.integer({ min: -1, max: 8 }), { maxLength: 3 }));
  fc.assert(
    fc.property(field, value, (name, given) => {
      const puzzle = { ...PUZZLES[0], [name]: given };
      const result = solveMaze(puzzle);
      return result.ok ? planWorks(puzzle, result.value.plan) : result.error.code === "bad-puzzle";
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("of random mazes of side 7, about 47% take one turn, 51% two and 2% three", () => {
  const [{ shares, unsolved, mean }] = mazeDepths({ seed: "shares", sizes: [7], samples: 5000 });
  expect(Math.abs(shares[0] - 0.47)).toBeLessThan(0.025);
  expect(Math.abs(shares[1] - 0.51)).toBeLessThan(0.025);
  expect(Math.abs(shares[2] - 0.02)).toBeLessThan(0.008);
  expect(unsolved).toBe(0);
  expect(mean).toBeCloseTo(1.55, 1);
});
