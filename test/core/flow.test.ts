import { advance, RESIGN } from "knockon";
import { describe, expect, test } from "vitest";
import { does, failure, logger, PASS, rules, table, toy } from "./toy.ts";

const scripts = {
  extra: (_, ctx) => ctx.extraTurn(),
  skip1: (_, ctx) => ctx.skipTurn(1),
  reverse: (_, ctx) => ctx.reverseOrder(),
  to2: (_, ctx) => ctx.endTurn(2),
  win: (_, ctx) => ctx.endGame({ winners: [ctx.seat] }),
  nextPhase: (_, ctx) => ctx.endPhase(),
  both: (_, ctx) => [ctx.endPhase(), ctx.endTurn()],
  allOut: (_, ctx) => [0, 1].map(ctx.eliminate),
  ...Object.fromEntries([0, 1, 2, 3].map((seat) => [`out${seat}`, (_, ctx) => ctx.eliminate(seat)])),
};

const nextSeats = (match, count) => Array.from({ length: count }, () => match.play(PASS).match.current);

describe("the order of turns", () => {
  test.each([
    ["extra", [0, 1, 2, 3]],
    ["skip1", [2, 3, 0, 1]],
    ["reverse", [3, 2, 1, 0]],
    ["to2", [3, 0, 1, 2]],
    ["out0", [2, 3, 1, 2]],
    ["out1", [2, 3, 0, 2]],
    ["out3", [1, 2, 0, 1]],
  ])("after %s", (script, expected) => {
    expect(nextSeats(table(toy(scripts), 4).play(does(script)), 4)).toEqual(expected);
  });

  test("without endTurn the same seat acts again", () => {
    expect(table(toy(scripts)).play(does("reverse")).match).toMatchObject({ active: [0], turn: 1 });
  });
});

describe("elimination, teams and resigning", () => {
  test("the last seat left wins, and none left is a draw", () => {
    expect(table(toy(scripts), 3).play(does("out2")).play(does("out0")).match.outcome).toEqual({ winners: [1] });
    expect(table(toy(scripts)).play(does("allOut")).match.outcome).toEqual({ winners: [] });
  });

  test("a team wins together, its fallen included", () => {
    const game = toy(scripts, { team: (seat) => seat % 2 });
    expect(table(game, 4).play(does("win")).match.outcome).toEqual({ winners: [0, 2] });
    expect(table(game, 4).play(does("out2")).play(does("out1")).play(does("out3")).match.outcome).toEqual({
      winners: [0, 2],
    });
  });

  test("a team of all plays on when one falls", () => {
    expect(table(toy(scripts, { team: () => 0 }), 3).play(does("out1")).match.outcome).toBeNull();
  });

  test("any seat may resign at any time, once, and triggers hear it", () => {
    const match = table(toy(scripts, { triggers: [logger("seatEliminated")] }), 4);
    expect(match.play(RESIGN, 2).match).toMatchObject({
      active: [0],
      eliminated: [2],
      state: { log: ["seatEliminated 2"] },
    });
    expect(failure(match.attempt(RESIGN, 2)).code).toBe("not-active");
    expect(match.play(RESIGN, 0).match.active).toEqual([1]);
    expect(match.play(RESIGN, 3).match.outcome).toEqual({ winners: [1] });
    expect(failure(match.attempt(RESIGN, 1)).code).toBe("match-over");
  });

  test("resigning alone is a loss", () => {
    const game = toy({});
    expect(advance(game, { match: table(game, 1).match }, 0, RESIGN)).toMatchObject({
      value: { match: { outcome: { winners: [] } } },
    });
  });
});

