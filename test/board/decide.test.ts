// What clicks on the table do, for inputs of each shape. The engine's own prompts drive it, with no React.
import { openActions, promptFor, rulebook, start, unwrap } from "knockon";
import { form } from "knockon/kit";
import { describe, expect, test } from "vitest";
import { numberRange, takesText } from "../../src/board/decide/controls.ts";
import { fieldsToJoin, joinedOptions } from "../../src/board/decide/join.ts";
import { draftAfter, stageOf } from "../../src/board/decide/stage.ts";
import { withAxes } from "../../src/board/infer/axes.ts";
import { layoutOf } from "../../src/board/infer/layout.ts";

const rules = rulebook<any, never>();
const blanks = (length: number, value: unknown = 0) => Array(length).fill(value);

/** Seat 0 of three before this view. Each action is a list of inputs, or a form. */
function sit(view, inputs: Record<string, any>, looks = {}) {
  const actions = Object.entries(inputs).map(([type, input]) => [
    type,
    rules.action({
      ...(Array.isArray(input) ? { choices: () => input } : { input: () => input }),
      apply() {},
    } as never),
  ]);
  const game = rules.game({
    id: "g",
    version: 1,
    seats: { min: 3, max: 3 },
    setup: () => view,
    actions: Object.fromEntries(actions),
  });
  const { match } = unwrap(start(game, { seed: "" }));
  const walk = (type, answers): any => {
    const result = promptFor(game, match, 0, type, answers);
    return result.ok ? { ok: true, value: { type, answers, anytime: false, ...result.value } } : result;
  };
  const offers = openActions(game, match, 0).map(({ type }) => walk(type, []).value);
  const offered = offers.map(({ prompt }) => prompt);
  const zones = layoutOf(view, { looks, seats: 3, viewer: 0, earlier: [] });
  const table = {
    zones: zones.map((zone) => (zone.kind === "grid" ? withAxes(zone, offered, []) : zone)),
    seats: 3,
    viewer: 0,
  };

  /** Clicks things by key and buttons by label. Gives the action that is taken, or else what is then on offer. */
  return async (...clicks: string[]): Promise<any> => {
    const presses = [];
    for (let draft = null; ; ) {
      const found = new Map();
      for (const one of [...offers, draft])
        found.set(one, one && fieldsToJoin(one, table).length > 0 ? await joinedOptions(one, table, walk) : null);
      const given = { table, looks, game: null, listed: false, seatName: (seat) => ["Ada", "Bo", "Cy"][seat] };
      const stage = stageOf({ offers, draft, presses, joined: (one) => found.get(one) }, given);
      const click = clicks.shift();
      const things = [...stage.moves.keys()].filter((key) => !key.startsWith("@"));
      if (!click) return { ...stage, things, labels: stage.buttons.map(({ label }) => label) };
      const key = stage.buttons.find(({ label }) => label === click)?.key ?? click;
      const confirm = { type: stage.question?.draft.type, answers: stage.question?.confirmed, label: "" };
      const moves = click === "Confirm" ? [confirm] : (stage.moves.get(key) ?? []);
      if (moves.length !== 1) return moves.map(({ label }) => label);
      const [move] = moves;
      presses.push({ key, move, from: draft?.answers ?? null });
      draft = unwrap(await draftAfter(move, move.answers ?? draft?.answers ?? [], stage.situation, walk));
      if (draft.action) return draft.action.input;
    }
  };
}

const hands = (own: unknown[], other: unknown[] = [null]) => [own, other, [null]];
const SUPPLY = { Axe: 3, Bow: 3, Cog: 3, Dye: 3 };

test("short words on buttons get a capital, as longer ones do", async () => {
  expect((await sit({}, { doubt: [false, true] })()).labels).toEqual(["No", "Yes"]);
  expect((await sit({}, { walk: ["up", "down", "ne"] })()).labels).toEqual(["Up", "Down", "ne"]);
});

