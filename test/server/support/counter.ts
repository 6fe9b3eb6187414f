import { rulebook } from "knockon";
import * as z from "zod";

const rules = rulebook<{ total: number; until: number }>();

/** Seats take turns to add 1 or 2, for as long as a test likes. */
export default rules.game({
  id: "counter",
  version: 1,
  seats: { min: 1, max: 4 },
  undo: "last",
  options: z.strictObject({ until: z.int().default(1_000_000) }),
  setup: ({ options }) => ({ total: 0, until: options.until }),
  actions: {
    add: rules.action({
      choices: () => [1, 2],
      apply(state, amount, ctx) {
        state.total += amount;
        if (state.total >= state.until) ctx.endGame({ winners: [ctx.seat] });
        else ctx.endTurn();
      },
    }),
  },
});
