import { act, createRandom, imagine, legalActions, preview, situationFor, start, stepsFor, unwrap } from "knockon";
import { mcts, runBot } from "knockon/bots";
import { LANES_DECKS, lanes } from "knockon/games";
import { expect, test } from "vitest";
import { deploy } from "./table.ts";

/** The matches of one seeded random game, before each action. */
function* matchesOf(seed) {
  const random = createRandom(seed);
  let { match } = unwrap(start(lanes, { seed }));
  while (!match.outcome) {
    yield match;
    const [seat] = match.active;
    match = unwrap(act(lanes, match, seat, random.pick(legalActions(lanes, match, seat)))).match;
  }
}

/** The same match with the other seat's hand and deck dealt again. */
function twinOf(match, viewer, random) {
  const twin = structuredClone(match);
  const { hands, decks } = twin.state;
  const other = 1 - viewer;
  decks[other] = random.shuffle([...hands[other], ...decks[other]]);
  hands[other] = decks[other].splice(0, hands[other].length);
  return twin;
}

test("matches that differ in the other seat's cards give a seat the same views, actions, errors and steps", () => {
  const random = createRandom("twins");
  let compared = 0;
  for (const match of [...matchesOf("one"), ...matchesOf("two"), ...matchesOf("three")]) {
    const [seat] = match.active;
    for (const viewer of [0, 1]) {
      const twin = twinOf(match, viewer, random);
      expect(situationFor(lanes, twin, viewer)).toEqual(situationFor(lanes, match, viewer));
      expect(situationFor(lanes, twin, null)).toEqual(situationFor(lanes, match, null));
      expect(legalActions(lanes, twin, viewer)).toEqual(legalActions(lanes, match, viewer));
      const refusal = act(lanes, match, viewer, deploy("gnat"));
      expect(refusal.ok).toBe(false);
      expect(act(lanes, twin, viewer, deploy("gnat"))).toEqual(refusal);

      const action = random.pick(legalActions(lanes, match, seat));
      const [real, other] = [match, twin].map((one) => act(lanes, one, seat, action));
      // The other seat's twin may not hold the card that it plays.
      if (!other.ok && seat !== viewer) continue;
      expect(stepsFor(lanes, unwrap(other).steps, viewer)).toEqual(stepsFor(lanes, unwrap(real).steps, viewer));
      compared++;
    }
  }
  expect(compared).toBeGreaterThan(300);
});

test("the order of its own deck, the other's cards and the generator change no preview and no bot's decision", async () => {
  const random = createRandom("twins");
  const { engine } = unwrap(start(lanes, { seed: "another" })).match;
  for (const match of [...matchesOf("four")].filter((_, place) => place % 6 === 0)) {
    const [seat] = match.active;
    const twin = twinOf(match, seat, random);
    random.shuffle(twin.state.decks[seat]);
    twin.engine.random = engine.random;
    expect(twin.state).not.toEqual(match.state);
    const action = random.pick(legalActions(lanes, match, seat));
    const seen = async (one) => {
      const [situation, legal] = [situationFor(lanes, one, seat), legalActions(lanes, one, seat)];
      const decision = await runBot({ game: lanes, bot: mcts, situation, legal, seed: "bot", iterations: 40 });
      return [unwrap(preview(lanes, situation, action)), decision.action, decision.fallback];
    };
    expect(await seen(twin)).toEqual(await seen(match));
  }
});

test("a draw shows its cards only to the seat that drew", () => {
  const { match, steps } = unwrap(start(lanes, { seed: "draw" }));
  const draws = (viewer) => stepsFor(lanes, steps, viewer)[1].events.filter(({ type }) => type === "cardsDrawn");
  expect(draws(0).filter(({ cards }) => cards)).toMatchObject([{ seat: 0, cards: match.state.hands[0].slice(-1) }]);
  expect(draws(null).map(({ count, cards }) => [count, cards])).toEqual([
    [1, undefined],
    [1, undefined],
  ]);
});

test("a sample agrees with the view, and holds each seat's thirty cards", () => {
  const random = createRandom("samples");
  for (const match of matchesOf("five")) {
    const situation = situationFor(lanes, match, match.active[0]);
    const { state } = imagine(lanes, situation, random).match;
    expect(lanes.view(state, situation.seat)).toEqual(situation.view);
    for (const seat of [0, 1]) {
      const inPlay = [...state.drones, ...state.mines].filter(({ owner, card }) => owner === seat && card !== "gnat");
      const cards = [state.decks[seat], state.hands[seat], state.discards[seat], inPlay.map(({ card }) => card)];
      expect(cards.flat().sort()).toEqual(LANES_DECKS[state.ships[seat].deck].toSorted());
    }
  }
});
