import { simulate } from "knockon";
import { expect, test } from "vitest";
import { does, failure, logger, PASS, rules, table, toy } from "./toy.ts";

const ping = { ping: (_state, ctx) => ctx.emit({ type: "ping" }) };
const units = (...owners) => owners.map((owner, position) => ({ id: `u${position}`, owner, position }));
const watcher = (more = {}) =>
  rules.trigger({
    id: "watch",
    on: "ping",
    reactors: (state) => state.units,
    effect: (state, _event, unit: any) => void state.log.push(unit.id),
    ...more,
  });

test("swapping the seats gives the same steps, up to renaming", () => {
  const play = (actor, owners) =>
    table(toy(ping, { state: { units: units(...owners) }, triggers: [watcher()] }), 2, { current: actor }).play(
      does("ping"),
    ).labels;
  expect(play(0, [1, 0, 1, 0])).toEqual([
    "do",
    "watch u1<system",
    "watch u3<system",
    "watch u0<system",
    "watch u2<system",
  ]);
  expect(play(1, [0, 1, 0, 1])).toEqual(play(0, [1, 0, 1, 0]));
});

test("other seats fire in turn order, reversed with it, and the unowned last", () => {
  const game = toy(
    { ...ping, reverse: (_, ctx) => ctx.reverseOrder() },
    { state: { units: units(null, 0, 1, 2) }, triggers: [watcher()] },
  );
  expect(table(game, 3, { current: 1 }).play(does("ping")).state.log).toEqual(["u2", "u3", "u1", "u0"]);
  expect(table(game, 3, { current: 1 }).play(does("reverse")).play(does("ping")).state.log).toEqual([
    "u2",
    "u1",
    "u3",
    "u0",
  ]);
});

test("the dead of one blast leave in one step, before either's ability on death", () => {
  const game = toy(
    { blast: (state) => state.units.map((unit) => unit.hp--) },
    {
      state: { units: [1, 1, 2].map((hp, i) => ({ id: `u${i}`, hp })) },
      tidy(state, ctx) {
        for (const unit of state.units) if (unit.hp <= 0) ctx.emit({ type: "died", unit, source: unit.id });
        state.units = state.units.filter((unit) => unit.hp > 0);
      },
      triggers: [
        rules.trigger({
          id: "heal",
          on: "died",
          reactors: (_, event) => [event.unit],
          effect: (state) => state.units.map((unit) => unit.hp++),
        }),
      ],
    },
  );
  const { steps, state } = table(game).play(does("blast")).expectSteps("do", "heal u0<u0", "heal u1<u1");
  expect(steps[0].stateAfter.units).toEqual([{ id: "u2", hp: 1 }]);
  expect(state.units).toEqual([{ id: "u2", hp: 3 }]);
});

test("the tidy-up repeats while it emits, and one that never stops is named", () => {
  const tidy = (state, ctx) => state.left > 0 && state.left-- && ctx.emit({ type: "fell" });
  const game = toy(
    { three: (state) => Object.assign(state, { left: 3 }), many: (state) => Object.assign(state, { left: 999 }) },
    { tidy },
  );
  expect(table(game).play(does("three")).events).toHaveLength(3);
  expect(failure(table(game).attempt(does("many"))).message).toMatch(/In tidy "toy".*100 passes/);
});

test("once a turn is spent before its own cascade, and comes back with the next turn", () => {
  const again = watcher({
    guard: "none",
    limit: { per: "turn" },
    effect: (_state, _event, _unit, ctx) => ctx.emit({ type: "ping" }),
  });
  const match = table(toy(ping, { state: { units: units(0) }, triggers: [again] }));
  match.play(does("ping")).expectSteps("do", "watch u0<system");
  expect(match.misses(does("ping"))).toEqual([{ trigger: "watch", reactor: "u0", event: "ping", reason: "limit" }]);
  match.play(PASS).play(does("ping")).expectSteps("do", "watch u0<system");
});

test.each([
  ["turn", 1, [1, 1, 1, 1]],
  ["turn", 2, [2, 2, 2, 2]],
  ["round", 1, [1, 0, 1, 0]],
  ["match", 3, [2, 1, 0, 0]],
  ["bell", 1, [1, 0, 0, 1]],
])("a limit per %s, %i times", (per, times, expected) => {
  const scripts = { ...ping, bell: (_, ctx) => ctx.emit({ type: "bell" }) };
  const match = table(toy(scripts, { state: { units: units(0) }, triggers: [watcher({ limit: { per, times } })] }));
  const fired = [0, 1, 2, 3].map((turn) => {
    if (turn === 3) match.play(does("bell"));
    const count = match.play(does("ping")).steps.length + match.play(does("ping")).steps.length - 2;
    match.play(PASS);
    return count;
  });
  expect(fired).toEqual(expected);
});

