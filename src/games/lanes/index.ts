import type { Seat } from "knockon";
import * as z from "zod";
import { fairOption } from "../fair.ts";
import { readModelFile } from "../model-file.ts";
import { abilities, wards } from "./abilities.ts";
import { type CardId, DECKS, type DeckId } from "./cards.ts";
import { attack, intercept, move } from "./combat.ts";
import { evaluate } from "./evaluate.ts";
import { deploy, play } from "./plays.ts";
import { boosts, clearWrecks, fuses, newRound, pass } from "./rounds.ts";
import { type Field, kit, LIMITS, rules, type State } from "./state.ts";

/** What a seat begins with: its ship's hull, and its cards before the first round's draw. */
const USUAL_START = { hull: LIMITS.hull, cards: 4 };
/** A strong Bastion otherwise outlasts Swarm, which runs out of cards. Two cards are a little more than it needs. */
const FAIR_SWARM_START = { hull: 18, cards: 6 };

const deckOption = z.enum(["swarm", "bastion"]);

/** A seat's cards that are in its deck, hand or discards: all but those in play. */
function cardsOffField({ drones, mines }: Field, deck: DeckId, owner: Seat): CardId[] {
  const cards = DECKS[deck].slice();
  for (const pieces of [drones, mines]) {
    for (const piece of pieces) {
      const place = piece.owner === owner ? cards.indexOf(piece.card) : -1;
      if (place >= 0) cards.splice(place, 1);
    }
  }
  return cards;
}

export const lanes = rules.game({
  id: "lanes",
  title: "Lanes",
  version: 1,
  seats: { min: 2, max: 2 },
  model: async () => readModelFile(new URL("./model.json", import.meta.url)),
  options: z.strictObject({
    firstDeck: deckOption.default("swarm").meta({ title: "First seat's deck" }),
    secondDeck: deckOption.default("bastion").meta({ title: "Second seat's deck" }),
    fair: fairOption("The seats lead the rounds by turns, and Swarm begins with two more cards and two less hull."),
  }),
  setup({ options, random }): State {
    const chosen = [options.firstDeck, options.secondDeck];
    const decks = chosen.map((deck) => random.shuffle([...DECKS[deck]]));
    const starts = chosen.map((deck) => (options.fair && deck === "swarm" ? FAIR_SWARM_START : USUAL_START));
    return {
      round: 0,
      passed: false,
      pieces: 0,
      ships: chosen.map((deck, seat) => ({ id: `ship-${seat}`, deck, hull: starts[seat].hull, energy: 0 })),
      hands: decks.map((deck, seat) => deck.splice(0, starts[seat].cards)),
      decks,
      discards: [[], []],
      drones: [],
      mines: [],
      fuses: [],
      boosts: [],
      ...(options.fair && { fair: true }),
    };
  },
  actions: { deploy, play, move, attack, pass, intercept },
  triggers: [...abilities, fuses, boosts, newRound],
  replacers: wards,
  tidy: clearWrecks,
  ...kit.zones({
    zones: { decks: "hidden", hands: "owner", discards: "public" },
    perSeat: true,
    cards: (view, owner) => cardsOffField(view, view.ships[owner].deck, owner),
  }),
  viewEvent: kit.eventForms({
    cardsDrawn: { seenBy: (event) => event.seat, hide: ["cards"] },
    roundStarted: "public",
    roundEnded: "public",
    passed: "public",
    cardPlayed: "public",
    energyGained: "public",
    repaired: "public",
    deployed: "public",
    moved: "public",
    laneEntered: "public",
    laneLeft: "public",
    mineLaid: "public",
    mineSpent: "public",
    readied: "public",
    exhausted: "public",
    strengthened: "public",
    shipTargeted: "public",
    intercepted: "public",
    attacked: "public",
    damaged: "public",
    prevented: "public",
    destroyed: "public",
  }),
  evaluate,
});
