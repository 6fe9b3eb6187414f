import { act, type Context, createRandom, type Game, legalActions, rulebook, simulate, start, unwrap } from "knockon";
import { compileRules, type GridPatterns, gridPatterns, type PatternFired, type Rule } from "knockon/patterns";
import { strict } from "knockon/testing";
import { describe, expect, test } from "vitest";
import { drawn, gridOf, setOf, shape } from "./support/scenes.ts";

type State = ReturnType<typeof gridOf>;
type Event = PatternFired | { type: "put" };

const rules = rulebook<State, Event>();

function gameOf(rows: string, ruleList: Rule[], more = {}, patterns: Partial<GridPatterns<State, Event>> = {}) {
  return strict(
    rules.game({
      id: "grid",
      version: 1,
      seats: { min: 1, max: 1 },
      setup: () => gridOf(rows),
      patterns: [gridPatterns({ rules: setOf(...ruleList), grid: (state) => state, ...patterns })],
      ...more,
      actions: {
        put: rules.action<number[]>({
          choices: () => [[0, 1]],
          allows: () => true,
          apply(state, [cell, tile], ctx) {
            state.cells[cell] = tile;
            ctx.emit({ type: "put" });
            ctx.endTurn();
          },
        }),
        ...more["actions" as never],
      },
    }),
  );
}

function put(game: Game, cell: number, tile: number) {
  const { match } = unwrap(start(game, { seats: 1, seed: "s" }));
  const action = { type: "put", input: [cell, tile] };
  const played = unwrap(act(game, match, 0, action));
  const simulation = simulate(game, match);
  simulation.apply(action);
  expect(simulation.match.state).toEqual(played.match.state);
  return { ...played, labels: played.steps.map(({ label }) => label), rows: drawn(played.match.state) };
}

const write = (id: string, on, cell: number, tile: number, more = {}) =>
  rules.trigger({ id, on, effect: (state) => void state.cells.splice(cell, 1, tile), ...more });

const PAIR = shape("PAIR", "WW", { produce: "Insight", score: 5 });

test("a pattern is a step, whose event a trigger hears, whose change sets off a pattern", () => {
  const spark = write("spark", "patternFired", 1, 2, { when: (_, { id }) => id === "PAIR" });
  const { steps, rows } = put(
    gameOf("W.", [PAIR, shape("NEXT", "IS", { produce: "Funding" })], { triggers: [spark] }),
    1,
    1,
  );
  expect(steps.map(({ type, label, depth }) => [type, label, depth])).toEqual([
    ["action", "put", 0],
    ["pattern", "PAIR", 1],
    ["trigger", "spark", 2],
    ["pattern", "NEXT", 2],
  ]);
  expect(steps[1].events).toEqual([
    {
      type: "patternFired",
      id: "PAIR",
      priority: 0,
      wave: 1,
      score: 5,
      anchor: { x: 0, y: 0 },
      cells: [
        { x: 0, y: 0 },
        { x: 1, y: 0 },
      ],
      changes: [
        { x: 0, y: 0, from: 1, to: 3 },
        { x: 1, y: 0, from: 1, to: 0 },
      ],
      product: { x: 0, y: 0, tile: 3 },
    },
  ]);
  expect(rows).toBe("F.");
});

test.each([
  ["a bomb", "WSW.", write("other", "put", 1, 0), shape("RULE", "W_W")],
  ["a spawn", "W...", write("other", "turnEnded", 1, 1), shape("RULE", "WW")],
  [
    "a removal",
    "WS..",
    write("other", "turnStarted", 1, 0, { when: (state) => state.cells[3] > 0 }),
    shape("RULE", "W_"),
  ],
])("a match made by %s resolves in the same action", (_, rows, trigger, rule) => {
  expect(put(gameOf(rows, [rule], { triggers: [trigger] }), 3, 4).labels).toEqual(["put", "other", "RULE"]);
});

test("writing what was there is no change", () => {
  expect(put(gameOf("WW", [PAIR]), 0, 1).labels).toEqual(["put"]);
});

test("each pattern's event opens a pair guard of its own", () => {
  const hear = rules.trigger({ id: "hear", on: "patternFired", effect() {} });
  const game = gameOf(".WW", [shape("FUSE", "SW", { anchor: [1, 0], produce: "Study" })], { triggers: [hear] });
  expect(put(game, 0, 2).labels).toEqual(["put", "FUSE", "hear", "FUSE", "hear"]);
});

