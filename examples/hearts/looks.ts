import type { Looks } from "knockon/board";
import type game from "./game.ts";
import { DECK, passOffset, pointsIn } from "./game.ts";

// With the rules in the page, it can be played on one device, and the app can preview actions.
export { default as game } from "./game.ts";

const PASSES = ["no pass", "pass left", "pass across", "pass right"];

export default {
  rules: [
    "Pass three cards: to the left, then to the right, then across. Every fourth deal has no pass.",
    "The 2♣ leads. Follow suit if you can; the highest card of the suit led takes the trick, and leads the next.",
    "Play no points to the first trick, and lead no heart until one has been taken, unless you have nothing else.",
    "Each heart costs 1 and the Q♠ 13. Take all 26, and the others pay 26 each instead. The lowest score wins.",
  ],
  zones: {
    hands: { order: DECK },
    passes: "Passing",
    trick: { place: "shared" },
    leader: "Led by",
    deals: false,
    scores: "Points",
    passed: false,
    voids: false,
  },
  actions: {
    pass: { prompt: "Pass three cards, one at a time" },
    play: { prompt: "Play a card", log: "{seat} plays {input}" },
  },
  events: {
    dealt: ({ deal }) => `Deal ${deal}: ${PASSES[passOffset(deal)]}`,
    received: "{seat} receives {cards}",
    taken: "{seat} takes the trick, for {points}",
    scored: "The deal scores {points}",
  },
  seat: ({ scores, taken }, seat) => `${scores[seat] + pointsIn(taken[seat])} points`,
} satisfies Looks<typeof game>;
