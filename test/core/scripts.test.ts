import {
  act,
  advance,
  canUndo,
  createRandom,
  imagine,
  preview,
  RESIGN,
  simulate,
  situationFor,
  start,
  stepsFor,
  UNDO,
  unwrap,
} from "knockon";
import { describe, expect, test } from "vitest";
import { does, failure, rules, table, toy } from "./toy.ts";

const pick = rules.choice({ choices: () => [1, 2, 3] });
const answer = (input) => ({ type: "pick", input });
const note = (flow, text) => flow.step(`${text}`, (state) => void state.log.push(text));

/** A game whose action "go" runs this generator, with the seat as its argument. */
function scripted(run, extra: any = {}) {
  const main = rules.script({ run, public: extra.public });
  const go = (state, ctx) => ctx.run(main, extra.argument?.(state) ?? { seat: ctx.seat });
  return toy({ go }, { ...extra, actions: { pick, ...extra.actions }, scripts: { main, ...extra.scripts } });
}
const GO = does("go");

describe.each(["depth-first", "queue"])("in a %s cascade", (order) => {
  test("all that a step sets off, however deep, comes before the next, and each step has its own pair guard", () => {
    const inner = rules.script({
      *run(flow) {
        yield* note(flow, "inner 1");
        yield* note(flow, "inner 2");
      },
    });
    const triggers = [
      rules.trigger({ id: "a", on: "played", effect: (_s, _e, _r, ctx) => ctx.emit({ type: "echo" }) }),
      rules.trigger({ id: "b", on: "echo", effect: (_s, _e, _r, ctx) => ctx.run(inner) }),
    ];
    function* twice(flow) {
      for (let i = 0; i < 2; i++) yield* flow.step("play", (_, ctx) => ctx.emit({ type: "played" }));
    }
    const match = table(scripted(twice, { triggers, scripts: { inner }, cascade: { order } })).play(GO);
    const once = ["play", "a", "b", "inner 1", "inner 2"];
    expect(match.steps.map(({ label }) => label)).toEqual(["do", ...once, ...once]);
    expect(match.steps[6]).toMatchObject({ type: "trigger", script: "main", cause: 0, depth: 1 });
  });
});

test("a random script agrees with the same rules as plain code, restored from JSON and cloned at every question", () => {
  for (let n = 0; n < 60; n++) {
    const random = createRandom(`${n}`);
    const program = (depth) =>
      Array.from({ length: 1 + random.int(4) }, () => {
        const op = random.pick(depth > 0 ? ["ask", "step", "if", "repeat"] : ["ask", "step"]);
        return { op, body: op === "if" || op === "repeat" ? program(depth - 1) : [] };
      });
    const code = program(3);
    const change = (state, held) => (state.sum = (state.sum * 7 + held.last) % 101);
    function* run(flow, ops = code, held = { last: 0 }) {
      for (const { op, body } of ops) {
        if (op === "ask") held.last += yield* flow.ask(pick, held.last % 2);
        if (op === "step") held.last = yield* flow.step("step", (state) => change(state, held));
        if (op === "if" && (yield* flow.read((state) => state.sum % 2 === 0))) yield* run(flow, body, held);
        for (let i = op === "repeat" ? held.last % 3 : 0; i > 0; i--) yield* run(flow, body, held);
      }
    }
    const plain = { sum: 1, asked: [] };
    (function runPlainly(ops, held) {
      for (const { op, body } of ops) {
        if (op === "ask") plain.asked.push([held.last % 2, 1 + random.int(3)]);
        if (op === "ask") held.last += plain.asked.at(-1)[1];
        if (op === "step") held.last = change(plain, held);
        if (op === "if" && plain.sum % 2 === 0) runPlainly(body, held);
        for (let i = op === "repeat" ? held.last % 3 : 0; i > 0; i--) runPlainly(body, held);
      }
    })(code, { last: 0 });

    const game = scripted(
      function* (flow) {
        yield* run(flow);
      },
      { state: { sum: 1 } },
    );
    let { match } = table(game).play(GO);
    const live = simulate<any>(game, table(game).match);
    live.apply(GO);
    let cloned = live.clone();
    for (const [seat, input] of plain.asked) {
      expect(match.active).toEqual([seat]);
      match = unwrap(act<any>(game, JSON.parse(JSON.stringify(match)), seat, answer(input))).match;
      live.apply(answer(input));
      cloned = cloned.clone();
      cloned.apply(answer(input));
    }
    for (const { state, choice } of [match, live.match, cloned.match])
      expect([state.sum, choice]).toEqual([plain.sum, null]);
  }
});

