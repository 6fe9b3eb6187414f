import { createRandom } from "knockon";
import { describe, expect, test } from "vitest";
import { Histogram } from "../../src/lab/stats/histogram.ts";
import { rate } from "../../src/lab/stats/ratings.ts";
import { SequentialTest } from "../../src/lab/stats/sequential.ts";
import { Tally } from "../../src/lab/stats/tally.ts";

const random = createRandom("stats");
const flip = (chance: number) => +(random.next() < chance);

function tally(groups: number[][]) {
  const made = new Tally();
  for (const [group, values] of groups.entries()) for (const value of values) made.add(group, value);
  return made;
}

describe("the interval of a rate", () => {
  test("is Wilson's for independent games", () => {
    const { low, high } = tally(Array.from({ length: 263 }, (_, i) => [+(i < 81)])).rate();
    // Newcombe's example of 81 in 263.
    expect([low, high]).toEqual([expect.closeTo(0.2553, 4), expect.closeTo(0.3662, 4)]);
  });

  const PAIRS: [string, number, () => number[]][] = [
    ["independent games", 0.5, () => [flip(0.5), flip(0.5)]],
    ["a seed that decides both games alike", 0.5, () => Array(2).fill(flip(0.5))],
    ["a seat that mostly wins", 0.5, () => [flip(0.8), flip(0.2)]],
    ["many draws", 0.5, () => [0, 1].map(() => (flip(0.6) ? 0.5 : flip(0.5)))],
    ["a much stronger bot", 0.9, () => [flip(0.9), flip(0.9)]],
  ];
  test.each(PAIRS)("holds the truth in about 19 of 20 runs: %s", (_, truth, pair) => {
    for (const pairs of [25, 200]) {
      const runs = Array.from({ length: 2000 }, () => tally(Array.from({ length: pairs }, pair)).rate());
      const held = runs.filter(({ low, high }) => low <= truth && truth <= high).length / runs.length;
      expect(held).toBeGreaterThan(0.93);
      expect(held).toBeLessThan(pairs === 200 ? 0.97 : 0.995);
    }
  });

  test("narrows when pairs split, and never claims certainty", () => {
    const split = tally(Array(50).fill([1, 0])).rate();
    expect(split.high).toBeGreaterThan(0.52);
    expect(split.high).toBeLessThan(0.54);
    expect(tally(Array(10).fill([1, 1])).rate()).toEqual({ value: 1, low: expect.closeTo(0.722, 3), high: 1 });
    expect(new Tally().rate()).toEqual({ value: 0, low: 0, high: 1 });
  });
});

test("the interval of a mean is Student's", () => {
  const mean = tally([[2], [4], [4], [4], [5], [5], [7], [9]]).mean();
  expect(mean).toEqual({ value: 5, low: expect.closeTo(3.2125, 2), high: expect.closeTo(6.7875, 2) });
  expect(tally([[1, 2]]).mean()).toBeNull();
});

describe("the sequential test", () => {
  function verdicts(share: number, runs: number) {
    const counts = { first: 0, second: 0, even: 0, undecided: 0, pairs: 0 };
    for (let run = 0; run < runs; run++) {
      const sequential = new SequentialTest(0.05);
      for (let pair = 0; pair < 5000 && sequential.verdict === "undecided"; pair++) {
        sequential.add((flip(share) + flip(share)) / 2);
        counts.pairs += 1 / runs;
      }
      counts[sequential.verdict] += 1 / runs;
    }
    return counts;
  }

  test("seldom parts equal bots, though it looks after every pair", () => {
    const { first, second, even } = verdicts(0.5, 300);
    expect(first + second).toBeLessThan(0.05);
    expect(even).toBeGreaterThan(0.94);
  });

  test("seldom calls bots even at the edge of the margin", () => {
    expect(verdicts(0.55, 300).even).toBeLessThan(0.05);
  });

  test("finds a clear lead soon", () => {
    expect(verdicts(0.3, 200)).toMatchObject({ first: 0, second: expect.closeTo(1, 5) });
    expect(verdicts(0.7, 200).pairs).toBeLessThan(45);
    expect(verdicts(1, 1).pairs).toBeLessThan(10);
  });
});

describe("ratings", () => {
  const sure = { value: 0.5, low: 0.4, high: 0.6 };

  test("give back the strengths behind the results, also of bots that never met", () => {
    const truth = [300, 50, -100, -250];
    const meetings = truth.map((own, i) =>
      truth.map((other, j) => ({
        count: Math.abs(i - j) === 1 ? 1e6 : 0,
        value: 1 / (1 + 10 ** ((other - own) / 400)),
      })),
    );
    expect(rate(meetings, Array(4).fill(sure)).map(({ value }) => Math.round(value))).toEqual(truth);
  });

  test("stay finite after a clean sweep", () => {
    const none = { count: 0, value: 0 };
    const shares = [
      { value: 1, low: 0.9, high: 1 },
      { value: 0, low: 0, high: 0.1 },
    ];
    const [best, worst] = rate(
      [
        [none, { count: 100, value: 1 }],
        [{ count: 100, value: 0 }, none],
      ],
      shares,
    );
    expect(best.value - worst.value).toBeCloseTo(400 * Math.log10(201), 1);
    // The share's interval stops above a half, so the rating's must stop above the mean: half the lead that 90.5 of 101 stands for.
    expect(best.low).toBeCloseTo(200 * Math.log10(90.5 / 10.5), 1);
  });
});

test("a distribution has its mean, spread and quantiles", () => {
  const histogram = new Histogram();
  for (const value of [9, 2, 4, 4, 4, 5, 5, 7]) histogram.add(value);
  expect(histogram.distribution()).toMatchObject({
    count: 8,
    mean: 5,
    deviation: 2,
    min: 2,
    median: 4,
    p90: 9,
    max: 9,
  });
  expect(new Histogram().distribution()).toMatchObject({ count: 0, mean: 0, max: 0 });
});
