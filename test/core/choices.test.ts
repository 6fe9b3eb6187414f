import { act, createRandom, imagine, legalActions, RESIGN, simulate, situationFor, stepsFor, unwrap } from "knockon";
import { describe, expect, test } from "vitest";
import { does, failure, logger, PASS, rules, table, toy } from "./toy.ts";

const block = rules.choice({
  choices: (state, _seat, about: any) => (about.empty ? [] : state.guards),
  apply(state, guard, ctx, about) {
    state.log.push(`${ctx.seat} blocks ${about.attacker} with ${guard}`);
    ctx.emit({ type: "blocked" });
  },
});
const attack = (_state, ctx) => {
  ctx.emit({ type: "before" });
  ctx.ask(block, 1, { attacker: "wolf" });
  ctx.emit({ type: "after" });
  ctx.endTurn(2);
};
const duel = (more = {}) =>
  toy(
    { attack },
    {
      state: { guards: ["dog", "cat"] },
      actions: { block },
      triggers: [logger("before", "after", "blocked", "seatEliminated")],
      ...more,
    },
  );
const CAT = { type: "block", input: "cat" };

describe("a choice in mid-cascade", () => {
  test("holds up the rest of the agenda and the end of the turn", () => {
    const match = table(duel(), 3).play(does("attack"));
    expect(match.match).toMatchObject({
      active: [1],
      current: 0,
      choice: { seat: 1, type: "block", about: { attacker: "wolf" } },
    });
    expect(match.state.log).toEqual(["before"]);
    expect([match.legalActions(0), match.legalActions(1)]).toEqual([[], [{ type: "block", input: "dog" }, CAT]]);
    expect(failure(match.attempt(PASS, 1)).code).toBe("illegal-action");

    match.play(CAT);
    expect(match.state.log).toEqual(["before", "1 blocks wolf with cat", "blocked", "after"]);
    expect(match.steps.map(({ cause, depth }) => [cause, depth])).toEqual([
      [null, 0],
      [0, 1],
      [null, 1],
    ]);
    expect(match.match).toMatchObject({ active: [2], choice: null });
    expect(failure(match.attempt(CAT)).code).toBe("illegal-action");
  });

  test.each(["depth-first", "queue"])("survives JSON and cloning, %s", (order) => {
    const game = duel({ cascade: { order } });
    const { match } = table(game, 3).play(does("attack"));
    const answered = unwrap(act(game, match, 1, CAT));
    expect(unwrap(act(game, JSON.parse(JSON.stringify(match)), 1, CAT))).toEqual(answered);
    const simulation = simulate(game, match);
    for (const twin of [simulation.clone(), simulation]) {
      twin.apply(CAT);
      expect(twin.match).toEqual(answered.match);
    }
  });

  test("keeps the pair guard across the answer", () => {
    const nod = rules.choice({ choices: () => [null], apply: (_state, _input, ctx) => ctx.emit({ type: "ping" }) });
    const echo = rules.trigger({
      id: "echo",
      on: "ping",
      reactors: () => [{ id: "a" }, { id: "b" }],
      effect: (_s, _e, _r, ctx) => ctx.ask(nod, 0),
    });
    const match = table(
      toy({ go: (_, ctx) => ctx.emit({ type: "ping" }) }, { actions: { nod }, triggers: [echo] }),
    ).play(does("go"));
    const fired = match.labels.slice(1);
    while (match.match.choice) fired.push(...match.play({ type: "nod", input: null }).labels.slice(1));
    expect(fired).toEqual(["echo a<system", "echo b<a", "echo a<b", "echo b<system"]);
  });

  test("stays open when another seat resigns, and closes when its own does", () => {
    const asked = () => table(duel(), 4).play(does("attack"));
    expect(asked().play(RESIGN, 3).match).toMatchObject({ active: [1], choice: { type: "block" } });
    expect(asked().play(RESIGN, 3).play(CAT).state.log).toContain("seatEliminated 3");
    expect(asked().play(RESIGN, 1).match).toMatchObject({
      active: [2],
      choice: null,
      state: { log: ["before", "seatEliminated 1", "after"] },
    });
  });

  test("in a simultaneous turn holds up only the seat whose action asked", () => {
    const poke = (_, ctx) => [ctx.ask(block, 0, { attacker: "bee" }), ctx.endTurn()];
    const match = table(toy({ poke }, { simultaneous: true, state: { guards: ["cat"] }, actions: { block } }), 4);
    expect(match.play(PASS, 0).play(does("poke"), 2).match.active).toEqual([0, 1, 3]);
    expect(match.play(CAT).match.active).toEqual([1, 3]);
  });

  test("with no options is an error that names it, unless it may be skipped", () => {
    const asking = (choice) =>
      table(toy({ go: (_, ctx) => ctx.ask(choice, 1, { empty: true }) }, { actions: { block: choice } }));
    expect(failure(asking(block).attempt(does("go")))).toMatchObject({
      code: "misuse",
      message: expect.stringMatching(/In choice "block": seat 1 was asked, but has no options/),
    });
    expect(asking({ ...block, skipIfEmpty: true }).play(does("go")).match.choice).toBeNull();
  });

  test("shows its agenda to nobody in a game with secrets, yet can be searched", () => {
    const game = duel({ view: (state) => state, sample: (view) => view });
    const { match } = table(game, 3).play(does("attack"));
    expect(JSON.stringify(match)).toContain('"after"');
    expect(JSON.stringify(situationFor(game, match, 1))).not.toContain('"after"');
    expect(JSON.stringify(situationFor(game, match, 2))).not.toContain("wolf");
    const simulation = imagine(game, situationFor(game, match, 1), createRandom("bot"));
    expect(simulation.legalActions()).toEqual(legalActions(game, match, 1));
    simulation.apply(CAT);
    expect(simulation.match.active).toEqual([2]);
  });
});