test("a simulation runs a long script once, and not again at each question", () => {
  let resumed = 0;
  const game = scripted(function* (flow) {
    let sum = 0;
    for (let i = 0; i < 1000; i++, resumed++) sum += yield* flow.ask(pick, 0);
    yield* note(flow, sum);
  });
  const simulation = simulate<any>(game, table(game).match);
  simulation.apply(GO);
  while (simulation.match.choice) simulation.apply(answer(2));
  expect([simulation.match.state.log, resumed]).toEqual([[2000], 1000]);
});

test("what a script is given is its own copy", () => {
  const game = scripted(function* (flow) {
    const log = yield* flow.read((state) => state.log);
    log.push("mine");
    yield* flow.ask(pick, 0);
    yield* note(flow, log.length);
  });
  expect(table(game).play(GO).play(answer(1)).state.log).toEqual([1]);
});

test.each([
  [
    "steps",
    function* (flow) {
      for (;;) yield* flow.step("again", () => {});
    },
  ],
  [
    "reads",
    function* (flow) {
      for (;;) yield* flow.read(() => 1);
    },
  ],
  [
    "asks nobody",
    function* (flow) {
      for (;;) yield* flow.askAll(pick, []);
    },
  ],
])("a script that %s for ever is halted by name", (_, run) => {
  expect(
    table(scripted(run, { cascade: { maxSteps: 10 } }))
      .play(GO)
      .steps.at(-1),
  ).toMatchObject({ type: "halt", rules: ["main"] });
});

test.each([
  [
    function* (flow) {
      flow.step("lost", () => {});
      yield* flow.read(() => 1);
    },
    /script "main".*yield\*/,
  ],
  [
    function* (flow) {
      yield flow.step("lost", () => {});
    },
    /script "main".*yield\*/,
  ],
  [
    function* (flow) {
      yield* flow.read(() => new Map());
    },
    /flow.read is a Map/,
  ],
  [
    function* (flow) {
      yield* flow.step("boom", () => JSON.parse("{"));
    },
    /script "main" threw/,
  ],
])("a mistake names the script: %#", (run, message) => {
  expect(failure(table(scripted(run)).attempt(GO)).message).toMatch(message);
});

test("a script goes on when a seat that it has asked leaves", () => {
  const vote = rules.choice({ choices: () => ["yes", "abstain"], otherwise: () => "abstain" });
  const game = scripted(
    function* (flow) {
      yield* note(flow, yield* flow.askAll(vote, [2, 1, 3]));
      yield* note(flow, yield* flow.ask(pick, 1));
    },
    { actions: { vote } },
  );
  const match = table(game, 4).play(GO).play({ type: "vote", input: "yes" }, 3).play(RESIGN, 1);
  expect(match.match.active).toEqual([2]);
  expect(match.play({ type: "vote", input: "yes" }).state.log).toEqual([["yes", "abstain", "yes"], 1]);
});

