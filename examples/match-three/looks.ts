import type { Looks } from "knockon/board";
import type game from "./game.ts";
import { GEMS } from "./game.ts";

// With the rules in the page, it can be played on one device, and the app can preview a swap.
export { default as game } from "./game.ts";

// Each gem has a shape as well as a colour, for those who cannot tell the colours apart.
const SHAPES = ["♥", "▲", "■", "◆", "★", "●", "♛"];
const INKS = ["#e5372b", "#f28522", "#23a550", "#2b7de9", "#9355d9", "#f4f0e6", "#f7cf14"];

export default {
  rules: [
    "Swap two neighbouring gems to make a line of three or more. It clears, and new gems fall in.",
    "Three score 3, four score 8, a corner or a T scores 12, and five score 15. The nth wave scores n times over.",
    "A crown counts as a ruby in a line. Two crowns that touch score 20, and become rubies.",
    "A board with no swap is dealt again. The higher score wins.",
  ],
  pieces: Object.fromEntries(GEMS.map((title, gem) => [gem + 1, { title, glyph: SHAPES[gem], ink: INKS[gem] }])),
  zones: { cells: "Gems", scores: false },
  actions: { swap: { prompt: "Swap two neighbours", log: "{seat} swaps {input}" } },
  events: { cleared: "Wave {wave} clears for {points}", redealt: "The board is dealt again" },
  seat: ({ scores }, seat) => `${scores[seat]} points`,
} satisfies Looks<typeof game>;
