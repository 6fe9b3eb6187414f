import { readFileSync } from "node:fs";
import { act, createRandom, legalActions, simulate, start, unwrap } from "knockon";
import { blocks, blocksRules } from "knockon/games";
import { compileRules, makeRules } from "knockon/patterns";
import { strict } from "knockon/testing";
import { describe, expect, test } from "vitest";
import { makePatch } from "../../src/protocol/patch.ts";
import { setOf, shape } from "./support/scenes.ts";

const game = strict(blocks);
const CHAIN = { grid: [".....", "..W..", ".W.WI", "..WWW", "....N"], offer: ["Study", "Work", "Networking"] };

const begin = (options = {}, seats = 2, seed = "s") => unwrap(start(game, { seats, seed, options })).match;
const place = (tile: number, cell: number) => ({ type: "place", input: { tile, cell } }) as const;
const move = (from: number, to: number) => ({ type: "move", input: { from, to } }) as const;
const fired = (steps) => steps.flatMap(({ rule }) => rule ?? []);

test("one placement sets off three rules in three steps, and later waves score more", () => {
  const { match, steps } = unwrap(act(game, begin({ opening: CHAIN }), 0, place(2, 22)));
  expect(steps.map(({ label }) => label)).toEqual([
    "place Study",
    "INNOVATION_T5",
    "WEALTH_ACCUMULATION",
    "ENTREPRENEURSHIP",
    "spawn",
  ]);
  expect(steps[2].events).toEqual([
    {
      type: "formed",
      seat: 0,
      rule: "WEALTH_ACCUMULATION",
      wave: 2,
      points: 30,
      anchor: 34,
      cells: [22, 33, 34],
      consumed: [22, 33, 34],
      product: { tile: 5, cell: 34 },
    },
  ]);
  expect(match.state.scores).toEqual([1 + 40 + 2 * 15 + 3 * 60, 0]);
  expect([match.active, match.state.offer.includes(0)]).toEqual([[1], false]);
});

test("a move completes a pattern too", () => {
  const { steps } = unwrap(act(game, begin({ opening: { grid: ["SS..S"] } }), 0, move(4, 2)));
  expect(fired(steps)).toEqual(["STUDY_CHAIN"]);
});

test("the spawn may chain, for the seat whose turn it was", () => {
  const rules = { ...setOf(shape("ANY", "W", { score: 7 })), supply: { Work: 1 } };
  const { match, steps } = unwrap(act(game, begin({ rules }), 0, place(1, 0)));
  expect(steps.map(({ label }) => label)).toEqual(["place Work", "ANY", "spawn", "ANY"]);
  expect(match.state.scores).toEqual([15, 0]);
});

test.each([1, 2, 3, 4])("%i seats each get the same number of turns, and the highest score wins", (seats) => {
  const random = createRandom("turns");
  let match = begin({ turns: 6 }, seats);
  expect(unwrap(compileRules(blocksRules())).scan(match.state)).toEqual([]);
  const simulation = simulate(game, match);
  let actions = 0;
  for (; !match.outcome; actions++) {
    const action = random.pick(legalActions(game, match, match.active[0]));
    simulation.apply(action);
    match = unwrap(act(game, match, match.active[0], action)).match;
  }
  const { scores } = match.state;
  expect([actions, simulation.match.state]).toEqual([6 * seats, match.state]);
  expect(match.outcome).toEqual({ scores, winners: [scores.indexOf(Math.max(...scores))] });
});

test("a full grid ends the match", () => {
  const { match, steps } = unwrap(
    act(game, begin({ size: 4, rules: setOf(), opening: { grid: ["..WW", "WWWW", "WWWW", "WWWW"] } }), 0, move(2, 0)),
  );
  expect(match.outcome).toBeNull();
  expect(steps).toHaveLength(2);
  const last = unwrap(act(game, match, 1, place(match.state.offer[0], match.state.cells.indexOf(0))));
  expect([last.steps.at(-1)?.events, last.match.outcome?.winners]).toEqual([
    [{ type: "finished", reason: "full" }],
    [1],
  ]);
});