describe("cards", () => {
  test("a name is played from the hand, and bought from the middle", async () => {
    const click = sit(
      { supply: SUPPLY, hands: hands(["Bow", "Axe", "Axe"]) },
      { play: ["Axe"], buy: ["Axe", "Bow"], end: [null] },
    );
    expect(await click()).toMatchObject({
      things: ["/hands/0/1", "/hands/0/2", "/supply/Axe", "/supply/Bow"],
      labels: ["End"],
    });
    expect(await click("/supply/Bow")).toBe("Bow");
  });

  test("looks say where an input's things are", async () => {
    const click = sit(
      { supply: SUPPLY, hands: hands(["Axe"]) },
      { ban: ["Axe"] },
      { actions: { ban: { from: "supply" } } },
    );
    expect((await click()).things).toEqual(["/supply/Axe"]);
  });

  test("a slot that two actions name asks which", async () => {
    expect(await sit({ hands: hands([null, null]) }, { play: [0, 1], burn: [0, 1] })("/hands/0/1")).toEqual([
      "Play card 2",
      "Burn card 2",
    ]);
  });

  test("a number is a card's value before it is its index", async () => {
    expect(await sit({ hands: hands([7, 1, 9]) }, { play: [7, 1, 9] })("/hands/0/1")).toBe(1);
    expect(await sit({ hands: hands([7, 2, 9]) }, { play: [0, 1, 2] })("/hands/0/1")).toBe(1);
  });

  test("small numbers under another name are not taken for slots", async () => {
    const click = sit(
      { hands: hands(["Axe", "Bow", "Cog"]) },
      { deploy: [0, 1, 2].map((lane) => ({ card: "Axe", lane })) },
    );
    expect(await click("/hands/0/0")).toMatchObject({ things: [], labels: ["0", "1", "2"] });
  });

  test("one click answers every field of a card", async () => {
    const hand = [
      { suit: "hearts", rank: 2 },
      { suit: "hearts", rank: 9 },
      { suit: "clubs", rank: 2 },
    ];
    const click = sit({ hands: hands(hand) }, { play: hand.slice(1) });
    expect((await click()).things).toEqual(["/hands/0/1", "/hands/0/2"]);
    expect(await click("/hands/0/1")).toEqual(hand[1]);
  });

  test("ids name units on both sides, and a word among them is a button", async () => {
    const units = [[{ id: 4, name: "Imp" }], [{ id: 5, name: "Ogre" }], [{ id: 6, name: "Ogre" }]];
    const click = sit({ units }, { strike: [5, 6, "hero"].map((target) => ({ unit: 4, target })) });
    expect(await click("/units/0/0")).toMatchObject({ things: ["/units/1/0", "/units/2/0"], labels: ["Hero"] });
    expect(await click("/units/0/0", "/units/2/0")).toEqual({ unit: 4, target: 6 });
  });

  test("cards in a pile are laid out in the bar, and a pile is picked by its name", async () => {
    const view = { deck: [null], discard: ["Axe", "Bow"], hands: hands(["Axe"]) };
    expect((await sit(view, { recover: ["Axe", "Bow"] })()).buttons.map(({ face }) => face.title)).toEqual([
      "Axe",
      "Bow",
    ]);
    expect(await sit(view, { draw: ["deck", "discard"] })("/discard")).toBe("discard");
  });

  test("a card stands for its seat, and then for its traits", async () => {
    const view = {
      hands: hands(
        [null],
        [
          { colour: "red", rank: 1 },
          { colour: "blue", rank: 1 },
        ],
      ),
    };
    const click = sit(view, {
      tell: [
        { to: 1, colour: "red" },
        { to: 1, colour: "blue" },
        { to: 1, rank: 1 },
      ],
    });
    expect((await click()).labels).toEqual(["Bo"]);
    expect(await click("/hands/1/0", "/hands/1/1")).toEqual(["Tell blue", "Tell rank 1"]);
    expect(await click("Bo", "Rank 1")).toEqual({ to: 1, rank: 1 });
  });
});

describe("several at once", () => {
  const view = { hands: hands(["Bow", "Axe", "Axe"]) };

  test.each([
    ["a list of subsets", [[], ["Axe"], ["Bow"], ["Axe", "Axe"], ["Axe", "Bow"]]],
    ["a form", form.some(["Axe", "Axe", "Bow"], { max: 2 })],
  ])("%s is picked from the hand, and confirmed", async (_, scrap) => {
    const click = sit(view, { scrap });
    expect(await click()).toMatchObject({ labels: [], hints: ["pick up to 2 from your hand"] });
    expect(await click("Confirm")).toEqual([]);
    expect(await click("/hands/0/0", "/hands/0/2", "Confirm")).toEqual(["Axe", "Bow"]);
    expect((await click("/hands/0/1", "/hands/0/2")).things).toEqual([]);
  });

  test("too few cannot be confirmed, and order counts where the list has both", async () => {
    const click = sit(view, {
      stack: [
        ["Axe", "Bow"],
        ["Bow", "Axe"],
      ],
    });
    expect((await click("/hands/0/0")).question.confirmed).toBeUndefined();
    expect(await click("/hands/0/0", "/hands/0/1", "Confirm")).toEqual(["Bow", "Axe"]);
  });

  test("a field with one possible answer is not asked", async () => {
    const plans = [
      { burn: ["Axe"], keep: [] },
      { burn: [], keep: ["Axe"] },
    ];
    expect(await sit({ ...view, aside: hands(["Axe"]) }, { sort: plans })("/aside/0/0", "Confirm")).toEqual(plans[0]);
  });
});

