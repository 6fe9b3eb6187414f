import type { Looks } from "knockon/board";
import type game from "./game.ts";

// With the rules in the page, it can be played on one device.
export { default as game } from "./game.ts";

export default {
  rules: [
    "Each round, everybody bids coins in secret. All bids are paid.",
    "The lowest bidders are out, unless all bid the same. The last seat wins or, after ten rounds, the richest.",
  ],
  cards: { sealed: { title: "Sealed", glyph: "✉️", colour: "#c8763a" } },
  zones: { bids: { as: "card" } },
  actions: { bid: { prompt: "How many coins do you bid?" } },
  events: {
    revealed: ({ bids }, seatName) =>
      `The bids are opened: ${bids.flatMap((bid, seat) => (bid === null ? [] : `${seatName(seat)} ${bid}`)).join(", ")}`,
  },
  seat: ({ coins }, seat) => `${coins[seat]} coins`,
} satisfies Looks<typeof game>;
