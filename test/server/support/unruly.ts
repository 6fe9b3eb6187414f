import { rulebook } from "knockon";
import * as z from "zod";

const rules = rulebook<{ moves: number; fault: string; last: number }, { type: "moved" }>();

export const begun = { loop: false };

export function loop(): never {
  begun.loop = true;
  for (;;);
}

/** Once an input of 2 or more is played, the rule that `fault` names never returns, or ends the process. */
export default rules.game({
  id: "unruly",
  version: 1,
  seats: { min: 2, max: 2 },
  options: z.object({
    fault: z
      .string()
      .default("")
      .refine((fault) => fault !== "options" || loop()),
  }),
  setup({ options: { fault } }) {
    if (fault === "setup-exit") process.exit(1);
    const moves = fault === "setup-large" ? Array.from({ length: 3_000_000 }, () => ({})).length * 0 : 0;
    return fault === "setup" ? loop() : { moves, fault, last: 0 };
  },
  view: (state) => (state.fault === "view" && state.last > 1 ? loop() : state),
  actions: {
    go: rules.action({
      choices: ({ fault, last }) =>
        fault === "choices" && last > 1 ? loop() : fault.endsWith("!") ? [2, 3] : [1, 2, 3, 4],
      // The engine also calls this to see that the seat can act, which must work for the match to start.
      pick: ({ fault }) => (fault === "pick" && new Error().stack.includes("randomAction") ? loop() : 2),
      apply(state, input, ctx) {
        if (input > 1 && state.fault.startsWith("apply")) loop();
        if (input > 1 && state.fault.startsWith("exit")) process.exit(1);
        if (input > 1 && state.fault.startsWith("memory"))
          for (const hoard = []; ; ) hoard.push(Array(100_000).fill(0.5));
        if (input > 1 && state.fault === "large")
          state.moves += Array.from({ length: 3_000_000 }, () => ({})).length * 0;
        state.moves++;
        state.last = input;
        ctx.emit({ type: "moved" });
        ctx.endTurn();
      },
    }),
  },
  triggers: [
    rules.trigger({
      id: "echo",
      on: "moved",
      effect: (state) => void (state.fault === "trigger" && state.last > 1 && loop()),
    }),
  ],
});
