import { createRandom, imagine, situationFor } from "knockon";
import { check } from "knockon/lab";
import { scenario } from "knockon/testing";
import { expect, test } from "vitest";
import type { Card } from "./cards.ts";
import game from "./game.ts";
import { ownedBy } from "./state.ts";

const tickets = (count: number) => Array<Card>(count).fill("Ticket");

/** Seat 0 plays the first card of its hand. The top of its deck is the end of the list. */
function playing(hand: Card[], deck: Card[] = tickets(8), rivals: Card[][] = [tickets(5)]) {
  const state = { hands: [hand, ...rivals], decks: [deck, ...rivals.map(() => tickets(5))] };
  return scenario(game, { seats: 1 + rivals.length, state }).play({ type: "play", input: hand[0] as "Encore" });
}

test("Quick Change takes any cards in any order, and draws as many", () => {
  const match = playing(["Quick Change", "Poster", "Ticket", "Poster"], ["Gala", "Matinee", "Parade"]);
  match.play({ type: "swap", input: ["Poster", "Poster"] });
  expect(match.state.hands[0]).toEqual(["Ticket", "Parade", "Matinee"]);
  expect(match.state.acts).toBe(2);
});

test("an Encore of an Encore plays two other acts twice each", () => {
  const match = playing(["Encore", "Encore", "Ringmaster", "Strongman"]);
  for (const input of ["Encore", "Ringmaster", "Strongman"] as const) match.play({ type: "repeat", input });
  expect(match.state).toMatchObject({ acts: 5, hands: [tickets(6), tickets(5)] });
  expect(match.match.choice).toBeNull();
});

test("Audition asks at each card, and discards those turned away only at the end", () => {
  const match = playing(["Audition", ...tickets(5)], ["Gala", "Rumour", "Matinee", "Poster"]);
  for (const input of [false, true, false]) match.play({ type: "keep", input });
  expect(match.state.discards[0]).toEqual([]);
  match.play({ type: "keep", input: true });
  expect(match.state.hands[0]).toEqual([...tickets(5), "Matinee", "Gala"]);
  expect(match.state.discards[0]).toEqual(["Poster", "Rumour"]);
});

test("Audition stops when the deck runs out", () => {
  const match = playing(["Audition"], ["Poster"]).play({ type: "keep", input: false });
  expect([match.match.choice, match.state.discards[0]]).toEqual([null, ["Poster"]]);
});

test("Talent Scout gains by the cost of what it trashed", () => {
  const match = playing(["Talent Scout", "Matinee"]).play({ type: "trash", input: "Matinee" });
  const offered = match.legalActions().map(({ input }) => input);
  expect([offered.includes("Gala"), offered.includes("Big Top")]).toEqual([true, false]);
  match.play({ type: "hire", input: "Gala" });
  expect([match.state.trash, match.state.discards[0]]).toEqual([["Matinee"], ["Gala"]]);
});

test("Fortune Teller reorders two cards, and only its seat knows the one left on top", () => {
  const match = playing(["Fortune Teller"], ["Ticket", "Ticket", "Gala", "Poster"]);
  match.play({ type: "reorder", input: ["Gala", "Poster"] });
  expect(match.state.hands[0]).toEqual(["Gala"]);
  expect(match.view(0).decks[0]).toEqual([null, null, "Poster"]);
  expect(match.view(1).decks[0]).toEqual([null, null, null]);
});

test("an attack asks every rival at once, and a Strongman spares its seat", () => {
  const match = playing(["Pickpocket"], [], [["Strongman", ...tickets(4)], ["Poster", ...tickets(4)], tickets(3)]);
  expect(match.match.active).toEqual([1, 2, 3]);
  for (const seat of [3, 1, 2]) match.play({ type: "defend", input: seat === 1 }, seat);
  expect(match.match.active).toEqual([2]);
  match.play({ type: "giveUp", input: ["Ticket", "Poster"] }, 2);
  expect(match.state.hands.map((hand) => hand.length)).toEqual([0, 5, 3, 3]);
});

test("Heckler gives a Rumour, and a guess at the rival's cards has it", () => {
  const match = playing(["Heckler"]).play({ type: "defend", input: false }, 1);
  match.play({ type: "goToMarket", input: null }).play({ type: "endTurn", input: null });
  match.play({ type: "goToMarket", input: null }).play({ type: "endTurn", input: null });
  match.play({ type: "goToMarket", input: null }).play({ type: "endTurn", input: null });
  match.play({ type: "goToMarket", input: null }).play({ type: "endTurn", input: null });
  expect(match.state.discards[1]).toEqual([]);
  const guess = imagine(game, situationFor(game, match.match, 0), createRandom("guess")).match.state;
  expect(ownedBy(guess, 1).sort()).toEqual(["Rumour", ...tickets(10)]);
});

test("the season ends after its last round, and the most fame wins", () => {
  const match = scenario(game, {
    options: { rounds: 1 },
    state: { hands: [["Gala", "Matinee"], []], decks: [[], ["Poster"]] },
  });
  match.play({ type: "goToMarket", input: null }).play({ type: "buy", input: "Parade" });
  match.play({ type: "endTurn", input: null }).play({ type: "goToMarket", input: null });
  expect(match.play({ type: "endTurn", input: null }).match.outcome).toEqual({ winners: [0], scores: [4, 1] });
});

test("the lab finds no fault", () => {
  expect(check(game, { matches: 2, seats: 2 }).findings).toEqual([]);
});