describe("halts, and play goes on", () => {
  const loop = [shape("ON", "W", { produce: "Study" }), shape("OFF", "S", { produce: "Work" })];
  const fuse = [shape("FUSE", "SW", { anchor: [1, 0], produce: "Study" })];
  const restore = write("restore", "patternFired", 0, 1);

  test.each([
    ["on a cycle", gameOf(".", loop), 1, 2, ["ON", "OFF"]],
    ["at the cascade's depth", gameOf(".WWWWW", fuse, { cascade: { maxDepth: 3 } }), 2, 3, ["FUSE"]],
    ["at the cascade's steps", gameOf(".WWWWW", fuse, { cascade: { maxSteps: 2 } }), 2, 2, ["FUSE"]],
    ["at maxFirings", gameOf(".WWWWW", fuse, {}, { maxFirings: 4 }), 2, 4, ["FUSE"]],
    [
      "when a trigger feeds a pattern",
      gameOf(".", [shape("EAT", "W")], { triggers: [restore], cascade: { maxDepth: 4 } }),
      1,
      4,
      ["EAT"],
    ],
  ])("%s", (_, game, tile, fired, named) => {
    const { steps, match } = put(game, 0, tile);
    expect(steps.filter(({ type }) => type === "pattern")).toHaveLength(fired);
    expect(steps.filter(({ type }) => type === "halt")).toMatchObject([{ rules: expect.arrayContaining(named) }]);
    expect(match.active).toEqual([0]);
  });
});

test("a choice in the middle of a wave survives JSON", () => {
  const answer = rules.choice({ choices: () => ["yes"], apply() {} });
  const ask = rules.trigger({
    id: "ask",
    on: "patternFired",
    when: (_, { id }) => id === "A",
    effect: (_state, _event, _reactor, ctx) => ctx.ask(answer, 0),
  });
  const ruleList = [shape("A", "WS", { keep: ["S"] }), shape("B", "SF", { produce: "Insight" }), shape("C", "_I")];
  const game = gameOf("W.F", ruleList, { triggers: [ask], actions: { answer } });
  const asked = put(game, 1, 2);
  expect(asked.labels).toEqual(["put", "A", "ask"]);
  const stored = JSON.stringify(asked.match);
  const match = JSON.parse(stored);
  const { steps } = unwrap(act(game as Game, match, 0, { type: "answer", input: "yes" }));
  expect(steps.map(({ label }) => label)).toEqual(["answer", "B", "C"]);
  expect(JSON.stringify(match)).toBe(stored);
});

test("a match-3 with gravity and refills is left with no run and no hole", () => {
  const matcher = unwrap(compileRules(setOf({ id: "FIVE", run: 5, priority: 1 }, { id: "THREE", run: 3 })));
  function fall({ width, height, cells }: State, ctx: Context<Event>) {
    for (let x = 0; x < width; x++) {
      const column = cells.filter((tile, cell) => tile !== 0 && cell % width === x);
      for (let y = height - 1; y >= 0; y--) cells[y * width + x] = column.pop() ?? 1 + ctx.random.int(4);
    }
  }
  const swap = rules.action<number>({
    choices: ({ cells, width }) => [...cells.keys()].slice(width),
    apply({ cells, width }, cell) {
      [cells[cell], cells[cell - width]] = [cells[cell - width], cells[cell]];
    },
  });
  const game: Game = gameOf(
    "WSIFW/IFWSI/WSIFW/IFWSI/WSIFW",
    [],
    { actions: { swap }, cascade: { maxDepth: 100 } },
    { rules: matcher, afterWave: { id: "fall", effect: fall } },
  );
  const random = createRandom("swaps");
  let { match } = unwrap(start(game, { seats: 1, seed: "s" }));
  let deepest = 0;
  for (let i = 0; i < 1000; i++) {
    const played = unwrap(act(game, match, 0, random.pick(legalActions(game, match, 0).slice(1))));
    match = played.match;
    expect(played.steps.map(({ label }) => label).join(" ")).toMatch(/^swap(( FIVE| THREE)+ fall)*$/);
    expect([matcher.scan(match.state as State), (match.state as State).cells.includes(0)]).toEqual([[], false]);
    deepest = Math.max(deepest, ...played.steps.map(({ depth }) => depth));
  }
  expect(deepest).toBeGreaterThan(3);
});

test("a grid that changes its size is looked at afresh", () => {
  const grow = rules.trigger({
    id: "grow",
    on: "put",
    effect: (state) => void Object.assign(state, gridOf("..W/.WW")),
  });
  expect(put(gameOf("..", [PAIR], { triggers: [grow] }), 0, 1).rows).toBe("..W/.I.");
});
