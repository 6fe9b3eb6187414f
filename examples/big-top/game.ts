// Big Top, a deck-builder. Each seat runs a circus. In its turn it plays up to two acts from its hand, takes the rest of
// the hand to the market, and buys all that it can pay for. Bought cards join the deck at its next shuffle.
// The season ends after the last round, or with the turn in which the last Big Top goes. The most fame wins.

import type { Context } from "knockon";
import { form, kitFor } from "knockon/kit";
import * as z from "zod";
import { perform, questions } from "./acts.ts";
import { CARDS, type Card, isAct, NAMES, total } from "./cards.ts";
import { discard, draw, type Event, forSale, gain, move, ownedBy, type Phase, rules, type State } from "./state.ts";

const kit = kitFor(rules);

const ACTS_PER_TURN = 2;
const HAND = 5;
const FIRST_DECK: Card[] = [...Array<Card>(7).fill("Ticket"), "Matinee", "Poster", "Poster"];

const play = rules.action({
  public: true,
  input: ({ acts, hands }, seat) => (acts > 0 ? form.one(hands[seat].filter(isAct), { prompt: "Play an act" }) : null),
  label: (_state, act) => `Play ${act}`,
  apply(state, act, ctx) {
    state.acts--;
    move([act], state.hands[ctx.seat], state.rings[ctx.seat]);
    ctx.run(perform, { seat: ctx.seat, act });
  },
});

const goToMarket = rules.action({
  public: true,
  label: "Go to the market",
  apply(state, _input, ctx) {
    const takings = state.hands[ctx.seat].filter((card) => CARDS[card].coins);
    state.coins += total(takings, "coins");
    move(takings, state.hands[ctx.seat], state.rings[ctx.seat]);
    ctx.endPhase();
  },
});

const buy = rules.action({
  public: true,
  input: (state) => form.one(forSale(state, state.coins), { prompt: "Buy a card" }),
  label: (_state, card) => `Buy ${card}`,
  apply(state, card, ctx) {
    state.coins -= CARDS[card].cost;
    gain(state, ctx.seat, card, ctx);
  },
});

const endTurn = rules.action({ public: true, label: "End the turn", apply: (_state, _input, ctx) => ctx.endTurn() });

// A trigger, so that it also clears up after a seat that resigns in the middle of its turn.
const packUp = rules.trigger({
  id: "pack-up",
  on: "turnEnded",
  public: true,
  label: "Pack up",
  effect(state, { seat }, _reactor, ctx) {
    for (const zone of [state.rings, state.aside, state.hands]) discard(state, seat, zone[seat], ctx, zone[seat]);
    draw(state, seat, HAND, ctx);
    state.acts = ACTS_PER_TURN;
    state.coins = 0;
    const playing = [...state.hands.keys()].filter((other) => !ctx.eliminated.includes(other));
    if (playing.every((other) => other <= seat)) state.roundsLeft--;
    if (state.roundsLeft === 0 || state.supply["Big Top"] === 0) finish(state, playing, ctx);
    else ctx.endPhase("show");
  },
});

function finish(state: State, playing: number[], ctx: Context<Event, Phase>): void {
  const scores = state.hands.map((_, seat) => total(ownedBy(state, seat), "fame"));
  const most = Math.max(...playing.map((seat) => scores[seat]));
  ctx.endGame({ winners: playing.filter((seat) => scores[seat] === most), scores });
}

export default rules.game({
  id: "big-top",
  title: "Big Top",
  version: 1,
  seats: { min: 2, max: 4 },
  options: z.strictObject({ rounds: z.int().min(1).max(40).default(14) }),
  setup({ seats, options, random }) {
    const bySeat = (): Card[][] => Array.from({ length: seats }, () => []);
    const decks = bySeat().map(() => random.shuffle([...FIRST_DECK]));
    const copiesOf = (card: Card) => (card === "Big Top" ? 3 * seats : isAct(card) ? 8 : 6 * seats);
    return {
      roundsLeft: options.rounds,
      acts: ACTS_PER_TURN,
      coins: 0,
      supply: Object.fromEntries(NAMES.map((card) => [card, copiesOf(card)])) as State["supply"],
      trash: [],
      hands: decks.map((deck) => deck.splice(0, HAND)),
      decks,
      rings: bySeat(),
      aside: bySeat(),
      discards: bySeat(),
      foreseen: decks.map(() => 0),
    };
  },
  phases: {
    show: { actions: ["play", "goToMarket"], next: "market" },
    market: { actions: ["buy", "endTurn"] },
  },
  actions: { play, goToMarket, buy, endTurn, ...questions },
  scripts: { perform },
  triggers: [packUp],
  ...kit.zones({
    zones: { decks: "hidden", hands: "owner", aside: "owner", rings: "public", discards: "public" },
    perSeat: true,
    // Cards are gained and trashed in the open, so everyone can tell what a seat owns, though not where it is.
    cards: "counted",
    faceUp: (_card, viewer, { zone, owner, index }, { decks, foreseen }) =>
      zone === "decks" && owner === viewer && index >= decks[owner].length - foreseen[owner],
  }),
  viewEvent: kit.eventForms({
    drew: { seenBy: (event) => event.seat, hide: ["cards"] },
    discarded: "public",
    gained: "public",
    trashed: "public",
    spared: "public",
  }),
  // Fame, and what the deck's average hand could still buy. An act is reckoned at a third of its cost.
  evaluate(state, seat) {
    const cards = ownedBy(state, seat);
    const income = cards.reduce(
      (sum, card) => sum + (isAct(card) ? CARDS[card].cost / 3 : (CARDS[card].coins ?? 0)),
      0,
    );
    const turns = Math.min(state.roundsLeft - 1, 2 * state.supply["Big Top"]);
    return total(cards, "fame") + (turns * HAND * income) / cards.length;
  },
});
