import type { Looks } from "knockon/board";
import type game from "./game.ts";

// With the rules in the page, it can be played on one device.
export { default as game } from "./game.ts";

export default {
  rules: [
    "You climb together. Each climber has three pitons, with heights from 1 to 30, and sees all but their own.",
    "Fix a piton on a rope. If it is higher than the last one there, the team gains a breath. If not, you slip.",
    "Or spend a breath to call a height to a partner, who learns which of their pitons are higher. Or drop a piton, and rest for two breaths.",
    "You win by fixing enough pitons, and lose at the third slip or when a climber has none left.",
  ],
  // From the green of the valley to the blue of the ice.
  cards: (height) => ({ colour: `oklch(0.65 0.16 ${130 + Number(height) * 5})` }),
  zones: {
    goal: "To fix",
    ropes: { place: "shared" },
    dropped: { as: "pile" },
  },
  actions: {
    fix: { label: "Fix", from: { slot: "hands", rope: "ropes" } },
    call: "Call to",
    rest: { label: "Drop", from: "hands" },
  },
  events: {
    fixed: "The {piton} holds",
    slipped: "The {piton} is too low, and {seat} slips",
    dropped: "It was the {piton}",
    called: "{to} hears it",
  },
} satisfies Looks<typeof game>;
