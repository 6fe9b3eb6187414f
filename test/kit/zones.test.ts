import { createRandom, rulebook } from "knockon";
import { kitFor } from "knockon/kit";
import { describe, expect, test } from "vitest";

const { zones } = kitFor(rulebook<any>()) as any;
const range = (length: number) => Array.from({ length }, (_, i) => i);

/** How often each value comes up among samples of one view. */
function tally(secrets, view, viewer, samples: number, read: (state) => unknown): Map<string, number> {
  const random = createRandom("tally");
  const counts = new Map<string, number>();
  for (let i = 0; i < samples; i++) {
    const key = String(read(secrets.sample(view, viewer, random)));
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return counts;
}

/** Pearson's statistic for equal shares may be five standard deviations above its mean. */
function expectEven(counts: Map<string, number>, outcomes: string[]): void {
  expect([...counts.keys()].sort()).toEqual(outcomes.toSorted());
  const share = [...counts.values()].reduce((a, b) => a + b) / counts.size;
  const statistic = [...counts.values()].reduce((sum, count) => sum + (count - share) ** 2 / share, 0);
  expect(statistic).toBeLessThan(counts.size + 5 * Math.sqrt(2 * counts.size));
}

const deals = (cards: number[], places: number): number[][] =>
  places === 0
    ? [[]]
    : deals(cards, places - 1).flatMap((deal) => cards.filter((c) => !deal.includes(c)).map((c) => [...deal, c]));

describe("views", () => {
  test("every seat but its owner sees a zone of others, and a spectator does not", () => {
    const { view } = zones({ zones: { hands: "others" }, cards: () => [1, 2, 3] });
    const state = { hands: [[1], [2], [3]] };
    expect(view(state, 1).hands).toEqual([[1], [null], [3]]);
    expect(view(state, null).hands).toEqual([[null], [null], [null]]);
  });

  test("a seat that has looked at the top card sees it, and its samples leave it there", () => {
    const secrets = zones({
      zones: { deck: "hidden" },
      cards: () => [1, 2, 3],
      faceUp: (_card, viewer, { index }, state) => state.looked === viewer && index === state.deck.length - 1,
    });
    const state = { deck: [3, 1, 2], looked: 1 };
    expect(secrets.view(state, 0).deck).toEqual([null, null, null]);
    expectEven(
      tally(secrets, secrets.view(state, 1), 1, 200, ({ deck }) => deck),
      ["1,3,2", "3,1,2"],
    );
  });

  test("a note is its seat's alone", () => {
    const { view } = zones({ zones: { deck: "hidden" }, cards: () => [1], notes: ["seen"] });
    expect(view({ deck: [1], seen: [[1], [1, 1]] }, 0).seen).toEqual([[1], []]);
  });

  test("counted cards are listed in an order, and in a form, that tell nothing", () => {
    const secrets = zones({
      zones: { decks: "hidden", hands: "owner" },
      perSeat: true,
      cards: "counted",
      identity: ({ name }) => ({ name }),
    });
    const [a, b, c] = [..."abc"].map((name) => ({ name }));
    const view = secrets.view({ decks: [[b], [c, { ...a, marked: true }]], hands: [[a], [b]] }, 0);
    expect(view).toEqual(secrets.view({ decks: [[b], [b, c]], hands: [[a], [a]] }, 0));
    expect(view.unseen).toEqual([[b], [a, b, c]]);
    const sample = secrets.sample(view, 0, createRandom(""));
    expect(Object.keys(sample)).toEqual(["decks", "hands"]);
    expect(secrets.view(sample, 0)).toEqual(view);
    expect(() => secrets.view({ decks: [[]], hands: [[]], unseen: 1 }, 0)).toThrow(/may not have one/);
  });
});

describe("samples", () => {
  test("a changed card is not dealt a second time, nor is one whose keys are in another order", () => {
    const cards = () => range(3).map((id) => ({ id, tapped: false }));
    const rules = { zones: { deck: "hidden", table: "public" }, cards };
    const top = ({ deck }) => deck[0].id;
    const tapped = {
      deck: [null],
      table: [
        { id: 0, tapped: true },
        { id: 1, tapped: true },
      ],
    };
    expect([...tally(zones({ ...rules, identity: ({ id }) => id }), tapped, 0, 30, top).keys()]).toEqual(["2"]);
    const reordered = {
      deck: [null],
      table: [
        { tapped: false, id: 0 },
        { tapped: false, id: 1 },
      ],
    };
    expect([...tally(zones(rules), reordered, 0, 30, top).keys()]).toEqual(["2"]);
  });

  test("a known card is somewhere in its pile, and its other copies may be anywhere", () => {
    const secrets = zones({
      zones: { deck: "hidden", hands: "owner" },
      cards: () => [..."aabc"],
      knownIn: ({ zone, owner }) => (zone === "hands" && owner === 1 ? ["a", "gone"] : []),
    });
    const state = { deck: ["a", "b"], hands: [[], ["c", "a"]] };
    const counts = tally(secrets, secrets.view(state, 0), 0, 3000, ({ hands }) => hands[1].toSorted());
    expectEven(counts, ["a,a", "a,b", "a,c"]);
    expectEven(
      tally(secrets, secrets.view(state, 1), 1, 100, ({ deck }) => deck),
      ["a,b", "b,a"],
    );
  });

  test("under random limits, every deal that obeys them is as likely, and none is an error", () => {
    const random = createRandom("limits");
    let impossible = 0;
    for (let i = 0; i < 40; i++) {
      const [cards, places] = [range(5), 3 + random.int(3)];
      const allowed = range(places).map(() => cards.map(() => random.int(2) === 0));
      const mayBeAt = (card, { index }) => allowed[index][card];
      const secrets = zones({ zones: { row: "hidden" }, cards: () => cards, mayBeAt });
      const valid = deals(cards, places).filter((deal) => deal.every((card, index) => allowed[index][card]));
      const run = () =>
        tally(secrets, { row: range(places).map(() => null) }, 0, 60 * valid.length + 1, ({ row }) => row);
      if (valid.length > 0) expectEven(run(), valid.map(String));
      else expect(run, `${impossible++}`).toThrow(/allow no deal/);
    }
    expect(impossible).toBeGreaterThan(0);
    expect(impossible).toBeLessThan(25);
  });

  test("the same holds with too many different limits to count the deals", () => {
    // Eight rings of three places. Each ring has two deals, and no swap of two cards leads from one to the other.
    const mayBeAt = (card, { index }) => Math.floor(card / 3) === Math.floor(index / 3) && (card + 1) % 3 !== index % 3;
    const secrets = zones({ zones: { row: "hidden" }, cards: () => range(24), mayBeAt });
    const counts = tally(secrets, { row: range(24).map(() => null) }, 0, 3000, ({ row }) => {
      expect(new Set(row).size === 24 && row.every((card, index) => mayBeAt(card, { index }))).toBe(true);
      return [row[0], row[3], row[21]];
    });
    expectEven(
      counts,
      [0, 1].flatMap((a) => [3, 4].flatMap((b) => [21, 22].map((c) => `${a},${b},${c}`))),
    );
  });

  test("the one deal that exists is found, where dealing in order would reach a dead end", () => {
    for (const size of [8, 40]) {
      const secrets = zones({
        zones: { row: "hidden" },
        cards: () => range(size),
        mayBeAt: (card, { index }) => card >= index,
      });
      const counts = tally(secrets, { row: range(size).map(() => null) }, 0, 10, ({ row }) => row);
      expect([...counts.keys()]).toEqual([String(range(size))]);
    }
  });

  test("a place that accepts no card is named", () => {
    const secrets = zones({
      zones: { hands: "owner" },
      cards: () => [1, 2],
      mayBeAt: (_card, { index }) => index === 0,
    });
    expect(() => secrets.sample({ hands: [[], [null, null]] }, 0, createRandom(""))).toThrow(
      "none may be at hands[1][1]",
    );
  });
});

test("a zone that the state does not have is named", () => {
  const secrets = zones({ zones: { hnads: "owner" }, cards: () => [] });
  expect(() => secrets.view({ hands: [[]] }, 0)).toThrow('the zone "hnads" must be a list');
});

test("plain cards are dealt as they would be with an identity, whatever is in sight", () => {
  const random = createRandom("plain");
  for (let round = 0; round < 200; round++) {
    const cards = range(12).map(() => random.pick([1, 2, "1", "a", '"a', "{"]));
    const [deck, shown] = [random.shuffle([...cards]), random.int(12)];
    const state = { deck: deck.slice(shown), table: [...deck.slice(0, shown), "token"] };
    const [plain, general] = [undefined, (card) => card].map((identity) => {
      const { view, sample } = zones({ zones: { deck: "hidden", table: "public" }, cards: () => cards, identity });
      return sample(view(state, 0), 0, createRandom(`${round}`));
    });
    expect(plain).toEqual(general);
  }
});
