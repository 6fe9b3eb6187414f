import { act, createRandom, legalActions, RESIGN, simulate, start, UNDO, unwrap } from "knockon";
import { maze, mazePuzzle } from "knockon/games";
import { scenario } from "knockon/testing";
import { describe, expect, test } from "vitest";
import { plainRegion, plainShift, plainShifts } from "./plain.ts";
import { PUZZLES } from "./puzzles.ts";

const dealt = (size, seats = 2, seed = "deal") => unwrap(start(maze, { seats, seed, options: { size } })).match;
const shift = (insert, tile = "┼") => ({ type: "shift", input: { insert, tile } }) as const;
const move = (input) => ({ type: "move", input }) as const;
const sorted = (items) => items.map((item) => JSON.stringify(item)).sort();

/** A board of crosses, on which every cell can be reached. */
const open = (state = {}, seats = 2) =>
  scenario(maze, {
    seats,
    options: { size: 5 },
    state: { tiles: Array(25).fill("┼"), spare: "┼", objective: [2, 2], ...state },
  });

describe("the deal", () => {
  test("fixed tiles are those of the stored puzzles, at every size", () => {
    const fixed = (rows) => rows.filter((_, r) => r % 2 === 0).map((row) => [...row].filter((_, c) => c % 2 === 0));
    for (const { size, rows } of PUZZLES) expect(fixed(mazePuzzle(dealt(size).state, 0).rows)).toEqual(fixed(rows));
  });

  test("34 loose tiles are 15 corners, 13 straights and 6 tees", () => {
    const { tiles, spare } = dealt(7).state;
    const loose = [spare, ...tiles.filter((_, i) => Math.floor(i / 7) % 2 || (i % 7) % 2)];
    const count = (shape) => loose.filter((tile) => shape.includes(tile)).length;
    expect(["└┌┐┘", "│─", "├┬┤┴"].map(count)).toEqual([15, 13, 6]);
  });

  test("seats start in the corners, clockwise", () => {
    expect(dealt(9, 4).state.pawns.join(" ")).toBe("0,0 0,8 8,8 8,0");
  });

  test.each([1, 4, 33, 7.5])("side %d is refused", (size) => {
    expect(start(maze, { seats: 2, seed: "", options: { size } }).error.message).toContain("size");
  });
});

test.each([
  [3, 4],
  [5, 1],
  [7, 3],
  [31, 2],
])("random play on side %d with %d seats agrees with the plain rules", (size, seats) => {
  const random = createRandom("play");
  const quick = simulate(maze, dealt(size, seats));
  let match = dealt(size, seats);
  while (!match.outcome && match.turn < 40) {
    const [seat] = match.active;
    const before = match.state;
    const puzzle = mazePuzzle(before, seat);
    const inputs = legalActions(maze, match, seat).map(({ input }) => input);
    expect(sorted(inputs)).toEqual(sorted(before.shifted ? plainRegion(puzzle) : plainShifts(puzzle)));
    const action = quick.randomAction(random);
    const played = unwrap(act(maze, match, seat, action));
    quick.apply(action);
    match = played.match;
    expect(quick.match.state).toEqual(match.state);
    if (action.type === "shift") {
      for (let owner = 0; owner < seats; owner++)
        expect(mazePuzzle(match.state, owner)).toEqual(plainShift(mazePuzzle(before, owner), action.input));
    }
    for (const event of played.steps.flatMap(({ events }) => events)) {
      if (event.type !== "objectiveDrawn") continue;
      expect(event.cell.every((n) => n % (size - 1) === 0)).toBe(false);
      expect(match.state.pawns).not.toContainEqual(event.cell);
    }
  }
});

test("a random pick reaches every legal shift and no other", () => {
  const match = open({ spare: "└", forbidden: [4, 3] }).match;
  const random = createRandom("pick");
  const picks = Array.from({ length: 600 }, () => simulate(maze, match).randomAction(random));
  expect([...new Set(sorted(picks))]).toEqual(sorted(legalActions(maze, match, 0)));
});

test("a pawn that is pushed off lands on the inserted tile, and the objective stays on the spare", () => {
  const game = open({
    pawns: [
      [0, 0],
      [1, 4],
    ],
    objective: [1, 4],
  }).play(shift([1, 0]));
  expect(game.events).toMatchObject([{ type: "shifted", drop: [1, 4], wrapped: [1] }]);
  expect([game.state.pawns[1], game.state.objective]).toEqual([[1, 0], "spare"]);
  game.play(move([0, 0]));
  expect(game.attempt(shift([1, 4])).error.code).toBe("illegal-action");
  expect(game.play(shift([0, 3])).state.objective).toEqual([0, 3]);
});

test.each([
  move([0, 0]),
  shift([0, 2]),
  shift([1, 1]),
  shift([0, 1], "│"),
  shift(["0", "1"]),
  shift([0, 1, 0]),
  { type: "shift", input: null },
  { type: "shift", input: { insert: [0, 1], tile: "┼", more: 1 } },
])("a turn cannot begin with %j", (action) => {
  expect(open().attempt(action).error.code).toBe("illegal-action");
});

test("ending a move on the objective scores, by a shortest path, and draws the next", () => {
  const game = open({ objective: [0, 3] }).play(shift([1, 0]));
  game.play(move([0, 3]));
  expect(game.steps.map(({ label }) => label)).toEqual(["Reach the objective", "A new objective appears"]);
  expect(game.events[0].path.join(" ")).toBe("0,0 0,1 0,2 0,3");
  expect([game.state.scores, game.match.active]).toEqual([[1, 0], [1]]);
});

test("walking over the objective scores nothing", () => {
  const game = open({ objective: [0, 2] }).play(shift([1, 0]));
  expect(game.play(move([0, 3])).state.scores).toEqual([0, 0]);
});

test.each([
  [{ scores: [4, 4] }, [2, 2], { winners: [0], scores: [5, 4] }],
  [{ scores: [1, 2], turnsLeft: 1 }, [0, 0], { winners: [1], scores: [1, 2] }],
  [{ scores: [1, 2], turnsLeft: 1 }, [2, 2], { winners: [], scores: [2, 2] }],
])("the match ends: %j", (state, to, outcome) => {
  const game = open(state).play(shift([1, 0]));
  expect(game.play(move(to)).match.outcome).toEqual(outcome);
});

test("a shift can be taken back until the pawn has moved", () => {
  const game = open();
  const { state } = game;
  expect(game.play(shift([1, 0])).play(UNDO).state).toEqual(state);
  game.play(shift([1, 0])).play(move([0, 1]));
  expect(game.attempt(UNDO, 0).error.code).toBe("no-undo");
});

test("a seat that resigns after its shift leaves the next a whole turn, and cannot win", () => {
  const game = open({ scores: [3, 1, 0], turnsLeft: 1 }, 3).play(shift([1, 0]));
  game.play(RESIGN);
  expect(new Set(game.legalActions().map(({ type }) => type))).toEqual(new Set(["shift"]));
  expect(game.play(shift([3, 0])).play(move([0, 4])).match.outcome.winners).toEqual([1]);
});

test("the key tells positions apart by every field that play changes", () => {
  const { state } = open();
  const changes = [{}, { spare: "│" }, { forbidden: [0, 1] }, { objective: "spare" }, { shifted: true }, { mover: 1 }];
  const more = [{ scores: [1, 0] }, { turnsLeft: 3 }, { pawns: state.pawns.toReversed() }];
  expect(new Set([...changes, ...more].map((change) => maze.key({ ...state, ...change }))).size).toBe(9);
});