describe("an optional trigger", () => {
  const gift = rules.trigger({
    id: "gift",
    on: "ping",
    optional: true,
    limit: { per: "match" },
    reactors: () => [{ id: "elf", owner: 1 }],
    effect: (state) => state.log.push("gift"),
  });
  const asked = () => table(toy({ go: (_, ctx) => ctx.emit({ type: "ping" }) }, { triggers: [gift] })).play(does("go"));

  test("asks its reactor's owner", () => {
    expect(asked().match.choice).toEqual({
      seat: 1,
      type: "@may",
      about: { trigger: "gift", reactor: "elf", label: "gift" },
    });
    expect(
      asked()
        .legalActions()
        .map(({ input }) => input),
    ).toEqual([true, false]);
    expect(failure(asked().attempt({ type: "@may", input: "yes" })).code).toBe("illegal-action");
  });

  test.each([
    [true, "gift: no"],
    [false, "action"],
  ])("with public %s, others know of the question or do not", (open, label) => {
    const game = toy(
      { go: (_, ctx) => ctx.emit({ type: "ping" }) },
      { triggers: [{ ...gift, public: open }], view: () => ({}) },
    );
    const match = table(game).play(does("go"));
    expect(situationFor(game, match.match, 0).choice).toEqual(open ? match.match.choice : null);
    expect(stepsFor(game, match.play({ type: "@may", input: false }).steps, 0)[0].label).toBe(label);
  });

  test("fires on yes, and is spent", () => {
    const match = asked().play({ type: "@may", input: true }).expectSteps("gift: yes", "gift elf<system");
    expect(match.steps[1].cause).toBe(0);
    expect(match.play(does("go")).match.choice).toBeNull();
  });

  test("does nothing on no, and is not spent", () => {
    const match = asked().play({ type: "@may", input: false }).expectSteps("gift: no");
    expect(match.play(does("go")).match.choice).not.toBeNull();
  });
});
