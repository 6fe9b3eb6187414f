import { advance, makeRecord, RESIGN, replay, situationFor, start, UNDO, unwrap } from "knockon";
import { describe, expect, test } from "vitest";
import { otherwiseFor, questionFor, soleAnswer, timeoutActionFor } from "../../src/core/internal.ts";
import { does, failure, logger, PASS, rules, table, toy } from "./toy.ts";

const vote = rules.choice({
  choices: (state) => state.options ?? ["yes", "no"],
  apply(state, answer, ctx) {
    state.log.push(`${ctx.seat} ${answer}`);
    if (answer === "no" && state.asksWhy) ctx.ask(why, ctx.seat);
  },
  withinMs: 10_000,
  otherwise: () => "no",
});
const why = rules.choice({ choices: () => ["because"], apply: (state, answer) => void state.log.push(answer) });
const shout = rules.action({
  anytime: true,
  choices: (state, seat) => (state.mute === seat ? [] : [null]),
  apply(state, _, ctx) {
    state.log.push(`${ctx.seat} shouts`);
    if (state.clears) state.options = [];
  },
});
const YES = { type: "vote", input: "yes" };
const NO = { type: "vote", input: "no" };
const SHOUT = { type: "shout", input: null };
const moves = {
  poll: (_, ctx) => [ctx.askAll(vote, [2, 1]), ctx.emit({ type: "counted" }), ctx.endTurn()],
  askSelf: (_, ctx) => [ctx.ask(vote, ctx.seat), ctx.endTurn()],
  askTwo: (_, ctx) => ctx.ask(vote, 2),
};
const game = (extra: any = {}) =>
  toy(moves, { triggers: [logger("counted", "turnEnded")], ...extra, actions: { vote, why, shout, ...extra.actions } });

describe("an anytime action", () => {
  test("is open to every seat that is in and has an input, and makes none of them active", () => {
    const match = table(game(), 4, { state: { mute: 2 } }).play(RESIGN, 3);
    expect([1, 2, 3].map((seat) => match.legalActions(seat))).toEqual([[SHOUT], [], []]);
    expect([2, 3].map((seat) => failure(match.attempt(SHOUT, seat)).code)).toEqual(["illegal-action", "not-active"]);
    expect(failure(match.attempt(PASS, 1)).code).toBe("not-active");
    expect(match.play(SHOUT, 1).match).toMatchObject({ active: [0], turn: 1, state: { log: ["1 shouts"] } });
  });

  test("leaves a question open, unless it takes its last option", () => {
    expect(table(game(), 3).play(does("askTwo")).play(SHOUT, 1).play(SHOUT, 2).match).toMatchObject({
      active: [2],
      choice: { seat: 2 },
    });
    expect(
      table(game(), 3, { state: { clears: true } })
        .play(does("askTwo"))
        .play(SHOUT, 1).match,
    ).toMatchObject({ active: [0], choice: null });
  });
});

describe("askAll", () => {
  test("applies each answer as it comes, and goes on after the last", () => {
    const rulesOf = game();
    const match = table(rulesOf, 3).play(does("poll"));
    expect(match.match.active).toEqual([1, 2]);
    expect([1, 2].map((seat) => situationFor(rulesOf, match.match, seat).choice.seat)).toEqual([1, 2]);
    expect(match.play(YES, 1).state.log).toEqual(["1 yes"]);
    expect(failure(match.attempt(YES, 1)).code).toBe("not-active");
    expect(match.play(NO, 2).match).toMatchObject({
      active: [1],
      state: { log: ["1 yes", "2 no", "counted", "turnEnded 0"] },
    });
  });

  test("waits for a question that an answer asks, which holds up no other answer", () => {
    const match = table(game(), 3, { state: { asksWhy: true } })
      .play(does("poll"))
      .play(NO, 1)
      .play(YES, 2);
    expect(match.play({ type: "why", input: "because" }, 1).state.log).toEqual([
      "1 no",
      "2 yes",
      "because",
      "counted",
      "turnEnded 0",
    ]);
  });
});