test("a limited action is counted for each seat", () => {
  const match = table(toy({}, { actions: { power: rules.action({ limit: { per: "match" }, apply() {} }) } }));
  const power = { type: "power", input: null };
  expect(match.play(power).legalActions()).toEqual([PASS]);
  expect(failure(match.attempt(power)).code).toBe("illegal-action");
  expect(match.play(PASS).legalActions()).toEqual([PASS, power]);
});

test("an event about three things fires a listener once, or once for each", () => {
  const game = toy(
    { draw: (_, ctx) => ctx.emit({ type: "drawn", cards: ["a", "b", "c"] }) },
    {
      triggers: [
        rules.trigger({ id: "once", on: "drawn", effect: (state) => state.log.push("all") }),
        rules.trigger({
          id: "each",
          on: "drawn",
          each: (_state, event) => event.cards,
          effect: (state, _e, _r, _ctx, card) => state.log.push(card),
        }),
      ],
    },
  );
  expect(table(game).play(does("draw")).state.log).toEqual(["all", "a", "b", "c"]);
});

test("two triggers that feed each other halt once, by name, and the turn still passes", () => {
  const relay = (id, on, type) =>
    rules.trigger({ id, on, guard: "none", effect: (_s, _e, _r, ctx) => ctx.emit({ type }) });
  const game = toy(
    { go: (_, ctx) => [ctx.emit({ type: "go" }), ctx.endTurn()] },
    { triggers: [relay("lead-in", "go", "a"), relay("ab", "a", "b"), relay("ba", "b", "a")] },
  );
  const { steps, match } = table(game).play(does("go"));
  expect(steps).toHaveLength(22);
  expect(steps[21]).toMatchObject({
    type: "halt",
    rules: ["ab", "ba"],
    label: "halt: ab, ba",
    cause: 20,
    stateAfter: match.state,
  });
  expect(match.active).toEqual([1]);
});

test("a loop that makes a new unit on each pass halts within the budget", () => {
  const breed = watcher({
    effect(state, _event, _unit, ctx) {
      state.units.push({ id: `u${state.units.length}` });
      ctx.emit({ type: "ping" });
    },
  });
  const { steps } = table(
    toy(ping, { state: { units: units(0, 0) }, triggers: [breed], cascade: { maxSteps: 50 } }),
  ).play(does("ping"));
  expect(steps).toHaveLength(52);
  expect(steps.filter(({ type }) => type === "halt").map((step) => step.rules)).toEqual([["watch"]]);
});

test("with the limits raised, a drain of forty passes ends in a win", () => {
  const drain = rules.trigger({
    id: "drain",
    on: "ping",
    guard: "none",
    effect: (state, _e, _r, ctx) => (--state.life > 0 ? ctx.emit({ type: "ping" }) : ctx.endGame({ winners: [0] })),
  });
  const { steps, match } = table(
    toy(ping, { state: { life: 40 }, triggers: [drain], cascade: { maxDepth: 100 } }),
  ).play(does("ping"));
  expect([steps.length, match.outcome, match.active]).toEqual([41, { winners: [0] }, []]);
});

test("a cascade far deeper than the call stack runs", () => {
  const drain = rules.trigger({
    id: "drain",
    on: "ping",
    guard: "none",
    effect: (state, _e, _r, ctx) => --state.life > 0 && ctx.emit({ type: "ping" }),
  });
  const game = toy(ping, { state: { life: 50_000 }, triggers: [drain], cascade: { maxDepth: 1e6, maxSteps: 1e6 } });
  const simulation = simulate<any>(game, table(game).match);
  simulation.apply(does("ping"));
  expect(simulation.match.state.life).toBe(0);
});

test("endGame drops the agenda", () => {
  const game = toy(ping, {
    state: { units: units(0, 1) },
    triggers: [watcher({ effect: (_s, _e, unit, ctx) => ctx.endGame({ winners: [unit.owner] }) })],
  });
  expect(table(game).play(does("ping")).expectSteps("do", "watch u0<system").match.outcome).toEqual({ winners: [0] });
});

