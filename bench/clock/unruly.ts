import type { Bot, Turn } from "knockon/bots";

function hang(): never {
  for (;;);
}

/** What a bot may do wrong, and the reasons that the clock may give for each. */
export const FAULTS: Record<string, { reasons: string[]; think(turn: Turn): unknown }> = {
  "loops for ever": { reasons: ["timeout"], think: hang },
  "offers, then hangs": {
    reasons: ["timeout"],
    think(turn) {
      turn.offer(turn.legal[5]);
      hang();
    },
  },
  "never stops offering": {
    reasons: ["timeout"],
    think(turn) {
      for (;;) for (const action of turn.legal) turn.offer(action);
    },
  },
  "never answers": { reasons: ["timeout"], think: () => new Promise(() => {}) },
  throws: {
    reasons: ["error"],
    think() {
      throw new Error("Out of ideas.");
    },
  },
  exits: { reasons: ["exit"], think: () => process.exit(3) },
  "answers illegally": { reasons: ["illegal"], think: () => ({ type: "drop", input: 99 }) },
  // Whether the memory or the time runs out first depends on the machine.
  "fills the memory": {
    reasons: ["memory", "timeout"],
    think() {
      for (const hoard = []; ; ) hoard.push(new Array(1e6).fill(0));
    },
  },
};

/** Commits the fault that the number of the turn picks, and otherwise plays the first action. */
const unruly: Bot = {
  id: "unruly",
  think(turn) {
    const fault = Object.values(FAULTS)[turn.situation.turn - 1];
    return (fault ? fault.think(turn) : turn.legal[0]) as Turn["legal"][number];
  },
};

export default unruly;
