import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { phrase } from "../../src/board/infer/faces.ts";
import { layoutOf } from "../../src/board/infer/layout.ts";
import { describeWith } from "../../src/board/infer/log.ts";
import { movesBetween } from "../../src/board/infer/moves.ts";
import { exportedCards } from "../../src/cli/author/exported-cards.ts";

const lay = (view, more = {}): any[] => layoutOf(view, { looks: {}, seats: 2, viewer: 0, earlier: [], ...more });
const outline = (view, more = {}) => lay(view, more).map(({ seat, label, kind }) => `${seat ?? "-"} ${label}: ${kind}`);
const blanks = (length: number, value: unknown = 0) => Array(length).fill(value);
const picture = ({ columns, things }) =>
  things
    .map(({ face, visitor }) => (visitor ? "v" : face ? "x" : "."))
    .join("")
    .match(new RegExp(`.{${columns.length}}`, "g"));

describe("zones", () => {
  test("lists by seat go to their seats, and hidden lists become piles", () => {
    const view = { deck: blanks(9, null), hands: [["Axe"], blanks(3, null)], coins: [3, 4], round: 2, dealer: 1 };
    expect(outline(view)).toEqual([
      "- Deck: pile",
      "0 Hand: hand",
      "1 Hand: pile",
      "0 Coins: counter",
      "1 Coins: counter",
      "- Round: counter",
      "- Dealer: text",
    ]);
  });

  test("a list that has had another length is not by seat", () => {
    expect(outline({ shown: ["Axe", "Bow"] }, { earlier: [{ shown: [] }] })).toEqual(["- Shown: row"]);
    expect(outline({ dice: [3, 4] })).toEqual(["- Dice: track"]);
  });

  test("a record for each player is spread over their area", () => {
    const players = [0, 1].map(() => ({ gold: 1, hand: ["Axe"], goods: { wood: 1, clay: 0 } }));
    expect(outline({ players }).slice(0, 3)).toEqual(["0 Gold: counter", "0 Hand: hand", "0 Goods: counters"]);
  });

  test("a view from one seat's side puts that seat's things nearest", () => {
    expect(outline({ hand: ["Axe", "Bow"], myScore: 1 }, { viewer: 1 })).toEqual([
      "1 Hand: hand",
      "1 My score: counter",
    ]);
  });

  test("a score sheet shows its open lines", () => {
    const sheets = [null, 4].map((twos) => ({ ones: null, twos, run: null, any: null }));
    expect(outline({ sheets })).toEqual(["0 Sheets: counters", "1 Sheets: counters"]);
    expect(lay({ sheets })[1].things.map(({ count }) => count)).toEqual([undefined, 4, undefined, undefined]);
  });

  test("a hidden hand that runs out stays a pile", () => {
    expect(outline({ hands: [[], []] }, { earlier: [{ hands: [["Axe"], [null]] }] })).toEqual([
      "0 Hand: hand",
      "1 Hand: pile",
    ]);
  });

  test("dice take looks, and other tracks stay numbers", () => {
    const zones = lay({ dice: [1, 1, 1], pits: [1, 1, 1] }, { looks: { cards: { 1: { glyph: "⚀" } } } });
    expect(zones.map(({ things }) => things[0].face.glyph)).toEqual(["⚀", "1"]);
  });

  test("French suits get their signs and court cards", () => {
    const cards = [
      { suit: "H", rank: 12 },
      { suit: "spades", rank: 14 },
      { suit: "D", value: 11 },
      { colour: "S", rank: 12 },
    ];
    expect(cards.map(phrase)).toEqual(["Q♥", "A♠", "11♦", "12S"]);
  });

  test("a hidden card keeps what is known of it", () => {
    const [hand] = lay({ hands: [[{ card: null, suits: ["red", "blue"] }], []] });
    expect(hand.things[0].face).toMatchObject({ hidden: true, notes: [{ label: "Suits", values: ["red", "blue"] }] });
  });

  test("cards take their faces from their fields", () => {
    const row = [
      { suit: "hearts", rank: "Q" },
      { id: 7, name: "ogre", cost: 3, health: 2 },
      { colour: "red", rank: 2 },
    ];
    expect(lay({ row })[0].things.map(({ face }) => face)).toMatchObject([
      { glyph: "Q♥" },
      { title: "Ogre", cost: 3, notes: [{ label: "Health", values: ["2"] }] },
      { title: "Red 2", glyph: "2" },
    ]);
  });

  test("what comes and goes is one line, and codes are left out", () => {
    const view = { offers: [{ give: { wood: 1, clay: 0 }, want: { wood: 0, clay: 2 } }, null], seen: ["x".repeat(40)] };
    expect(lay(view).map(({ text }) => text)).toEqual(["give 1 wood, want 2 clay"]);
  });

  test("looks label, hide, move, order and redraw", () => {
    const zones = { pair: { place: "shared", as: "hand", order: ["Bow", "Axe"], label: "Two" }, round: false };
    const [zone, ...rest] = lay({ pair: ["Axe", "Bow"], round: 1 }, { looks: { zones, cards: { Bow: { cost: 2 } } } });
    expect([zone.label, zone.seat, rest]).toEqual(["Two", null, []]);
    expect(zone.things[0]).toMatchObject({ index: 1, face: { title: "Bow", cost: 2 } });
  });

  test("any JSON is laid out with distinct keys, and put in words with no JSON in them", () => {
    const name = fc.constantFrom(
      ..."board hands deck players x y id name card width height constructor 0 1 a1".split(" "),
    );
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 4 },
        fc.constantFrom(null, true, false, -1, 0, 1, 2, 1.5, "", "a1", "red", "Long name"),
        fc.array(tie("value"), { maxLength: 4 }),
        fc.dictionary(name, tie("value"), { maxKeys: 4 }),
      ),
    }));
    const property = fc.property(value, value, (view, earlier) => {
      const zones = lay(view, { earlier: [earlier] });
      const keys = zones.flatMap(({ key, things }) => [key, ...things.map((thing) => thing.key)]);
      expect(new Set(keys).size).toBe(keys.length);
      const faces = zones.flatMap(({ things }) =>
        things.flatMap(({ face, visitor }) => [face, visitor].filter(Boolean)),
      );
      const words = [
        phrase(view),
        ...zones.map(({ text }) => text),
        ...faces.flatMap(({ title, text }) => [title, text]),
      ];
      expect(words.join(" ")).not.toMatch(/[{}"[\]]|undefined|null/);
      for (const { glyph = "" } of faces) expect(glyph).toBeTypeOf("string");
      movesBetween(lay(earlier), zones);
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});

describe("grids", () => {
  test.each([
    ["width and height", { width: 9, height: 4, things: blanks(36) }, 9],
    ["a square of small cells", { marks: blanks(36) }, 6],
    ["rows", { marks: blanks(3, blanks(5, null)) }, 5],
    ["rows of text", { map: ["#..#", "....", "#..#"] }, 4],
    ["an oblong called a board", { board: blanks(42) }, 7],
    ["a record by cell", { board: { a1: "K", c2: "q" }, size: 4 }, 4],
    ["pieces with coordinates", { width: 5, height: 3, units: [{ id: "u", x: 1, y: 2 }] }, 5],
    ["no list of another length", { width: 7, height: 6, marks: blanks(41) }, undefined],
    ["no deck of a square number", { deck: blanks(36, null) }, undefined],
  ])("makes a grid of %s", (_, view, width) => {
    expect(lay(view).find(({ kind }) => kind === "grid")?.columns.length).toBe(width);
  });

  test("a 3 by 3 board is not by seat in a match of three, and a board for each seat is", () => {
    expect(outline({ board: blanks(3, blanks(3)) }, { seats: 3 })).toEqual(["- Board: grid"]);
    expect(outline({ boards: blanks(2, blanks(4, blanks(4))) })).toEqual(["0 Board: grid", "1 Board: grid"]);
  });

  test("numbers are seats from 0 beside null, and from 1 beside 0", () => {
    const seats = (board) =>
      lay({ board })[0]
        .things.slice(0, 3)
        .map(({ face }) => face?.seat);
    expect(seats([0, 1, ...blanks(7, null)])).toEqual([0, 1, undefined]);
    expect(seats([1, 2, ...blanks(7)])).toEqual([0, 1, undefined]);
  });

  test("pieces that could not have fallen row by row are listed by column", () => {
    const drawn = (...filled) =>
      picture(lay({ width: 4, height: 3, cells: blanks(12).map((_, at) => +filled.includes(at)) })[0]);
    expect(drawn(3, 4)).toEqual(["....", ".x..", ".x.."]);
    expect(drawn(5, 9)).toEqual(["....", ".x..", ".x.."]);
  });

  test("a seat's pawn stands on the shared grid, in its colour", () => {
    const [grid] = lay({
      board: blanks(9),
      pawns: [
        { x: 0, y: 0 },
        { x: 2, y: 1 },
      ],
    });
    expect(picture(grid)).toEqual(["v..", "..v", "..."]);
    expect(grid.things[5].visitor).toMatchObject({ seat: 1, title: "Pawn" });
  });
});

test.each([
  [
    "a piece, over a capture",
    { board: ["R", "", "p", ...blanks(6, "")] },
    { board: ["", "", "R", ...blanks(6, "")] },
    [["/board/0", "/board/2"]],
  ],
  [
    "a card, from a hidden pile",
    { deck: [null, null], hand: [] },
    { deck: [null], hand: ["Axe"] },
    [["/deck", "/hand/0"]],
  ],
  [
    "the cards that close a gap",
    { hand: ["Axe", "Bow"], discard: [] },
    { hand: ["Bow"], discard: ["Axe"] },
    [
      ["/hand/1", "/hand/0"],
      ["/hand/0", "/discard"],
    ],
  ],
])("follows %s", (_, before, after, moves) => {
  expect(movesBetween(lay(before), lay(after))).toEqual(moves);
});

describe("the log", () => {
  const line = (type, input, { looks = {}, events = [], before = {}, stateAfter = {} }: any = {}) =>
    describeWith(looks)(
      { type: "action", label: type, seat: 0, action: { type, input }, events, stateAfter } as never,
      {
        before,
        seatName: (seat) => ["Ada", "Bo"][seat],
      },
    );

  test("names seats, cells and the card in a slot", () => {
    expect(line("giveHint", { to: 1, colour: "red" })).toBe("Ada: Give hint to Bo, colour red");
    expect(line("mark", 2, { before: { board: blanks(9) }, stateAfter: { board: blanks(9).with(2, 1) } })).toBe(
      "Ada: Mark c3",
    );
    expect(line("play", 0, { events: [{ type: "played", card: { colour: "red", rank: 1 } }] })).toBe("Ada: Play Red 1");
  });

  test("names the cell at a point, whichever way its coordinates run", () => {
    const step = { before: { board: blanks(9) }, stateAfter: { board: blanks(9).with(2, 1) } };
    expect(line("put", { r: 0, c: 2 }, step)).toBe("Ada: Put c3");
    expect(line("put", { x: 2, y: 2, size: "big" }, step)).toBe("Ada: Put c3, size big");
    expect(line("put", [2, 0], step)).toBe("Ada: Put (c3)");
    expect(line("pay", [2, 0], { ...step, stateAfter: step.before })).toBe("Ada: Pay (2, 0)");
  });

  test("names dice by their faces, and leaves out fields that are null", () => {
    const step = { before: { dice: [6, 5, 4, 2] }, stateAfter: { dice: [6, 1, 1, 2] } };
    expect(line("roll", [1, 2], step)).toBe("Ada: Roll (5, 4)");
    expect(line("keep", [2], step)).toBe("Ada: Keep (2)");
    expect(line("play", { card: 4, target: null })).toBe("Ada: Play card 4");
  });

  test("takes its words from looks", () => {
    const looks = { actions: { buy: { log: "{seat} buys {input}" } }, events: { drew: "{seat} draws {cards}" } };
    const events = [{ type: "drew", seat: 1, cards: ["Axe", "Bow"] }];
    expect(line("buy", "Axe", { looks, events })).toBe("Ada buys Axe. Bo draws Axe, Bow");
  });
});

test("only what is printed on a card is read from an exported table", () => {
  expect(exportedCards({ CARDS: { Gem: { cost: 3, points: 2, answer: "secret" } } })).toEqual({
    Gem: { cost: 3, text: "2 points" },
  });
  expect(exportedCards({ ANSWERS: { Gem: { text: "secret" } } })).toBeNull();
});