test("the engine's events have no cause, depth 1, and the right seat", () => {
  const seatLog = rules.trigger({
    id: "seat",
    on: ["turnEnded", "turnStarted"],
    effect: (state, _e, _r, ctx) => state.log.push(ctx.seat),
  });
  const match = table(toy({}, { triggers: [logger("matchStarted", "turnStarted", "turnEnded"), seatLog] }));
  expect(match.steps.map(({ type, cause, depth }) => [type, cause, depth])).toEqual([
    ["setup", null, 0],
    ...Array(3).fill(["trigger", null, 1]),
  ]);
  expect(match.play(PASS).state.log).toEqual([
    "matchStarted",
    "turnStarted 0",
    0,
    "turnEnded 0",
    0,
    "turnStarted 1",
    1,
  ]);
  expect(match.steps.slice(1).map(({ cause, depth }) => [cause, depth])).toEqual(Array(4).fill([null, 1]));
});

test("neither its emitter nor its hearers can change an event afterwards", () => {
  const spoil = (id) => rules.trigger({ id, on: "seen", effect: (state, event) => state.log.push(event.unit.hp++) });
  const hit = (state, ctx) => [ctx.emit({ type: "seen", unit: state.unit }), state.unit.hp--];
  const game = toy({ hit }, { state: { unit: { hp: 5 } }, triggers: [spoil("a"), spoil("b")] });
  const match = table(game);
  const simulation = simulate<any>(game, match.match);
  simulation.apply(does("hit"));
  expect(match.play(does("hit")).events).toEqual([{ type: "seen", unit: { hp: 5 } }]);
  expect(match.state).toEqual({ log: [5, 5], unit: { hp: 4 } });
  expect(simulation.match.state).toEqual(match.state);
});

test("ctx may be destructured", () => {
  const game = toy({ go: (_, { emit, endTurn, seat }) => [emit({ type: "ping", seat }), endTurn()] });
  expect(table(game).play(does("go")).events).toEqual([{ type: "ping", seat: 0 }]);
});

test("find stands in for reactors when a firing's turn comes", () => {
  let listed = 0;
  const quick = watcher({
    reactors: (state) => ++listed && state.units,
    find: (state, _event, id) => state.units[Number(id.slice(1))],
  });
  const game = toy(ping, { state: { units: units(0, 0, 0) }, triggers: [quick] });
  const simulation = simulate<any>(game, table(game).match);
  simulation.apply(does("ping"));
  expect([listed, simulation.match.state.log]).toEqual([1, ["u0", "u1", "u2"]]);
});

test("each trigger that did not fire has its reason", () => {
  const trigger = (id, more) => watcher({ id, ...more });
  const game = toy(ping, {
    state: { units: units(0, 0) },
    phases: { day: {}, night: {} },
    triggers: [
      trigger("deaf", { on: "pong" }),
      trigger("asleep", { during: "night" }),
      trigger("nobody", { reactors: () => [] }),
      trigger("picky", { reactors: undefined, when: () => false }),
      trigger("killer", { effect: (state) => state.units.pop() }),
    ],
  });
  expect(
    table(game)
      .misses(does("ping"))
      .map(({ trigger, reason }) => `${trigger} ${reason}`),
  ).toEqual(["deaf not-heard", "asleep other-phase", "nobody no-reactor", "picky condition", "killer gone"]);
  const echo = watcher({ effect: (_s, _e, _u, ctx) => ctx.emit({ type: "ping" }) });
  const reasons = table(toy(ping, { state: { units: units(0, 0) }, triggers: [echo] }))
    .misses(does("ping"))
    .map(({ reason }) => reason);
  expect(new Set(reasons)).toEqual(new Set(["own-event", "pair-guard"]));
});

test("the tree shows each step under its cause", () => {
  const echo = watcher({ effect: (_s, _e, _u, ctx) => ctx.emit({ type: "ping" }) });
  const match = table(toy(ping, { state: { units: units(0, 0) }, triggers: [echo] })).play(does("ping"));
  expect(match.tree.split("\n")).toEqual([
    '0 seat 0: do "ping" [ping]',
    "├─ 1 watch u0<system [ping]",
    "│  └─ 2 watch u1<u0 [ping]",
    "│     └─ 3 watch u0<u1 [ping]",
    "└─ 4 watch u1<system [ping]",
  ]);
  expect(() => match.expectSteps("do")).toThrow(/but got:\n0 seat 0: do/);
});