describe("in a simultaneous turn", () => {
  const together = (extra = {}) => game({ simultaneous: true, ...extra });

  test("the others play on during a question, and the turn ends after its answer", () => {
    const match = table(together(), 3).play(does("askSelf"), 0).play(PASS, 1).play(PASS, 2);
    expect(match.match).toMatchObject({ active: [0], turn: 1 });
    expect(match.play(YES, 0).match).toMatchObject({
      active: [0, 1, 2],
      turn: 2,
      state: { log: ["0 yes", "turnEnded 0"] },
    });
  });

  test("a seat that two ask answers in order, and each question has its own serial", () => {
    const rulesOf = together();
    const match = table(rulesOf, 3).play(does("askTwo"), 0).play(does("askTwo"), 1);
    const first = questionFor(rulesOf, match.match, 2);
    expect([match.match.active, first.withinMs]).toEqual([[2], 10_000]);
    expect(match.play(YES, 2).match.active).toEqual([0, 2]);
    expect(questionFor(rulesOf, match.match, 2).serial).not.toBe(first.serial);
  });

  const give = rules.action({
    choices: (state, seat) => (state.coins[seat] > 0 ? [0, 1, 2, null] : []),
    apply(state, to, ctx) {
      state.coins[ctx.seat]--;
      if (to !== null) state.coins[to]++;
    },
  });
  const giving = (coins, extra = {}): any =>
    rules.game({
      id: "give",
      version: 1,
      seats: { min: 3, max: 3 },
      simultaneous: true,
      setup: () => ({ coins }),
      actions: { give },
      ...extra,
    });

  test("an idle seat is not waited for until it has an action, and the turn ends when none has", () => {
    const wages = rules.trigger({ id: "wages", on: "turnEnded", effect: (state) => void state.coins.fill(1) });
    const match = table(giving([1, 0, 0], { triggers: [wages] }), 3);
    expect(match.match.active).toEqual([0]);
    expect(match.play({ type: "give", input: 2 }).match).toMatchObject({ active: [2], turn: 1 });
    expect(match.play({ type: "give", input: null }).match).toMatchObject({ active: [0, 1, 2], turn: 2 });
  });

  test("a match in which nobody will ever act again is stuck", () => {
    expect(failure(table(giving([1, 0, 0]), 3).attempt({ type: "give", input: null })).code).toBe("stuck");
  });

  test("a scenario finds who is idle in the state that it is given", () => {
    expect(table(giving([1, 0, 0]), 3, { state: { coins: [0, 1, 1] } }).match.active).toEqual([1, 2]);
    const phased = toy({}, { phases: { bid: { simultaneous: true } } });
    expect(table(phased, 3, { current: 1 }).match.active).toEqual([0, 1, 2]);
  });

  test('undo: "turn" lasts until another seat acts', () => {
    const match = table(together({ undo: "turn" }), 3).play(PASS, 0);
    expect(match.attempt(UNDO, 0).ok).toBe(true);
    expect(failure(match.play(PASS, 1).attempt(UNDO, 0)).code).toBe("no-undo");
  });
});

test("what is played for a seat whose time is up is checked", () => {
  const timed = game({ onTimeout: (state) => does(state.wrong ? "fly" : "pass") });
  const asked = table(timed, 3).play(does("askTwo")).match;
  expect([otherwiseFor(timed, asked, 2), timeoutActionFor(timed, asked, 2)].map(unwrap)).toEqual([NO, NO]);
  expect(unwrap(timeoutActionFor(timed, table(timed).match, 0))).toEqual(PASS);
  expect(failure(timeoutActionFor(timed, table(timed, 2, { state: { wrong: true } }).match, 0)).message).toContain(
    "onTimeout of toy",
  );
  expect(soleAnswer(timed, asked, 2)).toBeNull();
  expect(soleAnswer(timed, table(timed, 3, { state: { options: ["no"] } }).play(does("askTwo")).match, 2)).toEqual(NO);
});

test("seats leave together only by a record: a player's resignation takes nobody with it", () => {
  const plain = game();
  const both = { type: RESIGN.type, input: [1] };
  expect(
    unwrap(replay(plain, makeRecord(plain, { seats: 2, seed: "s" }, [{ seat: 0, ...both }]))).match.outcome,
  ).toEqual({ winners: [] });
  const alone = unwrap(advance<any>(plain, unwrap(start(plain, { seats: 2, seed: "s" })), 0, both));
  expect([alone.match.outcome, alone.steps[0].action]).toEqual([{ winners: [1] }, RESIGN]);
});

test("a question as release 1.0 stored it can be answered", () => {
  const rulesOf = game();
  const match = structuredClone(table(rulesOf, 3).play(does("askSelf")).match) as any;
  for (const field of ["choice", "waiting", "answers", "serial", "parent"]) delete match.engine.paused[field];
  expect(unwrap(advance<any>(rulesOf, { match }, 0, YES)).match).toMatchObject({
    active: [1],
    state: { log: ["0 yes", "turnEnded 0"] },
  });
});