test("wild rules halt, and the match still ends on time", () => {
  const rules = {
    ...setOf({
      id: "GROW",
      near: 1,
      of: "Work",
      around: "Work",
      radius: 4,
      keep: ["of", "around"],
      produce: "Work",
      produceAt: [
        [4, 0],
        [0, 4],
        [1, 0],
        [0, 1],
      ],
    }),
    supply: { Work: 1 },
  };
  const { match, steps } = unwrap(
    act(game, begin({ size: 50, turns: 1, rules, opening: { grid: ["W"] } }, 1), 0, place(1, 1)),
  );
  expect(steps.some(({ type }) => type === "halt")).toBe(true);
  expect(match.outcome?.winners).toEqual([0]);
});

test.each([
  place(2, 12),
  place(4, 0),
  place(0, 0),
  place(2, -1),
  place(2, 100),
  place(2, 0.5),
  move(0, 1),
  move(12, 21),
  move(12, 12),
  move(12, 100),
  { type: "place", input: { tile: 2, cell: "length" } },
  { type: "place", input: { tile: 2, cell: 0, more: 1 } },
  { type: "move", input: null },
])("%j is refused", (action) => {
  expect(act(game, begin({ opening: CHAIN }), 0, action as never)).toMatchObject({ error: { code: "illegal-action" } });
});

test("a move's patch does not grow with the grid", () => {
  const [small, large] = [10, 50].map((size) => {
    const match = begin({ size, opening: CHAIN });
    const { steps } = unwrap(act(game, match, 0, place(2, 2 * size + 2)));
    return JSON.stringify(steps.map((step, i) => makePatch(steps[i - 1]?.stateAfter ?? match.state, step.stateAfter)))
      .length;
  });
  expect(large).toBeLessThan(small * 1.15);
});

describe("custom rules", () => {
  test("may be a rule set or a file's text", () => {
    const rules = setOf(shape("PAIR", "WW"));
    expect(begin({ rules: `// mine\r\n${makeRules(rules)}` }).state.cells).toEqual(begin({ rules }).state.cells);
    expect(blocksRules(begin({ rules }).state)).toEqual(rules);
  });

  test("the shipped file, given as an option, plays the same", () => {
    const rules = readFileSync(new URL("../../src/games/blocks/rules.json", import.meta.url), "utf8");
    expect({ ...begin({ rules }).state, rules: null }).toEqual(begin().state);
  });

  test.each([
    [{ size: 51 }, "size"],
    [{ rules: 5 }, "must be a rule set"],
    [{ rules: "{" }, "line 1"],
    [{ rules: setOf(shape("A", "W", { produce: "Insigt" })), opening: CHAIN }, 'Did you mean "Insight"?'],
    [{ rules: setOf(...Array.from({ length: 41 }, (_, i) => shape(`R${i}`, "W"))) }, "at most 40 rules"],
    [{ rules: setOf({ id: "FAR", near: 1, of: "Work", around: "Work", radius: 5 }) }, "radius is at most 4"],
    [
      { size: 50, rules: setOf(shape("BIG", "SWWWWW/WWWWWW/WWWWWW/WWWWWW/WWWWWW", { symmetry: "all" })) },
      "Blocks takes 200",
    ],
    [{ rules: " ".repeat(70_000) }, "at most 65536 characters"],
    [{ opening: { grid: ["WQ"] } }, 'has "Q"'],
    [{ size: 4, opening: CHAIN }, "larger than 4×4"],
    [{ size: 4, opening: { grid: Array(4).fill("WWWW") } }, "no cell empty"],
    [{ opening: { offer: ["Work", "Work", "Gold"] } }, "no such tile"],
  ])("bad options are refused: %#", (options, message) => {
    expect(start(game, { seats: 1, seed: "s", options: options as never })).toMatchObject({
      error: { message: expect.stringContaining(message) },
    });
  });
});