describe("with secrets", () => {
  const secretly = (secret) => ({
    state: { secret },
    view: (state) => ({ log: state.log }),
    sample: (view, _seat, random) => ({ log: view.log, secret: random.int(3) }),
    undo: "turn",
  });

  test.each([
    [
      "a result",
      {},
      function* (flow) {
        const held = yield* flow.read((state) => state.secret);
        yield* flow.ask(pick, 1);
        yield* note(flow, held);
      },
    ],
    [
      "the argument",
      { argument: (state) => ({ held: state.secret }) },
      function* (flow, { held }) {
        yield* flow.ask(pick, 1);
        yield* note(flow, held);
      },
    ],
    [
      "how far it has run",
      {},
      function* (flow) {
        for (let i = yield* flow.read((state) => state.secret); i > 0; i--) yield* flow.step("quiet", () => {});
        yield* flow.ask(pick, 1);
      },
    ],
  ])("two matches that differ in %s look alike to every seat", (_, extra, run) => {
    const seen = [0, 1, 2].map((secret) => {
      const game = scripted(run, { ...secretly(secret), ...extra });
      const { match, steps } = table(game, 3).play(GO);
      return JSON.stringify(
        [0, 1, 2, null].map((seat) => [situationFor(game, match, seat), stepsFor(game, steps, seat)]),
      );
    });
    expect(new Set(seen).size).toBe(1);
  });

  test("a seat sees what its answer leads to, in a sample and in a preview, and may take it back", () => {
    const game = scripted(
      function* (flow, { seat }) {
        yield* note(flow, "first");
        const card = yield* flow.ask(pick, seat);
        yield* note(flow, card + (yield* flow.ask(pick, seat)));
      },
      { ...secretly(1), public: true },
    );
    const { match } = table(game).play(GO).play(answer(3));
    const situation = JSON.parse(JSON.stringify(situationFor(game, match, 0)));
    const sample = imagine<any>(game, situation, createRandom("any"));
    sample.apply(answer(2));
    expect(sample.match.state.log).toEqual(["first", 5]);
    expect(unwrap(preview<any>(game, situation, answer(2))).steps.map(({ label }) => label)).toEqual(["pick", "5"]);
    expect(table(game).play(GO).play(answer(3)).play(UNDO).play(answer(1)).play(answer(1)).state.log).toEqual([
      "first",
      2,
    ]);
  });

  test("a seat that is asked after another's private answer sees it too", () => {
    const game = scripted(function* (flow) {
      yield* flow.ask(pick, 1);
      yield* note(flow, yield* flow.ask(pick, 2));
    }, secretly(1));
    const sample = imagine<any>(
      game,
      situationFor(game, table(game, 3).play(GO).play(answer(1)).match, 2),
      createRandom(""),
    );
    sample.apply(answer(3));
    expect(sample.match.state.log).toEqual([3]);
  });

  test("so does a seat that is asked as the match starts, and a secret of the setup stays one", () => {
    const opening = rules.script({
      *run(flow) {
        const held = yield* flow.read((state) => state.secret);
        yield* note(flow, [yield* flow.ask(pick, 0), held]);
      },
    });
    const triggers = [rules.trigger({ id: "open", on: "matchStarted", effect: (_s, _e, _r, ctx) => ctx.run(opening) })];
    const games = [1, 2].map((secret) =>
      toy({}, { ...secretly(secret), actions: { pick }, scripts: { opening }, triggers }),
    );
    const [one, other] = games.map((game) => situationFor(game, table(game).match, 0));
    expect(one).toEqual(other);
    const sample = imagine<any>(games[0], one, createRandom(""));
    sample.apply(answer(3));
    expect(sample.match.state.log).toEqual([[3, expect.any(Number)]]);
  });

  test("an answer to a script that holds a secret cannot be taken back", () => {
    const game = scripted(function* (flow) {
      const held = yield* flow.read((state) => state.secret);
      if ((yield* flow.ask(pick, 0)) === held) yield* note(flow, "found");
    }, secretly(1));
    const asked = unwrap(advance<any>(game, unwrap(start(game, { seats: 2, seed: "s" })), 0, GO));
    expect(canUndo(game, unwrap(advance<any>(game, asked, 0, answer(3))), 0)).toBe(false);
  });
});
