import type { Looks } from "knockon/board";
import type game from "./game.ts";
import { SOCKS, scoreOf } from "./game.ts";
import { THINGS } from "./things.ts";

// With the rules in the page, it can be played on one device.
export { default as game } from "./game.ts";

// In the order of THINGS and of SOCKS.
const PICTURES = "☂️ 👛 🎺 🧸 👓 🫖 🧣 🪜 🎻 🪁 📔 🧭 ⛸️ ✂️ 🏮 🛂 📷 🛏️ 🦜 👢".split(" ");
const COLOURS = ["#e5372b", "#f7cf14", "#9a6636", "#23a550", "#f072b0", "#2b7de9"];

export default {
  rules: [
    "The clerk is secretly handed one of the things on the shelf, and describes it in one word.",
    "The others have 15 seconds to claim it. Each who is right takes a sock, and so does the clerk, unless nobody is.",
    "An odd sock scores 1 and a pair scores 4. Anyone may offer a swap at any time, and anyone may accept it.",
  ],
  cards: Object.fromEntries([
    ...THINGS.map((thing, order) => [thing, { glyph: PICTURES[order], colour: "#c9b692" }]),
    ...SOCKS.map((sock, order) => [sock, { glyph: "🧦", colour: COLOURS[order] }]),
  ]),
  zones: {
    turns: false,
    clerk: { as: "seat" },
    shelf: { place: "shared" },
    lost: { as: "text", label: "Handed in" },
    clue: { as: "text" },
    socks: { as: "hand", order: SOCKS },
  },
  actions: {
    claim: { from: "shelf" },
    luckyDip: { label: "Throw back", from: "socks" },
    offer: { from: { give: "socks", want: null } },
    accept: "Swap",
  },
  events: {
    shown: "It was the {thing}",
    found: "{seat} finds a {sock} sock",
  },
  seat: ({ socks }, seat) => `${scoreOf(socks[seat])} points`,
} satisfies Looks<typeof game>;
