import { advance, createRandom, imagine, RESIGN, situationFor, start, stepsFor, unwrap } from "knockon";
import { check } from "knockon/lab";
import { scenario } from "knockon/testing";
import { expect, test } from "vitest";
import game, { type Card, DECK, type State, suitOf } from "./game.ts";

type Match = ReturnType<typeof midDeal>;

/** A match in which seat 0 is to lead. Each hand is its cards, with spaces between. */
const midDeal = (hands: string[], state: Partial<State> = {}) =>
  scenario(game, { phase: "playing", current: 0, state: { hands: hands.map((hand) => hand.split(" ")), ...state } });

const legal = (match: Match) => match.legalActions().map(({ input }) => input);

function play(match: Match, ...cards: Card[]): Match {
  for (const input of cards) match.play({ type: "play", input });
  return match;
}

test("the passes are secret, and change hands together", () => {
  const match = scenario(game);
  const passes = match.state.hands.map((hand) => hand.slice(0, 3));
  for (const seat of [2, 0, 3]) for (const input of passes[seat]) match.play({ type: "pass", input }, seat);
  expect(match.view(1).passes[0]).toEqual([null, null, null]);

  for (const input of passes[1]) match.play({ type: "pass", input }, 1);
  const seen = stepsFor(game, match.steps, 1).flatMap((step) => step.events);
  expect(seen).toEqual([{ type: "received", seat: 1, cards: passes[0] }]);
  expect(legal(match)).toEqual(["2♣"]);
});

test("a seat follows suit if it can, and the highest of that suit takes the trick", () => {
  const match = play(midDeal(["5♣ 2♦", "K♣ 3♦", "A♥ 4♦", "9♣ 5♦"]), "5♣");
  expect(legal(match)).toEqual(["K♣"]);
  play(match, "K♣", "A♥", "9♣");
  expect(match.events).toContainEqual({ type: "taken", seat: 1, points: 1 });
  expect(match.match.active).toEqual([1]);
});

test("a seat's guesses keep the cards that it passed, and give nobody a suit that they have run out of", () => {
  const match = scenario(game);
  const passed = match.state.hands[0].slice(0, 3);
  const random = createRandom("guesses");
  for (const seat of [0, 1, 2, 3])
    for (const input of match.state.hands[seat].slice(0, 3)) match.play({ type: "pass", input }, seat);
  expect(match.view(2).passed?.[0]).toEqual([]);
  const voids: [number, string][] = [];
  while (match.state.hands.flat().length > 1) {
    const [[seat], [card], [led]] = [match.match.active, legal(match), match.state.trick];
    if (led && suitOf(card) !== suitOf(led)) voids.push([seat, suitOf(led)]);
    play(match, card);
    const { hands } = imagine(game, situationFor(game, match.match, 0), random).match.state;
    expect(hands[1]).toEqual(expect.arrayContaining(passed.filter((own) => match.state.hands[1].includes(own))));
    for (const [other, suit] of voids) expect(hands[other].map(suitOf)).not.toContain(suit);
  }
  expect(voids.length).toBeGreaterThan(3);
});

test("a heart may be led only once one has been taken", () => {
  const hands = ["5♥ 2♦", "K♣ 3♦", "A♥ 4♦", "9♣ 5♦"];
  expect(legal(midDeal(hands))).toEqual(["2♦"]);
  expect(legal(midDeal(hands, { taken: [[], ["2♥"], [], []] }))).toEqual(["5♥", "2♦"]);
});

test("taking every point costs the others 26 each", () => {
  const hearts = DECK.filter((card) => card.endsWith("♥"));
  const match = midDeal(["A♠", "Q♠", "2♦", "3♦"], { taken: [hearts, [], [], []], deals: 1 });
  play(match, "A♠", "Q♠", "2♦", "3♦");
  expect(match.match.outcome).toEqual({ winners: [0], scores: [0, -26, -26, -26] });
});

test.each([
  { deal: 1, phase: "passing", active: 4 },
  { deal: 3, phase: "playing", active: 1 },
])("deal $deal is followed by $phase", ({ deal, phase, active }) => {
  const { match } = play(midDeal(["A♠", "Q♠", "2♦", "3♦"], { deal }), "A♠", "Q♠", "2♦", "3♦");
  expect(match.state.scores).toEqual([13, 0, 0, 0]);
  expect(match.phase).toBe(phase);
  expect(match.active).toHaveLength(active);
});

test("a resignation ends the match", () => {
  const opening = unwrap(start(game, { seats: 4, seed: "any" }));
  expect(unwrap(advance(game, opening, 2, RESIGN)).match.outcome?.winners).toEqual([0, 1, 3]);
});

test("the lab finds no fault", () => {
  expect(check(game, { matches: 2, options: { deals: 2 } }).findings).toEqual([]);
});