describe("cells", () => {
  const board = ["", "", "", "", "", "", "", "K", ""];
  const nested = [
    ["", "K", ""],
    ["", "", ""],
    ["", "", ""],
  ];

  test.each([
    ["names", board, [{ from: "b1", to: "c2" }], [7, 5]],
    ["names from the top", nested, [{ from: "b1", to: "c2" }], [1, 5]],
    ["one word", board, ["b1c2", "b1a2"], [7, 5]],
    ["indices", board, [{ from: 7, to: 5 }], [7, 5]],
    [
      "a pair of indices",
      board,
      [
        [7, 5],
        [7, 3],
      ],
      [7, 5],
    ],
    [
      "pairs of row and column",
      nested,
      [
        [
          [0, 1],
          [1, 2],
        ],
      ],
      [1, 5],
    ],
    ["x and y", nested, [{ from: { x: 1, y: 0 }, to: { x: 2, y: 1 } }], [1, 5]],
  ])("a move by %s takes two clicks", async (_, board, move, [from, to]) => {
    const click = sit({ board }, { move });
    expect((await click()).things).toEqual([`/board/${from}`]);
    expect(await click(`/board/${from}`, `/board/${to}`)).toEqual(move[0]);
  });

  test.each([
    ["an index", [0, 1, 2, 3, 4, 5, 6, 8], 5],
    [
      "a row and a column",
      [
        { row: 1, col: 2 },
        { row: 1, col: 0 },
        { row: 0, col: 2 },
      ],
      { row: 1, col: 2 },
    ],
    [
      "a pair",
      [
        [1, 2],
        [0, 0],
      ],
      [1, 2],
    ],
    [
      "a form of two numbers",
      form.fields({ x: form.number({ min: 0, max: 2 }), y: form.number({ min: 0, max: 1 }) }),
      { x: 2, y: 1 },
    ],
    ["a column", [0, 1, 2], 2],
  ])("placing by %s takes one", async (_, play, input) => {
    expect(await sit({ board }, { play })("/board/5")).toEqual(input);
  });

  test("a swap may begin at either cell, and another piece may be picked up instead", async () => {
    const click = sit(
      { cells: blanks(16, 5) },
      {
        swap: [
          [5, 6],
          [10, 14],
        ],
      },
    );
    expect(await click("/cells/6", "/cells/5")).toEqual([5, 6]);
    expect((await click("/cells/6")).instead.has("/cells/10")).toBe(true);
  });

  test("a further field is asked in the bar", async () => {
    const click = sit(
      { board },
      { move: ["q", "r"].map((as) => ({ from: "b1", to: "b2", as })) },
      { actions: { move: { options: { q: "Queen" } } } },
    );
    expect(await click("/board/7", "/board/4", "Queen")).toMatchObject({ as: "q" });
  });
});

describe("numbers and words", () => {
  test("a heap is clicked, and an amount is not taken for one", async () => {
    const click = sit(
      { heaps: [3, 0, 2, 1] },
      {
        take: [
          { heap: 0, count: 1 },
          { heap: 0, count: 2 },
          { heap: 2, count: 1 },
        ],
      },
    );
    expect(await click("/heaps/0")).toMatchObject({ things: [], labels: ["1", "2"] });
  });

  test("a long run of numbers is typed", async () => {
    const { question, situation, labels } = await sit({ hands: hands(["Axe"]) }, { bid: [...Array(21).keys()] })();
    expect([numberRange(question, situation), labels]).toEqual([{ min: 0, max: 20, step: 1 }, []]);
  });

  test("a lone example of a clue may be typed over, and a list of words may not", async () => {
    const typed = async (inputs) => sit({}, inputs)().then(({ question, situation }) => takesText(question, situation));
    expect([await typed({ clue: ["example"] }), await typed({ throw: ["rock", "paper"] })]).toEqual([true, false]);
  });

  test("among several actions, one with many options waits behind a button", async () => {
    const click = sit({}, { paint: ["red", "blue", "green", "pink"], vote: [0, 2], rest: [null] });
    expect((await click()).labels).toEqual(["Paint…", "Vote Ada", "Vote Cy", "Rest"]);
    expect(await click("Paint…", "Pink")).toBe("pink");
  });
});
