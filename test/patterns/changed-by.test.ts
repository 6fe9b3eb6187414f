import { act, createRandom, rulebook, simulate, start, unwrap } from "knockon";
import { gridPatterns, type PatternFired } from "knockon/patterns";
import { expect, test } from "vitest";
import { ascending } from "../../src/patterns/grid.ts";
import { gridOf, setOf, shape } from "./support/scenes.ts";

type State = ReturnType<typeof gridOf>;
type Event = PatternFired | { type: "put"; cells: number[] };

const rules = rulebook<State, Event>();
const RULES = setOf(shape("PAIR", "WW", { produce: "Study" }), shape("TWO", "SS", { produce: "Work" }));

function scatter(state: State, ctx): void {
  const cells = Array.from({ length: 1 + ctx.random.int(3) }, () => ctx.random.int(state.cells.length));
  for (const cell of cells) state.cells[cell] = ctx.random.int(3);
  ctx.emit({ type: "put", cells });
}

// Cells change in actions, in triggers between a wave's patterns, and in answers to questions that interrupt a wave.
const more = rules.choice({ choices: () => [true, false], apply: (state, yes, ctx) => yes && scatter(state, ctx) });
const gameWith = (changedBy?: (event: Event) => number[] | undefined) =>
  rules.game({
    id: "scatter",
    version: 1,
    seats: { min: 1, max: 1 },
    setup: () => gridOf("..... ..... ....."),
    actions: { more, put: rules.action({ apply: (state, _input, ctx) => scatter(state, ctx) }) },
    patterns: [gridPatterns({ rules: RULES, grid: (state) => state, changedBy, maxFirings: 2 })],
    triggers: [
      rules.trigger({
        id: "sometimes",
        on: "patternFired",
        effect(state, _event, _reactor, ctx) {
          const roll = ctx.random.int(4);
          if (roll === 0) scatter(state, ctx);
          if (roll === 1) ctx.ask(more, 0);
        },
      }),
    ],
  });

test("a game with changedBy plays as one that compares the whole grid, in act, a simulation and its clones", () => {
  const [plain, named] = [gameWith(), gameWith((event) => (event.type === "put" ? event.cells : undefined))];
  const random = createRandom("changed by");
  let { match } = unwrap(start(plain, { seed: "s" }));
  let twin = unwrap(start(named, { seed: "s" })).match;
  const world = simulate(named, twin);
  const seen = new Set<string>();
  for (let i = 0; i < 400; i++) {
    const action = world.randomAction(random);
    const [expected, played] = [unwrap(act(plain, match, 0, action)), unwrap(act(named, twin, 0, action))];
    expect(played.steps).toEqual(expected.steps);
    for (const each of [world.clone(), world]) {
      each.apply(action);
      expect(each.match.state).toEqual(expected.match.state);
    }
    [match, twin] = [expected.match, JSON.parse(JSON.stringify(played.match))];
    for (const { type, label } of played.steps) seen.add(type === "halt" ? type : label);
  }
  expect([...seen].sort()).toEqual(["PAIR", "TWO", "halt", "more", "put", "sometimes"]);
});

test("act refuses a change that changedBy leaves out, and names the cell", () => {
  const game = gameWith(() => undefined);
  const { match } = unwrap(start(game, { seed: "s" }));
  expect(act(game, match, 0, { type: "put", input: null })).toMatchObject({
    error: {
      code: "misuse",
      message: expect.stringMatching(/the cell \d+, at \(\d, \d\), has changed, but changedBy/),
    },
  });
});

test("cells are sorted as the built-in sort would", () => {
  const random = createRandom("sort");
  for (let length = 0; length < 24; length++) {
    const cells = Array.from({ length }, () => random.int(200));
    expect(ascending(cells.slice())).toEqual(cells.toSorted((a, b) => a - b));
  }
});
