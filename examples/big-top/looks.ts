import type { Look, Looks } from "knockon/board";
import { CARDS, type Card, isAct, NAMES } from "./cards.ts";
import type game from "./game.ts";

// With the rules in the page, it can be played on one device, and the app can preview actions.
export { default as game } from "./game.ts";

function lookOf(card: Card): Look {
  const { cost, text, coins, fame = 0 } = CARDS[card];
  const colour = isAct(card) ? "#2b7de9" : coins ? "#e6b422" : fame > 0 ? "#23a550" : "#9355d9";
  return { cost, text, colour: text.includes("Attack") ? "#e5372b" : colour };
}

export default {
  rules: [
    "In your turn, play up to two acts from your hand. Then take the rest to the market, and buy all that you can pay for.",
    "What you buy joins your deck at its next shuffle.",
    "The season ends after the last round, or with the turn in which the last Big Top goes. The most fame wins.",
  ],
  cards: Object.fromEntries(NAMES.map((card) => [card, lookOf(card)])),
  zones: { supply: "Market", rings: "In the ring", aside: "Set aside", foreseen: false },
  actions: { goToMarket: "Go to the market", endTurn: "End the turn" },
  events: {
    gained: "{seat} gains {card}",
    trashed: "{seat} trashes {card}",
    spared: "{seat} is spared",
  },
} satisfies Looks<typeof game>;