describe("phases", () => {
  const everything = logger("turnStarted", "turnEnded", "phaseStarted", "phaseEnded");
  const phases = { day: { actions: ["do"], next: "night" }, night: { next: "day" } };
  const sleep = rules.action({ apply() {} });

  test("each has its own actions, and the turn goes on across them", () => {
    const match = table(toy(scripts, { phases, actions: { sleep }, triggers: [everything] }));
    expect(match.state.log).toEqual(["phaseStarted day", "turnStarted 0"]);
    expect(failure(match.attempt({ type: "sleep", input: null })).code).toBe("illegal-action");
    expect(match.play(does("nextPhase")).state.log.slice(2)).toEqual(["phaseEnded day", "phaseStarted night"]);
    expect(match.play({ type: "sleep", input: null }).match).toMatchObject({ phase: "night", active: [0] });
  });

  test("a turn and a phase that end together nest", () => {
    const { state } = table(toy(scripts, { phases, triggers: [everything] })).play(does("both"));
    expect(state.log.slice(2)).toEqual(["turnEnded 0", "phaseEnded day", "phaseStarted night", "turnStarted 1"]);
  });

  const PLACES = ["ping", "turnEnded", "turnStarted", "phaseEnded", "phaseStarted"];
  const from = (place, call) => {
    const go = (state, ctx) => {
      state.armed = true;
      ctx.emit({ type: "ping" });
      if (place.startsWith("turn")) ctx.endTurn();
      if (place.startsWith("phase")) ctx.endPhase();
    };
    const once = rules.trigger({
      id: "once",
      on: place,
      when: (state) => !!state.armed,
      limit: { per: "match" },
      effect: (_s, _e, _r, ctx) => call(ctx),
    });
    return table(toy({ go }, { phases: { ...phases, dusk: {} }, triggers: [once] }), 4).play(does("go")).match;
  };

  test.each(PLACES)("each flow call works from a listener of %s", (place) => {
    expect(from(place, (ctx) => ctx.endTurn(3)).active).toEqual([3]);
    expect(from(place, (ctx) => ctx.endPhase("dusk")).phase).toBe("dusk");
    expect(from(place, (ctx) => ctx.endGame({ winners: [2] })).outcome).toEqual({ winners: [2] });
    expect(from(place, (ctx) => [0, 1].map(ctx.eliminate)).active).toEqual([2]);
  });

  test("each flow call works from the start of the match", () => {
    const opening = (call) =>
      table(
        toy(
          {},
          {
            phases,
            triggers: [rules.trigger({ id: "first", on: "matchStarted", effect: (_s, _e, _r, ctx) => call(ctx) })],
          },
        ),
        4,
      ).match;
    expect(opening((ctx) => ctx.endTurn(3)).active).toEqual([3]);
    expect(opening((ctx) => ctx.endPhase()).phase).toBe("night");
    expect(opening((ctx) => ctx.eliminate(0)).active).toEqual([1]);
  });

  test.each([
    ["phaseStarted", (ctx) => ctx.endPhase()],
    ["turnStarted", (ctx) => ctx.endTurn()],
  ])("a loop through %s halts, names its rule, and play goes on", (on, call) => {
    const triggers = [rules.trigger({ id: "hurry", on, effect: (_s, _e, _r, ctx) => call(ctx) })];
    const { steps, match } = table(toy({}, { phases, triggers, cascade: { maxSteps: 9 } }));
    expect(steps).toHaveLength(11);
    expect(steps[10]).toMatchObject({ type: "halt", rules: ["hurry"] });
    expect(match.active).toHaveLength(1);
  });
});

describe("simultaneous turns", () => {
  test("each seat acts until it is done, in any order, and the turn ends once", () => {
    const match = table(toy(scripts, { simultaneous: true, triggers: [logger("turnEnded")] }), 3);
    expect(match.play(PASS, 2).play(does("reverse"), 1).match.active).toEqual([0, 1]);
    expect(failure(match.attempt(PASS, 2)).code).toBe("not-active");
    expect(match.play(PASS, 0).state.log).toEqual([]);
    expect(match.play(PASS, 1).match).toMatchObject({ active: [0, 1, 2], turn: 2, state: { log: ["turnEnded 0"] } });
  });

  test("the turn does not wait for a seat that has resigned", () => {
    const match = table(toy(scripts, { simultaneous: true }), 3)
      .play(PASS, 0)
      .play(PASS, 1)
      .play(RESIGN, 2);
    expect(match.match).toMatchObject({ active: [0, 1], turn: 2 });
  });

  test("a phase can be simultaneous, and the next one not", () => {
    const onward = rules.trigger({
      id: "onward",
      on: "turnEnded",
      during: "pass",
      effect: (_s, _e, _r, ctx) => [ctx.endPhase(), ctx.endTurn(2)],
    });
    const match = table(
      toy(scripts, { phases: { pass: { simultaneous: true, next: "play" }, play: {} }, triggers: [onward] }),
      3,
    );
    expect(match.play(PASS, 1).play(PASS, 2).play(PASS, 0).match).toMatchObject({ phase: "play", active: [2] });
    expect(match.play(PASS).match.active).toEqual([0]);
  });

  test("an extra turn makes no sense in one", () => {
    expect(failure(table(toy(scripts, { simultaneous: true })).attempt(does("extra")))).toEqual({
      code: "misuse",
      message: 'In action "do": extraTurn makes no sense in a simultaneous turn.',
    });
  });
});
